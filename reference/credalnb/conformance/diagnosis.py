"""Name the mistake behind wrong answers, by replaying the known mistakes on the same cases."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from credalnb.conformance.cases import Case
from credalnb.conformance.comparing import Difference, Tolerance, answered_stages, compare
from credalnb.conformance.mistakes import MISTAKES, Mistake
from credalnb.conformance.solving import in_floats, solve
from credalnb.conformance.stages import STAGES, Json
from credalnb.conformance.symptoms import SYMPTOMS

Answered: TypeAlias = list[tuple[Case, Json]]


class Cause(NamedTuple):
    """A mistake, as the report words it."""

    name: str
    what: str
    fix: str

    @classmethod
    def of(cls, mistake: Mistake) -> "Cause":
        return cls(mistake.name, str(type(mistake).__doc__), mistake.fix)


@dataclass(frozen=True)
class Diagnosis:
    """Where the answers to one algorithm first go wrong, and why.

    Attributes:
        example: The smallest case that fails in the earliest stage in which any does.
        causes: The known mistakes that fit that stage in every case. There may be none.
        explains_all: Whether they also account for the later stages.
        nearest: If none fits, one that gives the same wrong answer in most of those cases.
    """

    example: Difference
    causes: list[Cause]
    explains_all: bool = False
    nearest: Cause | None = None


def diagnose(answered: Answered, differences: list[Difference], tolerance: Tolerance) -> Diagnosis:
    """Diagnose one algorithm from all its answers and the first difference of each wrong one."""
    order = [*STAGES[differences[0].case.algorithm]]
    stage = min((d.stage for d in differences), key=order.index)
    first = sorted((d for d in differences if d.stage == stage), key=lambda d: d.case.size)
    early = order[: order.index(stage) + 1]
    failing = {d.case.id for d in first}
    # Small failing cases come first, because they rule out most mistakes at the least cost.
    answered = sorted(answered, key=lambda pair: (pair[0].id not in failing, pair[0].size))

    def fits(mistake: Mistake, stages: list[str], pairs: Answered = answered) -> bool:
        return all(reproduces(mistake, *pair, stages, tolerance) for pair in pairs)

    suspects = [m for m in MISTAKES.values() if fits(m, early, answered[:1])]
    fitting = [m for m in suspects if fits(m, early)]
    with_more = [pair for pair in answered if {*answered_stages(*pair)} - {*early}]
    if complete := [m for m in fitting if fits(m, order, with_more)]:
        return Diagnosis(first[0], [*map(Cause.of, complete)], explains_all=True)
    if fitting:
        return Diagnosis(first[0], [*map(Cause.of, fitting)])
    for name, what, fix, shows in SYMPTOMS:
        if all(map(shows, first)):
            return Diagnosis(first[0], [Cause(name, what, fix)], explains_all=True)
    hits = {m: sum(fits(m, early, [pair]) for pair in answered[: len(first)]) for m in suspects}
    best = max(hits, key=hits.__getitem__, default=None)
    close = best and hits[best] >= max(3, 0.75 * len(first))
    return Diagnosis(first[0], [], nearest=Cause.of(best) if best and close else None)


def reproduces(
    mistake: Mistake, case: Case, answer: Json, stages: list[str], tolerance: Tolerance
) -> bool:
    """Does the mistake give this answer, in those of the stages that were answered?"""
    left = {*answered_stages(case, answer)} & {*stages}
    steps = solve(case.request, mistake)
    try:
        while left:
            stage, value = next(steps)
            if stage in left and compare(
                case, stage, answer[stage], in_floats(stage, value), tolerance
            ):
                return False
            left.discard(stage)
    except (ZeroDivisionError, StopIteration):  # the mistake leaves this case without that stage
        return False
    return True
