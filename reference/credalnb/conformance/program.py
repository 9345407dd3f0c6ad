"""Run a program that reads cases and writes answers as JSON lines, and stop it if it misbehaves.

Its three streams are files, not pipes. So nothing can block, whether it reads all its input first
or none of it, and whatever children it leaves holding them.
"""

import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from credalnb.conformance.cases import Case
from credalnb.conformance.replies import MAX_BYTES, Replies, json_fault, quote, shorten
from credalnb.errors import InputError

MAX_STRAY_LINES = 100_000
GRACE = 2.0  # seconds in which to exit after the last answer
NOT_RUN = (126, 127)  # how a shell says that it could not start the command


class Stop(Exception):
    """The program has to be stopped. The message completes "It was stopped because"."""


class Listener:
    """Sorts a program's output into answers and stray lines as it grows."""

    def __init__(self, cases: list[Case], output: BinaryIO) -> None:
        self.waiting = {case.id: case for case in cases}
        self.output, self.unfinished = output, b""
        self.replies, self.stray, self.first_stray = Replies(), 0, ""
        self.last_answer = time.monotonic()

    def listen(self, ended: bool) -> None:
        """Take the lines that have been written since the last call."""
        *lines, self.unfinished = (self.unfinished + self.output.read(MAX_BYTES)).split(b"\n")
        for line in [*lines, self.unfinished] if ended else lines:
            text = line.decode("utf-8-sig", errors="replace").strip()
            if text.startswith("{"):
                self.take_answer(text)
            else:
                self.take_stray(text)

    def take_answer(self, line: str) -> None:
        try:
            name = self.replies.add(json.loads(line))
        except InputError as error:
            raise Stop(str(error)) from None
        except (ValueError, RecursionError) as error:
            raise Stop(
                f"this line is not one whole JSON object ({json_fault(error)}): {shorten(line)}"
            ) from None
        if not self.waiting.pop(name, None):
            raise Stop(
                f"it answered {shorten(name)!r}, which it was not asked; copy each case's id"
            )
        self.last_answer = time.monotonic()

    def take_stray(self, line: str) -> None:
        self.stray, self.first_stray = self.stray + 1, self.first_stray or shorten(line)
        if self.stray > MAX_STRAY_LINES:
            raise Stop(
                f"it flooded standard output with {MAX_STRAY_LINES:,} lines that are no answers"
            )


def request_lines(cases: list[Case]) -> str:
    """What a program reads."""
    return "".join(f"{json.dumps(case.request)}\n" for case in cases)


def ask_program(command: str, timeout: float, cases: list[Case]) -> Replies:
    """Run a shell command once, with the cases on its standard input."""
    with TemporaryDirectory(prefix="credalnb-", ignore_cleanup_errors=True) as folder:
        asked, out, err = (Path(folder, name) for name in ("input", "output", "error"))
        asked.write_text(request_lines(cases))
        with asked.open("rb") as stdin, out.open("ab") as stdout, err.open("ab") as stderr:
            process = subprocess.Popen(
                command,
                shell=True,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        try:
            with out.open("rb") as output:
                listener = Listener(cases, output)
                fault = watch(process, listener, [out, err], timeout)
        finally:
            left_running = stop(process)
        complaint = last_lines(err)
    if process.returncode in NOT_RUN and not listener.replies.answers:
        raise InputError(f"--command could not be run: {' '.join(complaint[-1:]) or command}")
    return conclude(listener, fault, left_running, complaint)


def watch(
    process: subprocess.Popen, listener: Listener, streams: list[Path], timeout: float
) -> str:
    """Wait for the program to finish. Return what went wrong, if anything did."""
    try:
        while True:
            code = process.poll()
            for path in streams:
                if path.stat().st_size > MAX_BYTES:
                    raise Stop(f"it flooded standard {path.name} with over {MAX_BYTES // 10**6} MB")
            listener.listen(ended=code is not None)
            if code is not None:
                how = f"exited with code {code}" if code > 0 else f"was killed by signal {-code}"
                return f"The program {how}." if code else ""
            silence = time.monotonic() - listener.last_answer
            if not listener.waiting and silence > min(GRACE, timeout):
                return ""
            if silence > timeout:
                raise Stop(
                    f"no answer came for {timeout:g} s. If it is only slow, raise --timeout, or "
                    "flush the output after each line"
                )
            time.sleep(0.01)
    except Stop as reason:
        return f"The program was stopped because {reason}."


def stop(process: subprocess.Popen) -> bool:
    """End the program with all its children. Was any of them still running?"""
    running = process.poll() is None
    if os.name == "posix":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
            running = True
    elif running:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.wait()
    return running


def last_lines(path: Path) -> list[str]:
    """The end of what the program wrote to standard error."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 4000))
        lines = file.read(4000).decode(errors="replace").splitlines()
    return [shorten(line.expandtabs(2), 200) for line in lines if line.strip()][-8:]


def conclude(listener: Listener, fault: str, left_running: bool, complaint: list[str]) -> Replies:
    """Put into words how the run ended."""
    replies = listener.replies
    quoted = ["Its standard error ended with:", *(f"  {line}" for line in complaint)]
    if fault:
        first = [*listener.waiting.values()][:1]
        pending = [f"The first case without an answer is {quote(case)}" for case in first]
        replies.problems.append("\n".join([fault, *pending, *(quoted if complaint else [])]))
    elif left_running:
        replies.remarks.append("The program, or a child of it, was still running and was stopped.")
    if complaint and not fault and not replies.answers:
        replies.remarks.append("\n".join(quoted))
    if listener.first_stray:
        replies.remarks.append(
            f"Lines that do not start with {{ were ignored. The first: {listener.first_stray}"
        )
    return replies
