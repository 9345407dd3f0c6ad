"""Read CSV and TSV text. pandas reads the cells; `csv` shows the shape of the rows."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import fold
from credalnb.data.grid import Column, Grid, Options, Text, cell_value, recoded, text_of
from credalnb.data.layout import TOP, NumberedRow, extent, find_body, find_header, ragged
from credalnb.data.spellings import BARE, FEW, proven_decimal
from credalnb.errors import InputError

SEPARATORS = "\t;|,"  # on a tie the first wins: the commas may be decimal marks
EXCEL_HINT = re.compile(rb'"?sep=([!#-~\t])"?[;,\t]*\n', re.IGNORECASE)
BLANKS = ["", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-"]
NO_MARK = "\x01"  # as pandas' decimal mark, it lets only whole numbers through


def read_delimited(content: bytes, path: Path | None, options: Options) -> Grid:
    """Find the table in UTF-8 text. `path`, if any, is a file with these very bytes."""
    if hint := EXCEL_HINT.match(content):  # Excel hides this line, so it is no row
        content, path, separator = content[hint.end() :], None, hint[1].decode()
    elif [fold(io.BytesIO(content).readline().decode())] == list(options.expected):
        separator = "\t"  # one column, so a spreadsheet saw no need to quote 1,5
    else:
        separator = max(SEPARATORS, key=partial(regularity, content))
    rows = islice(records(content, separator), TOP)
    top = [(number, [cell.strip() for cell in cells]) for number, cells in rows]
    header = find_header(top, options)
    body = {number: cells for number, cells in top if number > header.skip}
    samples = list(zip_longest(*body.values(), fillvalue=""))
    first, width, n_names = min(body), len(samples), len(header.names)
    usual = "." if separator == "," else None
    decimal = options.decimal or proven_decimal(samples[:TOP])

    start = byte_offset(content, separator, first)
    parse = partial(read_csv, content, path, start, width, sep=separator)
    try:
        columns = read_columns(parse, first, samples, decimal or usual)
    except pd.errors.ParserError:  # an error follows, unless a longer row ends in empty cells
        row_lengths(records(content, separator), first, width, n_names)
        columns = read_columns(
            partial(parse, usecols=range(width)), first, samples, decimal or usual
        )
    grid = Grid(columns, decimal, usual)
    # pandas pads a short row in silence, and at times cuts a long one.
    is_full = count(content, start, separator) == len(grid.rows) * (width - 1)
    if is_full and columns[-1].filled.all() and width >= n_names:
        return find_body(grid, header, {}, options)
    lengths = row_lengths(records(content, separator), first, width, n_names)
    header.remarks.extend(swallowed_rows(grid, separator))
    return find_body(grid.take(np.isin(grid.rows, list(lengths))), header, lengths, options)


def records(content: bytes, separator: str) -> Iterator[NumberedRow]:
    """Every row that is not blank. A quote that never closes would swallow rows, and is refused."""
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")
    lines = chain(text, ["\n"])  # an empty row, unless inside a quote
    number, cells = 0, []
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            if any(map(str.strip, cells)):
                yield number, cells
    except csv.Error:
        raise InputError(
            f"row {number + 1} has a cell of over {csv.field_size_limit():,} characters; "
            "close its quote, or shorten it"
        ) from None
    if cells:
        raise InputError(f'row {number} opens a quote (") that never closes; close or remove it')


def regularity(content: bytes, separator: str) -> int:
    """How many of the first rows split into the same number of cells."""
    widths: Counter[int] = Counter()
    with suppress(InputError):
        rows = islice(records(content, separator), TOP)
        widths.update(len(cells) for _, cells in rows if len(cells) > 1)
    return max(widths.values(), default=0)


def row_lengths(
    rows: Iterator[NumberedRow], first: int, width: int, n_names: int
) -> dict[int, int]:
    """How many cells each row has from row `first` on. None may have a value beyond `width`."""
    lengths = {}
    for number, cells in (row for row in rows if row[0] >= first):
        lengths[number] = len(cells)
        if len(cells) > width and (n := extent([cell.strip() for cell in cells])) > width:
            raise ragged(number, n, n_names if n > n_names else width)
    return lengths


def swallowed_rows(grid: Grid, separator: str) -> Iterator[str]:
    """Two stray quotes make one cell of the rows between them, separators and all."""
    per_row = len(grid.columns) - 1
    for column in (column for column in grid.columns if per_row > 1 and column.numbers is None):
        if cells := [v for v in column.values if 0 < per_row * v.count("\n") == v.count(separator)]:
            row = grid.rows[column.holds(cells)][0]
            yield f"a cell in row {row} spans lines that look like rows; look for a stray quote"


def byte_offset(content: bytes, separator: str, row: int) -> int:
    """Where a row starts."""
    stream = io.BytesIO(content)
    lines = (line.decode() for line in stream)
    list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), row - 1))
    return stream.tell()


def count(content: bytes, start: int, character: str) -> int:
    """`bytes.count`, but several times as fast."""
    blocks = np.array_split(np.frombuffer(content, np.uint8)[start:], len(content) // 2**18 + 1)
    return sum(int(np.count_nonzero(block == ord(character))) for block in blocks)


def read_csv(content: bytes, path: Path | None, start: int, width: int, **options: Any) -> Any:
    """A DataFrame of the rows from byte `start` on, blank ones too."""
    stream = io.BytesIO(content)
    stream.seek(start)
    by_path = path and b'"' not in content[:start]  # then pandas reads on several threads
    with warnings.catch_warnings(action="ignore"):  # of mixed columns, which are read again
        return pd.read_csv(
            path if by_path else stream,
            skiprows=content.count(b"\n", 0, start) if by_path else 0,
            compression=None,
            names=range(width),
            skipinitialspace=b'"' in content,  # it is slow, and matters before quotes
            skip_blank_lines=False,
            keep_default_na=False,
            low_memory=width < 1000,  # reading in pieces is slow if there are many columns
            **options,
        )


def read_columns(
    parse: Callable[..., pd.DataFrame], first: int, samples: list[tuple], decimal: str | None
) -> list[Column]:
    """The columns, as yet without names.

    The first rows say whether pandas is to read a column as numbers, or as bytes of a fixed size.
    If the other rows do not fit, the column is read again, as text of any size.
    """
    types = {j: byte_type(c) for j, c in enumerate(samples) if not are_bare_numbers(c, decimal)}
    frame = parse(dtype=types, na_values=BLANKS, decimal=decimal or NO_MARK)
    texts: dict[int, Text] = {}
    numbers: dict[int, np.ndarray] = {}
    for j, cells in frame.items():
        if j in types and (text := text_of_bytes(np.ascontiguousarray(cells.array, types[j]))):
            texts[j] = text
        elif cells.dtype.kind in "if" and not np.isinf(floats := cells.to_numpy(float)).any():
            numbers[j] = floats
    if again := sorted(set(range(len(samples))).difference(texts, numbers)):
        texts |= {j: text_of(cells) for j, cells in parse(usecols=again, dtype=object).items()}

    def read_text(j: int) -> Text:
        return texts.get(j) or text_of(parse(usecols=[j], dtype=object)[j])

    rows = np.arange(first, first + len(frame))
    return [Column("", rows, partial(read_text, j), numbers.get(j)) for j in range(len(samples))]


def are_bare_numbers(cells: tuple[str, ...], decimal: str | None) -> bool:
    """Whether the cells are bare numbers, and not so few whole ones that they may be codes."""
    distinct = set(cells[: 3 * FEW]).difference(BLANKS)
    if len(distinct) <= FEW and all(cell.lstrip("-").isdigit() for cell in distinct):
        return False
    return all(map(BARE[decimal or "."].fullmatch, distinct))


def byte_type(cells: tuple[str, ...]) -> np.dtype:
    """A type of whole 8-byte words that these cells fit with room to spare."""
    longest = max(len(cell.encode()) for cell in set(cells))
    return np.dtype((bytes, min(8 * (longest // 8 + 1), 32)))


def text_of_bytes(cells: np.ndarray) -> Text | None:
    """`text_of`, but comparing 8 bytes at a time as one integer. None if a cell may be cut off."""
    words = cells.view(np.uint64).reshape(len(cells), -1).T
    codes = pd.factorize(words[0], size_hint=FEW)[0]
    rows = first_rows(codes)
    for word in words[1:]:
        if (word != word[rows].take(codes)).any():
            codes = pd.factorize(codes * len(codes) + pd.factorize(word)[0])[0]
            rows = first_rows(codes)
    distinct = cells[rows].tolist()
    if max(map(len, distinct)) == cells.itemsize:
        return None
    return recoded(codes, [cell_value(cell.decode()) for cell in distinct])


def first_rows(codes: np.ndarray) -> np.ndarray:
    """The row in which each code first occurs. `pd.factorize` numbers them in that order."""
    return np.maximum.accumulate(codes).searchsorted(np.arange(codes.max() + 1))
