"""Find the table among the rows of a CSV file or a sheet: its header, its body and its end."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import median_high, median_low
from typing import TypeAlias

import numpy as np

from credalnb.categories import fold, visible
from credalnb.data.columns import read_numbers
from credalnb.data.grid import Column, Grid, Options
from credalnb.data.spellings import FEW, NO_NUMBER, any_quantity, is_moment, is_number, is_sign
from credalnb.errors import InputError
from credalnb.wording import counted, option, quoted

NumberedRow: TypeAlias = tuple[int, list[str]]  # its number and its cells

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


def find_header(top: list[NumberedRow], options: Options) -> Header:
    """Tell the header from the titles above it and the data below it. `top` has no blank rows."""
    if not top:
        raise InputError("the file has no rows; it needs a header and a row for each case")
    rows, expected, has_header = [cells for _, cells in top], options.expected, options.header
    if expected:
        for i, cells in enumerate(rows):
            if 2 * len({fold(cell) for cell in cells}.intersection(expected)) > len(expected):
                return named_header(top, i, [])
        # Without their names, new rows go by position, if training did.
        has_header = not all(MADE_NAME.fullmatch(name) for name in expected)
    full = next(i for i, cells in enumerate(rows) if not is_sparse(cells, rows[i + 1 :]))
    if has_header:
        return named_header(top, full, [])
    # If the first full row is data, a sparse row above it is a title, data, or too few names.
    start = next((i for i in range(full) if not is_title(rows[i], rows[full:])), full)
    candidates = [full, start] if start < full and len(filled(rows[start])) > 1 else [full]
    remarks: list[str] = []
    for i in candidates if has_header is None else []:
        if is_header(top[i], rows[max(i + 1, full) :], remarks):
            return named_header(top, i, remarks)
    return made_header(top, start)


def named_header(top: list[NumberedRow], i: int, remarks: list[str]) -> Header:
    """The header in `top[i]`. The rows before it are titles."""
    if i == len(top) - 1:
        raise InputError("the table has a header but no rows; add a row for each case")
    number, cells = top[i]
    names = [" ".join(visible(name).split()) for name in cells[: extent(cells)]]
    titles = [n for n, title in top[:i] if 2 * len(filled(title)) > max(2, len(names))]
    said = [f"left out row {n} as a title, and took names from row {number}" for n in titles]
    return Header(names, number, False, said + remarks)


def made_header(top: list[NumberedRow], i: int) -> Header:
    """Names for a table that has no header, and whose data begin at `top[i]`."""
    width, first = median_high(len(cells) for _, cells in top[i:]), top[i][0]
    remarks = [f"left out row {number} as a title" for number, _ in top[:i]]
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
    return len(filled(cells)) == 1 and (len(cells) == 1 or kind(*judged(cells, body)[0]) == "name")


def judged(cells: list[str], below: list[list[str]]) -> list[tuple[str, list[str]]]:
    """Each filled cell of a row, and the column below it without any repeat of the row."""
    below = [row for row in below if row != cells]
    places = [j for j, cell in enumerate(cells) if cell]
    places = places[:EDGE] + places[EDGE:][-EDGE:]
    return [(cells[j], [row[j] if j < len(row) else "" for row in below]) for j in places]


def is_header(row: NumberedRow, below: list[list[str]], remarks: list[str]) -> bool:
    """Whether a row holds names rather than data. If it could well be either, the user must say."""
    number, cells = row
    kinds = [kind(cell, column) for cell, column in judged(cells, below)]
    n, names = Counter(kinds), filled(cells)
    n_like_data = n["seen"] + n["number"]
    is_clear = False
    if len(names) > 1 and names == [str(j) for j in range(len(names))]:  # as pandas names columns
        is_clear = n["seen"] < len(kinds)
    elif n["name"]:  # but one odd cell in a row of data may be a slip
        may_be_slip = n_like_data == len(kinds) - 1 > 1 and kinds[-1] == "seen"
        is_clear = not may_be_slip or any(name.lower() in CLASS_NAMES for name in names)
    elif n_like_data < max(1, n["new"]):
        is_clear = stands_out(cells, below, len(kinds) - n_like_data)
        if n_like_data:
            no_header = option("header", False)
            remarks.append(f"row {number} was read as the header; if it is data, use {no_header}")
    elif not below or (2 * n_like_data > len(kinds) and kinds[-1] != "new"):
        return False
    if not is_clear:
        raise InputError(
            f"row {number} may be the header or data; say which with {option('header', True)} "
            f"or {option('header', False)}"
        )
    return True


def stands_out(cells: list[str], below: list[list[str]], n_new: int) -> bool:
    """Whether nearly all the rows below have fewer words that never recur than this row's n_new.

    That holds for a header, and seldom for a row of data. Under ten rows are too few to tell by.
    """
    if below.count(cells) > 2 + len(below) // 10:  # too often for a repeated header
        return False
    n_unique: Counter[int] = Counter()  # for each row below
    for _, column in judged(cells, below):
        times = Counter(column)
        n_unique.update(i for i, c in enumerate(column) if c and times[c] == 1 and not form(c))
    n_alike = sum(n >= n_new for n in n_unique.values())
    return len(below) < FEW or n_alike <= max(1, len(below) // 20)


def kind(cell: str, column: list[str]) -> str:
    """How a cell relates to the column below it.

    It is "seen" there, a "number" or date like those there, or a "name" above numbers. Otherwise it
    is "new", or "one of many" if no cell of the column recurs.
    """
    column = filled(column)
    if cell in column or cell.lower() in ("?", *NO_NUMBER):
        return "seen"
    forms = [form(each) for each in column[:5] if each.lower() not in ("?", *NO_NUMBER)]
    if form(cell) and (form(cell) in forms or not forms):
        return "number"
    if cell.lower() in CLASS_NAMES or (forms and all(forms)):
        return "name"
    return "one of many" if 1 < len(set(column)) == len(column) else "new"


def form(cell: str) -> str | None:
    """What a cell measures in: "date", "number", or a unit such as "kg". None for a word."""
    number, unit = any_quantity(cell)
    if not math.isnan(number):
        return "number" if is_sign(unit) else unit
    return "date" if is_moment(cell) else None


def find_body(grid: Grid, header: Header, lengths: Mapping[int, int], options: Options) -> Grid:
    """Name the columns, and leave out what is not data. `lengths` counts the rows' cells."""
    width = len(header.names)
    names = header.names + [""] * len(grid.columns)
    columns = [replace(c, name=name) for c, name in zip(grid.columns, names, strict=False)]
    grid = without_repeated_headers(replace(grid, columns=columns, remarks=list(header.remarks)))
    short = {row: n for row, n in lengths.items() if n < width}
    grid = without_footers(grid, short, options)
    if row := next((row for row in short if row <= grid.rows[-1]), None):
        raise ragged(row, short[row], width)
    kept: list[Column] = []
    for j, column in enumerate(grid.columns):
        is_empty = not column.filled.any()
        if j >= width and not is_empty:
            raise ragged(column.rows[column.filled][0], j + 1, width)
        if is_empty and (not column.name or (header.is_made and not options.expected)):
            continue  # a margin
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


