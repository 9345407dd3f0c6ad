"""Open a file and hand it to the reader for its format, which its content decides."""

import codecs
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from credalnb.data.arff import read_arff
from credalnb.data.delimited import read_delimited
from credalnb.data.grid import Grid, Options
from credalnb.data.workbook import read_workbook
from credalnb.errors import InputError
from credalnb.wording import listed, option, printable

FilePath: TypeAlias = str | os.PathLike[str]

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods begin, and xls
ARFF = re.compile(rb"(?:\s|[%#].*+)*+@(relation|attribute)\s", re.IGNORECASE)  # after comments
MARKUP = re.compile(rb'\s*(<\?xml|<!|<html|<table|\{["\n]|\[[{\n])')
FORMATS = "save the table as CSV, TSV, ARFF or xlsx"


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Start any complaint with the name of the file that it is about."""
    try:
        yield
    except InputError as error:
        error.args = (f"{printable(os.fspath(path))}: {error}",)
        raise


def read_grid(path: FilePath, options: Options) -> Grid:
    """Read a file of any format."""
    path = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (Path's raises on ~typo)
    content = read_bytes(path)
    if content.startswith(WORKBOOKS):
        grid = read_workbook(content, options)
    elif options.sheet is not None:
        raise InputError(f"only a workbook has sheets; leave out {option('sheet')}")
    elif ARFF.match(text := to_utf8(content, options.encoding)):
        grid = read_arff(text.decode())
    elif MARKUP.match(text):
        raise InputError(f"this looks like HTML, XML or JSON; {FORMATS}")
    else:  # a pipe can be read only once
        grid = read_delimited(text, path if text == content and path.is_file() else None, options)
    if twice := [name for name, n in Counter(c.name for c in grid.columns).items() if n > 1]:
        raise InputError(f"the header has duplicate names, {listed(twice)}; make them differ")
    return grid


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, decoded as a table's is."""
    return to_utf8(read_bytes(path), encoding).decode()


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


def to_utf8(content: bytes, encoding: str | None) -> bytes:
    """The text in UTF-8, with one kind of line ending."""
    if encoding or not content.isascii() or b"\0" in content:
        content = decode(content, encoding).encode()
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content


def decode(content: bytes, encoding: str | None) -> str:
    """The text, by its byte-order mark or else in the first of the encodings that fits."""
    from bs4.dammit import UnicodeDammit

    try:
        encodings = [codecs.lookup(encoding).name] if encoding else ["utf-8", "cp1252"]
    except (LookupError, ValueError):
        raise InputError(
            f"{option('encoding', encoding)} names no encoding; "
            "some are utf-8, cp1250, cp1251, gbk and shift_jis"
        ) from None
    decoded = UnicodeDammit(content or b"\n", user_encodings=encodings)
    text, allowed = decoded.unicode_markup or "", [*encodings, decoded.detector.sniffed_encoding]
    if decoded.original_encoding not in allowed or "\0" in text:
        raise InputError(
            f"this is not text in {encoding or 'UTF-8, UTF-16 or cp1252'}; "
            f"name its encoding with {option('encoding')}, or {FORMATS}"
        )
    return text
