"""Fifty-digit arithmetic, for what is irrational or too long to hold as a fraction.

mpmath gives the same digits on every machine, which the platform's `log` does not.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import mpmath

from credalnb.exact.numbers import Number

mp = mpmath.mp.clone()
mp.dps = 50

SAME = 1e-18  # computed numbers this close are taken as equal


def log(x: Number) -> Number:
    """The natural logarithm, with log 0 = −∞."""
    return mp.log(mp.convert(x))


@cache
def log2(n: int) -> Number:
    """The logarithm of a count, in bits."""
    return mp.log(n, 2)


def marginal_likelihood(counts: Mapping[Any, int], alpha: Number) -> Number:
    """Eq. (4) for counts whose rising factorials would have millions of digits."""
    total, each = mp.convert(alpha), mp.convert(alpha / len(counts))
    per_state = sum(mp.loggamma(each + n) - mp.loggamma(each) for n in counts.values())
    return mp.exp(per_state - mp.loggamma(total + sum(counts.values())) + mp.loggamma(total))
