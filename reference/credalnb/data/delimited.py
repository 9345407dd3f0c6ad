"""Read CSV and its like. pandas reads the cells; `csv` shows the shape of the rows."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_string_dtype

from credalnb.categories import comparable
from credalnb.data.grid import Column, Grid, Options, Text, text_of, wrong_width
from credalnb.data.layout import TOP, NumberedRow, extent, find_body, find_header
from credalnb.data.spellings import BARE, BLANKS, FEW, proven_decimal
from credalnb.errors import InputError

SEPARATORS = "\t;|,"  # on a tie the first wins: the commas may be decimal marks
TOO_LONG = 2**53  # from here on a float drops digits, so the cells are read as text
EXCEL_HINT = re.compile(rb'"?sep=([!#-~\t])"?[;,\t]*\n', re.IGNORECASE)


def read_delimited(content: bytes, options: Options) -> Grid:
    """Find the table in UTF-8 text."""
    if hint := EXCEL_HINT.match(content):  # Excel hides this line, so it is no row
        content, separator = content[hint.end() :], hint[1].decode()
    elif [comparable(io.BytesIO(content).readline().decode())] == list(options.expected):
        separator = "\t"  # one column, so a spreadsheet saw no need to quote 1,5
    else:
        separator = find_separator(content)
    rows = islice(records(content, separator), TOP)
    top = [(number, [cell.strip() for cell in cells]) for number, cells in rows]
    header = find_header(top, options)
    body = {number: cells for number, cells in top if number > header.skip}
    samples = list(zip_longest(*body.values(), fillvalue=""))
    first, width = min(body), len(header.names)
    usual = "." if separator == "," else None
    decimal = options.decimal or proven_decimal(samples[:TOP])
    if (separator, decimal) in [(",", ","), (";", ".")] and not options.decimal:
        decimal, usual = None, decimal  # a list 1,2 or a time 9.30 must prove no thousands

    data = content[byte_offset(content, separator, first) :]
    try:
        grid = Grid(read_columns(data, separator, first, samples, decimal or usual), decimal, usual)
    except pd.errors.ParserError:  # a quote never closes, and `records` says where
        list(records(content, separator))
        raise
    # pandas pads a short row and cuts a long one.
    is_full = data.count(separator.encode()) == len(grid.rows) * (width - 1)
    if is_full and grid.columns[-1].filled.all() and len(samples) == width:
        return find_body(grid, header, options)
    check_quotes(grid, separator)
    lengths = row_lengths(records(content, separator), first, width)
    grid = find_body(grid.take(np.isin(grid.rows, list(lengths))), header, options)
    # Only now, since a note at the end may be short.
    if short := next((row for row in grid.rows if lengths[row] < width), None):
        fix = "add the missing cells, empty if unknown, or delete the row"
        raise wrong_width(f"row {short}", lengths[short], width, fix)
    return grid


def find_separator(content: bytes) -> str:
    """The separator that splits the most rows alike. Spaces count only if no other will do."""
    separator = max(SEPARATORS, key=partial(regularity, content))
    lines = [line for line in islice(io.BytesIO(content), TOP) if line.strip()]
    if all(b" " in line.strip() for line in lines):
        mark = re.escape(separator.encode())
        n_split = sum(bool(re.search(rb"(?!(?<=\d),\d)" + mark, line)) for line in lines)  # not 7,4
        if 2 * n_split <= len(lines) and regularity(content, " ") > regularity(content, separator):
            return " "
    return separator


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


def row_lengths(rows: Iterator[NumberedRow], first: int, width: int) -> dict[int, int]:
    """How many cells each row has from row `first` on. None may have a value beyond `width`."""
    lengths = {}
    for number, cells in (row for row in rows if row[0] >= first):
        lengths[number] = len(cells)
        if len(cells) > width and (n := extent([cell.strip() for cell in cells])) > width:
            fix = "name the extra column, or quote any cell that holds the separator"
            raise wrong_width(f"row {number}", n, width, fix)
    return lengths


def check_quotes(grid: Grid, separator: str) -> None:
    """Two stray quotes make one cell of the rows between them, separators and all."""
    per_row = len(grid.columns) - 1
    for column in (column for column in grid.columns if per_row and column.numbers is None):
        cells = [value for value in column.values if "\n" in value]
        if cells and all(cell.count(separator) == per_row * cell.count("\n") for cell in cells):
            raise InputError(
                f"a cell in row {grid.rows[column.holds(cells)][0]} spans lines that look like "
                'rows; remove the stray quote (") before it, or else its line breaks'
            )


def byte_offset(content: bytes, separator: str, row: int) -> int:
    """Where a row starts."""
    stream = io.BytesIO(content)
    lines = (line.decode() for line in stream)
    list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), row - 1))
    return stream.tell()


def read_columns(
    data: bytes, separator: str, first: int, samples: list[tuple[str, ...]], decimal: str | None
) -> list[Column]:
    """The columns of the rows below the header, blank rows too, as yet without names.

    The first rows, `samples`, show which hold numbers, and which may hold codes to keep as typed.
    """

    def parse(**options: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore"):  # of mixed columns, which are read again
            return pd.read_csv(
                io.BytesIO(data),
                sep=separator,
                names=range(len(samples)),
                skipinitialspace=separator == " " or b'"' in data,  # it is slow
                skip_blank_lines=False,
                keep_default_na=False,
                low_memory=len(samples) < 1000,  # reading in pieces is slow with many columns
                **options,
            )

    seen = {j: set(cells[: 3 * FEW]).difference(BLANKS) for j, cells in enumerate(samples)}
    codes = {j: object for j, c in seen.items() if len(c) <= FEW and all(map(str.isdigit, c))}
    is_bare = BARE[decimal or "."].fullmatch
    blanks = {j: BLANKS for j, c in seen.items() if j not in codes and all(map(is_bare, c))}
    frame = parse(usecols=list(seen), dtype=codes, na_values=blanks, decimal=decimal or ".")
    kinds = "if" if decimal or b"." not in data else "i"  # otherwise 1.234 may be in doubt
    numbers: dict[int, np.ndarray] = {}
    texts: dict[int, Text] = {}
    for j, cells in frame.items():
        if j not in blanks and is_string_dtype(cells):
            texts[j] = text_of(cells)
        elif cells.dtype.kind in kinds and not (abs(cells.to_numpy()) >= TOO_LONG).any():
            numbers[j] = cells.to_numpy(float)
    if again := sorted(set(seen).difference(texts, numbers)):
        texts |= {j: text_of(cells) for j, cells in parse(usecols=again, dtype=object).items()}

    def read_text(j: int) -> Text:
        return texts.get(j) or text_of(parse(usecols=[j], dtype=object)[j])

    rows = np.arange(first, first + len(frame))
    return [Column("", rows, partial(read_text, j), numbers.get(j)) for j in range(len(samples))]
