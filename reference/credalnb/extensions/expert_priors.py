"""A box of priors in which some links have an interval of their own.

The idea is from Corani and Mignatti (2015). The closed form needs no change: each factor of
Eq. (13) is still least at one end of its own interval.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import inf, log
from typing import Any, TypeAlias

import numpy as np

from credalnb.errors import InputError
from credalnb.exact.numbers import rational
from credalnb.vectorized.arrays import Bools, Floats

Interval: TypeAlias = tuple[Fraction, Fraction]


def read_interval(bounds: Any, feature: Any) -> Interval:
    """One feature's (low, high), as exact probabilities."""
    is_sequence = isinstance(bounds, Iterable) and not isinstance(bounds, str | Mapping)
    ends = [rational(end) for end in bounds] if is_sequence else []
    if len(ends) != 2 or not all(isinstance(end, Fraction) for end in ends):
        raise InputError(f"the link bounds of {feature!r} must be (low, high), not {bounds!r}")
    low, high = ends
    if not 0 <= low <= high <= 1:
        raise InputError(
            f"the link bounds of {feature!r} need 0 <= low <= high <= 1, not {bounds!r}"
        )
    return low, high


def log_odds(p: Fraction) -> float:
    """logit p, also where p or 1 − p is too small for a float."""
    if p in (0, 1):
        return inf if p else -inf
    return log(p.numerator) - log(p.denominator - p.numerator)


class LinkBox:
    """The interval of each link prior: its own if it has one, and otherwise [ε, 1 − ε].

    Attributes:
        low: the lower ends in log odds, shape (features,).
        high: the upper ends in log odds.
        middle: the log odds of the midpoints, which are the precise companion's prior.
        follows_epsilon: which features have no interval of their own.

    Examples:
        >>> box = LinkBox(2, Fraction(1, 10), {1: (Fraction(4, 5), Fraction(1))})
        >>> box.high.round(2)
        array([2.2, inf])
        >>> box.corner([True, False])
        [Fraction(9, 10), Fraction(4, 5)]
    """

    def __init__(self, n_features: int, epsilon: Fraction, own: Mapping[int, Interval]) -> None:
        self.default, self.own = (epsilon, 1 - epsilon), own
        self.low: Floats = np.full(n_features, log_odds(epsilon))
        self.high: Floats = -self.low
        self.middle: Floats = np.zeros(n_features)
        self.follows_epsilon: Bools = np.ones(n_features, dtype=bool)
        for i, (low, high) in own.items():
            self.low[i], self.high[i], self.middle[i] = map(log_odds, (low, high, (low + high) / 2))
            self.follows_epsilon[i] = False

    def posterior_log_odds(self, log_bayes_factor: Floats) -> Floats:
        """Each link's posterior log odds at the two ends of its interval, shape (features, 2)."""
        return np.column_stack([self.low, self.high]) + log_bayes_factor[:, None]

    def corner(self, at_high: Iterable[bool]) -> list[Fraction]:
        """The prior with each link at one end. Fractions, since a float may round 1 − ε to 1."""
        return [self.own.get(i, self.default)[int(high)] for i, high in enumerate(at_high)]
