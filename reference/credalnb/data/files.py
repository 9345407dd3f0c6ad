"""Open a file, hand it to the reader for its format, and make a table of the result."""

import codecs
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from credalnb.data.arff import read_arff
from credalnb.data.datasets import DATASETS, named_grid
from credalnb.data.delimited import read_delimited
from credalnb.data.grid import Grid, Options
from credalnb.data.table import Table, make_table
from credalnb.data.workbook import read_workbook
from credalnb.errors import InputError
from credalnb.wording import listed, option, printable

FilePath: TypeAlias = str | os.PathLike[str]

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and ods begin, and xls
ARFF = re.compile(rb"(?:\s|[%#].*+)*+@(relation|attribute)\s", re.IGNORECASE)  # after comments
MARKUP = re.compile(rb'\s*(<\?xml|<!|<html|<table|\{["\n]|\[[{\n])')
FORMATS = "save the table as CSV, TSV, ARFF or xlsx"


def read_table(
    path: FilePath,
    target: str | None = None,
    *,
    id: str | None = None,
    ignore: Iterable[str] = (),
    categorical: Iterable[str] = (),
    numeric: Iterable[str] = (),
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    dates: str | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV or ARFF file or a workbook, ready for `fit(X, y)`.

    Rows with no class, identifiers and free text are left out. A warning says so, and tells of
    anything else in doubt.

    Args:
        path: The file. Its content, not its name, decides the format.
        target: The class column; by default the last that is not in `id` or `ignore`.
        id: A column that names the rows. It becomes the index, and is not a feature.
        ignore: Columns to leave out.
        categorical: Columns to read as categories, whatever they hold.
        numeric: Columns to read as numbers, even if they look like identifiers.
        sheet: The name, or number from 1, of a sheet; needed if several hold a table.
        encoding: The encoding of a text file, if it is not UTF-8, UTF-16 or cp1252.
        header: Whether the table starts with names; needed if its first row could be either.
        decimal: "." or ","; needed if the file leaves 1,234 ambiguous.
        dates: "dmy" or "mdy"; needed if a column leaves 01/02/2024 ambiguous.

    Returns:
        X, of shape (n, N), whose columns are floats, dates, durations or Categoricals; and y,
        of shape (n,), a Categorical of the labels as typed.

    Raises:
        InputError: If the file is no training table. The message names the cause and the fix.

    Examples:
        >>> from pathlib import Path
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     path = Path(folder, "days.csv")
        ...     _ = path.write_text("sky;rain;play\\nsunny;0,5;yes\\ngrey;?;no\\n")
        ...     X, y = read_table(path)
        >>> X
             sky  rain
        0  sunny   0.5
        1   grey   NaN
        >>> y.tolist()
        ['yes', 'no']
    """
    options = Options(
        target, id, ignore, categorical, numeric, sheet, encoding, header, decimal, dates
    )
    with naming(path):
        table = make_table("", read_grid(path, options), options)
    for remark in table.remarks:
        warnings.warn(remark, stacklevel=2)
    if table.ids is None:
        return table.X, table.y
    return table.X.set_axis(table.ids), table.y.set_axis(table.ids)


def load_table(source: FilePath, target: str | None = None, **options: Any) -> Table:
    """Read a file or a named data set, keeping row numbers and remarks. It never warns.

    Args:
        source: A file or, if there is no such file, the name of a data set.
        target: As in `read_table`.
        **options: Those of `read_table`, and three more. `keep_unlabelled=True` keeps the rows
            with no class, and accepts fewer than two classes. `optional_id=True` accepts a table
            without the `id` column, which its new rows may have. `keep_unused_classes=False`
            leaves out the classes that the file declares but no row has.

    Examples:
        >>> table = load_table("contact-lenses", ignore=["age"])
        >>> table.X.shape, table.classes
        ((24, 3), ['soft', 'hard', 'none'])
    """
    given, name = Options(target, **options), os.fspath(source)
    if given.sheet is None and is_name(name):
        return make_table(name, named_grid(name.replace(os.sep, "/"), "file or data set"), given)
    with naming(source):
        return make_table(Path(source).name, read_grid(source, given), given)


def is_name(source: str) -> bool:
    """Whether this is meant as a data set's name. A file of that name wins; a folder does not."""
    if os.path.exists(source):  # noqa: PTH110 (Path's raises on a name that is too long)
        return source in DATASETS and Path(source).is_dir()
    return bool(re.fullmatch(r"(paper[/\\])?[\w-]+", source))


@contextmanager
def naming(path: FilePath) -> Iterator[None]:
    """Start any complaint with the name of the file that it is about."""
    try:
        yield
    except InputError as error:
        error.args = (f"{printable(os.fspath(path))}: {error}",)
        raise


def read_grid(path: FilePath, options: Options) -> Grid:
    """Read a file of any format. Its content decides which."""
    content = read_bytes(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises on ~typo)
    if content.startswith(WORKBOOKS):
        grid = read_workbook(content, options)
    elif options.sheet is not None:
        raise InputError(f"only a workbook has sheets; leave out {option('sheet')}")
    else:
        text, encoding = to_utf8(content, options.encoding)
        if MARKUP.match(text):
            raise InputError(f"this looks like HTML, XML or JSON; {FORMATS}")
        grid = read_arff(text.decode()) if ARFF.match(text) else read_delimited(text, options)
        if encoding != "utf-8":
            grid.origin.insert(0, f"read as {encoding}")
    if twice := [name for name, n in Counter(c.name for c in grid.columns).items() if n > 1]:
        raise InputError(f"the header has duplicate names, {listed(twice)}; make them differ")
    return replace(grid, given_decimal=options.decimal)


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text of a file, decoded as a table's is."""
    return to_utf8(read_bytes(path), encoding)[0].decode()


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


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text in UTF-8, with one kind of line ending; and the encoding that it had."""
    if not encoding and content.isascii() and b"\0" not in content and b"\r" not in content:
        return content, "utf-8"
    from bs4.dammit import UnicodeDammit

    try:
        encodings = [codecs.lookup(encoding).name] if encoding else ["utf-8", "cp1252"]
    except (LookupError, ValueError):
        raise InputError(
            f"{option('encoding', encoding)} names no encoding; "
            "some are utf-8, cp1250, cp1251, gbk and shift_jis"
        ) from None
    decoded = UnicodeDammit(content or b"\n", user_encodings=encodings)
    text, found = decoded.unicode_markup or "", decoded.original_encoding or ""
    if found not in [*encodings, decoded.detector.sniffed_encoding] or "\0" in text:
        raise InputError(
            f"this is not text in {encoding or 'UTF-8, UTF-16 or cp1252'}; "
            f"name its encoding with {option('encoding')}, or {FORMATS}"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n").encode(), found
