"""Write result files whole or not at all. Only --overwrite lets a command replace a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from credalnb.errors import InputError

PLOT_SUFFIXES = (".png", ".svg", ".pdf")
OverwriteOption = Annotated[bool, Option("--overwrite", help="Replace output files that exist.")]


def check_output(path: Path, overwrite: bool = False) -> None:
    """Refuse, before the work starts, a file that cannot be written or whose content would go."""
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder; give another place for {path.name}")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} cannot be written to; give another place for {path.name}")
    if path.is_file() and path.stat().st_size and not overwrite:
        raise InputError(f"{path} exists already; give another name, or add --overwrite")


def check_plot(path: Path, overwrite: bool) -> None:
    """Refuse a wrong value of --plot."""
    if path.suffix.lower() not in PLOT_SUFFIXES or path.is_dir():
        suffixes = ", ".join(PLOT_SUFFIXES)
        raise InputError(f"--plot takes a file that ends in {suffixes}, not {path}")
    check_output(path, overwrite)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield the path of a draft, which becomes `path` if the block ends without an error."""
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file; give the name of a file to write")
    path = path.resolve()  # write through a link, not over it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.stem}.{os.getpid()}{path.suffix}")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes) -> None:
    """Write text (as UTF-8) or bytes, making the folder if need be."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def write_plot(path: Path, figure: Any) -> None:
    """Save a matplotlib figure."""
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix.lower()[1:], dpi=200)
