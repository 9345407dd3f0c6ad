"""Open a file and hand it to the reader for its format, which its content decides."""

import math
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from charset_normalizer import from_bytes

from credalnb.data.arff import is_arff, read_arff
from credalnb.data.delimited import read_delimited
from credalnb.data.grid import Grid
from credalnb.data.header import Expected
from credalnb.data.xlsx import read_xlsx
from credalnb.errors import InputError
from credalnb.wording import listed

FilePath: TypeAlias = str | os.PathLike[str]

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
FORMATS = "save the table as CSV, TSV, ARFF or xlsx"


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Start any complaint with the name of the file that it is about."""
    try:
        yield
    except InputError as error:
        name = os.fspath(path)
        error.args = (f"{name if name.isprintable() else repr(name)}: {error}",)
        raise


def read_grid(path: FilePath, sheet: str | int | None, expected: Expected | None = None) -> Grid:
    """Read a file of any format; `expected` helps to find where its table starts and ends."""
    expected = expected or {}
    content = read_bytes(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises on ~typo)
    if content.startswith(b"PK\x03\x04"):
        grid = read_xlsx(content, sheet, expected)
    elif sheet is not None:
        raise InputError("only an xlsx workbook has sheets; leave out --sheet")
    else:
        text = decode(content)
        del content
        grid = read_arff(text) if is_arff(text) else read_delimited(text, expected)
    if twice := [name for name, n in Counter(c.name for c in grid.columns).items() if n > 1]:
        raise InputError(
            f"the header has duplicate names, {listed(twice)}; make each one different"
        )
    return grid


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError("there is no such file; check its name and folder") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
            raise InputError("this is a folder; name a file in it") from None
        reason = getattr(error, "strerror", error)
        raise InputError(f"cannot read the file ({reason}); check its name and access") from None


def decode(content: bytes) -> str:
    # No threshold and a fixed order: the library's own ranking takes UTF-8's −2 for cp1252's âˆ’2.
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"this is not text in UTF-8, UTF-16 or cp1252; {FORMATS}")
    if text[:100].lstrip().startswith(("<?xml", "<!", "<html", "<table", '{"', "[{", "{\n", "[\n")):
        raise InputError(f"this looks like HTML, XML or JSON; {FORMATS}")
    return text
