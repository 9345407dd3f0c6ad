"""Find the table among the rows of a CSV file or a sheet: its header, its body and its end."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from statistics import median_low
from typing import TypeAlias

import numpy as np

from credalnb.data.grid import Column, Grid, fold, tidy
from credalnb.data.numbers import NO_NUMBER, is_number
from credalnb.data.wording import counted, quoted
from credalnb.errors import InputError

Row: TypeAlias = tuple[int, list[str]]  # its number, and its cells

TOP = 100  # the header is looked for in this many rows
TOTAL = re.compile(r"(grand |sub)?totals?:?|sum(me)?:?|gesamt:?", re.IGNORECASE)
INDEX_NAMES = ("", "Unnamed: 0")  # what pandas and R write above their row labels


def find_table(
    records: Iterable[list[str]], expected: Collection[str] = (), padded: bool = False
) -> Grid:
    """Read the rows under the header into columns.

    Args:
        records: Every row of the file, blank ones too.
        expected: Folded names that the header is known to hold.
        padded: Whether short rows end in empty cells, as in a sheet, or are mistakes.
    """
    rows: Iterator[Row] = (row for row in enumerate(records, 1) if any(map(str.strip, row[1])))
    top = [(number, [*map(tidy, cells)]) for number, cells in islice(rows, TOP)]
    if not top:
        raise InputError("the file has no rows; it needs a header and a row for each case")
    start, named = find_header([cells for _, cells in top], expected)
    number, first = top[start]
    remarks: list[str] = []
    if named:
        names = [" ".join(name.split()) for name in first[: extent(first)]]
    else:
        check_no_short_header(top, start)
        names = [f"column {j + 1}" for j in range(max(extent(cells) for _, cells in top[start:]))]
        remarks.append(
            f"row {number} looks like data, not a header, so the columns were named "
            f"{quoted(names[0])} to {quoted(names[-1])}"
        )
    numbers, cells = gather(chain(top[start + named :], rows), names, padded, remarks)
    columns = [Column.of(name, cells[:, j]) for j, name in enumerate(names)]
    origin = f"header in row {number}" if named and number > 1 else ""
    return Grid(named_columns(columns, remarks), numbers, origin=origin, remarks=remarks)


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def extent(cells: list[str]) -> int:
    """The width of a row without its trailing empty cells."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def find_header(top: list[list[str]], expected: Collection[str]) -> tuple[int, bool]:
    """Where the table starts, and whether that row holds names rather than data."""
    if expected:
        known = [len({fold(cell) for cell in cells if fold(cell) in expected}) for cells in top]
        if 2 * max(known) > len(expected):
            return known.index(max(known)), True
    start = next(i for i, cells in enumerate(top) if not is_title(cells, top[i + 1 :]))
    return start, not is_data(top[start], top[start + 1 :])


def is_title(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row is too narrow or too empty to be the header of the rows below."""
    wide = [row for row in below if len(filled(row)) > 1]
    if 2 * len(wide) < len(below) and len(wide) < 2:
        return False
    return bool(wide) and (
        extent(cells) < median_low(map(extent, wide))
        or 2 * len(filled(cells)) <= median_low(len(filled(row)) for row in wide)
    )


def is_data(first: list[str], below: list[list[str]]) -> bool:
    """Whether a row's cells are more like the cells below them than like names."""
    if filled(first) == [str(j) for j in range(len(filled(first)))]:  # pandas' default names
        return False
    numbers = recurring = new = 0
    below = [row for row in below if row != first]
    for j, cell in enumerate(first[:TOP] if below else []):
        column = filled([row[j] for row in below if j < len(row)])
        if is_number(cell):
            numbers += 1
        elif cell in column:
            recurring += 1
        elif column and cell not in ("", "?") and cell.lower() not in NO_NUMBER:
            if all(map(is_number, column[:5])):
                return False
            new += len(set(column)) < len(column)
    last = first[extent(first) - 1]
    if extent(first) > TOP and not is_number(last) and not any(last in row for row in below):
        return False
    return recurring > new or (numbers > 0 and new == 0)


def check_no_short_header(top: list[Row], start: int) -> None:
    """A row of several names just above the data is a header that lacks some."""
    if start and len(filled(top[start - 1][1])) > 1:
        (number, names), (_, cells) = top[start - 1 : start + 1]
        raise InputError(
            f"row {number} has {counted(len(filled(names)), 'name')} but the rows below it have "
            f"{counted(extent(cells), 'cell')}; give every column a name"
        )


def gather(
    rows: Iterable[Row], names: list[str], padded: bool, remarks: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The body's row numbers, and its cells as an array of shape (rows, columns)."""
    width, numbers, flat = len(names), [], []
    set_aside: list[Row] = []  # notes and totals, if no row of data follows them
    for number, cells in rows:
        if len(cells) != width or not cells[-1] or len(cells[0]) > 2:
            if is_footer(cells, width):
                set_aside.append((number, cells))
                continue
            if cells[:width] == names:
                remarks.append(f"left out row {number}, which repeats the header")
                continue
        while set_aside:
            numbers.append(set_aside[0][0])
            flat += fit(*set_aside.pop(0), width, padded)
        numbers.append(number)
        flat += cells if len(cells) == width else fit(number, cells, width, padded)
    if not numbers:
        raise InputError("the table has a header but no rows; add a row for each case")
    remarks += [
        f"left out row {number}, {quoted(filled(cells)[0].strip())}, as a total or a note"
        for number, cells in set_aside
    ]
    return np.array(numbers), np.array(flat, dtype=object).reshape(-1, width)


def is_footer(cells: list[str], width: int) -> bool:
    """Whether a row could be a totals row, or a note such as `Source: our survey`."""
    first = cells[0].strip()
    if TOTAL.fullmatch(first):
        return width > 1 and all(map(is_number, filled(cells[1:])))
    return " " in first and width > 2 and extent(cells) == 1


def fit(number: int, cells: list[str], width: int, padded: bool) -> list[str]:
    """Make a row as wide as the header, if nothing is lost or invented by that."""
    if extent(cells) > width or (len(cells) < width and not padded):
        found = extent(cells) if len(cells) > width else len(cells)
        fix = "add the missing cells, empty if unknown"
        if found > width:
            fix = "name the extra column, or quote any cell that holds the separator"
        raise InputError(
            f"row {number} has {counted(found, 'cell')} but the header has {width}; {fix}"
        )
    return cells[:width] + [""] * (width - len(cells))


def named_columns(columns: list[Column], remarks: list[str]) -> list[Column]:
    """Leave out empty margins and row labels; every other column needs a name."""
    kept = []
    for j, column in enumerate(columns):
        if not kept and column.name in INDEX_NAMES and column.values:
            remarks.append(f"left out column {j + 1}, which has no name, as the rows' labels")
            if column.name or column.counts.max() == 1 or all(map(str.isdigit, column.values)):
                continue
        if column.name:
            kept.append(column)
        elif column.values:
            raise InputError(f"column {j + 1} has values but no name; name it in the header")
    return kept
