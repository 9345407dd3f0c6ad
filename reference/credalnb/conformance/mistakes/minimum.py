"""Mistakes in CMA's least ratio."""

from fractions import Fraction
from math import prod

from credalnb.conformance.route import Mistake
from credalnb.exact.cma import factor
from credalnb.exact.counts import Class, Instance
from credalnb.exact.network import Network
from credalnb.exact.numbers import EPSILON, Number, rational


class EpsilonTenth(Mistake):
    """ε is 0.1 whatever the case says, as in the authors' Weka code."""

    name = "ε fixed at 0.1"
    fix = "Read ε from the case's epsilon. The paper uses 0.00001."
    epsilon = Fraction(1, 10)

    def worst_prior(self, linked_1: Number, linked_2: Number, *_: Number) -> Number:
        return super().worst_prior(linked_1, linked_2, self.epsilon, 1 - self.epsilon)


class EpsilonDefault(EpsilonTenth):
    """ε is the paper's 0.00001 whatever the case says."""

    name = "ε fixed at 0.00001"
    fix = "Read ε from the case's epsilon."
    epsilon = EPSILON


class WrongEndpoint(Mistake):
    """Each factor is taken at the endpoint where it is greatest."""

    name = "the wrong endpoint"
    fix = "Take p = ε where the linked estimate is larger for a than for b, and 1 − ε elsewhere."

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return super().worst_prior(linked_1, linked_2, high, low)


class UpperEndOne(Mistake):
    """The link priors range over [ε, 1], not [ε, 1 − ε]."""

    name = "upper end of the interval at 1"
    fix = "The two endpoints are ε and 1 − ε (Eq. 12)."

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return super().worst_prior(linked_1, linked_2, low, 1)


class OneEndpoint(Mistake):
    """Only two priors are tried: every link at ε, and every link at 1 − ε."""

    name = "one endpoint for all features"
    fix = "Choose the endpoint for each feature and each pair of classes on its own (Eq. 13)."

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        return min(prod(factor(p, *three) for three in rhos) for p in (e, 1 - e))

    def least_ratio(
        self, network: Network, instance: Instance, a: Class, b: Class, epsilon: Number = EPSILON
    ) -> Number:
        rhos = [
            (self.rho(f, False, a, k), self.rho(f, True, a, k), self.rho(f, True, b, k))
            for f, k in network.cells(instance)
        ]
        return network.classes[a] / network.classes[b] * self.least_product(rhos, rational(epsilon))


class AlwaysLowEndpoint(Mistake):
    """Only one prior is tried: every link at ε."""

    name, fix = OneEndpoint.name, OneEndpoint.fix

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return low


class AlwaysHighEndpoint(AlwaysLowEndpoint):
    """Only one prior is tried: every link at 1 − ε."""

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return high
