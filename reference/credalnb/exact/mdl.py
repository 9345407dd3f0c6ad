"""The test of one cut by minimum description length (Fayyad and Irani 1993).

Bits are irrational, so these functions, alone in `exact`, return floats. Each side of the cut is
given as its number of rows of each class.
"""

from collections.abc import Sequence
from math import log2


def entropy(counts: Sequence[int]) -> float:
    """H, in bits per row."""
    total = sum(counts)
    return sum(n / total * log2(total / n) for n in counts if n)


def uncut(left: Sequence[int], right: Sequence[int]) -> list[int]:
    """The counts of both sides together."""
    return [a + b for a, b in zip(left, right, strict=True)]


def gain(left: Sequence[int], right: Sequence[int]) -> float:
    """The bits per row that the cut saves."""
    whole = uncut(left, right)
    return entropy(whole) - (sum(left) * entropy(left) + sum(right) * entropy(right)) / sum(whole)


def delta(left: Sequence[int], right: Sequence[int]) -> float:
    """Δ: the bits that describe the classes of two sides in place of one."""
    parts = uncut(left, right), left, right
    c, c_left, c_right = (sum(n > 0 for n in part) for part in parts)
    h, h_left, h_right = (entropy(part) for part in parts)
    return log2(3**c - 2) - c * h + c_left * h_left + c_right * h_right


def cost(left: Sequence[int], right: Sequence[int]) -> float:
    """The bits per row that describe the cut. It is accepted if it gains more."""
    n = sum(left) + sum(right)
    return (log2(n - 1) + delta(left, right)) / n
