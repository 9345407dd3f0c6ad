"""Fetch the Python that the live pages and the sandbox share: Pyodide, and its libraries.

A recipe is a folder of pinned versions and scripts. What it makes is kept in the user's cache.
"""

import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from credalnb.errors import InputError

RECIPE = Path(__file__).with_name("runtime_recipe")
PAGE_PYTHON = 3, 14
PLATFORM = [
    "--platform",
    "pyemscripten_2026_0_wasm32",
    "--python-version",
    "{}.{}".format(*PAGE_PYTHON),
]
INSTALL_TEACH = "install credalnb with its extra `teach`, as in: pip install '.[teach]'"
DENO_SETTINGS = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
# Campus proxies have certificates of their own, which are in the system's store.
CERTIFICATES = {"DENO_TLS_CA_STORE": "mozilla,system"}


def python_runtime(announce: Callable[[str], None]) -> Path:
    """The folder with Pyodide's files, and an archive for each library under its import name."""

    def make(scratch: Path) -> None:
        announce("Fetching Python for the browser and the sandbox (about 30 MB, once)")
        wheels = ["--only-binary=:all:", "--no-deps", *PLATFORM, "-r", "requirements.txt"]
        run_in(scratch, deno(), "install", "--frozen")
        run_in(scratch, sys.executable, "-m", "pip", "download", *wheels)
        run_in(scratch, deno(), "run", "--allow-read", "--allow-write=made", "make.js")

    return cached("python", RECIPE, make)


def started_python(runtime: Path) -> Path:
    """The file with the memory of a Pyodide that has started, from which the sandbox goes on."""

    def make(scratch: Path) -> None:
        permissions = "--allow-read", "--allow-write=made"
        run_in(scratch, deno(), "run", "--no-npm", *permissions, "snapshot.js", runtime.as_uri())

    return cached("snapshot", RECIPE, make) / "memory"


def cached(name: str, recipe: Path, make: Callable[[Path], None]) -> Path:
    """What `make` puts in the subfolder made/ of a copy of the recipe. It runs once per recipe."""
    files = sorted(path for path in recipe.iterdir() if path.is_file())
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    cache = user_cache_path("credalnb", ensure_exists=True)
    folder = cache / f"{name}-{digest[:12]}"
    if not folder.is_dir():
        with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as temporary:
            scratch = Path(temporary)
            for path in files:
                shutil.copyfile(path, scratch / path.name)
            (scratch / "made").mkdir()
            make(scratch)
            try:
                (scratch / "made").rename(folder)  # whole or not at all
            except OSError:
                if not folder.is_dir():  # otherwise another process was quicker
                    raise
    return folder


def deno() -> str:
    """The path of Deno, which installs npm's packages and runs JavaScript."""
    try:
        from deno import find_deno_bin

        return find_deno_bin()
    except (ImportError, FileNotFoundError):
        raise InputError(f"Deno is missing; {INSTALL_TEACH}") from None


def run_in(scratch: Path, *command: str) -> None:
    """Run one step of a recipe. Deno's own downloads go when the scratch folder does."""
    settings = {**CERTIFICATES, **os.environ, **DENO_SETTINGS, "DENO_DIR": str(scratch / "deno")}
    done = subprocess.run(
        command, cwd=scratch, env=settings, stdin=subprocess.DEVNULL, capture_output=True
    )
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
        cause = next((line for line in lines if re.search("(?i)error:|fatal", line)), lines[-1])
        raise InputError(
            f"could not set up Pyodide, which needs the network the first time ({cause})"
        )


def source_archive(*packages: Path) -> bytes:
    """The modules and packed data of some packages, as an archive that Pyodide can unpack."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for package in packages:
            for path in sorted([*package.rglob("*.py"), *package.rglob("*.gz")]):
                packed.write(path, path.relative_to(package.parent))
    return archive.getvalue()
