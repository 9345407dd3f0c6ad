"""Just enough algebra for the naive credal ratio: quotients of lines, and Sturm's root count."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise, zip_longest
from math import prod
from typing import NamedTuple, TypeAlias

from credalnb.exact.numbers import Number

Polynomial: TypeAlias = list[Number]  # the coefficients of 1, x, x², ...; the last is not 0


class Line(NamedTuple):
    """The function constant + slope · x."""

    constant: Number
    slope: int = 0

    def __call__(self, x: Number) -> Number:
        return self.constant + self.slope * x


class Quotient:
    """A rational function of x: a product of lines over a product of lines, in lowest terms."""

    def __init__(self, above: Iterable[Line], below: Iterable[Line]) -> None:
        top, bottom = Counter(above), Counter(below)
        # Cancelling x/x is what makes the value at an end of the interval equal to the limit.
        self.above, self.below = top - bottom, bottom - top

    def __call__(self, x: Number) -> Number:
        """The value at x, which may be a symbol."""
        top, bottom = (
            prod((line(x) ** power for line, power in lines.items()), start=Fraction(1))
            for lines in (self.above, self.below)
        )
        return top / bottom

    def log_slope(self, x: Number) -> Number:
        """The derivative of the logarithm at x."""
        top, bottom = (
            sum(Fraction(power * line.slope) / line(x) for line, power in lines.items())
            for lines in (self.above, self.below)
        )
        return top - bottom

    def exceeds_one(self, left: Number, right: Number) -> bool:
        """Is it above 1 on all of [left, right]? The lines must be positive inside."""
        top, bottom = expand(self.above.elements()), expand(self.below.elements())
        return stays_positive(subtract(top, bottom), left, right)


def evaluate(p: Polynomial, x: Number) -> Number:
    """p(x)."""
    return sum(coefficient * x**power for power, coefficient in enumerate(p))


def subtract(p: Polynomial, q: Polynomial) -> Polynomial:
    """p − q."""
    difference = [a - b for a, b in zip_longest(p, q, fillvalue=0)]
    while difference and difference[-1] == 0:
        difference.pop()
    return difference


def expand(lines: Iterable[Line]) -> Polynomial:
    """Multiply the lines out."""
    p: Polynomial = [Fraction(1)]
    for constant, slope in lines:
        p = subtract([constant * a for a in p], [0, *(-slope * a for a in p)])
    return p


def remainder(p: Polynomial, q: Polynomial) -> Polynomial:
    """What is left of p after long division by q."""
    while len(p) >= len(q):
        scale = Fraction(p[-1]) / q[-1]
        p = subtract(p, [0] * (len(p) - len(q)) + [scale * a for a in q])
    return p


def stays_positive(p: Polynomial, left: Number, right: Number) -> bool:
    """Is p above 0 on all of [left, right]?

    By Sturm's theorem, the chain below loses one change of sign at each distinct root. That
    includes a root where p only touches 0, which no sampling of p would find.
    """
    if evaluate(p, left) <= 0 or evaluate(p, right) <= 0:
        return False
    chain = [p, [power * a for power, a in enumerate(p)][1:]]
    while chain[-1]:
        chain.append(subtract([], remainder(chain[-2], chain[-1])))

    def sign_changes(x: Number) -> int:
        signs = [value > 0 for q in chain if (value := evaluate(q, x)) != 0]
        return sum(a != b for a, b in pairwise(signs))

    return sign_changes(left) == sign_changes(right)
