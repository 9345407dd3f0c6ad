"""Chapter 14: expert priors and exact bounds."""

from fractions import Fraction

import sympy

from credalnb.course.checking import Exercise, exercise
from credalnb.exact import dash_cooper, learn
from credalnb.exact.counts import Instance
from credalnb.exact.numbers import Number
from credalnb.examples import EMAILS
from credalnb.extensions import brute_force


@exercise
def least_link() -> Exercise:
    offer = learn(EMAILS).features[0]
    return Exercise(
        answer=dash_cooper.link_probability(offer, Fraction(4, 5)),
        mistakes=[
            (Fraction(64, 7), "Those are the odds. Turn them into a probability."),
            (Fraction(64, 35), "The Bayes factor multiplies the odds, not the probability."),
            (dash_cooper.link_probability(offer, 0.99), "That is the greatest. Try the other end."),
        ],
    )


@exercise
def least_conviction() -> Exercise:
    def tipping_point(signed: float) -> float:
        low = sympy.Symbol("l")
        joint = dash_cooper.joint(learn(EMAILS), ("yes", "no"), [low, signed])
        return float(sympy.solve(joint["spam"] - joint["ham"], low)[0])

    return Exercise(
        answer=tipping_point(0.1),
        mistakes=[(tipping_point(0.5), "Spam must win for every prior on signed, not only 1/2.")],
        nudge="Compute P(spam) at the worst corner of your box. Is it one half?",
    )


@exercise
def slope() -> Exercise:
    A, B, C, D, p = sympy.symbols("A B C D p")
    numerator = sympy.cancel(((A + B * p) / (C + D * p)).diff(p) * (C + D * p) ** 2)
    return Exercise(
        answer=numerator,
        mistakes=[
            (-numerator, "Check the order of the two terms in the quotient rule."),
            (B * (C + D * p), "The denominator depends on p too."),
        ],
    )


@exercise
def all_corners() -> Exercise:
    network = learn(EMAILS)

    def answer(mail: Instance, box: brute_force.Box) -> tuple[Number, Number]:
        posteriors = brute_force.corner_posteriors(network, mail, box)
        return brute_force.probability_bounds(posteriors)["spam"]

    def diagonal(mail: Instance, box: brute_force.Box) -> tuple[Number, Number]:
        corners = zip(*box, strict=True)
        values = [dash_cooper.posterior(network, mail, corner)["spam"] for corner in corners]
        return min(values), max(values)

    mails = [("yes", "no"), ("yes", "yes"), ("no", "no")]
    return Exercise(
        answer=answer,
        cases=[(mail, box) for mail in mails for box in ([(0.1, 0.9)] * 2, [(0.6, 1), (0, 0.5)])],
        mistakes=[(diagonal, "A box with two sides has four corners. How many do you visit?")],
    )
