"""Run cells one after another in one namespace, as a notebook does.

This Python may lack what the student's had: a library, a file, a shell. A statement that needs
such a thing is passed over, and the names that it would have set are withdrawn. So a plot costs an
answer nothing, and an answer that does need the thing is never judged on an older value.
"""

import __future__

import ast
import dis
import linecache
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from types import CodeType
from typing import Any

from credalnb.course.magics import Shell, Unavailable, as_python

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # as in the page's Python, 3.14
ANY_NAME = "*"
CELL_NUMBERS = count()

BeforeStatement = Callable[[int], None]  # it gets the statement's index, and may raise `Stopped`


class Stopped(BaseException):
    """A statement is not run, because an earlier try passed a limit there."""

    def __init__(self, reason: str, is_own_fault: bool) -> None:
        super().__init__(reason)
        self.is_own_fault = is_own_fault


@dataclass
class Outcome:
    """What one cell gave: its last value or its error, and why any statement was passed over.

    `assigned` has the names that it set, or that were withdrawn.
    """

    value: Any = None
    error: BaseException | None = None
    passed_over: str = ""
    assigned: set[str] = field(default_factory=set)


class Kernel:
    """One namespace. `undefined` gathers the names that its cells looked for in vain."""

    def __init__(self) -> None:
        shell = Shell(self.run_within_magic)
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "display": print,
            "get_ipython": lambda: shell,
        }
        self.withdrawn: dict[str, str] = {}  # each with the reason
        self.undefined: set[str] = set()
        self.outcome = Outcome()

    def run(
        self, cell: str, label: str = "cell", before: BeforeStatement = lambda _: None
    ) -> Outcome:
        """Run a cell, up to its first error. `label` names it in tracebacks."""
        outcome = self.outcome = Outcome()
        try:
            statements = compiled(cell, label)
        except Exception as error:
            reason = self.reason_to_pass_over(error)
            return Outcome(error=None if reason else error, passed_over=reason)
        for index, (statement, code) in enumerate(statements):
            try:
                outcome.value = None
                before(index)
                outcome.value = self.execute(code)
            except Stopped as stop:
                for later, later_code in statements[index:]:
                    self.withdraw(later, later_code, f"It needs a cell that was stopped. {stop}")
                outcome.error = stop
                break
            except BaseException as error:
                if not (reason := self.reason_to_pass_over(error)):
                    outcome.error = error
                    break
                self.withdraw(statement, code, reason)
                if not imports_our_package(statement):  # chapters import their figures' tools too
                    outcome.passed_over = outcome.passed_over or reason
        if outcome.value is not None:
            self.names["_"] = outcome.value
        return outcome

    def execute(self, code: CodeType) -> Any:
        value = eval(code, self.names)
        self.outcome.assigned |= assigned_by(code)
        return value

    def run_within_magic(self, body: str) -> Any:
        values = [self.execute(code) for _, code in compiled(body, "magic")]
        return values[-1] if values else None

    def reason_to_pass_over(self, error: BaseException) -> str:
        """Why an error is not the fault of the code's author. Empty if it is."""
        match error:
            case Unavailable():
                return f"It needs {error}."
            case ModuleNotFoundError(name=str(name)) if not name.startswith("credalnb."):
                return f"It needs the module {name}, which this Python does not have."
            case OSError() | EOFError():
                return f"It needs a file, a keyboard, a network or another program ({error})."
            case RuntimeError() if "can't start new thread" in str(error):
                return "It needs threads."
            case SyntaxError(msg=str(message)) if re.match("'(await|async .*)' outside", message):
                return "It needs Jupyter's event loop."
            case NameError(name=str(name)) if re.fullmatch(r"In|Out|_i?\d+|_i+|___?", name):
                return f"It needs Jupyter's history, for {name}."
            case NameError(name=str(name)):
                self.undefined.add(name)
                return self.withdrawn.get(name) or self.withdrawn.get(ANY_NAME, "")
        return ""

    def withdraw(self, statement: ast.stmt, code: CodeType, reason: str) -> None:
        """Forget the names that a statement would have set, had it run."""
        names = assigned_by(code)
        self.outcome.assigned |= names
        source = ast.unparse(statement)
        if source.endswith("import *") or source.startswith("get_ipython().run_line_magic"):
            names.add(ANY_NAME)  # as for %run
        for name in names:
            self.names.pop(name, None)
            self.withdrawn[name] = reason


def compiled(cell: str, label: str) -> list[tuple[ast.stmt, CodeType]]:
    """Each statement of a cell, with its code. Evaluating an expression's code gives its value."""
    source, place = as_python(cell), f"<{label}:{next(CELL_NUMBERS)}>"
    linecache.cache[place] = len(source), None, source.splitlines(keepends=True), place

    def code_of(statement: ast.stmt) -> CodeType:
        if isinstance(statement, ast.Expr):
            return compile(ast.Expression(statement.value), place, "eval", LAZY_ANNOTATIONS)
        return compile(ast.Module([statement], []), place, "exec", LAZY_ANNOTATIONS)

    return [(statement, code_of(statement)) for statement in ast.parse(source, place).body]


def assigned_by(code: CodeType) -> set[str]:
    """The global names that a statement sets."""
    steps = dis.get_instructions(code)
    return {step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL")}


def imports_our_package(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and str(statement.module).startswith("credalnb")


def same_code(a: str, b: str) -> bool:
    """Do two cells differ in nothing but comments and layout?"""
    with suppress(Exception):
        return ast.dump(ast.parse(a)) == ast.dump(ast.parse(b))
    return False
