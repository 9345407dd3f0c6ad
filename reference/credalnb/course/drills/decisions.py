"""Drills on what an answer is worth: the utility of a set, and the costs of mistakes."""

from fractions import Fraction

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import grid, paragraphs, spelled, times
from credalnb.exact import cma, utility
from credalnb.exact.costs import weigh

FOLDERS = ("work", "home", "spam")


@drill("10", "What are the sets worth?")
def set_utility(dice: Dice) -> Problem:
    """z is 1 over the size of the set if it holds the true class, and 0 if not. A row's u65 is
    1.6 z − 0.6 z², and its u80 is 2.2 z − 1.2 z². The score is the mean over the rows."""
    sets = [set(dice.sample(FOLDERS, dice.pick([1, 2, 2, 3]))) for _ in range(dice.number(4, 6))]
    truths = [dice.pick(FOLDERS) for _ in sets]
    z = [utility.discounted_accuracy(*row) for row in zip(sets, truths, strict=True)]
    worths = {
        "u65": [utility.u65(share) for share in z],
        "u80": [utility.u80(share) for share in z],
    }
    (name, other), n = dice.sample(worths, 2), len(sets)
    score, numbers = sum(worths[name]) / n, range(1, n + 1)
    question = paragraphs(
        f"A classifier answered {n} e-mails. What is its {name}?",
        grid(["e-mail", "its set", "true class"], zip(numbers, sets, truths, strict=True)),
    )
    problem = Problem({"sets": sets, "true classes": truths, "score": name}, question)
    key = problem.ask(name, score)
    key.wrong(sum(z) / n, "That is the discounted accuracy. Apply the utility to each z.")
    key.wrong(sum(worths[other]) / n, f"That is {other}.")
    key.wrong(Fraction(n - z.count(0), n), "That is the coverage. A larger set is worth less.")
    key.wrong(score * n, "That is the sum. Take the mean.")
    problem.solution = paragraphs(
        grid(["e-mail", *map(str, numbers)], [["z", *z], [name, *worths[name]]]),
        f"The mean is {score * n} ÷ {n} = {score}.",
    )
    return problem


@drill("16", "A set under costs")
def costs(dice: Dice) -> Problem:
    """λ is the cost of a mistake when a class is the true one. Class a dominates b if their least
    ratio, times a's λ over b's λ, is above 1."""
    low, high = sorted(Fraction(dice.number(1, 6), dice.number(2, 15)) for _ in range(2))
    needless, missed = sorted(dice.sample(range(1, 11), 2))
    least = {("ill", "well"): low, ("well", "ill"): 1 / high}
    weighed = weigh(least, {"ill": missed, "well": needless})
    kept, share = set(cma.undominated(weighed)), Fraction(missed, needless)
    question = paragraphs(
        f"For one patient, P(ill) / P(well) lies between {low} and {high}, depending on the prior. "
        f"To miss the illness costs {missed}, and to treat a patient who is well costs {needless}.",
        "Find the least ratio of ill to well, and that of well to ill, each weighted by the costs. "
        "Which of the answers ill and well are in the set?",
    )
    problem = Problem({"ratio": [low, high], "costs": [missed, needless]}, question)
    key = problem.ask("ill to well", weighed["ill", "well"])
    key.wrong(low / share, "The costs are the wrong way round. A costly miss favours ill.")
    key.wrong(high * share, "That is the greatest ratio. Dominance needs the least.")
    key = problem.ask("well to ill", weighed["well", "ill"])
    key.wrong(share / high, "The costs are the wrong way round. A costly miss counts against well.")
    key.wrong(1 / (low * share), "That is the greatest. Well does worst where ill does best.")
    key = problem.ask("the set, in braces", kept)
    key.wrong({"ill", "well"} - kept, "Keep the classes that are not dominated.")
    problem.solution = paragraphs(
        f"Ill to well: {times([low, share])} = {weighed['ill', 'well']}. "
        f"Well to ill: {times([1 / high, 1 / share])} = {weighed['well', 'ill']}.",
        f"A class is dropped only if its rival's value is above 1, so the set is {spelled(kept)}.",
    )
    return problem
