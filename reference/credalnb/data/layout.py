"""Find the table among the rows of a CSV file or a sheet: its header, its body and its end."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import median_high, median_low
from typing import TypeAlias

import numpy as np

from credalnb.categories import fold, visible
from credalnb.data.columns import read_numbers
from credalnb.data.grid import Column, Grid, Options
from credalnb.data.spellings import NO_NUMBER, is_moment, is_number, is_sign, to_quantity
from credalnb.errors import InputError
from credalnb.wording import counted, option, quoted

Row: TypeAlias = tuple[int, list[str]]  # its number, and its cells without spaces round them

TOP = 100  # the header is looked for in this many rows
EDGE = 50  # of a wide table, so many columns at each end are enough to judge by
CLASS_NAMES = ("class", "label", "target")
INDEX_NAMES = ("", "Unnamed: 0")  # what pandas and R write above their row labels
MADE_NAME = re.compile(r"column \d+")
TOTAL = re.compile(r"((grand )?totals?|sum|summe|gesamt|totale):?", re.IGNORECASE)
NOTE = re.compile(r"[#*†]+ ?\w+ |(sources?|notes?)\b.* |[^\W\d_][\w ]*: ", re.IGNORECASE)


@dataclass(frozen=True)
class Header:
    """The columns' names, and how many of the file's rows come before the data."""

    names: list[str]
    skip: int
    is_made: bool
    remarks: list[str]


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def extent(cells: list[str]) -> int:
    """The width of a row without its trailing empty cells."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1]), 0)


def find_header(top: list[Row], options: Options) -> Header:
    """Tell the header from the titles above it and the data below it. `top` has no blank rows."""
    if not top:
        raise InputError("the file has no rows; it needs a header and a row for each case")
    rows, expected = [cells for _, cells in top], options.expected
    for i, cells in enumerate(rows if expected else []):
        if 2 * len({fold(cell) for cell in cells}.intersection(expected)) > len(expected):
            return named_header(top[: i + 1])
    start = next(i for i, cells in enumerate(rows) if not is_sparse(cells, rows[i + 1 :]))
    named = options.header
    if expected:  # without their names, new rows go by position, if training did
        named = not all(MADE_NAME.fullmatch(name) for name in expected)
    kinds = kinds_of(rows[start], rows[start + 1 :])
    if named is False or (named is None and not is_header(top[start], rows[start + 1 :], kinds)):
        # A sparse row above data is a title, or more data, or a header with too few names.
        full, body = start, rows[start:]
        start = next(i for i, cells in enumerate(rows) if i == full or not is_title(cells, body))
        kinds = kinds_of(rows[start], body)
        if named is False or start == full or not is_header(top[start], body, kinds):
            return made_header(top, start)
    header = named_header(top[: start + 1])
    if named is None and "name" not in kinds and "data" in kinds:
        header.remarks.append(
            f"row {top[start][0]} was read as the header; if it is data, "
            f"use {option('header', False)}"
        )
    return header


def named_header(rows: list[Row]) -> Header:
    """The header in the last of these rows; those before it are titles."""
    *titles, (number, cells) = rows
    names = [" ".join(visible(name).split()) for name in cells[: extent(cells)]]
    remarks = [
        f"left out row {n} as a title, and took names from row {number}"
        for n, title in titles
        if 2 * len(filled(title)) > max(2, len(names))
    ]
    return Header(names, number, False, remarks)


def made_header(top: list[Row], start: int) -> Header:
    """Names for a table that has no header, and whose data begin at `top[start]`."""
    width, first = median_high(len(cells) for _, cells in top[start:]), top[start][0]
    remarks = [f"left out row {number} as a title" for number, _ in top[:start]]
    remarks.append(
        f"row {first} is data, not a header, so the columns are 'column 1', 'column 2' and so on"
    )
    return Header([f"column {j + 1}" for j in range(width)], first - 1, True, remarks)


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
    """Whether a row is one cell that cannot be a row of the data."""
    return len(filled(cells)) == 1 and (len(cells) == 1 or kinds_of(cells, body) == ["name"])


def is_header(row: Row, below: list[list[str]], kinds: list[str]) -> bool:
    """Whether a row holds names rather than data. If it could well be either, the user must say."""
    number, cells = row
    n_data, n_new = kinds.count("data"), kinds.count("new")
    is_common = below.count(cells) > 2 + len(below) // 10  # too often for a repeated header
    if "name" in kinds or ((n_data < n_new or not n_data) and not is_common):
        return True
    if not below or (2 * n_data > len(kinds) and kinds[-1] != "new"):
        return False
    raise InputError(
        f"row {number} may be the header or data; say which with {option('header', True)} "
        f"or {option('header', False)}"
    )


def kinds_of(cells: list[str], below: list[list[str]]) -> list[str]:
    """The `kind` of each filled cell of a row, if there is anything to judge by."""
    below = [row for row in below if row != cells]
    judged = [j for j, cell in enumerate(cells) if cell and min(j, len(cells) - j) < EDGE]
    columns = [filled([row[j] for row in below if j < len(row)]) for j in judged]
    cells = [cells[j] for j in judged]
    if cells[:EDGE] == [str(j) for j in range(max(2, len(cells)))][:EDGE]:
        # 0, 1, 2, ... are the names that pandas gives. If they recur below, they may be either.
        recur = all(cell in column for cell, column in zip(cells, columns, strict=True))
        return ["data", "new"] if recur else []
    return [kind(cell, column) for cell, column in zip(cells, columns, strict=True)]


