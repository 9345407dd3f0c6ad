"""Mark students' files afresh, each in a process of its own: a sandbox, unless told otherwise."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from importlib.util import find_spec
from threading import Event

from credalnb.classroom.interpreter import Command, own_python_command
from credalnb.classroom.runtime import INSTALL_TEACH, PAGE_PYTHON
from credalnb.classroom.sandbox import sandbox_command
from credalnb.classroom.student import Mark, StudentProcess, unmarked, well_formed
from credalnb.classroom.submissions import CodeCell, Submission, handed_out
from credalnb.errors import InputError

IN_MARKDOWN = "There is text in a Markdown cell, and no answer in a code cell."


def mark_submissions(
    submissions: Sequence[Submission],
    exercises: Collection[str] | None = None,
    time_limit: float = 20,
    jobs: int = 1,
    own_python: bool = False,
    announce: Callable[[str], None] = lambda _: None,
) -> Iterator[dict[str, Mark]]:
    """For each file in turn, the marks of the exercises that it holds, or of those named.

    Each cell gets `time_limit` seconds of processor time, and `jobs` files are marked at once.
    """
    wanted = [[n for n in s.exercises if exercises is None or n in exercises] for s in submissions]
    programs = [to_run(s, names) for s, names in zip(submissions, wanted, strict=True)]
    answered = {n for own in programs for cells in own for cell in cells for n in cell.exercises}
    cancelled = Event()

    def mark_one(file: Submission, names: list[str], own: list[list[CodeCell]]) -> dict[str, Mark]:
        marks = dict.fromkeys(names, Mark("blank"))
        is_older = own_python and bool(file.export) and sys.version_info < PAGE_PYTHON
        with closing(StudentProcess(command, time_limit, is_older, cancelled)) as student:
            for program in own:
                marks |= student.mark(program)
        for name, text in file.in_markdown.items():
            if name in marks and marks[name].state == "blank":
                marks[name] = unmarked(IN_MARKDOWN, well_formed(text))
        return marks

    with ExitStack() as stack:
        command = own_python_command(time_limit) if own_python else Command([])
        if answered and not (find_spec("IPython") and find_spec("psutil")):
            raise InputError(f"the tools for marking are missing; {INSTALL_TEACH}")
        if answered and not own_python:
            command = stack.enter_context(sandbox_command(sorted(answered), announce))
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        stack.callback(cancelled.set)  # after Ctrl-C, the threads end their processes
        yield from threads.map(mark_one, submissions, wanted, programs)


def to_run(submission: Submission, names: list[str]) -> list[list[CodeCell]]:
    """The programs that answer any of some exercises. A cell as it was handed out answers none."""

    def answered_by(cell: CodeCell) -> tuple[str, ...]:
        is_own = cell.code.strip() not in handed_out()
        return tuple(name for name in cell.exercises if is_own and name in names)

    programs = [[c._replace(exercises=answered_by(c)) for c in p] for p in submission.programs]
    return [program for program in programs if any(cell.exercises for cell in program)]
