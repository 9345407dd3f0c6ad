"""Write result files whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from credalnb.errors import InputError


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
