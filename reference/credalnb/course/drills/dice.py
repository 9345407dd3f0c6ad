"""Random choices that are the same in every Python, which `random` does not promise."""

from collections.abc import Iterable
from fractions import Fraction
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Each throw hashes the last one. Students' homework depends on it, so it must never change.

    Examples:
        >>> dice = Dice("a seed")
        >>> dice.number(1, 6), dice.pick("abc"), dice.sample(range(10), 3)
        (5, 'c', [5, 4, 6])
    """

    def __init__(self, seed: str) -> None:
        self.state = seed.encode("utf-8", "surrogatepass")

    def number(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        self.state = sha256(self.state).digest()
        return low + int.from_bytes(self.state, "big") % (high - low + 1)

    def probability(self, parts: int) -> Fraction:
        """So many tenths, say, strictly between 0 and 1."""
        return Fraction(self.number(1, parts - 1), parts)

    def pick(self, items: Iterable[Item]) -> Item:
        """One of the items. Never pass a set: its order differs from run to run."""
        return self.sample(items, 1)[0]

    def sample(self, items: Iterable[Item], size: int) -> list[Item]:
        """So many of the items, none of them twice, in random order."""
        left = list(items)
        return [left.pop(self.number(0, len(left) - 1)) for _ in range(size)]
