"""The judge's end of `credalnb mark`: it runs in a student's process, in the sandbox or not.

A request and its answer are each a line of JSON. Before each statement, a line gives its index.
"""

import faulthandler
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from credalnb.course.checking import answer_key
from credalnb.course.judging import Judge
from credalnb.course.kernel import BeforeStatement, Stopped
from credalnb.course.libraries import import_libraries
from credalnb.course.magics import as_python

Stop = tuple[int, str, bool] | None  # the statement's index, the reason, and is it its own fault?


class Discarded(io.TextIOBase):
    """Takes any text in place of a console, whose encoding may not."""

    def write(self, text: str) -> int:
        return len(text)


class Marker:
    """Answers the requests, each of which names one of the other methods."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send = send
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), Discarded(), Discarded()

    def answer(self, request: str) -> str:
        method, *arguments = json.loads(request)
        return json.dumps({"value": getattr(self, method)(*arguments)})

    def ready(self) -> None:
        """Getting an answer to this shows that Python has started."""

    def begin(self, starters: dict[str, list[str]], given: list[str], code: str) -> None:
        """Start a fresh namespace, and do the work that is not the student's."""
        import_libraries(code)
        with suppress(Exception):
            as_python(code)  # this imports IPython, if any cell needs it
        self.judge = Judge(starters)
        for cell in given:
            self.judge.run(cell)

    def run(self, cell: str, exercises: list[str], stop: Stop) -> None:
        self.judge.run(cell, exercises, self.before(stop))

    def verdict(self, name: str, stop: Stop) -> Sequence[Any]:
        """The state and the feedback, the value if no known mistake gives it, and the error."""
        verdict = self.judge.verdict(name, self.before(stop))
        value = ""
        if verdict.feedback == answer_key(name).nudge:
            with suppress(Exception):
                value = str(self.judge.answers[name].value)[:100]
        return verdict.state, verdict.feedback[:4000], value, type(verdict.error).__name__

    def undefined(self) -> dict[str, bool]:
        """The names that cells looked for in vain, and whether a later cell has set each."""
        kernel = self.judge.kernel
        return {name: name in kernel.names for name in kernel.undefined - set(kernel.withdrawn)}

    def before(self, stop: Stop) -> BeforeStatement:
        def announce(index: int) -> None:
            if stop and index >= stop[0]:
                raise Stopped(*stop[1:])
            self.send(json.dumps({"statement": index}))

        return announce


def prepare(exercises: list[str]) -> None:
    """Work out the keys for all students at once. Saved memory cannot hold numpy, so those wait."""
    for name in exercises:
        with suppress(ModuleNotFoundError):
            answer_key(name)


def serve_outside_the_sandbox(most_seconds: float) -> None:
    """Answer requests on the standard streams, which the student's code then cannot reach."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    marker = Marker(lambda line: print(line, file=answers, flush=True))
    for request in requests:
        faulthandler.dump_traceback_later(most_seconds, exit=True, file=2)  # if `mark` has gone
        marker.send(marker.answer(request))


if __name__ == "__main__":
    serve_outside_the_sandbox(float(sys.argv[1]))
