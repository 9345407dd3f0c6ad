"""Mistakes in CMA's least ratio."""

from fractions import Fraction
from math import prod

from credalnb.conformance.mistakes.base import Mistake
from credalnb.conformance.route.classifiers import Ratios
from credalnb.exact.cma import factor
from credalnb.exact.counts import Instance
from credalnb.exact.network import Network
from credalnb.exact.numbers import EPSILON, Number


class EpsilonTenth(Mistake):
    """ε is 0.1 whatever the case says, as in the authors' Weka code."""

    name = "ε fixed at 0.1"
    fix = "Read ε from the case's epsilon. The paper uses 0.00001."

    def dominance(self, network: Network, instance: Instance, epsilon: Number = EPSILON) -> Ratios:
        return super().dominance(network, instance, Fraction(1, 10))


class EpsilonDefault(Mistake):
    """ε is the paper's 0.00001 whatever the case says."""

    name = "ε fixed at 0.00001"
    fix = "Read ε from the case's epsilon."

    def dominance(self, network: Network, instance: Instance, epsilon: Number = EPSILON) -> Ratios:
        return super().dominance(network, instance, EPSILON)


class WrongEndpoint(Mistake):
    """Each factor is taken at the endpoint where it is greatest."""

    name = "the wrong endpoint"
    fix = "Take p = ε where the linked estimate is larger for a than for b, and 1 − ε elsewhere."

    def least_factor(
        self, isolated: Number, linked_1: Number, linked_2: Number, e: Number
    ) -> Number:
        p = 1 - e if linked_1 > linked_2 else e
        return factor(p, isolated, linked_1, linked_2)


class UpperEndOne(Mistake):
    """The link priors range over [ε, 1], not [ε, 1 − ε]."""

    name = "upper end of the interval at 1"
    fix = "The two endpoints are ε and 1 − ε (Eq. 12)."

    def least_factor(
        self, isolated: Number, linked_1: Number, linked_2: Number, e: Number
    ) -> Number:
        p = e if linked_1 > linked_2 else 1
        return factor(p, isolated, linked_1, linked_2)


class OneEndpoint(Mistake):
    """Only two priors are tried: every link at ε, and every link at 1 − ε."""

    name = "one endpoint for all features"
    fix = "Choose the endpoint for each feature and each pair of classes on its own (Eq. 13)."

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        return min(prod(factor(p, *three) for three in rhos) for p in (e, 1 - e))


class AlwaysLowEndpoint(OneEndpoint):
    """Only one prior is tried: every link at ε."""

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        return prod(factor(e, *three) for three in rhos)


class AlwaysHighEndpoint(OneEndpoint):
    """Only one prior is tried: every link at 1 − ε."""

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        return prod(factor(1 - e, *three) for three in rhos)
