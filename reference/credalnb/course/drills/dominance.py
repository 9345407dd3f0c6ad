"""Drills on a set of priors: dominance, bounds, and the least ratio in closed form."""

from fractions import Fraction
from math import prod

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.features import (
    ABOUT_RHO,
    NAMES,
    SEEN,
    Rhos,
    draw_rhos,
    network_of,
    rho_grid,
)
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import grid, paragraphs, spelled, times
from credalnb.exact import cma, enumeration
from credalnb.exact.numbers import normalize

FOLDERS = ("work", "home", "spam")


@drill("5", "A set with three classes")
def three_classes(dice: Dice) -> Problem:
    """One class dominates another if it is the more probable under every prior: if their least
    ratio is above 1. The set holds the classes that no other dominates."""
    a, b, c = dice.sample(FOLDERS, 3)
    percents = []
    for _ in range(3):  # a stays just ahead of b, so that their intervals tend to overlap
        behind, lead = 5 * dice.number(3, 8), 5 * dice.number(1, 3)
        percents.append({a: behind + lead, b: behind, c: 100 - 2 * behind - lead})
    posteriors = [{k: Fraction(row[k], 100) for k in FOLDERS} for row in percents]
    least = enumeration.least_ratios(posteriors)
    kept = set(cma.undominated(least))
    lower, upper = ({k: end(P[k] for P in posteriors) for k in FOLDERS} for end in (min, max))
    first, second = dice.sample(FOLDERS, 2)
    rows = [[n, *(f"{row[k]}%" for k in FOLDERS)] for n, row in enumerate(percents, 1)]
    question = paragraphs(
        "A credal set has three corners. They give an e-mail these probabilities.",
        grid(["corner", *FOLDERS], rows),
        f"What is the least ratio of <b>{first}</b> to <b>{second}</b>? What is the set?",
    )
    problem = Problem({"corners": rows, "pair": [first, second]}, question)
    key = problem.ask(f"least P({first}) / P({second})", least[first, second])
    key.wrong(1 / least[second, first], "That is the greatest ratio.")
    key = problem.ask("the set, in braces", kept)
    key.wrong(
        {k for k in FOLDERS if upper[k] >= max(lower.values())},
        "That compares intervals. Compare two classes under the same prior, corner by corner.",
    )
    key.wrong(set(FOLDERS) - kept, "Those are the classes that are dominated.")
    ratios = ([j, *("" if j == k else least[j, k] for k in FOLDERS)] for j in FOLDERS)
    problem.solution = paragraphs(
        "For each pair, divide the row's class by the column's at each corner, and keep the least.",
        grid(["least ratio", *FOLDERS], ratios),
        f"The one asked for is {least[first, second]}. A class is dropped if its column holds a "
        f"ratio above 1, so the set is {spelled(kept)}.",
    )
    return problem


@drill("5", "Lower and upper probabilities")
def probability_bounds(dice: Dice) -> Problem:
    """With two classes, a ratio r of spam to ham is a probability r / (1 + r) of spam. The
    greatest ratio of spam to ham is 1 over the least ratio of ham to spam."""
    low, high = sorted(Fraction(*dice.sample(range(1, 13), 2)) for _ in range(2))
    lower, upper = (normalize({"spam": r, "ham": 1})["spam"] for r in (low, high))
    question = paragraphs(
        f"There are two classes. For one e-mail, the least P(spam) / P(ham) is {low}, and the "
        f"least P(ham) / P(spam) is {1 / high}. Between what bounds is the probability of spam?"
    )
    problem = Problem({"least ratios": [low, 1 / high]}, question)
    key = problem.ask("lower P(spam)", lower)
    key.wrong(low, "That is a ratio. Turn it into a probability.")
    key.wrong(upper, "That is the upper bound.")
    key = problem.ask("upper P(spam)", upper)
    key.wrong(1 - upper, "That is the lower probability of ham.")
    key.wrong(1 - lower, "That is the upper probability of ham.")
    problem.solution = paragraphs(
        f"The ratio of spam to ham runs from {low} to 1 ÷ {1 / high} = {high}. So the lower "
        f"bound is {low} ÷ {1 + low} = {lower}, and the upper is {high} ÷ {1 + high} = {upper}."
    )
    return problem


