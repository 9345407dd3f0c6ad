"""Drills on averaging under one prior: over the graphs, and by Dash and Cooper's product."""

from fractions import Fraction

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.features import (
    ABOUT_RHO,
    BAYES_FACTORS,
    NAMES,
    SEEN,
    draw_rhos,
    feature,
    network_of,
    rho_grid,
    two_classes,
)
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import ISOLATED, LINKED, grid, paragraphs, times
from credalnb.exact import dash_cooper, enumeration
from credalnb.exact.numbers import HALF, normalize

GRAPHS = ("neither", "signed", "offer", "both")  # what is linked, in `enumeration.graphs`' order


@drill("3", "The sum over the graphs")
def sum_over_graphs(dice: Dice) -> Problem:
    """Under the flat prior, a graph's weight is the product of the Bayes factors of its links.
    Scale the weights to sum to 1, and average the graphs' predictions with them."""
    factors = dice.sample(BAYES_FACTORS, 2)
    predictions = [dice.probability(10) for _ in GRAPHS]
    network = two_classes(HALF, [feature(HALF, HALF, HALF, b) for b in factors])
    weights = enumeration.graph_weights(network)
    after = list(normalize(weights).values())
    terms = [w * p for w, p in zip(after, predictions, strict=True)]
    question = paragraphs(
        f"The Bayes factor is {factors[0]} for <i>offer</i> and {factors[1]} for <i>signed</i>, "
        "and the prior over the graphs is flat. Write x for a new e-mail together with its "
        "class. The table shows how probable x is under each graph.",
        grid(["linked", *GRAPHS], [["P(x | g, d)", *predictions]]),
        "After the data, how probable is the graph with both links? What is the average P(x | d)?",
    )
    problem = Problem({"bayes factors": factors, "predictions": predictions}, question)
    key = problem.ask("P(both | d)", after[-1])
    key.wrong(Fraction(1, 4), "That is its prior. The Bayes factors change it.")
    key.wrong(weights[True, True], "Scale the four weights so that they sum to 1.")
    key = problem.ask("P(x | d)", sum(terms))
    key.wrong(sum(predictions) / 4, "That is the plain mean. Weigh each graph by its probability.")
    key.wrong(predictions[after.index(max(after))], "That is the best graph alone. Use all four.")
    unscaled = [4 * weight for weight in weights.values()]
    problem.solution = paragraphs(
        f"The weights sum to {sum(unscaled)}. Divide by that, and multiply by the predictions.",
        grid(["linked", *GRAPHS], [["weight", *unscaled], ["P(g | d)", *after], ["term", *terms]]),
        f"So P(both | d) = {after[-1]}, and the terms sum to P(x | d) = {sum(terms)}.",
    )
    return problem


@drill("4", "The probability of a link")
def link_probability(dice: Dice) -> Problem:
    """Bayes' rule: the odds of the link after the data are its odds before, p / (1 − p), times
    the Bayes factor. Odds of q are a probability of q / (1 + q)."""
    p, b = dice.probability(dice.pick([7, 8, 10])), Fraction(dice.number(1, 15), dice.number(1, 5))
    learnt = feature(HALF, HALF, HALF, b)
    w, odds = dash_cooper.link_probability(learnt, p), b * p / (1 - p)
    question = paragraphs(
        f"A feature has the link prior p = {p} and the Bayes factor B = {b}. "
        "How probable is its link after the data?"
    )
    problem = Problem({"p": p, "B": b}, question)
    key = problem.ask("w", w)
    key.wrong(odds, "Those are the odds of the link. Turn them into a probability.")
    key.wrong(dash_cooper.link_probability(learnt), "That is for the flat prior. Use this p.")
    key.wrong(1 - w, "That is the probability that the feature is isolated.")
    key.wrong(p * b, "The Bayes factor multiplies the odds, not the probability.")
    problem.solution = paragraphs(
        f"The odds are {p / (1 - p)} before the data, and {times([b, p / (1 - p)])} = {odds} "
        f"after. So w = {odds} ÷ {1 + odds} = {w}."
    )
    return problem


@drill("4", "Dash and Cooper's product")
def dash_cooper_product(dice: Dice) -> Problem:
    """For each class, multiply its θ by one bracket for each feature: (1 − p) times the isolated
    ρ, plus p times the linked ρ. Then scale the two products to sum to 1."""
    rhos = [draw_rhos(dice, 5) for _ in range(2)]
    theta, p = dice.probability(dice.pick([3, 4])), dice.pick([Fraction(1, 3), Fraction(1, 4)])
    network, mail = network_of(theta, rhos), [SEEN] * 2
    joint = dash_cooper.joint(network, mail, p)
    spam = normalize(joint)["spam"]
    question = paragraphs(
        f"Before its features are seen, an e-mail is spam with probability θ = {theta}.",
        ABOUT_RHO,
        rho_grid(rhos),
        f"Each link prior is p = {p}. Averaged over all the graphs, how probable is spam?",
    )
    problem = Problem({"rho": rhos, "theta": theta, "p": p}, question)
    key = problem.ask("P(spam | x, d)", spam)
    key.wrong(joint["spam"], "Work out the product for ham too, and scale the two to sum to 1.")
    key.wrong(
        dash_cooper.posterior(network, mail, 1 - p)["spam"],
        "p goes with the linked ρ, and 1 − p with the isolated one.",
    )
    key.wrong(
        normalize({c: joint[c] / network.classes[c] for c in joint})["spam"],
        "Each product starts with the probability of its class.",
    )
    brackets = [[dash_cooper.mixture(p, row[0], row[j]) for row in rhos] for j in (1, 2)]
    rows = zip(joint, network.classes.values(), brackets, joint.values(), strict=True)
    problem.solution = paragraphs(
        f"Each bracket is {1 - p} ρ{ISOLATED} + {p} ρ{LINKED}.",
        grid(["class", "θ", *NAMES[:2], "product"], ([c, t, *b, j] for c, t, b, j in rows)),
        f"So P(spam | x, d) = {joint['spam']} ÷ {sum(joint.values())} = {spam}.",
    )
    return problem


@drill("4", "An estimate of the summary network")
def summary_estimate(dice: Dice) -> Problem:
    """The link's probability after the data is w = B p / (B p + 1 − p). The summary network takes
    w times the linked estimate, plus 1 − w times the isolated one."""
    p, b = dice.probability(dice.pick([4, 5])), dice.pick(BAYES_FACTORS)
    isolated, linked = dice.probability(10), dice.probability(10)
    learnt = feature(isolated, linked, linked, b)
    w = dash_cooper.link_probability(learnt, p)
    summary = dash_cooper.summary_table(learnt, p)["spam"][SEEN]
    question = paragraphs(
        f"The estimate that spam makes an offer is θ{LINKED} = {linked} if the feature is linked, "
        f"and θ{ISOLATED} = {isolated} if it is isolated. The link prior is p = {p}, and the Bayes "
        f"factor is B = {b}. What is the summary network's estimate?"
    )
    problem = Problem({"linked": linked, "isolated": isolated, "p": p, "B": b}, question)
    key = problem.ask("θ*", summary)
    key.wrong(dash_cooper.mixture(p, isolated, linked), "Weigh by w, after the data, and not by p.")
    key.wrong(dash_cooper.mixture(w, linked, isolated), "w goes with the linked estimate.")
    problem.solution = paragraphs(
        f"w = {b * p} ÷ ({b * p} + {1 - p}) = {w}. "
        f"So θ* = {times([1 - w, isolated])} + {times([w, linked])} = {summary}."
    )
    return problem
