"""Gather an implementation's answers from a file or from a Python function."""

import json
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.requests import Json, number
from credalnb.conformance.cases.vectors import VERSION
from credalnb.errors import InputError
from credalnb.wording import quoted, shortened

MAX_BYTES = 50_000_000
EXAMPLE = '{"id": "bma-001", "posterior": [0.8, 0.2]}'


class Fault(Exception):
    """A command misbehaved. The message says how."""


class NotRun(InputError):
    """A command did not start, so nothing could be checked."""


@dataclass
class Replies:
    """What an implementation said."""

    answers: dict[str, Json] = field(default_factory=dict)  # under the ids of their cases
    problems: list[str] = field(default_factory=list)  # these fail the run, as a crash does
    remarks: list[str] = field(default_factory=list)  # these do not

    def add(self, answer: Any) -> str:
        """Take one answer, and return its id."""
        name = unbox(answer.get("id")) if isinstance(answer, dict) else None
        if not isinstance(name, str):
            raise InputError(f"an answer lacks the id of its case; write each like {EXAMPLE}")
        if name in self.answers:
            raise InputError(f"{quoted(name)} is answered twice; give one answer for each case")
        self.answers[name] = answer
        return name

    def to(self, case: Case) -> Json:
        """The stages of a case that were answered, in order."""
        answer = self.answers.get(case.id, {})
        return {stage: answer[stage] for stage in case.expected if stage in answer}


Ask: TypeAlias = Callable[[list[Case]], Replies]


def unbox(value: Any) -> Any:
    """R writes a single value as a list of one."""
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def with_input(case: Case) -> str:
    """A case with its input, so that a crash can be repeated."""
    line = json.dumps(case.request)
    return f"{case}:\n  {line}" if len(line) < 2500 else str(case)


def read_answers(path: Path) -> tuple[Replies, int | None]:
    """The answers in a file, and the version of the vectors if the file names it."""
    replies, version = Replies(), None
    for value in json_values(path):
        if isinstance(value, dict) and "cases" in value and "id" not in value:
            raise InputError(f"{path} holds the vectors; give your answers, each like {EXAMPLE}")
        if isinstance(value, dict) and "answers" in value and "id" not in value:
            version, value = unbox(value.get("version")), value["answers"]
        for answer in value if isinstance(value, list) else [value]:
            replies.add(answer)
    if version is not None and number(str(version)) not in range(1, VERSION + 1):
        raise InputError(
            f"{path} answers version {shortened(str(version))} of the vectors, and the latest here "
            f"is {VERSION}; answer those that `credalnb vectors` writes now"
        )
    return replies, version and int(number(version))


def json_values(path: Path) -> Iterator[Any]:
    """The JSON values of a file, one after another."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES // 10**6} MB, which no file of answers is")
    try:
        text, at = data.decode(json.detect_encoding(data)), 0
        while (at := json.decoder.WHITESPACE.match(text, at).end()) < len(text):  # type: ignore
            value, at = json.JSONDecoder().raw_decode(text, at)
            yield value
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save the answers as JSON") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {json_fault(error)}") from None


def json_fault(error: Exception) -> str:
    """What a JSON reader stumbled on."""
    if not isinstance(error, json.JSONDecodeError):
        return "it is nested too deeply, or holds a number with thousands of digits"
    found = error.doc[error.pos : error.pos + 20]
    if found.lstrip("+-").lower().startswith(("inf", "na")):
        return f'{error}; write −∞ as "-Infinity" and NaN as "NaN", with the quotes'
    return f"{error}, before {found!r}"


def ask_function(function: Callable[[Json], Any], cases: list[Case]) -> Replies:
    """Call a Python function on each case."""
    return ask_in_groups(lambda requests: [function(*requests)], [[case] for case in cases])


def ask_in_groups(function: Callable[[list[Json]], list], groups: list[list[Case]]) -> Replies:
    """Call a function on each group of cases. A crash fails the run, but does not end it."""
    replies, crashes = Replies(), []
    for group in groups:
        try:
            answers = function(json.loads(json.dumps([case.request for case in group])))
        except NotRun:
            raise
        except Exception as error:
            crashes += [(error, case) for case in group]
            if isinstance(error, Fault) and not replies.answers and group in groups[2:]:
                break  # three launches have all failed, and each may wait for its timeout
            continue
        if len(answers) != len(group):
            raise InputError(f"the class gave {len(answers)} answers for {len(group)} rows")
        for case, answer in zip(group, answers, strict=True):
            if not isinstance(answer, Mapping | None):
                raise InputError(f"return a dict of stages or None, not {type(answer)}")
            replies.answers[case.id] = dict(answer or {})
    if crashes:
        first, case = crashes[0]
        frame = traceback.extract_tb(first.__traceback__)[-1]
        raised = f"It raised {shortened(repr(first), 300)} at {frame.filename}:{frame.lineno}."
        replies.problems.append(
            f"A crash left {len(crashes)} of the cases unanswered. "
            f"{first if isinstance(first, Fault) else raised}\nThe first is {with_input(case)}"
        )
    return replies
