"""Chapter 17: build CMA yourself, and have the conformance kit mark it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from credalnb.conformance import Report, examine
from credalnb.conformance.cases.requests import Json
from credalnb.conformance.cases.solution import Solution
from credalnb.conformance.cases.stages import COUNTS, NODES
from credalnb.conformance.cases.vectors import small_cases
from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.route import EXACT, Route
from credalnb.course.answers import same
from credalnb.course.checking import AnswerKey, call_on

EMAIL_CASE = {
    "algorithm": "cma",
    "n_classes": 2,
    "n_states": [2, 2],
    "class_counts": [4, 2],
    "counts": [[[3, 1], [0, 2]], [[2, 2], [2, 0]]],
    "instance": [1, 0],
    "strength": 1,
    "epsilon": 0.1,
}
# The mistakes that the hints warn of. They belong to our way of asking, so the kit has neither.
LAST_STATE = "It takes a missing cell, -1, for the last state. Skip that feature."
BY_ROWS = "It reads the rows of D. Class b is dropped because of an entry in its column."


def _with_nodes(case: Json) -> Json:
    """A case with the right estimates and marginal likelihoods added."""
    solution = Solution(case)
    return case | {stage: solution.floats(stage) for stage in COUNTS | NODES}


def _missing_as_last_state(case: Json) -> Json:
    """The case as it is read by code that uses -1 as an index."""
    states = zip(case["instance"], case["n_states"], strict=True)
    return case | {"instance": [k % r for k, r in states]}


def _set_by_rows(case: Json) -> set[int]:
    """The classes that dominate no other, in place of those that no other dominates."""
    D = Solution(case).floats("log_dominance")
    return {a for a, row in enumerate(D) if max(row) <= 1e-9}


def _ask_for(key: AnswerKey, stage: str, mistake: str, feedback: str, prepare: Any = dict) -> None:
    """Ask for one stage. Two e-mails show the likely mistake, and the kit's cases any other."""

    def answer(case: Json, route: Route = EXACT) -> Any:
        value = Solution(case, route).floats(stage)
        return set(value) if stage == "set" else value  # the order of a set's classes is free

    hinted: dict[str, Callable[[Json], Any]] = {
        LAST_STATE: lambda case: answer(_missing_as_last_state(case))
    }
    if stage == "set":
        hinted[BY_ROWS] = _set_by_rows

    def find_fault(given: Callable[[Json], Any]) -> str:
        cases = [case.request for case in small_cases("cma")]
        results = {case["id"]: call_on(given, (prepare(case),)) for case in cases}
        if len(set(map(repr, results.values()))) == 1:  # the kit would search long for a cause
            return "It returns the same for every case."
        report = examine(lambda case: {stage: results[case["id"]]}, "cma", small=True)
        if report.passed:
            return ""
        for feedback, mistaken in hinted.items():
            if all(same(results[case["id"]], mistaken(case), 1e-6) for case in cases):
                return feedback
        return f"{_summary(report)}\n\n{report}"

    key.cases = [(prepare(EMAIL_CASE | {"instance": mail}),) for mail in ([0, 1], [1, 1])]
    key.answer = answer
    key.wrong(partial(answer, route=MISTAKES[mistake]), feedback)
    key.find_fault = find_fault
    key.forbidden = ["credalnb.exact", "credalnb.vectorized"]


def _summary(report: Report) -> str:
    """The first line of the feedback, which is all that a lecturer's list of mistakes shows."""
    diagnosis = report.outcomes[0].diagnosis
    if diagnosis and diagnosis.causes:
        return diagnosis.sentence()
    return "It is wrong on some of the kit's cases."


def estimates(key: AnswerKey) -> None:
    feedback = "The whole table shares the s imaginary rows."
    _ask_for(key, "linked_estimates", "LinkedPriorWhole", feedback)


def likelihoods(key: AnswerKey) -> None:
    feedback = "Each class gets only s/C imaginary rows."
    _ask_for(key, "log_linked_likelihood", "LinkedPriorWhole", feedback)


def posterior(key: AnswerKey) -> None:
    feedback = "The weight of a link is its probability after the data."
    _ask_for(key, "posterior", "NoMarginalLikelihood", feedback, _with_nodes)


def dominance(key: AnswerKey) -> None:
    _ask_for(key, "log_dominance", "OneEndpoint", "Each feature picks its own end.", _with_nodes)


def whole(key: AnswerKey) -> None:
    _ask_for(key, "set", "WrongEndpoint", "Take each feature's least factor, not its greatest.")
