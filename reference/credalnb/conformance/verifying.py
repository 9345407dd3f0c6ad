"""Verify an implementation: choose the cases, ask for answers, judge them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from credalnb.conformance.cases import Case
from credalnb.conformance.checking import judge, omissions, unknown_keys
from credalnb.conformance.comparing import Tolerance, answered_stages
from credalnb.conformance.replies import Ask, Replies, ask_function, read_answers, shorten
from credalnb.conformance.report import Report
from credalnb.conformance.shrinking import shrink
from credalnb.conformance.stages import STAGES, Json, read_algorithms
from credalnb.conformance.vectors import VERSION, fresh, published
from credalnb.errors import InputError

MAX_RANDOM = 20_000
PUBLISHED = f"Vectors version {VERSION}"


def assert_conforms(
    function: Callable[[Json], Mapping[str, Any] | None],
    algorithms: str | Iterable[str] | None = None,
    *,
    tolerance: float = 1e-9,
    huge_tolerance: float = 1e-6,
    complete: bool = False,
    random: int = 0,
    seed: int = 0,
) -> Report:
    """Check a Python implementation, as one line of a test.

    Args:
        function: Takes a case (a dict of its id, algorithm and inputs) and returns a dict of the
            stages that it computes, or None to decline. Values may be lists or arrays.
        algorithms: Ask only for these, such as "cma" or ["bma", "cma"].
        tolerance: A float passes within this much, times max(1, |expected|).
        huge_tolerance: In cases of 100,000 rows or more, it also passes within this much.
        complete: Fail unless every stage of every case is answered.
        random: Try this many fresh cases in place of the published ones, and shrink a failure.
        seed: The same seed gives the same fresh cases.

    Returns:
        The report, which says what was checked.

    Raises:
        AssertionError: With the report as its message, if an answer is wrong or none is given.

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
    ask, limits = partial(ask_function, function), Tolerance(tolerance, huge_tolerance)
    report = verify(ask, read_algorithms(algorithms), limits, complete, random, seed)
    if not report.passed:
        raise AssertionError(f"{report.verdict()}\n\n{report}".removesuffix(report.verdict()))
    return report


def verify(
    ask: Ask,
    algorithms: list[str],
    tolerance: Tolerance,
    complete: bool = False,
    random: int = 0,
    seed: int = 0,
) -> Report:
    """Put the published cases, or `random` fresh ones, to a function or a program."""
    if not 0 <= random <= MAX_RANDOM:
        raise InputError(f"a search takes up to {MAX_RANDOM:,} cases, not {random}; vary the seed")
    if not random:
        cases = published(algorithms)
        return assess(PUBLISHED, cases, ask(cases), algorithms, tolerance, complete)
    cases, replies = search(ask, algorithms, random, seed)
    report = assess(
        f"Fresh cases from seed {seed}", cases, replies, algorithms, tolerance, complete
    )
    for outcome in report.outcomes:
        if diagnosis := outcome.diagnosis:
            outcome.diagnosis = replace(
                diagnosis, example=shrink(diagnosis.example, ask, tolerance)
            )
    return report


def search(ask: Ask, algorithms: list[str], n: int, seed: int) -> tuple[list[Case], Replies]:
    """Find out which algorithms are answered, then share n fresh cases among those."""
    trial = [case for algorithm in algorithms for case in islice(fresh(algorithm, seed), 5)]
    replies = ask(trial)
    answered = [c.algorithm for c in trial if answered_stages(c, replies.answers.get(c.id, {}))]
    if replies.problems or not answered:
        return trial, replies
    sources = cycle([fresh(algorithm, seed) for algorithm in dict.fromkeys(answered)])
    cases = [next(source) for source in islice(sources, n)]
    return cases, ask(cases)


def verify_file(path: Path, algorithms: list[str], tolerance: Tolerance, complete: bool) -> Report:
    """Check a file of answers to the published cases."""
    replies = read_answers(path)
    named = {name.partition("-")[0] for name in replies.answers}
    cases = [case for name in STAGES if name in named for case in published([name])]
    if unknown := replies.answers.keys() - {case.id for case in cases}:
        raise InputError(
            f"{path} answers {shorten(min(unknown))!r}, which is no case of version {VERSION}; "
            "copy each id from the file that `credalnb vectors` writes"
        )
    return assess(PUBLISHED, published(algorithms), replies, algorithms, tolerance, complete)


def assess(
    source: str,
    cases: list[Case],
    replies: Replies,
    algorithms: list[str],
    tolerance: Tolerance,
    complete: bool,
) -> Report:
    """Judge the replies, algorithm by algorithm."""
    outcomes = [
        judge(name, [case for case in cases if case.algorithm == name], replies, tolerance)
        for name in algorithms
    ]
    problems = replies.problems or [*omissions(cases, replies)]
    if complete and (partly := [o.algorithm for o in outcomes if not o.complete]):
        problems.append(
            f"Every stage of every case is required, and {', '.join(partly)} lacks some."
        )
    return Report(
        source, tolerance, outcomes, problems, [*replies.remarks, *unknown_keys(cases, replies)]
    )
