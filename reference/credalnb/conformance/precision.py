"""Fifty-digit arithmetic, for what is irrational or too long to hold as a fraction.

mpmath gives the same digits on every machine, which the platform's `log` does not.
"""

from functools import cache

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
