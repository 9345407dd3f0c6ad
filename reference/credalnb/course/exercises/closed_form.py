"""Chapter 6: the closed form."""

from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Any

from credalnb.conformance.mistakes import MISTAKES
from credalnb.course.checking import AnswerKey
from credalnb.exact import Network, cma, learn
from credalnb.exact.counts import Instance
from credalnb.exact.numbers import HALF, Number
from credalnb.examples import EMAILS

suspect: Any = MISTAKES["OneEndpoint"]

EPSILON = Fraction(1, 10)
# The chapter's table: ten times the isolated and the two linked estimates, and then B.
THETAS = [(4, 6, 2), (2, 1, 3), (7, 5, 4)]
BAYES_FACTORS = [Fraction(9), Fraction(1), Fraction(1, 9)]
RHOS = [(t, B * one, B * two) for (t, one, two), B in zip(THETAS, BAYES_FACTORS, strict=True)]


def _least_product(rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
    return prod(cma.least_factor(*three, e) for three in rhos)


def corner(key: AnswerKey) -> None:
    key.answer = worst = [cma.worst_prior(one, two, EPSILON, 1 - EPSILON) for _, one, two in RHOS]
    key.wrong([1 - p for p in worst], "That corner is the best one for the first class.")
    key.wrong([*worst[:2], 1 - worst[2]], "For feature 3, compare the two linked estimates only.")


def by_hand(key: AnswerKey) -> None:
    greatest = _least_product(RHOS[:2], 1 - EPSILON)  # 1 − ε for ε swaps the endpoints
    key.answer = _least_product(RHOS[:2], EPSILON)
    key.wrong(greatest, "That is the greatest ratio. Swap the endpoints.")
    key.wrong(_least_product(THETAS[:2], EPSILON), "Each ρ is a θ times its likelihood.")
    key.wrong(suspect.least_product(RHOS[:2], EPSILON), "Each feature picks its own endpoint.")


def difference(key: AnswerKey) -> None:
    a, m1, m2, p, q = key.symbols("a m1 m2 p q", positive=None)
    change = cma.factor(q, a, a + m1, a + m2) - cma.factor(p, a, a + m1, a + m2)
    key.answer = (change * (a + m2 * p) * (a + m2 * q)).factor()
    key.wrong(-key.answer, "That is f(p) − f(q). Check the sign.")
    key.wrong(a * (m1 - m2), "That is the derivative's numerator. It must vanish when q = p.")


def shared_endpoint(key: AnswerKey) -> None:
    key.cases = [((RHOS * 10)[:n], e) for n in (1, 2, 3, 30) for e in (EPSILON, Fraction(1, 100))]
    key.answer = _least_product
    key.wrong(suspect.least_product, "With two features or more, it is still sometimes too high.")
    key.wrong(lambda rhos, e: _least_product(rhos, 1 - e), "Now each factor is at its greatest.")
    key.max_steps = 200_000


def total_ignorance(key: AnswerKey) -> None:
    def factors(network: Network, instance: Instance, c1: str, c2: str) -> Fraction:
        thetas = [(HALF, f.linked[c1][k], f.linked[c2][k]) for f, k in network.cells(instance)]
        return _least_product(thetas, 0)  # the isolated estimate cancels

    def answer(network: Network, instance: Instance, c1: str, c2: str) -> Fraction:
        return network.classes[c1] / network.classes[c2] * factors(network, instance, c1, c2)

    mails, pairs = [("yes", "no"), ("yes", "yes")], [("ham", "spam"), ("spam", "ham")]
    key.cases = [(learn(EMAILS), mail, *pair) for mail in mails for pair in pairs]
    key.answer = answer
    key.wrong(factors, "The ratio of the two classes is missing.")
    key.wrong(cma.least_ratio, "That is the default ε, which is small but not 0.")
    key.forbidden = ["credalnb.exact.cma.least_ratio", "credalnb.exact.dash_cooper.rho"]


def budget(key: AnswerKey) -> None:
    def answer(network: Network, row: Instance, c1: str, c2: str, e: Fraction, k: int) -> Fraction:
        multipliers = []  # what moving one link prior does to the ratio
        for feature, state in network.cells(row):
            alone = replace(network, features=[feature]), [state], c1, c2
            multipliers.append(cma.least_ratio(*alone, e) / cma.least_ratio(*alone, HALF))
        return cma.least_ratio(network, row, c1, c2, HALF) * prod(sorted(multipliers)[:k])

    forty = learn((*row[:-1] * 20, row[-1]) for row in EMAILS)
    key.cases = [(learn(EMAILS), ("yes", "yes"), "ham", "spam", EPSILON, k) for k in range(3)]
    key.cases += [(forty, ("yes", "no", "no", "yes") * 10, "spam", "ham", EPSILON, 20)]
    key.answer = answer
    key.wrong(lambda *case: cma.least_ratio(*case[:-1]), "That moves every link prior.")
    key.max_steps = 2_000_000
