"""Chapter 14: expert priors and exact bounds."""

from fractions import Fraction
from math import prod
from random import Random

from credalnb.course.checking import AnswerKey
from credalnb.exact import Feature, dash_cooper, learn
from credalnb.exact.enumeration import Posterior
from credalnb.examples import EMAILS
from credalnb.extensions import brute_force
from credalnb.generated_sets import CONTACT_LENSES

Ends = list[tuple[float, float]]  # a feature's two factors, at each end of its link prior


def link_range(key: AnswerKey) -> None:
    low, B = Fraction(4, 5), Fraction(1, 100)
    lower, upper = (dash_cooper.link_probability(Feature({}, {}, B, 1), p) for p in (low, 1))
    key.answer = [lower, upper]
    odds = B * low / (1 - low)
    key.wrong([odds, upper], "Your lower end is the odds. Turn them into a probability.")
    key.wrong([low * B, B], "The Bayes factor multiplies the odds, not the probability.")
    key.wrong([upper, lower], "Give the lower end first.")


def least_conviction(key: AnswerKey) -> None:
    def tipping_point(signed: float) -> float:
        """Spam's lead is linear in the link prior of offer. Where is it 0?"""
        ends = (dash_cooper.joint(learn(EMAILS), ("yes", "no"), [p, signed]) for p in (0, 1))
        start, end = (joint["spam"] - joint["ham"] for joint in ends)
        return float(start / (start - end))

    key.answer = tipping_point(0.1)
    key.wrong(tipping_point(0.5), "Spam must win for every prior on signed, not only 1/2.")
    key.nudge = "Compute P(spam) at the worst corner of your box. Is it one half?"


def slope(key: AnswerKey) -> None:
    u0, u1, v0, v1, p = key.symbols("u0 u1 v0 v1 p", positive=None)
    key.answer = (((u0 + u1 * p) / (v0 + v1 * p)).diff(p) * (v0 + v1 * p) ** 2).cancel()
    key.wrong(-key.answer, "Check the order of the two terms in the quotient rule.")
    key.wrong(u1 * (v0 + v1 * p), "The denominator depends on p too.")


def exact_lower(key: AnswerKey) -> None:
    def outer(posteriors: list[Posterior], a: str) -> float:
        return 1 / sum(max(P[b] / P[a] for P in posteriors) for b in posteriors[0])

    network, patient = learn(CONTACT_LENSES), CONTACT_LENSES[1][:-1]
    corners = brute_force.corner_posteriors(network, patient, [(0.001, 0.999)] * len(patient))
    key.cases = [(corners, a) for a in network.classes]
    key.answer = lambda posteriors, a: brute_force.probability_bounds(posteriors)[a][0]
    key.wrong(outer, "On the contact-lenses data it returns a probability that no prior gives.")
    key.wrong(lambda posteriors, a: max(P[a] for P in posteriors), "That is the upper probability.")
    key.forbidden = ["credalnb.extensions.brute_force.probability_bounds"]


def three_classes(key: AnswerKey) -> None:
    def answer(features: list[Ends]) -> float:
        """Keep only the corners that no other exceeds in both products."""
        corners = [(1.0, 1.0)]
        for ends in features:
            products = sorted((U * u, V * v) for U, V in corners for u, v in ends)
            corners = [products.pop()]
            for U, V in reversed(products):
                if corners[-1][1] < V:
                    corners.append((U, V))
        return 1 / (1 + max(U + V for U, V in corners))

    def outer(features: list[Ends]) -> float:
        greatest = (prod(max(end[j] for end in ends) for ends in features) for j in (0, 1))
        return 1 / (1 + sum(greatest))

    def random_features(n: int) -> list[Ends]:
        draw = Random(n).uniform
        return [[(draw(0.7, 1.2), draw(0.7, 1.2)) for _ in range(2)] for _ in range(n)]

    # In this case, the best corner is best neither for b alone nor for c alone.
    balanced = [[(3.0, 2.9), (3.1, 0.1)], [(2.9, 3.0), (0.1, 3.1)]]
    # In this case, it is also not the best corner for the product of b and c.
    uneven = [[(2.0, 9.0), (9.0, 8.0)], [(7.0, 8.0), (1.0, 2.0)], [(3.0, 9.0), (5.0, 6.0)]]
    key.cases = [(balanced,), (uneven,), *((random_features(n),) for n in (1, 5, 12, 60))]
    key.answer = answer
    key.wrong(outer, "That is the outer bound. Both products must come from one corner.")
    key.max_steps = 2_000_000
