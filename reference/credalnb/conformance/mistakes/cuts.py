"""Mistakes in MDL discretization."""

from collections.abc import Sequence

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.conformance.route import SortedValues, Split, log
from credalnb.exact.numbers import Number


class EntropyInNats(Mistake):
    """Entropies use natural logarithms, while the rest of the threshold is in bits."""

    title = "entropy in nats"
    fix = "Use base 2 in the entropies as well as in the threshold."

    def entropy(self, part: SortedValues) -> Number:
        return super().entropy(part) * log(2)


class LastBestCut(Convention):
    """Of equally good cuts, the last is taken."""

    title = "last best cut"
    fix = "Take the lowest cut whose gain is within 1e-12 of the best."

    def choose(self, tied: list[int]) -> int:
        return tied[-1]


class CutAtValue(Convention):
    """A cut lies on the last value to its left."""

    title = "cut not at the midpoint"
    fix = "Cut halfway between the two neighbouring values."

    def cut_between(self, below: Number, above: Number) -> Number:
        return below


class OneCutOnly(Mistake):
    """The halves of an accepted cut are not cut again."""

    title = "no recursion"
    fix = "Apply the same test to each half, until no cut is accepted."

    def splits(self, column: SortedValues) -> list[Split]:
        return super().splits(column)[:1]


class EqualGoesRight(Convention):
    """A value equal to a cut goes into the bin above it."""

    title = "value on a cut goes right"
    fix = "A value's bin is the number of cuts strictly below it."

    def bin(self, value: Number, cuts: Sequence[Number]) -> int:
        return sum(cut <= value for cut in cuts)
