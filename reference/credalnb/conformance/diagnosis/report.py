"""The verdict, in words and as JSON."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import fill
from typing import Any

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.requests import Json, leaves, paths
from credalnb.conformance.cases.solution import terms
from credalnb.conformance.cases.stages import STAGES
from credalnb.conformance.cases.vectors import Tolerance
from credalnb.conformance.diagnosis.comparison import StageComparison, compare
from credalnb.conformance.diagnosis.diagnose import Diagnosis
from credalnb.conformance.programs.answers import Replies
from credalnb.wording import encodable, listed, shortened


class Outcome:
    """How one algorithm fared.

    Attributes:
        algorithm: Its name.
        cases: How many cases it has.
        answered: In how many at least one stage was answered.
        failed: In how many an answered stage is wrong.
        stages: For each stage, the number of cases that answered it and the number that have it.
        declined: The ids of the cases in which no stage was answered.
        complete: Whether every stage of every case was answered.
        diagnosis: What went wrong, if anything did.
    """

    def __init__(
        self, algorithm: str, asked: list[Case], replies: Replies, tolerance: Tolerance
    ) -> None:
        cases = [case for case in asked if case.algorithm == algorithm]
        comparisons = [c for case in cases for c in compare(case, replies.to(case), tolerance)]
        given = Counter(c.stage for c in comparisons)
        totals = Counter(stage for case in cases for stage in case.expected)
        self.algorithm, self.cases = algorithm, len(cases)
        self.declined = [case.id for case in cases if not replies.to(case)]
        self.answered = len(cases) - len(self.declined)
        self.failed = len({c.case.id for c in comparisons if not c.agrees})
        self.stages = {stage: (given[stage], totals[stage]) for stage in STAGES[algorithm]}
        self.complete = self.answered > 0 and given == totals
        self.diagnosis = Diagnosis(comparisons) if self.failed else None

    def coverage(self) -> Iterator[str]:
        """What was checked, and what was not."""
        if not self.answered:
            yield f"{self.algorithm:<10} not checked: no answers"
            return
        result = "all right"
        if self.diagnosis:
            result = (
                f"{self.failed} {'different' if 'convention' in self.diagnosis.kinds else 'wrong'}"
            )
        yield f"{self.algorithm:<10} {self.answered} of {self.cases} cases answered, {result}"
        checked = [
            stage if n >= min(total, self.answered) else f"{stage} (in {n} cases)"
            for stage, (n, total) in self.stages.items()
            if n
        ]
        if not self.complete:
            yield item("checked", ", ".join(checked))
        if unchecked := [stage for stage, (n, total) in self.stages.items() if total and not n]:
            yield item("not checked", ", ".join(unchecked))
        if self.declined:
            yield item("no answer", listed(self.declined, 6, str))

    def as_json(self) -> Json:
        """Its part of the JSON report."""
        return {
            "cases": self.cases,
            "answered": self.answered,
            "failed": self.failed,
            "stages": {stage: answered for stage, (answered, _) in self.stages.items()},
            "declined": self.declined,
            "diagnosis": self.diagnosis.as_json() if self.diagnosis else None,
        }


@dataclass
class Report:
    """What was checked, what was not, and what went wrong. `str(report)` tells it in words.

    Attributes:
        source: Which cases were asked.
        tolerance: How close a float had to be.
        outcomes: One for each algorithm that was asked.
        problems: What fails the run besides wrong numbers, such as a crash.
        remarks: What is worth knowing but fails nothing.
    """

    source: str
    tolerance: Tolerance
    outcomes: list[Outcome]
    problems: list[str]
    remarks: list[str]

    @property
    def passed(self) -> bool:
        """Whether something was answered, all of it rightly, and nothing else went wrong."""
        answered = any(outcome.answered for outcome in self.outcomes)
        return answered and not self.problems and not any(o.failed for o in self.outcomes)

    @property
    def mistakes(self) -> list[str]:
        """The names of the known mistakes that fit the answers."""
        causes = (cause for o in self.outcomes if o.diagnosis for cause in o.diagnosis.causes)
        return list(dict.fromkeys(cause.name for cause in causes))

    def verdict(self) -> str:
        """The result in one line."""
        answered = sum(outcome.answered for outcome in self.outcomes)
        failed = sum(outcome.failed for outcome in self.outcomes)
        if not answered:
            return "FAIL: nothing was answered."
        kinds = {kind for o in self.outcomes if o.diagnosis for kind in o.diagnosis.kinds}
        if kinds == {"convention"}:
            return f"DIFFERS by convention, not by a bug, in {failed} of {answered} cases answered."
        if kinds == {"convention", "bug"}:
            return f"FAIL: {failed} of the {answered} cases answered differ, by convention or bug."
        if failed:
            return f"FAIL: {failed} of the {answered} cases answered are wrong."
        if self.problems:
            return f"FAIL, for the reason above, although the {answered} cases answered are right."
        if all(outcome.complete for outcome in self.outcomes):
            return f"PASS: every stage of all {answered} cases is right."
        return f"PASS, in part: the {answered} cases answered are right in the stages checked."

    def __str__(self) -> str:
        usual, huge = self.tolerance.usual, max(self.tolerance.usual, self.tolerance.huge)
        parts = [
            f"{self.source}; tolerance {usual:g}, and {huge:g} on huge cases.",
            "\n".join(line for outcome in self.outcomes for line in outcome.coverage()),
            *self.failures(),
            *self.problems,
            *(f"Note: {remark}" for remark in self.remarks),
            self.verdict(),
        ]
        return encodable("\n\n".join(filter(None, parts)))

    def failures(self) -> Iterator[str]:
        """Each algorithm's diagnosis. One that repeats an earlier one takes a line."""
        told: dict[tuple, str] = {}
        for name, diagnosis in ((o.algorithm, o.diagnosis) for o in self.outcomes if o.diagnosis):
            causes, example = tuple(diagnosis.causes), diagnosis.example
            opening = f"{name} first differs at stage {example.stage}"
            if causes and diagnosis.explains_all and told.setdefault(causes, name) != name:
                yield f"{opening}, for the same reason as {told[causes]}."
            else:
                yield "\n".join([f"{opening}.", *evidence(example), *explanation(diagnosis)])

    def as_json(self) -> Json:
        """The same content for a program to read."""
        return {
            "format": "credalnb-report",
            "version": 1,
            "passed": self.passed,
            "source": self.source,
            "tolerance": vars(self.tolerance),
            "algorithms": {outcome.algorithm: outcome.as_json() for outcome in self.outcomes},
            "problems": self.problems,
            "remarks": self.remarks,
        }


