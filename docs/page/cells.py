"""Run one cell of a chapter. Nothing is kept between runs, so an edit can always be undone."""

import ast
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from typing import Any

from credalnb.course import Verdict
from credalnb.course.judging import Judge
from credalnb.course.kernel import Kernel
from credalnb.errors import InputError

from .listings import edited
from .showing import MOST_CHARACTERS, error_html, text_html, value_html

WHAT_THE_PAGE_HAS = "This page has numpy and sympy; for more, use the chapter's notebook."


class Printed(io.StringIO):
    """What a cell prints, up to a limit: a loop that prints for ever must not fill the memory."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() <= MOST_CHARACTERS else len(text)


@contextmanager
def captured() -> Iterator[Printed]:
    printed = Printed()
    with redirect_stdout(printed), redirect_stderr(printed), warnings.catch_warnings():
        yield printed


def answer(name: str, code: str, earlier: Sequence[str], starter: str) -> dict[str, Any]:
    """Judge an answer cell as `credalnb mark` does. Returns what it shows, and its verdict."""
    with captured():
        judge = Judge({name: [starter]})
        for cell in earlier:
            judge.run(cell)
    with captured() as printed:
        outcome = judge.run(code, [name])
        verdict = judge.verdict(name)
    html = text_html(printed.getvalue())
    if outcome.error and outcome.error is not verdict.error:  # it came after the answer
        html += error_html(outcome.error)
    if not isinstance(outcome.value, Verdict):
        with suppress(Exception):  # a value that cannot be shown costs no verdict
            html += value_html(outcome.value)
    return {"html": html + value_html(verdict), "state": verdict.state, "said": repr(verdict)}


def run(
    code: str, earlier: Sequence[str] = (), listings: Sequence[dict] | None = None
) -> dict[str, Any]:
    """Run any other cell after the `earlier` ones, with the package changed as `listings` say.

    Returns the HTML of what the cell shows, and its state: that of its verdict if it ends with a
    `check`, "error" if it raised, and otherwise None.
    """
    kernel, printed = Kernel(), Printed()
    try:
        with nullcontext() if listings is None else edited(listings):
            with captured():
                for cell in earlier:
                    value_of(without_last_value(cell), "an earlier cell", kernel)
            with captured() as printed:
                value = value_of(code, "this cell", kernel)
                shown = value_html(value)
        state = value.state if type(value).__name__ == "Verdict" else None
    except BaseException as error:
        shown, state = error_html(error), "error"
    return {"html": text_html(printed.getvalue()) + shown, "state": state}


def value_of(code: str, label: str, kernel: Kernel) -> Any:
    """A cell's last value. Raises its error, or else says what the page lacks to run it whole."""
    outcome = kernel.run(code, label)
    if outcome.passed_over:
        raise InputError(f"{outcome.passed_over} {WHAT_THE_PAGE_HAS}")
    if outcome.error:
        raise outcome.error
    return outcome.value


def without_last_value(code: str) -> str:
    """An earlier cell's last value is not shown, so it need not be worked out."""
    with suppress(SyntaxError):  # running it will say so
        match ast.parse(code).body:
            case [*_, ast.Expr(lineno=line, col_offset=0)]:
                return "\n".join(code.split("\n")[: line - 1])
    return code
