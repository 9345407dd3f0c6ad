"""Find the table among the rows of a CSV file or a sheet: its header, its body and its end."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import zip_longest
from statistics import median_high, median_low
from typing import TypeAlias

import numpy as np

from credalnb.categories import comparable, visible
from credalnb.data.columns import read_numbers
from credalnb.data.grid import Column, Grid, Options
from credalnb.data.spellings import BLANKS, any_quantity, is_moment, is_sign
from credalnb.errors import InputError
from credalnb.wording import option, quoted

NumberedRow: TypeAlias = tuple[int, list[str]]  # its number and its cells

TOP = 100  # the header is looked for in this many rows
EDGE = 50  # of a wide table, so many columns at each end are enough to judge by
MIN_ROWS = 5  # in fewer rows than this, no word can be expected to recur
CLASS_NAMES = ("class", "label", "target")
MADE_NAME = re.compile(r"column \d+")
INDEX_NAMES = ("", "Unnamed: 0")  # what pandas and R write above their row labels
TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|totale):?", re.IGNORECASE)
NOTE = re.compile(r"[#*†]+ ?\w+ |(sources?|notes?)\b.* |[^\W\d_][\w ]*: ", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    """The columns' names, and how many of the file's rows come before the data."""

    names: list[str]
    skip: int
    is_made: bool
    remarks: list[str]


def find_header(top: list[NumberedRow], options: Options) -> Header:
    """The header among a file's first rows, none of which is blank."""
    if not top:
        raise InputError("the file has no rows; it needs a header and a row for each case")
    rows, expected, has_header = [cells for _, cells in top], options.expected, options.header
    if expected:
        for i, cells in enumerate(rows):
            if 2 * len({comparable(cell) for cell in cells}.intersection(expected)) > len(expected):
                return named_header(top, i)
        # Without their names, new rows go by position, if training did.
        has_header = not all(MADE_NAME.fullmatch(name) for name in expected)
    first = next(i for i, cells in enumerate(rows) if not is_sparse(cells, rows[i + 1 :]))
    if has_header is False or is_header(rows[first], rows[first + 1 :]) is False:
        # The data may begin higher up, and so may a header that lacks some names.
        first = next((i for i in range(first) if not is_title(rows[i], rows[first:])), first)
    if has_header is None:
        has_header = is_header(rows[first], rows[first + 1 :])
    if has_header is None:
        raise InputError(
            f"row {top[first][0]} may be the header or data; say which with "
            f"{option('header', True)} or {option('header', False)}"
        )
    return named_header(top, first) if has_header else made_header(top, first)


