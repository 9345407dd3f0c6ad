"""In each archive, put bytecode in place of the modules that pages import, and drop the tests.

Otherwise a reader would wait longer for Python to compile them than for all the rest.
"""

import io
import marshal
import sys
from importlib import import_module, invalidate_caches
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from site import getsitepackages
from zipfile import ZIP_DEFLATED, ZipFile

USED = ["dataclasses", "fractions", "html", "markdown", "numpy", "pkgutil", "pprint", "sympy"]
HEADER = MAGIC_NUMBER + bytes(12)  # with no source beside it, its date and size are not read
IPYTHON_SYNTAX = ["IPython/core/inputtransformer2.py", "IPython/utils/tokenutil.py"]


def keep_only_ipythons_syntax(path: Path) -> None:
    """The rest of IPython is a shell, which needs a dozen other packages."""
    with ZipFile(io.BytesIO(path.read_bytes())) as old, ZipFile(path, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            if name in IPYTHON_SYNTAX or "/licenses/" in name:
                new.writestr(name, old.read(name))


def import_what_is_used(archives: list[Path]) -> None:
    """Install the libraries and use them, so that `sys.modules` says what to compile."""
    for path in archives:
        if path.stem != "python_stdlib":
            ZipFile(path).extractall(getsitepackages()[0])
    invalidate_caches()
    for name in USED:
        import_module(name)
    import_module("sympy").simplify("(x**2 - 1) / (x + 1)")  # it imports more as it works


def precompile(path: Path) -> None:
    """Rewrite one archive."""
    with ZipFile(io.BytesIO(path.read_bytes())) as old, ZipFile(path, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and module in sys.modules:
                code = compile(old.read(name), name, "exec")
                new.writestr(f"{name}c", HEADER + marshal.dumps(code))
            elif "/tests/" not in name:
                new.writestr(name, old.read(name))


if __name__ == "__main__":
    keep_only_ipythons_syntax(Path("/made/IPython.zip"))
    archives = sorted(Path("/made").glob("*.zip"))
    import_what_is_used(archives)
    for archive in archives:
        precompile(archive)
