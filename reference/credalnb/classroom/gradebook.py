"""Sum up the marks of each file, when no homework says what was set."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from credalnb.classroom.student import Mark
from credalnb.classroom.submissions import Submission, questions

Rows = list[dict[str, Any]]
STATES = "right", "wrong", "blank", "unmarked"


def gradebook(
    submissions: Sequence[Submission], marks: Sequence[Mapping[str, Mark]]
) -> tuple[Rows, Rows]:
    """A row for each file, and a row for each mistake, with the most frequent first."""
    # An export leaves out what is blank. A notebook shows what its release asked.
    held = {name for own in marks for name in own}
    exported = {questions()[n].chapter for s in submissions if s.export for n in s.exercises}
    names = [name for name, q in questions().items() if name in held or q.chapter in exported]
    students: Rows = []
    for submission, own in zip(submissions, marks, strict=True):
        chapters = {questions()[name].chapter for name in own}
        states = {name: "blank" if questions()[name].chapter in chapters else "" for name in names}
        states |= {name: mark.state for name, mark in own.items()}
        tally = Counter(states.values())
        if submission.problem:
            tally["unmarked"] = 1  # the file as a whole
        students.append(
            {
                "student": PurePosixPath(submission.file).stem,
                **{state: tally[state] for state in STATES},
                **states,
                "file": submission.file,
                "problem": problems(submission, own),
            }
        )
    counts = Counter(
        (name, own[name].mistake)
        for name in names
        for own in marks
        if name in own and own[name].state == "wrong"
    )
    mistakes: Rows = [
        {"students": count, "number": questions()[name].number, "exercise": name, "mistake": text}
        for (name, text), count in counts.most_common()
    ]
    return students, mistakes


def problems(submission: Submission, marks: Mapping[str, Mark]) -> str:
    """Why a file, or each of its unmarked exercises, could not be marked."""
    return submission.problem or " ".join(
        f"{questions()[name].number}: {mark.mistake}"
        for name, mark in marks.items()
        if mark.state == "unmarked"
    )
