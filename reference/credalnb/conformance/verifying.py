"""Verify an implementation: choose the cases, ask for answers, judge them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.plans import EDGES, fresh
from credalnb.conformance.cases.stages import STAGES, read_algorithms
from credalnb.conformance.cases.vectors import VERSION, Tolerance, published, small_cases
from credalnb.conformance.diagnosis.report import Outcome, Report
from credalnb.conformance.diagnosis.shrinking import shrink
from credalnb.conformance.programs.answers import Ask, Replies, ask_function, read_answers
from credalnb.conformance.programs.tables import PythonClass, TableClassifier
from credalnb.errors import InputError
from credalnb.wording import quoted, suggestion

MAX_RANDOM = 20_000


def examine(
    implementation: Any,
    algorithms: str | Iterable[str] | None = None,
    *,
    tolerance: float = 1e-9,
    huge_tolerance: float = 1e-6,
    complete: bool = False,
    random: int = 0,
    seed: int = 0,
    version: int = VERSION,
    small: bool = False,
    epsilon: float = 1e-5,
    strength: float = 1,
) -> Report:
    """Check a Python implementation, and return the report.

    Args:
        implementation: A function that takes a case (a dict of its id, algorithm and inputs) and
            returns a dict of the stages that it computes, or None to decline. Values may be lists
            or arrays. Or a class with `fit(X, y)`, and `predict_set(X)` for cma and ncc or
            `predict_proba(X)` for nb and bma.
        algorithms: Ask only for these, such as "cma" or ["bma", "cma"]. A class needs one.
        tolerance: A float passes within this much, times max(1, |expected|).
        huge_tolerance: In cases of 100,000 rows or more, it also passes within this much.
        complete: Fail unless every stage of every case is answered.
        random: Try this many fresh cases in place of the published ones, and shrink a failure.
        seed: The same seed gives the same fresh cases.
        version: The version of the published cases.
        small: Ask only the small published cases, with `class_counts` and `counts` for the rows.
        epsilon: The ε that a class uses, if its constructor takes none.
        strength: The same for the prior strength.
    """
    limits = Tolerance(tolerance, huge_tolerance)
    names = read_algorithms(algorithms)
    run = Verification(names, limits, complete, random, seed, version, small)
    inner = getattr(implementation, "func", implementation)  # of a `partial`
    if callable(inner) and not isinstance(inner, type) and not hasattr(inner, "predict_set"):
        return run.check_stages(partial(ask_function, implementation))
    classifier = PythonClass(implementation, names, epsilon, strength)
    return run.check_tables(classifier, filter(classifier.can_take, run.cases()))


def assert_conforms(function: Any, algorithms: Any = None, **options: Any) -> Report:
    """`examine` as one line of a test: it raises AssertionError, with the report, on a failure.

    Examples:
        >>> from scipy.stats import entropy
        >>> import numpy as np
        >>> def mine(case):
        ...     members = np.array(case["members"])
        ...     return {"committee": entropy(members, members.mean(axis=0), axis=1).mean()}
        >>> assert_conforms(mine, "committee").verdict()
        'PASS: every stage of all 12 cases is right.'
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    report = examine(function, algorithms, **options)
    if not report.passed:
        raise AssertionError(f"{report.verdict()}\n\n{report}".removesuffix(report.verdict()))
    return report