def ragged(row: int, n_cells: int, width: int) -> InputError:
    fix = "add the missing cells, empty if unknown"
    if n_cells > width:
        fix = "name the extra column, or quote any cell that holds the separator"
    return InputError(f"row {row} has {counted(n_cells, 'cell')} but the header has {width}; {fix}")


def are_row_labels(column: Column) -> bool:
    """Whether the values mostly differ, or are whole numbers, as an index's are."""
    if column.numbers is not None:
        return True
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


def without_footers(grid: Grid, short: Mapping[int, int], options: Options) -> Grid:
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
        elif not others and is_note(first, i, row in short):
            found.append(f"left out row {row}, {quoted(text)}, as a note")
        else:
            break
        end -= 1
    grid.remarks.extend(reversed(found))
    return grid.take(np.arange(len(grid.rows)) < end)


def are_sums(columns: list[Column], grid: Grid, i: int) -> bool:
    """Whether most of the numbers in row i are the sum of several above them."""
    verdicts = []
    for column in columns:
        numbers = read_numbers(column, grid).cells if column.numbers is None else column.numbers
        if n_above := (abs(numbers[:i]) > 0).sum():
            total = np.nansum(numbers[:i])
            verdicts.append(n_above > 1 and math.isclose(total, numbers[i], rel_tol=1e-3))
    return 2 * sum(verdicts) > len(verdicts)


def is_note(column: Column, i: int, is_short: bool) -> bool:
    """Whether cell i, alone in its row, is a sentence that cannot belong to its column."""
    text, above = column.cell(i), filled([column.cell(k) for k in range(min(i, TOP))])
    if not above or form(text) or text.lower() in NO_NUMBER:
        return False
    is_marked = NOTE.match(text) and not any(NOTE.match(cell) for cell in above)
    if is_marked or (" " in text and all(is_number(cell) for cell in above)):
        return True
    stands_apart = is_short or column.rows[i] > column.rows[i - 1] + 1
    return stands_apart and len(text.split()) > len(above[0].split()) + 1
