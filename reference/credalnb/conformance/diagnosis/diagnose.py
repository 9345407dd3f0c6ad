"""Name the mistake behind wrong answers, by replaying the known mistakes on the same cases."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from credalnb.conformance.cases.requests import Json
from credalnb.conformance.cases.solution import Solution
from credalnb.conformance.cases.stages import STAGES
from credalnb.conformance.diagnosis.comparison import StageComparison
from credalnb.conformance.diagnosis.symptoms import SYMPTOMS, Symptom
from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.route import Mistake

Cause: TypeAlias = Mistake | Symptom  # each has a name, what it is, and its fix


@dataclass
class Diagnosis:
    """Where the answers to one algorithm first go wrong, and why."""

    example: StageComparison  # the smallest case that fails in the earliest stage in which any does
    causes: list[Cause]  # the known mistakes that fit that stage in every case, if any
    explains_all: bool  # whether they also account for the later stages
    flags: dict[str, tuple[int, int]]  # of each flag's cases, how many fail there, out of how many

    def as_json(self) -> Json:
        """The same for a program to read."""
        example = self.example
        stage = STAGES[example.case.algorithm][example.stage]
        return {
            "stage": example.stage,
            "formula": stage.formula,
            "chapter": stage.link,
            "case": example.case.request,
            "expected": example.want,
            "got": example.got,
            "mistakes": [{"name": c.name, "what": c.what, "fix": c.fix} for c in self.causes],
        }


def diagnose(comparisons: list[StageComparison]) -> Diagnosis:
    """Diagnose one algorithm from all its answers. Some are wrong, and small cases come first."""
    place = {stage: at for at, stage in enumerate(STAGES[comparisons[0].case.algorithm])}
    example = min((c for c in comparisons if not c.agrees), key=lambda c: place[c.stage])
    at_stage = [c for c in comparisons if c.stage == example.stage]
    failed = Counter(flag for c in at_stage if not c.agrees for flag in c.case.flags)
    tried = Counter(flag for c in at_stage for flag in c.case.flags)
    flags = {flag: (failed[flag], tried[flag]) for flag in failed}

    # The failing cases go first, because they rule out most mistakes.
    failing = {c.case.id for c in at_stage if not c.agrees}
    comparisons = sorted(comparisons, key=lambda c: c.case.id not in failing)
    so_far = [c for c in comparisons if place[c.stage] <= place[example.stage]]
    later = [c for c in comparisons if place[c.stage] > place[example.stage]]
    if fitting := [mistake for mistake in MISTAKES.values() if reproduces(mistake, so_far)]:
        throughout = [mistake for mistake in fitting if reproduces(mistake, later)]
        return Diagnosis(example, list(throughout or fitting), bool(throughout), flags)
    shown: list[Cause] = [s for s in SYMPTOMS if all(s.shows(c) for c in at_stage)]
    return Diagnosis(example, shown[:1], bool(shown), flags)


def reproduces(mistake: Mistake, comparisons: list[StageComparison]) -> bool:
    """Does the mistake give all these answers?"""
    for case, stages in groupby(comparisons, lambda c: c.case):
        solution = Solution(case.request, mistake)
        for c in stages:
            try:
                replayed = solution.floats(c.stage)
            except ZeroDivisionError:  # the mistake leaves this case without that stage
                return False
            if not StageComparison(case, c.stage, c.answer, c.tolerance, replayed).agrees:
                return False
    return True
