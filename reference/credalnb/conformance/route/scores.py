"""The steps of the active-learning scores (Antonucci, Corani and Gabaglio 2012)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from credalnb.conformance.route.classifiers import Ratios
from credalnb.conformance.route.precision import SAME, log, mp
from credalnb.exact.numbers import Number

Point: TypeAlias = Sequence[Number]  # a probability for each class


class ScoreSteps:
    """Score an instance. Higher scores are queried first."""

    def credal_uncertainty(self, ratios: Ratios) -> Number:
        """Minus the strongest dominance of one class over another."""
        return -max((r for (a, b), r in ratios.items() if a != b), key=mp.convert)

    def divergence(self, member: Point, mean: Point) -> Number:
        """KL(member ‖ mean) in nats, with 0 log 0 = 0."""
        return sum(p * log(p / q) for p, q in zip(member, mean, strict=True) if p > 0)

    def committee(self, members: Sequence[Point]) -> Number:
        """The mean divergence of the members from their mean."""
        mean = [sum(column) / len(members) for column in zip(*members, strict=True)]
        return sum(self.divergence(member, mean) for member in members) / len(members)

    def vertices(self, lower: Point, upper: Point) -> list[Point]:
        """The vertices of {P: lower ≤ P ≤ upper, Σ P = 1}."""
        return self.distinct([p for p, room in candidates(lower, upper) if room > -SAME])

    def distinct(self, points: list[Point]) -> list[Point]:
        """Each point once."""
        return [p for i, p in enumerate(points) if all(apart(p, q) > SAME for q in points[:i])]


def candidates(lower: Point, upper: Point) -> Iterator[tuple[Point, Number]]:
    """Put all classes but one at a bound. Yield the point, and how far within its bounds it is."""
    if not all(isinstance(bound, Fraction) for bound in [*lower, *upper]):
        lower, upper = [*map(mp.convert, lower)], [*map(mp.convert, upper)]
    ends = [*zip(lower, upper, strict=True)]
    for free, (low, high) in enumerate(ends):
        for others in product(*ends[:free], *ends[free + 1 :]):
            rest = 1 - sum(others)
            room = min(rest - low, high - rest)
            if abs(room) < SAME:  # at a bound but for rounding, which must not turn 0 negative
                rest = low if rest - low < SAME else high
            yield [*others[:free], rest, *others[free:]], room


def apart(p: Point, q: Point) -> Number:
    """The largest difference between two points in any class."""
    return max(abs(x - y) for x, y in zip(p, q, strict=True))
