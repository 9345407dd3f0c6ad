"""Drills on what one feature learns: estimates, marginal likelihoods and the Bayes factor."""

from fractions import Fraction
from math import prod

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import ISOLATED, LINKED, grid, paragraphs, times
from credalnb.exact import network
from credalnb.exact.counts import CountTable

FOLDERS, LENGTHS = ("work", "home", "spam"), ("short", "medium", "long")


# --8<-- [start:estimate]
@drill("1", "An estimate")
def estimate(dice: Dice) -> Problem:
    """Share the s imaginary rows evenly among the states, and count them as if they were real."""
    yes, no, s = dice.number(0, 30), dice.number(1, 30), dice.pick([2, 4, 6, 8, 10])
    theta = network.estimates({"yes": yes, "no": no}, Fraction(s))["yes"]
    question = paragraphs(
        f"Among spam e-mails, {yes} made an offer and {no} did not. "
        f"With prior strength s = {s}, estimate the probability that spam makes an offer."
    )
    problem = Problem({"yes": yes, "no": no, "s": s}, question)
    key = problem.ask("θ", theta)
    key.wrong(Fraction(yes, yes + no), "That is the plain frequency. Add the imaginary rows too.")
    key.wrong(Fraction(yes + s, yes + no + s), "Only half of the imaginary rows say yes.")
    key.wrong(Fraction(yes + s // 2, yes + no), "The imaginary rows count in the denominator too.")
    problem.solution = paragraphs(
        f"Half of the {s} imaginary rows say yes, so "
        f"θ = ({yes} + {s // 2}) / ({yes + no} + {s}) = {theta}."
    )
    return problem
    # --8<-- [end:estimate]


@drill("2", "Linked and isolated estimates")
def two_estimates(dice: Dice) -> Problem:
    """Spread the s imaginary rows evenly over all the cells of the table. The linked estimate
    then reads one class, and the isolated estimate reads the totals of all the classes."""
    table: CountTable = {c: {k: dice.number(0, 9) for k in LENGTHS} for c in FOLDERS}
    c, k, s = dice.pick(FOLDERS), dice.pick(LENGTHS), Fraction(dice.pick([9, 18]))
    counts, pooled = table[c], network.pool(table)
    linked, isolated = network.estimates(counts, s / 3)[k], network.estimates(pooled, s)[k]
    rows = [[name, *row.values()] for name, row in table.items()]
    question = paragraphs(
        "The table counts e-mails by their class and their length.",
        grid(["class", *LENGTHS], rows),
        f"With prior strength s = {s}, estimate the probability that a <b>{c}</b> e-mail is "
        f"<b>{k}</b>: first with the length linked to the class, then with it isolated.",
    )
    problem = Problem({"counts": rows, "class": c, "state": k, "s": s}, question)
    key = problem.ask(f"θ{LINKED}", linked)
    key.wrong(network.estimates(counts, s)[k], "One class gets only its share of s.")
    key.wrong(isolated, "That counts all the classes. A linked feature reads only one.")
    key = problem.ask(f"θ{ISOLATED}", isolated)
    key.wrong(network.estimates(pooled, s / 3)[k], "An isolated feature gets the whole of s.")
    problem.solution = paragraphs(
        f"Each of the 9 cells gains {s / 9}. Within {c}, θ{LINKED} = "
        f"({counts[k]} + {s / 9}) / ({sum(counts.values())} + {s / 3}) = {linked}.",
        f"Over all the classes, θ{ISOLATED} = "
        f"({pooled[k]} + {s / 3}) / ({sum(pooled.values())} + {s}) = {isolated}.",
    )
    return problem


@drill("2", "A marginal likelihood")
def marginal_likelihood(dice: Dice) -> Problem:
    """Predict each row from the imaginary rows and the rows before it, and multiply the
    probabilities that you gave to what really came."""
    states = dice.pick([("yes", "no"), LENGTHS])
    column = [dice.pick(states) for _ in range(dice.number(3, 6))]
    alpha = Fraction(len(states) * dice.number(1, 5))

    def counts(rows: list[str]) -> dict[str, int]:
        return {k: rows.count(k) for k in states}

    likelihood = network.marginal_likelihood(counts(column), alpha)
    question = paragraphs(
        f"A feature has {len(states)} states ({', '.join(states)}), and its prior count is "
        f"α = {alpha}. What is the marginal likelihood of the column <b>{', '.join(column)}</b>?"
    )
    problem = Problem({"column": column, "alpha": alpha}, question)
    key, final = problem.ask("M", likelihood), network.estimates(counts(column), alpha)
    key.wrong(prod(final[k] for k in column), "Each row is predicted from the earlier rows only.")
    key.wrong(Fraction(1, len(states) ** len(column)), "The predictions change after each row.")
    key.wrong(
        network.marginal_likelihood(counts(column), alpha * len(states)),
        "The states share α. Each does not get the whole of it.",
    )
    steps = (
        f"{alpha / len(states) + column[:i].count(k)}/{alpha + i}" for i, k in enumerate(column)
    )
    problem.solution = paragraphs(
        f"Each state starts with {alpha / len(states)} of the {alpha} imaginary rows, and each "
        f"real row is counted once it has been predicted. So M = {times(steps)} = {likelihood}."
    )
    return problem


@drill("2", "A Bayes factor")
def bayes_factor(dice: Dice) -> Problem:
    """With s = 4, a class with u yeses and v noes gives u! v! / (u + v + 1)!, and the linked M is
    the product over the classes. With the totals U and V, the isolated M is
    6 (U + 1)! (V + 1)! / (U + V + 3)!. B is the linked M over the isolated M."""
    table: CountTable = {
        c: {"yes": dice.number(0, 4), "no": dice.number(0, 4)} for c in ("spam", "ham")
    }
    feature = network.estimate_feature(table, Fraction(4))
    linked, isolated = feature.linked_likelihood, feature.isolated_likelihood
    spam, ham = (network.marginal_likelihood(n, Fraction(2)) for n in table.values())
    rows = [[c, *row.values()] for c, row in table.items()]
    question = paragraphs(
        "The table counts e-mails by their class, and by whether they make an offer.",
        grid(["class", "yes", "no"], rows),
        "With prior strength s = 4, what is the marginal likelihood of the offers if they are "
        "linked to the class? What is the Bayes factor in favour of the link?",
    )
    problem = Problem({"counts": rows}, question)
    key = problem.ask(f"M{LINKED}", linked)
    key.wrong(spam + ham, "The two classes' marginal likelihoods are multiplied.")
    key.wrong(isolated, "That adds the classes together. Linked, each has its own distribution.")
    key = problem.ask("B", linked / isolated)
    key.wrong(isolated / linked, "That is upside down. The linked model goes above the line.")
    key.wrong(
        linked / network.marginal_likelihood(network.pool(table), Fraction(2)),
        "Isolated, the feature gets the whole of s: two imaginary rows for each state.",
    )
    problem.solution = paragraphs(
        f"Linked, each class has α = 2. Spam gives {spam} and ham gives {ham}, "
        f"so M{LINKED} = {linked}.",
        f"Isolated, the totals have α = 4, and M{ISOLATED} = {isolated}. "
        f"So B = M{LINKED} / M{ISOLATED} = {linked / isolated}.",
    )
    return problem
