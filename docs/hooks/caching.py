"""Run the slow parts of a build in new processes, and keep their results for the next build.

A result is kept under the digest of all the code that could have made it. It never comes from
the build's own process, because `mkdocs serve` holds the package as it was when the server started.
"""

import hashlib
import json
import multiprocessing
import os
import pkgutil
import shutil
import site
import sys
import sysconfig
import tempfile
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

HOOKS = Path(__file__).resolve().parent
CACHE = HOOKS.parents[1] / ".cache" / "site"
SOURCES = [Path(find_spec("credalnb").origin).parent, HOOKS, HOOKS.parent / "page"]
# Importing these takes longer than most chapters do, so the processes share one import of them.
LIBRARIES = [
    "bs4",
    "IPython",
    "jupytext",
    "matplotlib.backends.backend_svg",
    "matplotlib.figure",
    "nbconvert.filters",
    "pandas",
    "scipy.stats",
    "sklearn.datasets",
    "sklearn.model_selection",
    "sympy",
]

os.environ.setdefault("OMP_NUM_THREADS", "1")  # each core has its own job
if "forkserver" in multiprocessing.get_all_start_methods():
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(LIBRARIES)
else:
    processes = multiprocessing.get_context("spawn")  # Windows
queue = ThreadPoolExecutor(min(4, os.cpu_count() or 1))


def code_digest() -> str:
    """Changes with any file of the package or the hooks, and with any library's version."""
    files = [HOOKS.parents[1] / "pyproject.toml"]
    files += sorted(path for folder in SOURCES for path in folder.rglob("*") if path.is_file())
    digest = hashlib.sha256(sys.version.encode())
    for path in files:
        if "__pycache__" not in path.parts:
            digest.update(bytes(path) + path.read_bytes())
    for library in sorted(Path(sysconfig.get_path("purelib")).glob("*.dist-info")):
        digest.update(library.name.encode())
    return digest.hexdigest()[:16]


class Cache:
    """The results that today's code has given. Those of any other code are deleted."""

    def __init__(self) -> None:
        self.code = code_digest()
        for other in set(CACHE.glob("*")) - {CACHE / self.code}:
            shutil.rmtree(other, ignore_errors=True)

    def submit(self, function: str, source: Path) -> Future:
        """Start the call of "module:function" on a file, unless its result is kept."""
        entry = entry_for(self.code, function, source)
        if not entry.exists():
            return queue.submit(run_and_keep, function, source, entry)
        kept: Future = Future()
        kept.set_result(json.loads(entry.read_bytes()))
        return kept


def entry_for(code: str, function: str, source: Path) -> Path:
    digest = hashlib.sha256(function.encode() + source.read_bytes()).hexdigest()[:16]
    return CACHE / code / f"{source.stem}-{digest}.json"


def run_and_keep(function: str, source: Path, entry: Path) -> Any:
    with ProcessPoolExecutor(1, processes, site.addsitedir, (str(HOOKS),)) as process:
        result = process.submit(call, function, source).result()
    if entry == entry_for(code_digest(), function, source):  # or a file was edited meanwhile
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=entry.parent, delete=False) as scratch:
            scratch.write(json.dumps(result).encode())
        Path(scratch.name).replace(entry)  # whole or not at all
    return result


def call(function: str, source: Path) -> Any:
    """The function comes by name, so that only the new process spends time on its imports."""
    return pkgutil.resolve_name(function)(source)
