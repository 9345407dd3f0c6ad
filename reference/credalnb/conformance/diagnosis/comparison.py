"""Decide whether an answer has the expected numbers, however its language wrote them."""

import math
from typing import Any

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.requests import Json, leaves, number
from credalnb.conformance.cases.stages import STAGES
from credalnb.conformance.cases.vectors import Tolerance


class StageComparison:
    """One stage of an answer beside the expected value, or beside the one that a mistake gives.

    Attributes:
        got: The answer's numbers in reading order. Nesting is ignored, as R boxes and unboxes it.
        want: The expected numbers.
        wrong: The positions that differ; none in a set, or if the lists do not pair up.
        agrees: Whether the answer passes.
    """

    def __init__(self, case: Case, stage: str, answer: Any, tolerance: Tolerance) -> None:
        self.case, self.stage, self.answer, self.tolerance = case, stage, answer, tolerance
        expected = case.expected[stage]
        items = [] if answer is None and stage == "cut_points" else leaves(answer)
        self.got, self.want = [number(item) for item in items], leaves(expected)
        self.wrong: list[int] = []
        self.agrees = False
        if expected is math.nan:  # a mistake leaves it undefined: any sign of that will do
            is_finite = are_floats(self.got) and all(map(math.isfinite, self.got))
            self.agrees = stage != "set" and (not is_finite or len(set(self.got)) == 1)
        elif stage == "set":
            self.got = as_set(self.got, case.request["n_classes"])
            self.agrees = self.is_same_set()
        elif len(self.got) == len(self.want):
            if stage == "vertices" and are_floats(self.got):
                self.got = in_order_of(expected, self.got)
            pairs = enumerate(zip(self.got, self.want, strict=True))
            self.wrong = [at for at, (x, y) in pairs if not self.is_close(x, y)]
            self.agrees = not self.wrong

    @property
    def distance(self) -> float:
        """From 0, if the answer passes, to 1. The root rewards an answer that is quite right."""
        if self.agrees:
            return 0
        if self.disputed:
            return math.sqrt(len(self.disputed) / self.case.request["n_classes"])
        pairs = ((self.got[at], self.want[at]) for at in self.wrong)
        gaps = [min(1, abs(x - y)) if isinstance(x, float) else 1 for x, y in pairs]
        return math.sqrt(sum(gaps) / len(self.want)) if gaps else 1

    @property
    def disputed(self) -> list[int]:
        """The classes that are in only one of the two sets."""
        is_set = self.stage == "set" and math.nan not in self.want
        classes = range(self.case.request["n_classes"] if is_set else 0)
        return [b for b in classes if (b in self.got) != (b in self.want)]

    @property
    def is_clear(self) -> bool:
        """Is it wrong by more than rounding or a tie could explain?"""
        margins = [abs(self.case.margin(b)) for b in self.disputed]
        return max(margins, default=self.distance) > 0.01

    def is_close(self, got: Any, want: float) -> bool:
        """Is one number close enough? An integer or an infinity must be equal."""
        if not isinstance(got, float):
            return False
        if got == want or isinstance(want, int) or math.isinf(want):
            return got == want
        floor = self.tolerance.huge if "huge" in self.case.flags else 0
        return abs(got - want) <= max(self.tolerance.usual * max(1, abs(want)), floor)

    def is_same_set(self) -> bool:
        """Equal, but for classes whose deciding D is no tie and yet within the tolerance of 0."""
        classes = set(self.got) & set(range(self.case.request["n_classes"]))
        margins = (self.case.margin(b) for b in self.disputed)
        is_set = are_floats(self.got) and len(classes) == len(self.got)
        return is_set and all(0 < abs(margin) <= self.tolerance.usual for margin in margins)


def compare(case: Case, answer: Json, tolerance: Tolerance) -> list[StageComparison]:
    """Compare each stage of an answer."""
    return [StageComparison(case, stage, value, tolerance) for stage, value in answer.items()]


def first_wrong_stage(comparisons: list[StageComparison]) -> str | None:
    """The earliest stage that is wrong in any of one algorithm's answers."""
    wrong = {c.stage: c.case.algorithm for c in comparisons if not c.agrees}
    return min(wrong, key=lambda stage: list(STAGES[wrong[stage]]).index(stage), default=None)


def are_floats(items: list[Any]) -> bool:
    return all(isinstance(x, float) for x in items)


def as_set(got: list[Any], n_classes: int) -> list[Any]:
    """The classes of a set, which may come in any order or as one Boolean for each class."""
    if len(got) == n_classes and all(isinstance(x, bool) for x in got):
        return [float(c) for c, kept in enumerate(got) if kept]
    return sorted(got) if are_floats(got) else got


def in_order_of(vertices: list[list[float]], got: list[float]) -> list[float]:
    """Reorder a flat list of vertices so that each stands beside the nearest expected one."""
    width = len(vertices[0])
    left, ordered = [got[at : at + width] for at in range(0, len(got), width)], []
    for vertex in vertices:
        distances = [math.dist(vertex, point) for point in left]
        ordered += left.pop(distances.index(min(distances)))
    return ordered
