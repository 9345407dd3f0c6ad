"""Gather a folder of students' files, and sum up their marks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from credalnb.classroom.submissions import Attempt, questions, read_submission
from credalnb.course.checking import Verdict
from credalnb.errors import InputError

Rows = list[dict[str, Any]]


class Submission(NamedTuple):
    """One file's attempts at each exercise, or the reason why it cannot be marked."""

    file: Path
    attempts: dict[str, list[Attempt]]
    problem: str = ""


def collect(folder: Path) -> Iterator[Submission]:
    """Read every file in a folder and its subfolders, but for hidden ones such as checkpoints."""
    for path in sorted(folder.rglob("*")):
        file = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in file.parts):
            try:
                yield Submission(file, read_submission(path))
            except (InputError, OSError) as error:
                yield Submission(file, {}, str(error))


def gradebook(
    submissions: Sequence[Submission], verdicts: Mapping[Attempt, Verdict]
) -> tuple[Rows, Rows]:
    """A row for each file, and a row for each mistake, with the most frequent first."""
    names = [name for name in questions() if any(name in s.attempts for s in submissions)]
    students: Rows = []
    feedback: dict[str, Counter[str]] = {name: Counter() for name in names}
    for file, attempts, problem in submissions:
        chapters = {questions()[name].chapter for name in attempts}
        states = dict.fromkeys(names, "")  # stays empty for the chapters that it does not touch
        for name in (name for name in names if questions()[name].chapter in chapters):
            tried = (verdicts[attempt] for attempt in reversed(attempts.get(name, [])))
            mark = next((v for v in tried if v.state != "blank"), Verdict("blank"))
            states[name] = mark.state
            if mark.state == "wrong":
                feedback[name][mark.feedback] += 1
        tally = Counter(states.values())
        totals = {state: tally[state] for state in ("right", "wrong", "blank")}
        students.append(
            {"student": file.stem, **totals, **states, "file": file.as_posix(), "problem": problem}
        )
    mistakes: Rows = [
        {"students": count, "number": questions()[name].number, "exercise": name, "mistake": text}
        for name in names
        for text, count in feedback[name].items()
    ]
    return students, sorted(mistakes, key=lambda mistake: -mistake["students"])
