"""Mistakes in CMA's least ratio."""

from math import prod

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.exact.cma import factor
from credalnb.exact.numbers import Number, read_epsilon


class EpsilonTenth(Convention):
    """ε is {:g}, whatever the case says."""

    title = "ε fixed at {:g}"
    fix = "Read ε from the case's epsilon, or state yours with --epsilon. The paper uses 0.00001."
    parameter = "epsilon"
    usual: tuple[float, ...] = (0.1, 0.01, 0.001, 0.05, 0.25, 0.5, 1e-4, 1e-6, 1e-10)
    epsilon: Number = 0.1

    def read_epsilon(self, epsilon: Number) -> Number:
        return self.number(read_epsilon(self.epsilon))


class EpsilonDefault(EpsilonTenth):
    """ε is the paper's 0.00001, whatever the case says."""

    title, usual, epsilon = "ε fixed at 0.00001", (), 1e-5


class WrongEndpoint(Mistake):
    """Each factor is taken at the endpoint where it is greatest."""

    title = "the wrong endpoint"
    fix = "Take p = ε where the linked estimate is larger for a than for b, and 1 − ε elsewhere."

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return super().worst_prior(linked_1, linked_2, high, low)


class UpperEndOne(Convention):
    """The link priors range over [ε, 1], not [ε, 1 − ε]."""

    title = "upper end of the interval at 1"
    fix = "The two endpoints are ε and 1 − ε (Eq. 12)."

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return super().worst_prior(linked_1, linked_2, low, 1)


class OneEndpoint(Mistake):
    """Only two priors are tried: every link at ε, and every link at 1 − ε."""

    title = "one endpoint for all features"
    fix = "Choose the endpoint for each feature and each pair of classes on its own (Eq. 13)."

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        return min(prod(factor(p, *three) for three in rhos) for p in (e, 1 - e))


class AlwaysLowEndpoint(Mistake):
    """Only one prior is tried: every link at ε."""

    title, fix = OneEndpoint.title, OneEndpoint.fix

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return low


class AlwaysHighEndpoint(AlwaysLowEndpoint):
    """Only one prior is tried: every link at 1 − ε."""

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return high
