"""A drill on cutting a numeric column into bins."""

from math import log2

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import grid, paragraphs
from credalnb.exact import mdl


@drill("8", "Does the cut pay?")
def mdl_cut(dice: Dice) -> Problem:
    """The gain is the whole's H less the mean H of the sides, weighted by their rows. The cost is
    (log₂(n − 1) + Δ) / n. With two classes, Δ is log₂ 7, less twice the whole's H, plus each
    side's H times the number of classes on that side. A cut pays if it gains more than it costs."""
    # Each side leans far enough that entropies of four decimals give three digits of the gain.
    left, right = [dice.number(6, 14), dice.number(0, 2)], [dice.number(0, 3), dice.number(6, 14)]
    whole, gain, cost = mdl.uncut(left, right), mdl.gain(left, right), mdl.cost(left, right)
    n, delta = sum(whole), mdl.delta(left, right)
    h_left, h_right, h = (mdl.entropy(part) for part in (left, right, whole))
    rows = [["left", *left, h_left], ["right", *right, h_right], ["whole", *whole, h]]
    question = paragraphs(
        "A cut splits e-mails by their number of words. H is the entropy of the classes, in bits.",
        grid(["side", "spam", "ham", "H"], rows),
        f"Find the cut's gain and its cost, in bits per row, to three digits. Does it pay? "
        f"You need log₂ 7 = {log2(7):.4f} and log₂ {n - 1} = {log2(n - 1):.4f}.",
    )
    problem = Problem({"left": left, "right": right}, question)
    key = problem.ask("gain", gain)
    key.wrong(h - gain, "That is the entropy that remains. How much has gone?")
    key.wrong(h, "That is the whole's entropy. Take off what remains after the cut.")
    key.wrong(cost, "That is the cut's cost.")
    key = problem.ask("cost", cost)
    key.wrong(log2(n - 1) / n, "That pays for the place of the cut. Add Δ.")
    key.wrong(cost * n, "That is for all the rows. The cost is in bits per row.")
    key = problem.ask("does it pay? (yes or no)", "yes" if gain > cost else "no")
    key.wrong("no" if gain > cost else "yes", "A cut pays if its gain is above its cost.")
    c_left, c_right = (2 - side.count(0) for side in (left, right))
    problem.solution = paragraphs(
        f"gain = {h:.4f} − ({sum(left)} × {h_left:.4f} + {sum(right)} × {h_right:.4f}) / {n} "
        f"= {gain:.4g}.",
        f"Δ = {log2(7):.4f} − 2 × {h:.4f} + {c_left} × {h_left:.4f} + {c_right} × {h_right:.4f} "
        f"= {delta:.4f}, so cost = ({log2(n - 1):.4f} + {delta:.4f}) / {n} = {cost:.4g}.",
        "The gain is above the cost, so yes." if gain > cost else "The cost is higher, so no.",
    )
    return problem
