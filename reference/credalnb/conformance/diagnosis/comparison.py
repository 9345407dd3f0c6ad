"""Decide whether an answer has the expected numbers, however its language wrote them."""

import math
from typing import Any

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.requests import Json, leaves, number
from credalnb.conformance.cases.vectors import Tolerance


class StageComparison:
    """One stage of an answer beside the expected value, or beside the one that a mistake gives.

    Attributes:
        got: The answer's numbers in reading order. Nesting is ignored, as R boxes and unboxes it.
        want: The expected numbers.
        wrong: The positions that differ; none in a set, or if the lists do not pair up.
        agrees: Whether the answer passes.
    """

    def __init__(
        self, case: Case, stage: str, answer: Any, tolerance: Tolerance, replayed: Any = None
    ) -> None:
        self.case, self.stage, self.answer, self.tolerance = case, stage, answer, tolerance
        expected = case.expected[stage] if replayed is None else replayed
        items = [] if answer is None and stage == "cut_points" else leaves(answer)
        self.got, self.want = [number(item) for item in items], leaves(expected)
        self.wrong: list[int] = []
        self.agrees = False
        if stage == "set":
            self.got = as_set(self.got, case.request["n_classes"])
            self.agrees = self.is_same_set()
        elif len(self.got) == len(self.want):
            if stage == "vertices" and are_floats(self.got):
                self.got = in_order_of(expected, self.got)
            self.wrong = [
                at for at, x in enumerate(self.got) if not self.is_close(x, self.want[at])
            ]
            self.agrees = not self.wrong

    def is_close(self, got: Any, want: float) -> bool:
        """Is one number close enough? An integer or an infinity must be equal."""
        if not isinstance(got, float):
            return False
        if isinstance(want, int) or math.isinf(want):
            return got == want
        floor = self.tolerance.huge if "huge" in self.case.flags else 0
        return abs(got - want) <= max(self.tolerance.usual * max(1, abs(want)), floor)

    def is_same_set(self) -> bool:
        """Equal, but for classes whose deciding D is no tie and yet within the tolerance of 0."""
        classes = set(self.got) & set(range(self.case.request["n_classes"]))
        margins = (self.case.margin(int(b)) for b in classes ^ set(self.want))
        is_set = are_floats(self.got) and len(classes) == len(self.got)
        return is_set and all(0 < abs(margin) <= self.tolerance.usual for margin in margins)


def compare(case: Case, answer: Json, tolerance: Tolerance) -> list[StageComparison]:
    """Compare each stage of an answer."""
    return [StageComparison(case, stage, value, tolerance) for stage, value in answer.items()]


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
