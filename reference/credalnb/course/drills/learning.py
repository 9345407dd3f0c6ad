"""Drills on what one feature learns: estimates, marginal likelihoods and the Bayes factor."""

from fractions import Fraction

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import paragraphs
from credalnb.exact.network import estimates


@drill("1", "An estimate")
def estimate(dice: Dice) -> Problem:
    yes, no, alpha = dice.number(0, 30), dice.number(1, 30), dice.pick([2, 4, 6, 8, 10])
    theta = estimates({"yes": yes, "no": no}, Fraction(alpha))["yes"]
    problem = Problem(
        {"yes": yes, "no": no, "alpha": alpha},
        paragraphs(
            f"Of {yes + no} spam e-mails, {yes} made an offer. Add {alpha} imaginary spam e-mails, "
            "shared evenly between yes and no, and estimate the probability of an offer in spam."
        ),
    )
    key = problem.ask("P(offer | spam)", theta)
    key.wrong(Fraction(yes, yes + no), "That is the plain frequency. Add the imaginary rows too.")
    key.wrong(Fraction(yes + alpha, yes + no + alpha), "Only half the imaginary rows say yes.")
    key.wrong(Fraction(yes + alpha // 2, yes + no), "The imaginary rows count below the line too.")
    problem.solution = paragraphs(
        f"Half of the {alpha} imaginary rows say yes, so the estimate is "
        f"({yes} + {alpha // 2}) / ({yes + no} + {alpha}) = {theta}."
    )
    return problem
