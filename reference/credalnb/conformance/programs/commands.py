"""Run a program, stop it if it misbehaves, and read its answers: JSON lines, or one for each row.

Its three streams are files, not pipes. So nothing can block, whether it reads all its input first
or none of it, and whatever children it leaves holding them.
"""

import ctypes
import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from credalnb.categories import MISSING
from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.formats import request_lines
from credalnb.conformance.cases.requests import Json, number
from credalnb.conformance.programs.answers import (
    MAX_BYTES,
    Fault,
    NotRun,
    Replies,
    json_fault,
    with_input,
)
from credalnb.conformance.programs.tables import TableClassifier
from credalnb.errors import InputError
from credalnb.wording import quoted, shortened

GRACE = 2.0  # seconds in which to exit after the last answer
NOT_RUN = (126, 127, 9009)  # how sh, and Windows' cmd.exe, say that the command did not start
STOPPED = "The program was stopped because"
FILE = re.compile(r"\{((?:train|test)(?:\.\w+)?)\}")
SEPARATORS = " \t,;|{}[]()\"'"
LETTER = f"[^{re.escape(SEPARATORS)}]"


class Run(NamedTuple):
    """How one launch went."""

    lines: list[str]  # of standard output, but for the empty ones
    fault: str  # empty if nothing went wrong
    complaint: list[str]  # the end of standard error, as the report quotes it
    left_running: bool


def run(command: str, timeout: float, questions: str = "") -> Run:
    """Run a shell command, with one question to a line on its standard input."""
    with TemporaryDirectory(prefix="credalnb-", ignore_cleanup_errors=True) as folder:
        asked, out, err = (Path(folder, name) for name in ("input", "output", "error"))
        asked.write_text(questions)
        with asked.open("rb") as stdin, out.open("ab") as stdout, err.open("ab") as stderr:
            process, stop = start(command, stdin=stdin, stdout=stdout, stderr=stderr)
        try:
            fault = watch(process, out, err, timeout, questions.count("\n"))
        finally:
            left_running = stop()
            process.wait()
        lines = read_lines(out, 0, MAX_BYTES)
        errors = [shortened(line, 200) for line in read_lines(err, err.stat().st_size - 4000, 4000)]
    if process.returncode in NOT_RUN and not lines:
        raise NotRun(f"--command could not be run: {errors[-1] if errors else command}")
    complaint = ["Its standard error ended with:", *(f"  {line}" for line in errors[-8:])]
    return Run(lines, fault, complaint if errors else [], left_running)


def watch(process: subprocess.Popen, out: Path, err: Path, timeout: float, asked: int) -> str:
    """Wait for the program to finish. Return what went wrong, if anything did."""
    answers, last_answer = 0, time.monotonic()
    with out.open("rb") as output:
        while (code := process.poll()) is None:
            for path in (out, err):
                if path.stat().st_size > MAX_BYTES:
                    return f"{STOPPED} it flooded standard {path.name} with {MAX_BYTES:,} bytes."
            if answers < asked and (new := output.read(MAX_BYTES).count(b'"id"')):
                answers, last_answer = answers + new, time.monotonic()
            silence = time.monotonic() - last_answer
            if 0 < asked <= answers and silence > min(GRACE, timeout):
                return ""
            if silence > timeout:
                return (
                    f"{STOPPED} no answer came for {timeout:g} s. If it is only slow, raise "
                    "--timeout, or flush the output after each line."
                )
            time.sleep(0.01)
    how = f"exited with code {code}" if code > 0 else f"was killed by signal {-code}"
    return f"The program {how}." if code else ""


def start(command: str, **streams: Any) -> tuple[subprocess.Popen, Callable[[], bool]]:
    """Start a command. The function ends it with its children, and tells if any was running."""
    if sys.platform == "win32":  # a job holds every child, even one whose parent has gone
        kernel, suspended = ctypes.windll.kernel32, 4
        process = subprocess.Popen(command, shell=True, creationflags=suspended, **streams)
        job, handle = kernel.CreateJobObjectW(None, None), int(process._handle)
        kernel.AssignProcessToJobObject(job, handle)
        ctypes.windll.ntdll.NtResumeProcess(handle)

        def stop() -> bool:
            running = process.poll() is None
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            process.kill()
            return running
    else:
        process = subprocess.Popen(command, shell=True, start_new_session=True, **streams)

        def stop() -> bool:
            running = process.poll() is None
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
                running = True
            return running

    return process, stop


def read_lines(path: Path, start: int, size: int) -> list[str]:
    """The lines that are not empty, in part of a file."""
    with path.open("rb") as file:
        file.seek(max(0, start))
        text = file.read(size).decode("utf-8-sig", errors="replace")
    return [line.strip() for line in text.split("\n") if line.strip()]


