"""Mark attempts afresh, each in a process of its own with a time limit."""

import faulthandler
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Lock
from typing import Any

from credalnb.classroom.submissions import Attempt
from credalnb.course.chapters import CHECK
from credalnb.course.checking import Verdict, answer_key

MAX_BYTES, MAX_FEEDBACK = 4 * 2**30, 300
BLANK = Verdict("blank")
# A fork server imports the libraries once for all the processes. Windows has none.
PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
STARTING = Lock()  # multiprocessing cannot start processes from two threads at once


def mark_all(attempts: Sequence[Attempt], seconds: float, jobs: int) -> Iterator[Verdict]:
    """The verdict on each attempt in turn. `jobs` of them are marked at a time."""
    chapters = {f"credalnb.course.exercises.{a.name.partition('.')[0]}" for a in attempts}
    PROCESSES.set_forkserver_preload([__name__, "credalnb.cli", "sympy.physics.units", *chapters])
    with ThreadPoolExecutor(jobs) as threads:
        yield from threads.map(partial(mark_apart, seconds=seconds), attempts)


def mark_apart(attempt: Attempt, seconds: float) -> Verdict:
    """Mark one attempt in a new process, which starts in an empty folder."""
    receiver, sender = PROCESSES.Pipe(duplex=False)
    with receiver, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process = PROCESSES.Process(target=work, args=(attempt, seconds, folder, sender))
        with STARTING, sender:
            process.start()
        try:
            if receiver.poll(seconds):
                return receiver.recv()
            return Verdict("wrong", f"It did not finish in {seconds:g} seconds.")
        except (EOFError, BrokenPipeError):
            return Verdict("wrong", "It ended the Python process.")
        finally:
            process.kill()


def work(attempt: Attempt, seconds: float, folder: str, sender: Any) -> None:
    """In the new process: cut it off from the terminal, limit it, and send back the verdict."""
    os.chdir(folder)
    os.environ["MPLBACKEND"] = "agg"  # no figure opens a window
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.dump_traceback_later(seconds + 1, exit=True)  # even if the marker was killed
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))
    verdict = run(attempt)
    sender.send(Verdict(verdict.state, verdict.feedback.partition("\n")[0][:MAX_FEEDBACK]))


def run(attempt: Attempt) -> Verdict:
    """Run the program with our own `check`. As in a notebook, an error does not end the session."""
    key = answer_key(attempt.name)
    mark = key.mark  # taken before the student's code can replace it
    verdicts, errors = [], []

    def check(name: str, answer: Any) -> Verdict:
        if name != attempt.name:
            return BLANK
        verdict = mark(answer)
        is_unforeseen = verdict.feedback == key.nudge  # then the value tells a lecturer more
        verdicts.append(Verdict("wrong", f"They answered {answer}.") if is_unforeseen else verdict)
        return verdict

    names = {"__name__": "__main__", "__check__": check, "display": print}
    for source in attempt.program:
        verdicts.clear()
        try:
            exec(CHECK.sub("__check__", source), names)
        except BaseException as error:
            errors.append(f"Running it raised {type(error).__name__}: {error}")
    if verdicts:
        return verdicts[-1]
    return Verdict("wrong", errors[0]) if errors else BLANK
