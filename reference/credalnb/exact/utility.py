"""The worth of a set of classes (Zaffalon, Corani and Mauá 2012)."""

from collections.abc import Collection
from fractions import Fraction

from credalnb.exact.counts import Class
from credalnb.exact.numbers import Number


def discounted_accuracy(answer: Collection[Class], truth: Class) -> Number:
    """z: 1 over the size of the set if it holds the true class, and 0 if not."""
    return Fraction(truth in answer, len(answer))


def u65(z: Number) -> Number:
    """A right answer of two classes is worth 0.65."""
    return (8 * z - 3 * z * z) / 5


def u80(z: Number) -> Number:
    """A right answer of two classes is worth 0.80."""
    return (11 * z - 6 * z * z) / 5