def worked_factor(p: Fraction, rhos: Rhos) -> str:
    """f(p), written out."""
    above, below = (f"({times([1 - p, rhos[0]])} + {times([p, rho])})" for rho in rhos[1:])
    return f"f({p}) = {above} ÷ {below} = {cma.factor(p, *rhos)}"


@drill("6", "The worst endpoint")
def worst_endpoint(dice: Dice) -> Problem:
    """f(p) is spam's bracket over ham's. A bracket is (1 − p) times the isolated ρ, plus p times
    the linked ρ. f is least at the low end if spam has the larger ρ, and else at the high end."""
    rhos, epsilon = draw_rhos(dice, 9), Fraction(1, dice.pick([3, 4, 5, 6, 10]))
    _, spam, ham = rhos
    p = cma.worst_prior(spam, ham, epsilon, 1 - epsilon)
    least = cma.factor(p, *rhos)
    question = paragraphs(
        ABOUT_RHO,
        rho_grid([rhos]),
        f"The link prior may be anything from {epsilon} to {1 - epsilon}. Which p makes this "
        "feature's factor f of P(spam) / P(ham) least, and what is f there?",
    )
    problem = Problem({"rho": rhos, "epsilon": epsilon}, question)
    key = problem.ask("p", p)
    key.wrong(1 - p, "There f is greatest. Does the state speak for spam, or for ham?")
    key = problem.ask("f(p)", least)
    key.wrong(cma.factor(1 - p, *rhos), "p goes with the linked ρ, and 1 − p with the isolated.")
    key.wrong(1 / least, "That is upside down. Spam's bracket goes above the line.")
    key.wrong(Fraction(spam, ham), "That is f(1), as in naive Bayes. Mix in the isolated ρ.")
    way = "spam, so f rises" if spam > ham else "ham, so f falls"
    problem.solution = paragraphs(
        f"The state speaks for {way} with p, and is least at p = {p}.",
        f"There {worked_factor(p, rhos)}.",
    )
    return problem


@drill("6", "A least ratio")
def least_ratio(dice: Dice) -> Problem:
    """Multiply the ratio of the two classes' θ by each feature's least factor f, which is spam's
    bracket over ham's. Each has its own worst p: ε if spam has the larger ρ, and else 1 − ε."""
    rhos = []
    for is_for_spam in dice.sample([True, False], 2):  # so that no one p is worst for both
        spam, ham = sorted(dice.sample(range(1, 7), 2), reverse=is_for_spam)
        rhos.append((dice.number(1, 6), spam, ham))
    theta, epsilon = dice.probability(dice.pick([3, 5])), Fraction(1, dice.pick([3, 4, 5]))
    least = cma.least_ratio(network_of(theta, rhos), [SEEN] * 2, "spam", "ham", epsilon)
    start, ends = theta / (1 - theta), (epsilon, 1 - epsilon)
    worst = [cma.worst_prior(spam, ham, *ends) for _, spam, ham in rhos]
    factors = [cma.least_factor(*row, epsilon) for row in rhos]
    question = paragraphs(
        f"Before its features are seen, an e-mail is spam with probability θ = {theta}.",
        ABOUT_RHO,
        rho_grid(rhos),
        f"With ε = {epsilon}, what is the least P(spam) / P(ham) over the box of priors?",
    )
    problem = Problem({"rho": rhos, "theta": theta, "epsilon": epsilon}, question)
    key = problem.ask("least ratio", least)
    for p in ends:
        shared = start * prod(cma.factor(p, *row) for row in rhos)
        key.wrong(shared, "That gives both features the same p. Each has a worst p of its own.")
    greatest = start * prod(cma.factor(1 - p, *row) for p, row in zip(worst, rhos, strict=True))
    key.wrong(greatest, "That is the greatest ratio. Take the other end for each feature.")
    key.wrong(least / start, "Multiply by the ratio of the two classes' θ too.")
    problem.solution = paragraphs(
        f"A feature that speaks for spam is doubted, with p = {epsilon}. "
        f"One that speaks for ham is trusted, with p = {1 - epsilon}.",
        *(f"<i>{NAMES[i]}</i>: {worked_factor(worst[i], rhos[i])}." for i in range(2)),
        f"The classes' own ratio is {start}, so the least is {times([start, *factors])} = {least}.",
    )
    return problem
