"""One student's process, with limits on each request. marker.py is at its other end."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, Queue
from subprocess import PIPE, STDOUT
from threading import Event, Thread
from typing import Any, NamedTuple

from credalnb.classroom.runtime import DENO_SETTINGS
from credalnb.errors import InputError

POLL_SECONDS, LONGEST_LINE, MOST_BYTES = 0.1, 2**20, 2 * 2**30
OUR_SECONDS = 120  # of processor time, for starting up and for working out the keys
WAITING_SECONDS = 60  # on the clock, beyond ten times the limit on processor time


class Overrun(Exception):
    """A request got no answer. `statement` is the index of the one that was running."""

    def __init__(self, reason: str, is_own_fault: bool = False) -> None:
        super().__init__(reason)
        self.is_own_fault, self.statement = is_own_fault, 0


class Command(NamedTuple):
    """How to start a student's process. With no `folder`, it starts in an empty one."""

    arguments: Sequence[str]
    folder: Path | None = None


def own_python_command(time_limit: float) -> Command:
    """The lecturer's Python. -P keeps its folder off the path."""
    longest = 2 * longest_wait(max(time_limit, OUR_SECONDS))
    return Command([sys.executable, "-P", "-m", "credalnb.classroom.marker", str(longest)])


def longest_wait(seconds: float) -> float:
    return 10 * seconds + WAITING_SECONDS


@contextmanager
def started(command: Command, cancelled: Event) -> Iterator["Interpreter"]:
    """A new process. What it or Deno stores goes into a folder that ends with it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        interpreter = Interpreter(command, folder, cancelled)
        try:
            try:
                interpreter.call("ready")
            except Overrun as error:
                cause = interpreter.first_stray_line or error
                raise InputError(f"could not start Python to mark with: {cause}") from None
            yield interpreter
        finally:
            interpreter.kill()


class Interpreter:
    """Sends requests to a process, and watches what it uses until it answers."""

    def __init__(self, command: Command, folder: str, cancelled: Event) -> None:
        import psutil

        settings = {**os.environ, **DENO_SETTINGS, "DENO_DIR": folder, "MPLBACKEND": "agg"}
        pipes: dict[str, Any] = {"stdin": PIPE, "stdout": PIPE, "stderr": STDOUT}
        place = command.folder or folder
        self.process = psutil.Popen(command.arguments, cwd=place, env=settings, **pipes)
        self.psutil_error, self.cancelled = psutil.Error, cancelled
        self.first_stray_line = ""  # one that is no message, such as an error of Deno's
        self.messages: Queue[dict[str, Any] | None] = Queue()
        self.statement = 0
        Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        """Queue each answer, and then None when the process has ended."""
        with self.process.stdout as lines:
            while line := lines.readline(LONGEST_LINE):
                try:
                    message = dict(json.loads(line))
                except (ValueError, TypeError, RecursionError):
                    self.first_stray_line = (
                        self.first_stray_line or line.decode(errors="replace").strip()
                    )
                    continue
                if isinstance(message.get("statement"), int):
                    self.statement = message["statement"]
                elif self.messages.empty():  # one request has one answer
                    self.messages.put(message)
        self.messages.put(None)

    def call(self, method: str, *arguments: Any, seconds: float = OUR_SECONDS) -> Any:
        """Call a method of the marker. It gets `seconds` of processor time."""
        self.statement = 0
        with suppress(OSError):  # if the process has ended, `wait` says so
            self.process.stdin.write(json.dumps([method, *arguments]).encode() + b"\n")
            self.process.stdin.flush()
        try:
            return self.wait(seconds).get("value")
        except Overrun as overrun:
            overrun.statement = self.statement
            raise

    def wait(self, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + longest_wait(seconds)
        at_start = None  # measured at the first poll: most requests are answered before it
        while not self.cancelled.is_set():
            with suppress(Empty):
                if (message := self.messages.get(timeout=POLL_SECONDS)) is None:
                    raise Overrun("Python ended while it ran.")
                return message
            used, memory = self.usage()
            at_start = used if at_start is None else at_start
            if used - at_start > seconds:
                raise Overrun(f"It did not finish in {seconds:g} seconds.", is_own_fault=True)
            if memory > MOST_BYTES:
                raise Overrun(f"It needs more than {MOST_BYTES // 2**30} GB of memory.")
            if time.monotonic() > deadline:
                raise Overrun(f"It was still waiting after {longest_wait(seconds):g} seconds.")
        raise KeyboardInterrupt

    def process_tree(self) -> list[Any]:
        """The process and its children. On Windows, a venv's python.exe starts the real one."""
        with suppress(self.psutil_error):
            return [self.process, *self.process.children(recursive=True)]
        return []

    def usage(self) -> tuple[float, int]:
        """Seconds of processor time so far, and bytes of memory now."""
        seconds, memory = 0.0, 0
        for process in self.process_tree():
            with suppress(self.psutil_error):
                times = process.cpu_times()
                seconds += times.user + times.system
                memory += process.memory_info().rss
        return seconds, memory

    def kill(self) -> None:
        for process in self.process_tree():
            with suppress(self.psutil_error):
                process.kill()
        with suppress(OSError):
            self.process.stdin.close()
        self.process.wait()
