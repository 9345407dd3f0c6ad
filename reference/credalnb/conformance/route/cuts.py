"""The steps of MDL discretization (Fayyad and Irani 1993), by the definition and to 50 digits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from credalnb.conformance.route.precision import SAME, log2
from credalnb.exact.counts import Class
from credalnb.exact.numbers import Number, rational

Column: TypeAlias = Sequence[tuple[Number, Class]]  # (value, class), sorted by value


class Split(NamedTuple):
    """The best cut of one interval, and the test that it must pass."""

    cut: Number
    gain: Number
    threshold: Number
    gains: list[Number]  # of every candidate


class CutSteps:
    """Cut a numeric column into bins."""

    def entropy(self, part: Column) -> Number:
        """The entropy of the class, in bits."""
        counts = Counter(c for _, c in part).values()
        return log2(len(part)) - sum(n * log2(n) for n in counts) / len(part)

    def gain(self, left: Column, right: Column) -> Number:
        """How many bits of class entropy a cut removes."""
        after = len(left) * self.entropy(left) + len(right) * self.entropy(right)
        return self.entropy([*left, *right]) - after / (len(left) + len(right))

    def threshold(self, left: Column, right: Column) -> Number:
        """(log2(n − 1) + Δ)/n: what it costs to describe the cut."""
        parts, n = ([*left, *right], left, right), len(left) + len(right)
        k = [len({c for _, c in part}) for part in parts]
        whole, *halves = (k * self.entropy(part) for k, part in zip(k, parts, strict=True))
        return (log2(n - 1) + log2(3 ** k[0] - 2) - (whole - sum(halves))) / n

    def choose(self, tied: list[int]) -> int:
        """One of the equally good places to cut."""
        return tied[0]

    def cut_between(self, below: Number, above: Number) -> Number:
        """Where the cut lies between two neighbouring values."""
        return (below + above) / 2

    def splits(self, column: Column) -> Iterator[Split]:
        """The best cut of the column and, if it is accepted, those of its halves."""
        places = [at for at in range(1, len(column)) if column[at - 1][0] != column[at][0]]
        if len({c for _, c in column}) < 2 or not places:
            return
        gains = {at: self.gain(column[:at], column[at:]) for at in places}
        best = max(gains.values())
        at = self.choose([at for at in places if best - gains[at] < SAME])
        left, right = column[:at], column[at:]
        cut = self.cut_between(left[-1][0], right[0][0])
        yield (split := Split(cut, best, self.threshold(left, right), [*gains.values()]))
        if split.gain > split.threshold:
            yield from self.split_halves(left, right)

    def split_halves(self, left: Column, right: Column) -> Iterator[Split]:
        """Go on cutting on both sides of an accepted cut."""
        yield from self.splits(left)
        yield from self.splits(right)

    def cut_points(self, values: Sequence[Number], labels: Sequence[Class]) -> list[Number]:
        """The accepted cuts in ascending order. None is a missing value."""
        return accepted(self.splits(sorted_column(values, labels)))

    def bin(self, value: Number, cuts: Sequence[Number]) -> int:
        """The bin of a value, counted from 0."""
        return sum(cut < value for cut in cuts)


def sorted_column(values: Sequence[Number], labels: Sequence[Class]) -> Column:
    """The rows that have a value, in its order."""
    return sorted((rational(v), c) for v, c in zip(values, labels, strict=True) if v is not None)


def accepted(splits: Iterator[Split] | list[Split]) -> list[Number]:
    """The cuts that pay for themselves, in ascending order."""
    return sorted(split.cut for split in splits if split.gain > split.threshold)
