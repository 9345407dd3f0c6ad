"""Chapter 17: build CMA yourself, and have the conformance kit mark it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from credalnb.conformance import examine
from credalnb.conformance.cases.requests import Json
from credalnb.conformance.cases.solution import Solution
from credalnb.conformance.cases.stages import COUNTS, NODES
from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.route import EXACT, Route
from credalnb.course.checking import AnswerKey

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


def _with_nodes(case: Json) -> Json:
    """A case with the right estimates and marginal likelihoods added."""
    solution = Solution(case)
    return case | {stage: solution.floats(stage) for stage in COUNTS | NODES}


def _ask_for(key: AnswerKey, stage: str, mistake: str, feedback: str, prepare: Any = dict) -> None:
    """Ask for one stage. Two e-mails show the likely mistake, and the kit's cases any other."""

    def answer(case: Json, route: Route = EXACT) -> Any:
        value = Solution(case, route).floats(stage)
        return set(value) if stage == "set" else value  # the order of a set's classes is free

    def find_fault(given: Callable[[Json], Any]) -> str:
        report = examine(lambda case: {stage: given(prepare(case))}, "cma", small=True)
        return "" if report.passed else str(report)

    key.cases = [(prepare(EMAIL_CASE | {"instance": mail}),) for mail in ([0, 1], [1, 1])]
    key.answer = answer
    key.wrong(partial(answer, route=MISTAKES[mistake]), feedback)
    key.find_fault = find_fault
    key.forbidden = ["credalnb.exact", "credalnb.vectorized"]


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
