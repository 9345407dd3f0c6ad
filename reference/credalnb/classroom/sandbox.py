"""Set up the sandbox: the page's Python, under Deno. sandbox.js is its other half."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import credalnb
from credalnb.classroom.interpreter import Command
from credalnb.classroom.runtime import deno, python_runtime, run_in, source_archive, started_python

SCRIPT = Path(__file__).with_name("sandbox.js")
# Deno denies whatever is not allowed: files, the network, programs and the environment.
DENO_RUN = ["run", "--no-prompt", "--no-remote", "--no-npm", "--no-config", "--no-code-cache"]
# Optimizing Python's own start-up would cost a second, which most answers never earn back.
DENO_RUN += ["--v8-flags=--wasm-tiering-budget=1000000000"]


@contextmanager
def sandbox_command(exercises: Iterable[str], announce: Callable[[str], None]) -> Iterator[Command]:
    """The page's Python, ready to mark some exercises, in a folder that holds nothing else."""
    run, runtime = [deno(), *DENO_RUN, "--allow-read=."], python_runtime(announce)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary).resolve()
        for path in *runtime.iterdir(), started_python(runtime), SCRIPT:
            shutil.copyfile(path, folder / path.name)
        (folder / "credalnb.zip").write_bytes(source_archive(Path(credalnb.__file__).parent))
        run_in(folder, *run, "--allow-write=memory", SCRIPT.name, "prepare", *exercises)
        yield Command([*run, SCRIPT.name], folder)
