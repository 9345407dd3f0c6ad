"""The libraries that Pyodide has, in the page and in the sandbox. Each is an archive of its own."""

import sys
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from types import SimpleNamespace

LIBRARIES = {"IPython", "markdown", "mpmath", "numpy", "pymdownx", "sympy"}


def load_on_import(unpack: Callable[[str], None]) -> None:
    """Have each library unpacked when it is first imported, since most cells need none."""
    absent = set(LIBRARIES)

    def find_spec(name: str, *_: object) -> None:
        if name in absent:
            try:
                unpack(name)
            except Exception as error:  # JavaScript's, which would count against the student
                raise OSError(f"{name} could not be loaded") from error
            absent.remove(name)
            invalidate_caches()  # and the usual finders take it from here

    sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))


def import_libraries(code: str) -> None:
    """Import the slow libraries that some code names, ahead of its run."""
    for name in "numpy", "sympy":
        if name in code:
            import_module(name)