def item(label: str, text: str) -> str:
    """One labelled, wrapped line."""
    first, rest = f"  {label:<13}", " " * 15
    return fill(text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def evidence(d: StageComparison) -> Iterator[str]:
    """The stage, the failing case, and both values."""
    stage = STAGES[d.case.algorithm][d.stage]
    yield item("formula", stage.formula)
    yield item("chapter", stage.link)
    yield item("case", str(d.case))
    for key, value in d.case.inputs.items():
        if key != "probes" or d.stage == "bins":
            yield item("", f"{key}: {shortened(json.dumps(value), 300)}")
    yield item("expected", spell_all(d.want, d.case.expected[d.stage]))
    yield item("got", spell_all(d.got, d.case.expected[d.stage]))
    if d.wrong:
        yield item("first at", first_wrong(d))
    elif d.stage != "set":
        yield item("", f"The number of values is {len(d.got)}, not {len(d.want)}.")
    if pair := deciding_pair(d):
        a, b = pair
        D = d.case.expected["log_dominance"][a][b]
        parts = [f"{name}: {spell(term)}" for name, term in terms(d.case.request, a, b).items()]
        yield item("terms", f"D[{a}, {b}] = {spell(D)} adds up {shortened(', '.join(parts), 1500)}")


def deciding_pair(d: StageComparison) -> tuple[int, int] | None:
    """The classes a and b of the first wrong D[a, b], or of the D that decides a wrong set."""
    n_classes = d.case.request["n_classes"]
    pairs = []
    if d.stage == "log_dominance":
        pairs = [divmod(at, n_classes) for at in d.wrong]
    if d.stage == "set":
        disputed = sorted(d.disputed, key=lambda b: -abs(d.case.margin(b)))
        pairs = [(d.case.strongest_rival(b), b) for b in disputed]
    return next(((a, b) for a, b in pairs if a != b), None)


def first_wrong(d: StageComparison) -> str:
    """The first wrong number with its indices, and the exact value if there is one."""
    at = d.wrong[0]
    path = list(paths(d.case.expected[d.stage]))[at]
    place = d.stage + "".join(f"[{index}]" for index in path)
    exact = d.case.fractions(d.stage)
    log = "log " if d.stage.startswith("log_") else ""
    fraction = f" = {log}{exact[at]}" if exact else ""
    return f"{place} is {spell(d.got[at], 15)}, not {spell(d.want[at], 15)}{fraction}"


def spell(x: Any, digits: int = 7) -> str:
    """A number, or whatever stood in its place."""
    is_finite = isinstance(x, float) and math.isfinite(x)
    return f"{x:.{digits}g}" if is_finite else shortened(json.dumps(x), 30)


def spell_all(values: list[Any], shape: Any) -> str:
    """A flat list of values, nested like `shape` if it has as many."""
    texts = map(spell, values)

    def nest(level: Any) -> str:
        return f"[{', '.join(map(nest, level))}]" if isinstance(level, list) else next(texts)

    return shortened(nest(shape if len(values) == len(leaves(shape)) else values[:100]), 240)


def explanation(diagnosis: Diagnosis) -> Iterator[str]:
    """What the program computes, with each bug or convention in it; or that nothing fits."""
    yield item("account", diagnosis.sentence())
    for other in diagnosis.accounts[1:]:
        yield item("or", f"with {other}. More cases (--random) may tell the two apart.")
    for cause in diagnosis.causes:
        yield item(cause.kind, f"{cause.name}. {cause.what}")
        yield item("fix" if cause.kind == "bug" else "to match", cause.fix)
    if diagnosis.causes and not diagnosis.explains_all:
        yield item("", "That explains this stage but not all later ones. Fix it, and run again.")
    if any(diagnosis.sets.values()) and not diagnosis.explains_all:
        counts = (f"{n:,} {how.replace('_', ' ')}" for how, n in diagnosis.sets.items())
        yield item("wrong sets", ", ".join(counts))
    if diagnosis.flags and not diagnosis.causes:
        worst = sorted(diagnosis.flags.items(), key=lambda pair: -pair[1][0] / pair[1][1])[:4]
        yield item("wrong in", ", ".join(f"{n} of {of} {flag} cases" for flag, (n, of) in worst))
