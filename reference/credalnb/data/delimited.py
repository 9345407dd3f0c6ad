"""Read CSV and TSV text, whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from credalnb.data.grid import Grid, fold
from credalnb.data.header import Expected, filled
from credalnb.data.layout import TOP, find_table
from credalnb.errors import InputError

SEPARATORS = "\t;|,"  # on a tie the first wins: the commas may be decimal marks
EXCEL_HINT = re.compile(r'"?sep=([^" \r\n])"?[;,\t]*(\r\n?|\n)', re.IGNORECASE)
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read_delimited(text: str, expected: Expected) -> Grid:
    """Split the text into cells and find the table in them."""
    if hint := EXCEL_HINT.match(text):  # Excel hides this line, so it is no row
        separator, text = hint[1], text[hint.end() :]
    elif len(expected) == 1 and (line := LINE.match(text)) and fold(line[0]) in expected:
        separator = "\t"  # one column, so a spreadsheet saw no need to quote 1,5
    else:
        separator = max(SEPARATORS, key=lambda separator: regularity(text, separator))
    grid = find_table(records(text, separator), expected)
    remarks = grid.remarks + (swallowed_rows(grid, separator) if '"' in text else [])
    return replace(grid, decimal="." if separator == "," else None, remarks=remarks)


def records(text: str, separator: str) -> Iterator[list[str]]:
    """The cells of every row. A quote that is never closed would swallow rows, so it is refused."""
    stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # StringIO is 4x this
    lines = chain(stream, ["\n"])  # an empty row, unless inside a quote
    number = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            number += 1
            yield cells
    except csv.Error:
        raise InputError(
            f"row {number + 1} has a cell of over {csv.field_size_limit():,} characters; "
            "close its quote, or shorten it"
        ) from None
    if cells:
        raise InputError(f'row {number} opens a quote (") that never closes; close or remove it')


def swallowed_rows(grid: Grid, separator: str) -> list[str]:
    """Two stray quotes make one cell of the rows between them, separators and all."""
    per_row = len(grid.columns) - 1
    for column in grid.columns:
        for k, value in enumerate(column.values if per_row > 1 and "\n" in column.packed else []):
            if 0 < value.count(separator) == per_row * value.count("\n"):
                return [f"{grid.locate(column, k)}, which spans lines; look for a stray quote"]
    return []


def regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator splits into the same number of cells."""
    lines = (match[0] for match in LINE.finditer(text))
    rows = filter(filled, csv.reader(lines, delimiter=separator, skipinitialspace=True))
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # `records` reports it, with its row
        widths.update(len(cells) for cells in islice(rows, TOP) if len(cells) > 1)
    return max(widths.values(), default=0)
