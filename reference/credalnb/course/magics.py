"""IPython's syntax without its shell: IPython's own code turns it into calls to our `Shell`."""

import ast
import re
import sys
from collections.abc import Callable
from typing import Any, NoReturn

# These change only what a notebook shows, or what is installed.
WITHOUT_EFFECT = {
    *("autoreload", "config", "load_ext", "matplotlib", "pip", "precision", "reload_ext"),
    *("pdef", "pdoc", "pinfo", "pinfo2", "psource", "timeit", "who", "whos"),
}
AROUND_PYTHON = {"capture", "prun", "time"}  # these run their Python once, as it is


class Unavailable(Exception):
    """What the code asks for is no fault of its author's, but we do not have it."""


def as_python(cell: str) -> str:
    """A cell with its %magics, !commands, prompts and common indentation read as IPython does."""
    try:
        ast.parse(cell)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        return TransformerManager().transform_cell(cell)
    return cell


class Shell:
    """What `get_ipython()` gives. `run` runs the body of a cell."""

    def __init__(self, run: Callable[[str], Any]) -> None:
        self.run = run

    def run_line_magic(self, name: str, line: str) -> Any:
        if name in AROUND_PYTHON:
            caller = sys._getframe(1)
            if caller.f_locals is caller.f_globals:
                return self.run(line)
            if isinstance(ast.parse(line).body[-1], ast.Expr):  # within a function
                return eval(line, caller.f_globals, dict(caller.f_locals))
        elif name in WITHOUT_EFFECT and not re.search(r"(^| )-\w*o\b", line):  # -o gives a result
            return None
        raise Unavailable(f"IPython's %{name}")

    def run_cell_magic(self, name: str, line: str, body: str) -> Any:
        if name not in AROUND_PYTHON:
            raise Unavailable(f"IPython's %%{name}")
        return self.run(body)

    def system(self, command: str) -> NoReturn:
        raise Unavailable("a shell")

    getoutput = system