@dataclass(frozen=True)
class Verification:
    """Which cases to ask, and how strictly to judge the answers. `examine` explains each field."""

    algorithms: list[str]
    tolerance: Tolerance
    complete: bool = False
    random: int = 0
    seed: int = 0
    version: int = VERSION
    small: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.random <= MAX_RANDOM:
            raise InputError(f"a search takes up to {MAX_RANDOM:,} cases; vary the seed for more")

    def cases(self) -> list[Case]:
        """The published cases to ask. A search takes their place."""
        if self.random:
            return []
        if self.small:
            return [case for name in self.algorithms for case in small_cases(name)]
        return published(self.algorithms, self.version)

    def check_stages(self, ask: Ask) -> Report:
        """Put the cases to a function or a program that answers by stage."""
        if cases := self.cases():
            return self.assess(cases, ask(cases))
        # A search finds out which algorithms are answered, then shares the cases among those.
        cases = [case for name in self.algorithms for case in islice(fresh(name, self.seed), 5)]
        replies = ask(cases)
        answered = dict.fromkeys(case.algorithm for case in cases if replies.to(case))
        if answered and not replies.problems:
            sources = cycle([fresh(name, self.seed) for name in answered])
            cases = [next(source) for source in islice(sources, self.random)]
            replies = ask(cases)
        report = self.assess(cases, replies)
        for outcome in report.outcomes:
            if outcome.diagnosis:
                outcome.diagnosis.example = shrink(outcome.diagnosis.example, ask)
        return report

    def check_tables(self, classifier: TableClassifier, others: Iterable[Case] = ()) -> Report:
        """Put tables to a classifier that has no stages. A search counts tables, not cases."""
        cases = list(others)
        if self.random or not self.small:
            cases += classifier.cases(self.random, self.seed)
        return self.assess(cases, classifier.ask(cases))

    def check_file(self, path: Path) -> Report:
        """Check a file of answers. If it names no version, it has the first that holds its ids."""
        replies, stated = read_answers(path)
        named = [name for name in STAGES if any(i.startswith(f"{name}-") for i in replies.answers)]
        if "nb" in named and self.algorithms == read_algorithms():
            return replace(self, algorithms=list(STAGES)).check_file(path)
        for version in [stated] if stated else range(1, self.version + 1):
            known = {case.id for name in named for case in published([name], version)}
            if not (unknown := replies.answers.keys() - known):
                if version < self.version and EDGES.keys() & named:
                    replies.remarks.append(f"No case that version {self.version} adds is answered.")
                run = replace(self, version=version)
                return run.assess(run.cases(), replies)
        raise InputError(
            f"{path} answers {quoted(min(unknown))}, which is no case of version {version}; "
            "copy each id from the file that `credalnb vectors` writes"
        )

    def assess(self, cases: list[Case], replies: Replies) -> Report:
        """Judge the replies, algorithm by algorithm."""
        outcomes = [Outcome(name, cases, replies, self.tolerance) for name in self.algorithms]
        problems = replies.problems or list(omissions(cases, replies))
        if self.complete and (partly := ", ".join(o.algorithm for o in outcomes if not o.complete)):
            problems.append(f"Every stage of every case is required, and {partly} lacks some.")
        source = f"Vectors version {self.version}"
        if self.random:
            source = f"Fresh cases from seed {self.seed}"
        remarks = [*replies.remarks, *unknown_keys(cases, replies)]
        return Report(source, self.tolerance, outcomes, problems, remarks)


def omissions(cases: list[Case], replies: Replies) -> Iterator[str]:
    """A case that is left out may have been lost, so it must be declined in so many words."""
    attempted = {case.algorithm for case in cases if replies.to(case)}
    if lost := [c for c in cases if c.algorithm in attempted and c.id not in replies.answers]:
        yield (
            f"There is no answer to {len(lost)} of the cases of an algorithm that is otherwise "
            f"answered, first {lost[0]}.\n"
            f'To decline a case, answer it with its id alone: {{"id": "{lost[0].id}"}}.'
        )


def unknown_keys(cases: list[Case], replies: Replies) -> Iterator[str]:
    """Say which keys were ignored: a misspelt stage would otherwise just go unchecked."""
    stages = {stage for stages in STAGES.values() for stage in stages}
    keys = {
        str(key) for c in cases for key in replies.answers.get(c.id, {}) if key not in c.request
    }
    for key in sorted(keys - stages)[:5]:
        hint = suggestion(key[:100].lower(), stages)
        yield f"{quoted(key)} is not a stage{hint}, and was ignored."
