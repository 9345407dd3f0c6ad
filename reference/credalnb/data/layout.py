"""Find the table among the rows of a CSV file or a sheet: its header, its body and its end."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from statistics import median_high
from typing import TypeAlias

import numpy as np

from credalnb.data.grid import Column, Grid, fold, pack_columns, tidy
from credalnb.data.header import Expected, extent, filled, find_header, may_be_data
from credalnb.data.numbers import is_number
from credalnb.errors import InputError
from credalnb.wording import counted, first_few, quoted

Row: TypeAlias = tuple[int, list[str]]  # its number, and its cells

TOP = 100  # the header is looked for in this many rows
TOTALS = {"total", "total:", "totals", "grand total", "sum", "summe", "gesamt", "totale"}
INDEX_NAMES = ("", "Unnamed: 0")  # what pandas and R write above their row labels


def find_table(records: Iterable[list[str]], expected: Expected, padded: bool = False) -> Grid:
    """Read the rows under the header into columns.

    Args:
        records: Every row of the file, blank ones too.
        expected: The columns that the table is known to have.
        padded: Whether short rows end in empty cells, as in a sheet, or are mistakes.
    """
    rows: Iterator[Row] = (row for row in enumerate(records, 1) if any(map(str.strip, row[1])))
    top = [*islice(rows, TOP)]
    if not top:
        raise InputError("the file has no rows; it needs a header and a row for each case")
    stripped = [[*map(str.strip, cells)] for _, cells in top]
    start, named = find_header(stripped, expected)
    remarks: list[str] = []
    if named and not expected and may_be_data(stripped[start], stripped[start + 1 :]):
        remarks.append(
            f"row {top[start][0]} was read as the header; if it is data, put names above it"
        )
    names = read_names(top[: start + 1], remarks) if named else make_names(top[start:], remarks)
    numbers: list[int] = []
    body = data_rows(chain(top[start + named :], rows), names, expected, remarks)
    packed = pack_columns(fitted(body, len(names), padded, numbers), len(names))
    if not numbers:
        raise InputError("the table has a header but no rows; add a row for each case")
    columns = [*map(Column, names, packed)]
    origin = f"header in row {top[start][0]}" if named and top[start][0] > 1 else ""
    columns = named_columns(columns, remarks)
    return Grid(columns, np.array(numbers), origin=origin, remarks=first_few(remarks))


def read_names(rows: list[Row], remarks: list[str]) -> list[str]:
    """The names in the last of these rows; those before it are titles."""
    *titles, (number, cells) = rows
    names = [" ".join(tidy(name).split()) for name in cells[: extent(cells)]]
    if doubtful := [n for n, title in titles if 2 * len(filled(title)) > max(2, len(names))]:
        remarks.append(f"left out row {doubtful[0]} as a title, and took names from row {number}")
    return names


def make_names(rows: list[Row], remarks: list[str]) -> list[str]:
    """Names for a table that has no header."""
    width = median_high(len(cells) for _, cells in rows)
    width = min(width, max(extent(cells) for _, cells in rows))
    remarks.append(
        f"row {rows[0][0]} looks like data, not a header, so the columns were named "
        f"'column 1' to 'column {width}'"
    )
    return [f"column {j + 1}" for j in range(width)]


def data_rows(
    rows: Iterable[Row], names: list[str], expected: Expected, remarks: list[str]
) -> Iterator[Row]:
    """The rows without any repeat of the header, and without totals and notes at the end."""
    footers: list[Row] = []
    ordinary: set[str] = set()  # what began a seeming footer, which data then followed
    for row in rows:
        number, cells = row
        first = cells[0].strip()
        if first == names[0] and [*map(tidy, cells[: len(names)])] == names and names[1:]:
            remarks.append(f"left out row {number}, which repeats the header")
        elif (
            first not in ordinary
            and is_footer(first, cells, len(names))
            and not starts_with_category(cells, names, expected)
        ):
            footers.append(row)
        else:
            if footers:
                ordinary.update(cells[0].strip() for _, cells in footers)
                yield from footers
                footers.clear()
            yield row
    for number, cells in footers:
        text = quoted(filled(cells)[0].strip())
        remarks.append(f"left out row {number}, {text}, as a total or a note")


def is_footer(first: str, cells: list[str], width: int) -> bool:
    """Whether a row could be a totals row, or a note such as `Source: our survey`."""
    if (first or filled(cells)[0].strip()).lower() in TOTALS:
        return width > 1 and all(is_number(cell.strip()) for cell in filled(cells)[1:])
    return " " in first and width > 2 and extent(cells) == 1


def starts_with_category(cells: list[str], names: list[str], expected: Expected) -> bool:
    """Whether a row's first filled cell is a category of its column, such as `total`."""
    pairs = ((name, cell) for name, cell in zip(names, cells, strict=False) if cell.strip())
    name, cell = next(pairs, ("", ""))
    return tidy(cell) in expected.get(fold(name), ())


def fitted(
    rows: Iterable[Row], width: int, padded: bool, numbers: list[int]
) -> Iterator[list[str]]:
    """Each row's cells, as many as the header's; its number is added to `numbers`."""
    for number, cells in rows:
        numbers.append(number)
        if len(cells) == width:
            yield cells
        elif extent(cells) > width:
            fix = "name the extra column, or quote any cell that holds the separator"
            raise ragged(number, extent(cells), width, fix)
        elif len(cells) < width and not padded:
            raise ragged(number, len(cells), width, "add the missing cells, empty if unknown")
        else:
            yield cells[:width] + [""] * (width - len(cells))


def ragged(number: int, found: int, width: int, fix: str) -> InputError:
    return InputError(
        f"row {number} has {counted(found, 'cell')} but the header has {width}; {fix}"
    )


def named_columns(columns: list[Column], remarks: list[str]) -> list[Column]:
    """Leave out empty margins and row labels; every other column needs a name."""
    kept: list[Column] = []
    for j, column in enumerate(columns):
        if not kept and column.name in INDEX_NAMES and are_labels(column):
            remarks.append(f"left out column {j + 1}, which has no name, as the rows' labels")
        elif column.name:
            kept.append(column)
        elif column.values:
            raise InputError(f"column {j + 1} has values but no name; name it in the header")
    return kept


def are_labels(column: Column) -> bool:
    """Whether the values mostly differ, or are whole numbers, as an index's are."""
    values = column.values
    return bool(values) and (2 * len(values) > column.counts.sum() or "".join(values).isdigit())
