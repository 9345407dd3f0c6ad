"""Run one student's cells in order, and collect the judge's verdicts."""

import re
import sys
from contextlib import ExitStack
from dataclasses import dataclass, field
from threading import Event
from typing import Any, NamedTuple

from credalnb.classroom.interpreter import Command, Interpreter, Overrun, started
from credalnb.classroom.marker import Stop
from credalnb.classroom.submissions import CodeCell, questions
from credalnb.course.checking import OPENINGS
from credalnb.wording import shortened

FIGURE = re.compile(r"^figure\(", re.M)
OLDER_SYNTAX = "Python {}.{} cannot read it, but the page's is newer. Mark it in the sandbox."


class Mark(NamedTuple):
    """The verdict on one exercise of one file.

    `feedback` is for the student, `mistake` is one line for the lecturer, and `code` is the answer.
    """

    state: str
    feedback: str = ""
    mistake: str = ""
    code: str = ""


def unmarked(reason: str, code: str = "") -> Mark:
    return Mark("unmarked", reason, reason, code)


@dataclass
class StudentProcess:
    """One file's process. `is_older` says that the code was written for a newer Python."""

    command: Command
    time_limit: float
    is_older: bool
    cancelled: Event
    processes: ExitStack = field(default_factory=ExitStack)
    interpreter: Interpreter | None = None

    def mark(self, program: list[CodeCell]) -> dict[str, Mark]:
        """Mark the exercises of a program, and run no more of it than they can depend on.

        The exercises set up all that they need. So the chapter's text, with its studies, is run
        only if a cell misses a name that is in it. A name that only a later cell sets shows that
        the student ran the notebook more than once, and then so do we.
        """
        cells = own = [cell for cell in program if not cell.in_text]
        marks, undefined = self.run(cells)
        text = " ".join(cell.code for cell in program if cell.in_text)
        if not all_right(marks) and undefined.keys() & set(re.findall(r"\w+", text)):
            cells = [cell for cell in program if not (cell.in_text and FIGURE.search(cell.code))]
            marks, undefined = self.run(cells)
        if not all_right(marks) and any(undefined.values()):
            again, _ = self.run([CodeCell(cell.code) for cell in cells] + own)
            marks |= {name: mark for name, mark in again.items() if mark.state == "right"}
        return marks

    def run(self, cells: list[CodeCell]) -> tuple[dict[str, Mark], dict[str, bool]]:
        """The marks, and what `Marker.undefined` says.

        When a statement passes a limit, its process is ended. The cells are then run again in a
        new one, with that cell stopped at that statement.
        """
        code: dict[str, str] = {}
        for cell in cells:
            code |= {n: f"{code.get(n, '')}\n\n{cell.code}".lstrip("\n") for n in cell.exercises}
        requests = requests_for(cells)
        stops: dict[int, Stop] = {}
        marks: dict[str, Mark] = {}
        while True:
            step = -1
            try:
                python = self.python()
                python.call("begin", *begin_arguments(cells))
                for step, (method, *arguments) in enumerate(requests):
                    value = python.call(
                        method, *arguments, stops.get(step), seconds=self.time_limit
                    )
                    if method == "verdict":
                        marks[arguments[0]] = self.as_mark(value, code[arguments[0]])
                step = len(requests)
                undefined = python.call("undefined")
                return marks, undefined if isinstance(undefined, dict) else {}
            except Overrun as overrun:
                self.close()
                earlier = stops.get(step)
                statement = min(overrun.statement, earlier[0] - 1) if earlier else overrun.statement
                if statement < 0:  # stopping the cell did not help
                    reason = f"Marking could not go on. {overrun}"
                    return {name: unmarked(reason, code[name]) for name in code} | marks, {}
                stops[step] = statement, str(overrun), overrun.is_own_fault

    def as_mark(self, value: Any, code: str) -> Mark:
        """What `Marker.verdict` sent. It came from the student's process, so it is checked."""
        match value:
            case [str(state), str(feedback), str(given), str(error)] if state in OPENINGS:
                if self.is_older and error == "SyntaxError":
                    return unmarked(OLDER_SYNTAX.format(*sys.version_info), code)
                line = f"They answered {given}." if state == "wrong" and given else feedback
                mistake = shortened(line.partition("\n")[0], 300)
                return Mark(state, *map(well_formed, (feedback, mistake, code)))
        raise Overrun("Its process gave no verdict.")

    def python(self) -> Interpreter:
        if self.interpreter is None:
            self.interpreter = self.processes.enter_context(started(self.command, self.cancelled))
        return self.interpreter

    def close(self) -> None:
        self.processes.close()
        self.interpreter = None


def begin_arguments(cells: list[CodeCell]) -> tuple[dict[str, list[str]], list[str], str]:
    """The arguments of `Marker.begin`."""
    asked = {name: questions()[name] for cell in cells for name in cell.exercises}
    given = list(dict.fromkeys(code for question in asked.values() for code in question.given))
    starters = {name: question.starters for name, question in asked.items()}
    return starters, given, "\n".join(cell.code for cell in cells)


def requests_for(cells: list[CodeCell]) -> list[tuple[Any, ...]]:
    """Run each cell, and ask for an exercise's verdict after its last one."""
    last = {name: index for index, cell in enumerate(cells) for name in cell.exercises}
    requests: list[tuple[Any, ...]] = []
    for index, cell in enumerate(cells):
        requests.append(("run", cell.code, cell.exercises))
        requests += [("verdict", name) for name in last if last[name] == index]
    return requests


def all_right(marks: dict[str, Mark]) -> bool:
    return all(mark.state == "right" for mark in marks.values())


def well_formed(text: str) -> str:
    """JSON can hold half of a surrogate pair, which no file can."""
    return text.encode(errors="replace").decode()