def kind(cell: str, column: list[str]) -> str:
    """How a cell relates to the column below it."""
    forms = [form(each) for each in column[:5] if each.lower() not in ("?", *NO_NUMBER)]
    is_alike = form(cell) is not None and (form(cell) in forms or not forms)
    if is_alike or cell in column or cell.lower() in ("?", *NO_NUMBER):
        return "data"
    if cell.lower() in CLASS_NAMES or (forms and None not in forms):
        return "name"
    return "one of many" if 1 < len(set(column)) == len(column) else "new"


def form(cell: str) -> str | None:
    """What a cell measures in: a date, or a number's unit ("" for none or a sign). Else None."""
    for number, unit, _ in (to_quantity(cell, mark) for mark in ".,"):
        if not math.isnan(number):
            return "" if is_sign(unit) else unit
    return "date" if is_moment(cell) else None


def find_body(grid: Grid, header: Header, lengths: Mapping[int, int], options: Options) -> Grid:
    """Leave out what is not data. `lengths` has the rows that are shorter than the header."""
    remarks = list(header.remarks)
    grid = without_repeated_headers(grid, remarks)
    grid = without_footers(grid, lengths, options, remarks)
    if not len(grid.rows):
        raise InputError("the table has a header but no rows; add a row for each case")
    width = len(header.names)
    if short := [row for row in lengths if row <= grid.rows[-1]]:
        raise ragged(short[0], lengths[short[0]], width)
    for j, column in reversed(list(enumerate(grid.columns))[width:]):
        if column.filled.any():
            raise ragged(column.rows[column.filled][0], j + 1, width)
    columns = grid.columns[:width]
    if header.is_made and not options.expected:
        columns = [column for column in columns if column.filled.any()]
    origin = f"header in row {header.skip}" if header.skip > 1 and not header.is_made else ""
    return replace(grid, columns=named_columns(columns, remarks), origin=origin, remarks=remarks)


def ragged(row: int, n_cells: int, width: int) -> InputError:
    fix = "add the missing cells, empty if unknown"
    if n_cells > width:
        fix = "name the extra column, or quote any cell that holds the separator"
    return InputError(f"row {row} has {counted(n_cells, 'cell')} but the header has {width}; {fix}")


def without_repeated_headers(grid: Grid, remarks: list[str]) -> Grid:
    """Files that were joined end to end repeat their header."""
    named = [column for column in grid.columns if column.name]
    if len(named) < 2 or not all(c.numbers is None and c.name in c.values for c in named):
        return grid
    repeats = np.all([column.holds([column.name]) for column in named], axis=0)
    remarks += [f"left out row {row}, which repeats the header" for row in grid.rows[repeats]]
    return grid.take(~repeats)


def without_footers(
    grid: Grid, lengths: Mapping[int, int], options: Options, remarks: list[str]
) -> Grid:
    """Leave out the totals and notes at the end, but no row that could be data."""
    end, found = len(grid.rows), []
    while end > 1 and len(grid.columns) > 1:
        i, row = end - 1, grid.rows[end - 1]
        first, *others = [c for c in grid.columns if c.filled[i]] or grid.columns
        if first.numbers is not None or not (text := first.cell(i)):
            break
        if text in options.expected.get(fold(first.name), ()) or first.holds([text]).sum() > 1:
            break
        if TOTAL.fullmatch(text) and are_sums(others, grid, i):
            found.append(f"left out row {row}, {quoted(text)}, as a total")
        elif not others and is_note(first, i, row in lengths):
            found.append(f"left out row {row}, {quoted(text)}, as a note")
        else:
            break
        end -= 1
    remarks += reversed(found)
    return grid.take(np.arange(len(grid.rows)) < end)


def are_sums(columns: list[Column], grid: Grid, i: int) -> bool:
    """Whether most of the numbers in row i are the sum of several above them."""
    verdicts = []
    for column in columns:
        numbers = column.numbers
        if numbers is None:
            numbers = column.spread(read_numbers(column, grid).numbers, None)
        if n_above := (abs(numbers[:i]) > 0).sum():
            total = np.nansum(numbers[:i])
            verdicts.append(n_above > 1 and math.isclose(total, numbers[i], rel_tol=1e-3))
    return 2 * sum(verdicts) > len(verdicts)


def is_note(column: Column, i: int, is_short: bool) -> bool:
    """Whether cell i, alone in its row, is a sentence that cannot belong to its column."""
    text, above = column.cell(i), filled([column.cell(k) for k in range(min(i, TOP))])
    if not above or form(text) is not None or text.lower() in NO_NUMBER:
        return False
    is_marked = NOTE.match(text) and not any(NOTE.match(cell) for cell in above)
    if is_marked or (" " in text and all(is_number(cell) for cell in above)):
        return True
    stands_apart = is_short or column.rows[i] > column.rows[i - 1] + 1
    return stands_apart and len(text.split()) > len(above[0].split()) + 1


def named_columns(columns: list[Column], remarks: list[str]) -> list[Column]:
    """Leave out empty margins and row labels; every other column needs a name."""
    kept: list[Column] = []
    for j, column in enumerate(columns):
        if not kept and column.name in INDEX_NAMES and are_row_labels(column):
            remarks.append(f"left out column {j + 1}, which has no name, as the rows' labels")
        elif column.name:
            kept.append(column)
        elif column.filled.any():
            raise InputError(f"column {j + 1} has values but no name; name it in the header")
    if not kept:
        raise InputError("no column has a name; put the names in the first row")
    return kept


def are_row_labels(column: Column) -> bool:
    """Whether the values mostly differ, or are whole numbers, as an index's are."""
    if column.numbers is not None:
        return bool(column.filled.any())
    return 2 * len(column.values) > column.counts.sum() or "".join(column.values).isdigit()
