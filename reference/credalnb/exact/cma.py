"""Credal model averaging: the least ratio in closed form (Eqs. 13-15), and the set (Fig. 1)."""

from collections.abc import Mapping
from itertools import product
from math import prod

from credalnb.exact.counts import Class, Instance
from credalnb.exact.dash_cooper import mixture, rho
from credalnb.exact.network import Network
from credalnb.exact.numbers import EPSILON, Number, read_epsilon


def factor(p: Number, isolated: Number, linked_1: Number, linked_2: Number) -> Number:
    """f(p): one feature's factor of P(c1)/P(c2) under the link prior p (Eq. 14)."""
    return mixture(p, isolated, linked_1) / mixture(p, isolated, linked_2)


def worst_prior(linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
    """The p in [low, high] that minimizes f."""
    # f' has the sign of m1 − m2 = linked_1 − linked_2 (Eq. 15), so the minimum is at an endpoint.
    return low if linked_1 > linked_2 else high


def least_factor(isolated: Number, linked_1: Number, linked_2: Number, epsilon: Number) -> Number:
    """The minimum of f over ε ≤ p ≤ 1 − ε (Eqs. 12, 14)."""
    p = worst_prior(linked_1, linked_2, epsilon, 1 - epsilon)
    return factor(p, isolated, linked_1, linked_2)


def least_ratio(
    network: Network, instance: Instance, c1: Class, c2: Class, epsilon: Number = EPSILON
) -> Number:
    """The least P(c1)/P(c2) over the whole box of priors, one feature at a time (Eq. 13)."""
    epsilon = read_epsilon(epsilon)
    factors = (
        least_factor(rho(f, False, c1, k), rho(f, True, c1, k), rho(f, True, c2, k), epsilon)
        for f, k in network.cells(instance)
    )
    return network.classes[c1] / network.classes[c2] * prod(factors)


def dominance(
    network: Network, instance: Instance, epsilon: Number = EPSILON
) -> dict[tuple[Class, Class], Number]:
    """The least ratio of each ordered pair of classes. Its logarithm is the matrix D."""
    pairs = product(network.classes, repeat=2)
    return {(c1, c2): least_ratio(network, instance, c1, c2, epsilon) for c1, c2 in pairs}


def undominated(ratios: Mapping[tuple[Class, Class], Number]) -> list[Class]:
    """The classes that no other beats under every prior (Eq. 11, Fig. 1). A tie is no win."""
    dominated = {c2 for (_, c2), ratio in ratios.items() if ratio > 1}
    return [c for c in dict.fromkeys(c1 for c1, _ in ratios) if c not in dominated]


def predict_set(network: Network, instance: Instance, epsilon: Number = EPSILON) -> list[Class]:
    """CMA's answer: one class, or several when the choice of prior would decide."""
    return undominated(dominance(network, instance, epsilon))
