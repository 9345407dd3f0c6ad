"""Write result files whole or not at all, and never over a user's own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from credalnb.errors import InputError

PICTURES = {".png": "Software", ".svg": "Creator", ".pdf": "Creator"}  # the field that we sign


def check_ours(path: Path, signature: str | None) -> None:
    """Refuse, before the work starts, to replace a file unless it holds this text of ours."""
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder; give another place for {path.name}")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} cannot be written to; give another place for {path.name}")
    content = path.read_bytes() if path.is_file() else b""
    if content and not (signature and signature.encode() in content):
        cause = "holds something else" if signature else "exists already"
        raise InputError(f"{path} {cause}; move it, or give another name")


def check_picture(path: Path, signature: str) -> None:
    """Refuse a wrong value of --plot."""
    if path.suffix.lower() not in PICTURES or path.is_dir():
        raise InputError(f"--plot takes a file that ends in {', '.join(PICTURES)}, not {path}")
    check_ours(path, signature)


def check_results(path: Path, study: str) -> None:
    """Refuse to replace a file unless it holds results of this study, with no note added."""
    import pandas as pd

    from credalnb.experiments.reproduction import Results

    results = Results(study, 0, 0, pd.DataFrame())  # matches no file that fails to be read
    with suppress(InputError, OSError):
        results = replace(Results.from_json(path.read_bytes()), study=study)
    check_ours(path, results.to_json())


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


def write_picture(path: Path, figure: Any, signature: str) -> None:
    """Save a matplotlib figure, signed so that a later run may replace it."""
    suffix = path.suffix.lower()
    with replacing(path) as draft:
        figure.savefig(draft, format=suffix[1:], dpi=200, metadata={PICTURES[suffix]: signature})