def ask_program(command: str, timeout: float, cases: list[Case]) -> Replies:
    """Run a command once, with the cases on its standard input."""
    result = run(command, timeout, request_lines(cases))
    replies, waiting, faults = Replies(), {case.id: case for case in cases}, [result.fault]
    try:
        for line in (line for line in result.lines if line.startswith("{")):
            name = replies.add(json.loads(line))
            if not waiting.pop(name, None):
                raise InputError(f"it answered {quoted(name)}, which it was not asked")
    except InputError as error:
        faults.append(f"Reading ended because {error}.")
    except (ValueError, RecursionError) as error:
        faults.append(
            f"A line is not one whole JSON object ({json_fault(error)}): {shortened(line)}"
        )
    if any(faults):
        if first := next(iter(waiting.values()), None):
            faults.append(f"The first case without an answer is {with_input(first)}")
        replies.problems.append("\n".join(filter(None, faults + result.complaint)))
    elif result.left_running:
        replies.remarks.append("The program, or a child of it, was still running and was stopped.")
    elif result.complaint and not replies.answers:
        replies.remarks.append("\n".join(result.complaint))
    if stray := next((shortened(line) for line in result.lines if not line.startswith("{")), None):
        replies.remarks.append(f"Lines that do not start with {{ were ignored. The first: {stray}")
    return replies


class FileCommand(TableClassifier):
    """A shell command. The placeholders in it say what it is handed."""

    def __init__(
        self, command: str, timeout: float, algorithms: list[str], epsilon: float, strength: float
    ) -> None:
        files = set(FILE.findall(command))
        if files not in ({"train.arff", "test.arff"}, {"train.csv", "test.csv"}):
            raise InputError(
                "the command needs {train.arff} and {test.arff}, or {train.csv} and {test.csv}"
            )
        self.command, self.timeout, self.arff = command, timeout, "train.arff" in files
        told = [name for name in ("epsilon", "strength") if f"{{{name}}}" in command]
        declared = ["n_classes", "n_states"] if self.arff else []
        super().__init__(algorithms, told + declared, epsilon, strength)

    def classify(self, request: Json, instances: list[list[int]]) -> list | None:
        training = [[*row, c] for row, c in zip(request["rows"], request["labels"], strict=True)]
        test = [[*row, MISSING] for row in instances] if self.arff else instances
        command = self.command
        for name in ("epsilon", "strength"):
            command = command.replace(f"{{{name}}}", str(request.get(name, "")))
        with TemporaryDirectory(prefix="credalnb-", ignore_cleanup_errors=True) as folder:
            for name, rows in (("train", training), ("test", test)):
                path = Path(folder, f"{name}.{'arff' if self.arff else 'csv'}")
                path.write_text(table_text(request, rows, self.arff), newline="\n")
                command = command.replace(f"{{{path.name}}}", f'"{path}"')
            result = run(command, self.timeout)
        if result.fault:
            raise Fault("\n".join([result.fault, *result.complaint]))
        names = [f"c{c}" for c in range(request["n_classes"])]
        read = read_set if self.stage == "set" else read_posterior
        rows = [row for line in result.lines if (row := read(line, names)) is not None]
        if result.lines and len(rows) != len(instances):
            example = "c0 c1" if self.stage == "set" else "0.25 0.75, a number for each class"
            raise Fault(
                f"The program printed {len(rows)} {self.stage}s for {len(instances)} test rows. "
                f"Print one line for each, such as: {example}. Its output began: "
                f"{shortened(result.lines[0])}"
            )
        return rows or None


def table_text(request: Json, rows: list[list[int]], arff: bool) -> str:
    """Rows as ARFF or CSV, with features f0, f1, ..., states s0, s1, ... and classes c0, c1, ..."""
    columns = {f"f{i}": [f"s{k}" for k in range(r)] for i, r in enumerate(request["n_states"])}
    if len(rows[0]) > len(columns):
        columns["class"] = [f"c{c}" for c in range(request["n_classes"])]
    declared = [f"@attribute {name} {{{','.join(states)}}}" for name, states in columns.items()]
    lines = ["@relation credalnb", *declared, "@data"] if arff else [",".join(columns)]
    missing = "?" if arff else ""
    for row in rows:
        cells = zip(columns.values(), row, strict=True)
        lines.append(",".join(missing if k == MISSING else states[k] for states, k in cells))
    return "\n".join(lines) + "\n"


def read_posterior(line: str, classes: Sequence[str]) -> list[float] | None:
    """The numbers on a line, if it holds one for each class and nothing else."""
    items = [number(item) for item in re.findall(f"{LETTER}+", line)]
    return items if len(items) == len(classes) and all(type(x) is float for x in items) else None


def read_set(line: str, classes: Sequence[str]) -> list[int] | None:
    """The classes that a line names. None if it holds anything else but separators and brackets."""
    names = "|".join(re.escape(name) for name in sorted(classes, key=len, reverse=True))
    pieces = re.split(f"(?<!{LETTER})({names})(?!{LETTER})", line)
    if "".join(pieces[::2]).strip(SEPARATORS):
        return None
    return [classes.index(name) for name in pieces[1::2]]