def is_header(cells: list[str], below: list[list[str]]) -> bool | None:
    """Whether a row has clearly more new cells than the rows below. None if that is unclear."""
    if not below or len(filled(cells)) == 1 < len(cells):
        return not below and not any(map(form, cells))
    if cells == [str(j) for j in range(len(cells))]:  # as pandas names columns
        return any(cell not in column for cell, *column in zip(cells, *below, strict=False)) or None
    if below.count(cells) <= 2 + len(below) // 10:  # joined files repeat their header
        below = [row for row in below if row != cells]
    columns = list(zip_longest(cells, *below, fillvalue=""))[: len(cells)]
    columns = columns[:EDGE] + columns[EDGE:][-EDGE:]
    cells = filled([column[0] for column in columns])
    new, *new_below = new_cells(columns)
    lead = len(new) - nlargest(1 + len(below) // 20, [0, *map(len, new_below)])[-1]
    if new == cells and (lead > 0 or len(below) < MIN_ROWS):
        return True
    heads_numbers = any(cell in new and are_numbers(column) for cell, *column in columns)
    is_named = any(cell.lower() in CLASS_NAMES for cell in new)
    if is_named or lead > (1 if heads_numbers else 3 * len(cells) / 4):
        return True
    is_like_data = 2 * len(new) < len(cells) and cells[-1] not in new and not heads_numbers
    return False if is_like_data else None


def new_cells(columns: list[tuple[str, ...]]) -> list[list[str]]:
    """Of each row, the cells that are like no other in their column. All numbers are alike."""
    new: list[list[str]] = [[] for _ in columns[0]]
    for column in columns:
        forms = {cell: form(cell) or cell for cell in set(column).difference(BLANKS)}
        times = Counter(forms.get(cell) for cell in column)
        for found, cell in zip(new, column, strict=True):
            if cell in forms and times[forms[cell]] == 1:
                found.append(cell)
    return new


def form(cell: str) -> str | None:
    """What a cell measures in: "<date>", "<number>", or a unit such as "<kg>". None for a word."""
    number, unit = any_quantity(cell)
    if not math.isnan(number):
        return "<number>" if is_sign(unit) else f"<{unit}>"
    return "<date>" if is_moment(cell) else None


def is_sparse(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row is too empty or too narrow to head the rows below."""
    wide = [row for row in below if len(row) - row.count("") > 1]
    if len(wide) < 2 and 2 * len(wide) <= len(below):
        return False
    count = len(filled(cells))
    usual_count = median_low(len(row) - row.count("") for row in wide)
    usual_extent = median_low(extent(row) for row in wide)
    return count == 1 or 2 * count <= usual_count or extent(cells) < usual_extent


def is_title(cells: list[str], body: list[list[str]]) -> bool:
    """Whether a row is one cell that cannot be data: a line by itself, or words above numbers."""
    j = extent(cells) - 1
    heads_numbers = not form(cells[j]) and are_numbers([row[j] for row in body if j < len(row)])
    return len(cells) == 1 or (len(filled(cells)) == 1 and heads_numbers)


def are_numbers(cells: list[str]) -> bool:
    """Whether the first few cells that are not missing are numbers or dates."""
    known = [cell for cell in cells if cell not in BLANKS][:5]
    return bool(known) and all(map(form, known))


def named_header(top: list[NumberedRow], i: int) -> Header:
    """The header in `top[i]`. The rows before it are titles."""
    if i == len(top) - 1:
        raise InputError("the table has a header but no rows; add a row for each case")
    number, cells = top[i]
    names = [" ".join(visible(name).split()) for name in cells[: extent(cells)]]
    titles = [n for n, title in top[:i] if 2 * len(filled(title)) > max(2, len(names))]
    said = [f"left out row {n} as a title, and took names from row {number}" for n in titles]
    return Header(names, number, False, said)


def made_header(top: list[NumberedRow], i: int) -> Header:
    """Names for a table that has no header, and whose data begin at `top[i]`."""
    width, first = median_high(len(cells) for _, cells in top[i:]), top[i][0]
    remarks = [f"left out row {number} as a title" for number, _ in top[:i]]
    names = "'column 1', 'column 2' and so on"
    remarks.append(f"row {first} is data, not a header, so the columns are {names}")
    return Header([f"column {j + 1}" for j in range(width)], first - 1, True, remarks)


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def extent(cells: list[str]) -> int:
    """The width of a row without its trailing empty cells."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1]), 0)


def find_body(grid: Grid, header: Header, options: Options) -> Grid:
    """Name the columns, and leave out what is not data."""
    names = header.names + [""] * len(grid.columns)
    columns = [replace(c, name=name) for c, name in zip(grid.columns, names, strict=False)]
    grid = without_repeated_headers(replace(grid, columns=columns, remarks=list(header.remarks)))
    grid = without_footers(grid, options)
    kept: list[Column] = []
    for j, column in enumerate(grid.columns):
        may_be_margin = not column.name or (header.is_made and not options.expected)
        if may_be_margin and not column.filled.any():
            continue
        if not kept and column.name in INDEX_NAMES and are_row_labels(column):
            grid.remarks.append(f"left out column {j + 1}, which has no name, as the rows' labels")
        elif not column.name:
            raise InputError(f"column {j + 1} has values but no name; name it in the header")
        else:
            kept.append(column)
    if not kept:
        raise InputError("no column has a name; put the names in the first row")
    origin = [f"header in row {header.skip}"] if header.skip > 1 and not header.is_made else []
    return replace(grid, columns=kept, origin=grid.origin + origin)


def are_row_labels(column: Column) -> bool:
    """Whether the values mostly differ, or are whole numbers, as an index's are."""
    if column.numbers is not None:
        return not (column.numbers % 1 > 0).any()
    return 2 * len(column.values) > column.counts.sum() or "".join(column.values).isdigit()


def without_repeated_headers(grid: Grid) -> Grid:
    """Files that were joined end to end repeat their header."""
    named = [column for column in grid.columns if column.name]
    if len(named) < 2 or not all(c.numbers is None and c.name in c.values for c in named):
        return grid
    repeats = np.all([column.holds([column.name]) for column in named], axis=0)
    if repeats.all():
        raise InputError("the table has a header but no rows; add a row for each case")
    grid.remarks.extend(f"left out row {n}, which repeats the header" for n in grid.rows[repeats])
    return grid.take(~repeats)


def without_footers(grid: Grid, options: Options) -> Grid:
    """Leave out the totals and notes at the end, but no row that could be data."""
    end, found = len(grid.rows), []
    while end > 1 and len(grid.columns) > 1:
        i, row = end - 1, grid.rows[end - 1]
        first, *others = [c for c in grid.columns if c.filled[i]] or grid.columns
        if first.numbers is not None or not (text := first.cell(i)):
            break
        is_known = text in options.expected.get(comparable(first.name), ())
        if is_known or first.holds([text]).sum() > 1:
            break
        if TOTAL.fullmatch(text) and are_sums(others, grid, i):
            found.append(f"left out row {row}, {quoted(text)}, as a total")
        elif not others and is_note(first, i):
            found.append(f"left out row {row}, {quoted(text)}, as a note")
        else:
            break
        end -= 1
    grid.remarks.extend(reversed(found))
    return grid.take(np.arange(len(grid.rows)) < end)


def are_sums(columns: list[Column], grid: Grid, i: int) -> bool:
    """Whether row i has no word, and each number in it is the sum of several above it."""
    verdicts = []
    for column in columns:
        numbers = read_numbers(column, grid).cells if column.numbers is None else column.numbers
        if n_above := (abs(numbers[:i]) > 0).sum():
            total = np.nansum(numbers[:i])
            verdicts.append(n_above > 1 and math.isclose(total, numbers[i], rel_tol=1e-3))
    has_word = any(column.numbers is None and not form(column.cell(i)) for column in columns)
    return bool(verdicts) and all(verdicts) and not has_word


def is_note(column: Column, i: int) -> bool:
    """Whether cell i, alone in its row, is a sentence that cannot belong to its column."""
    text, above = column.cell(i), [column.cell(k) for k in range(min(i, TOP))]
    is_marked = NOTE.match(text) and not any(NOTE.match(cell) for cell in above)
    return not form(text) and (bool(is_marked) or (text.count(" ") > 1 and are_numbers(above)))
