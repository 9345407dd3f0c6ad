"""Each student's points for a homework, from all the files that they handed in."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from credalnb.classroom.collecting import is_work
from credalnb.classroom.homework import Homework, Task, as_number
from credalnb.classroom.roll import Member, file_names
from credalnb.classroom.senders import typed_id
from credalnb.classroom.student import Mark, unmarked
from credalnb.classroom.submissions import Submission
from credalnb.course.drills import DRILLS, Problem, homework_seed, plain_id
from credalnb.wording import quoted

# Of several files the best counts. What we could not judge may be right, so it comes above wrong.
WORST_TO_BEST = "blank", "wrong", "unmarked", "right"


class Result(NamedTuple):
    """A task's mark. A drill's comes with the student's own problem, and what they typed."""

    mark: Mark
    problem: Problem | None = None
    values: Sequence[str] = ()


DAMAGED = Result(unmarked("the file's part on the drills is damaged"))
BLANK = Result(Mark("blank"))


@dataclass
class Score:
    """One student's results. One who handed in nothing has none."""

    member: Member
    results: dict[Task, Result]

    def points(self, state: str = "right") -> Decimal:
        """The points of the answers that have this verdict."""
        tasks = (task for task, result in self.results.items() if result.mark.state == state)
        return sum((task.points for task in tasks), Decimal(0))

    @property
    def reasons(self) -> list[str]:
        """Why some of it is unmarked, with the problems that each reason applies to."""
        labels: dict[str, list[str]] = {}
        for task, result in self.results.items():
            if result.mark.state == "unmarked":
                labels.setdefault(result.mark.mistake, []).append(task.label)
        return [
            f"{'all' if len(own) == len(self.results) else ', '.join(own)} unmarked: {reason}"
            for reason, own in labels.items()
        ]

    @property
    def is_final(self) -> bool:
        """Can it be uploaded? Neither a missing file nor an unmarked answer becomes a zero."""
        return bool(self.results) and not self.reasons


def score(homework: Homework, member: Member, marks: Sequence[Mapping[str, Mark]]) -> Score:
    """`marks` has those of the exercises, for each of the student's files."""
    if not member.files:
        return Score(member, {})
    work = [(file, own) for file, own in zip(member.files, marks, strict=True) if is_work(file)]
    results = {}
    for task in homework.tasks:
        found = (result_of(file, task, homework.title, own) for file, own in work)
        best = max(found, key=rank, default=BLANK)
        is_absent = best.mark.state == "blank" and best.problem is None
        reason = why_not_a_zero(task, homework, member.files) if is_absent else ""
        results[task] = Result(unmarked(reason)) if reason else best
    return Score(member, results)


def why_not_a_zero(task: Task, homework: Homework, files: Sequence[Submission]) -> str:
    """Any sign that an absent answer was made, and that the wrong file was handed in."""
    if unread := [file for file in files if not is_work(file)]:
        return f"the answer may be in {file_names(unread)}; only notebooks and exports are read"
    if any(is_from_page(file, homework.title) for file in files):
        return ""
    if task.name in DRILLS:
        return "no file was saved from the homework page"
    if not any(name in file.exercises for file in files for name in homework.exercises):
        return "no file holds any exercise that was set"
    return ""


def is_from_page(file: Submission, title: str) -> bool:
    """Was the file saved from the page of the homework that has this title?"""
    match file.export:
        case {"homework": {"title": str(own)}}:
            return plain_id(own) == plain_id(title)
    return False


def rank(result: Result) -> tuple[int, bool]:
    """The better result ranks higher, and then the one that has a problem to show."""
    return WORST_TO_BEST.index(result.mark.state), result.problem is not None


def result_of(file: Submission, task: Task, title: str, marks: Mapping[str, Mark]) -> Result:
    """What one file earns for one task."""
    if file.problem:
        return Result(unmarked(f"{quoted(file.file.rpartition('/')[2])}: {file.problem}"))
    if task.name not in DRILLS:
        return Result(marks.get(task.name, BLANK.mark))
    if "homework" not in file.export:
        return BLANK
    try:
        return drill_result(task.name, title, typed_id(file), file.export["homework"])
    except (KeyError, TypeError):
        return DAMAGED


def drill_result(name: str, title: str, student: str, handed_in: dict[str, Any]) -> Result:
    """Draw the student's problem again, and mark what they typed. No code is run."""
    if plain_id(handed_in["title"]) != plain_id(title):
        return Result(unmarked(f"the file is for another homework, {quoted(handed_in['title'])}"))
    if name not in handed_in["drills"]:  # the page saves every drill that is set, even a blank one
        return Result(unmarked("the student's link did not set it"))
    problem, answer = DRILLS[name].draw(homework_seed(title, student)), handed_in["drills"][name]
    values = answer["values"]
    if not isinstance(values, list) or [type(v) for v in values] != [str] * len(problem.labels):
        return DAMAGED
    verdict = problem.mark(values)
    if verdict.state == "wrong" and answer["problem"] != problem.record:
        return Result(unmarked(f"the file's numbers are not those of the id {quoted(student)}"))
    is_unforeseen = DRILLS[name].method in verdict.feedback
    mistake = "No known mistake fits." if is_unforeseen else verdict.feedback
    return Result(Mark(verdict.state, verdict.feedback, mistake), problem, values)


def rows(homework: Homework, scores: Sequence[Score]) -> Iterator[dict[str, Any]]:
    """A row for each student. A problem's cell is its points, or says that it is unmarked."""

    def cell(task: Task, result: Result | None) -> int | float | str | None:
        if result is None:
            return None
        worth = {"right": as_number(task.points), "wrong": 0, "blank": 0}
        return worth.get(result.mark.state, result.mark.state)

    for own in scores:
        notes = [*own.reasons, *own.member.notes] if own.results else ["handed in nothing"]
        yield {
            "student": own.member.name,
            "points": as_number(own.points()) if own.results else None,
            "out_of": as_number(homework.out_of),
            "unmarked": as_number(own.points("unmarked")),
            **{task.label: cell(task, own.results.get(task)) for task in homework.tasks},
            "id": " ".join(own.member.ids),
            "note": "; ".join(notes),
        }


def mistakes(scores: Sequence[Score]) -> list[dict[str, Any]]:
    """A row for each mistake, with the most frequent first."""
    counts = Counter(
        (task, result.mark.mistake)
        for own in scores
        for task, result in own.results.items()
        if result.mark.state == "wrong"
    )
    return [
        {"students": count, "number": task.label, "exercise": task.name, "mistake": text}
        for (task, text), count in counts.most_common()
    ]
