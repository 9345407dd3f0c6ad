"""Tell a table's header from the titles above it and the data below it."""

import re
from collections.abc import Collection, Mapping
from statistics import median_low
from typing import TypeAlias

from credalnb.data.grid import fold
from credalnb.data.numbers import NO_NUMBER, is_number

# For rows to classify: each training feature's folded name, and its categories.
Expected: TypeAlias = Mapping[str, Collection[str]]

MADE_NAME = re.compile(r"column \d+")
EDGE = 50  # of a wide table, so many columns at each end are enough to judge by


def filled(cells: list[str]) -> list[str]:
    """The cells that are not blank."""
    return [*filter(str.strip, cells)]


def extent(cells: list[str]) -> int:
    """The width of a row without its trailing empty cells."""
    return next((j for j in range(len(cells), 0, -1) if cells[j - 1].strip()), 0)


def find_header(top: list[list[str]], expected: Expected) -> tuple[int, bool]:
    """Which of the first rows starts the table, and whether it holds names rather than data."""
    for i, cells in enumerate(top if expected else []):
        if 2 * len({fold(cell) for cell in cells}.intersection(expected)) > len(expected):
            return i, True
    shapes = [(len(filled(cells)), extent(cells)) for cells in top]
    start = next(i for i, shape in enumerate(shapes) if not is_title(*shape, shapes[i + 1 :]))
    if expected and all(map(MADE_NAME.fullmatch, expected)):  # training had no header either
        return start, False
    named = not is_data(top[start], top[start + 1 :])
    if not named or any(map(is_number, top[start][:EDGE])):
        # What passed for a title may be a header with too few names. Reading on will say so.
        for i, (count, _) in enumerate(shapes[:start]):
            if count > 1 and 2 * count >= shapes[start][0] and not any(map(is_number, top[i])):
                return i, True
    return start, named


def is_title(count: int, width: int, below: list[tuple[int, int]]) -> bool:
    """Whether a row of so many filled cells is too empty or narrow to head the rows below."""
    wide = [shape for shape in below if shape[0] > 1]
    if len(wide) < 2 and 2 * len(wide) <= len(below):
        return False
    counts, widths = zip(*wide, strict=True)
    return count == 1 or 2 * count <= median_low(counts) or width < median_low(widths)


def is_data(first: list[str], below: list[list[str]]) -> bool:
    """Whether a row's cells are more like the cells below them than like names."""
    kinds = kinds_of(first, below)
    if not kinds or "name" in kinds or kinds[-1] == "new":
        return False
    alike, new = kinds.count("number") + kinds.count("recurs"), kinds.count("new")
    return 2 * alike > len(kinds) and (new == 0 or kinds.count("recurs") > new)


def may_be_data(header: list[str], below: list[list[str]]) -> bool:
    """Whether a row that was taken for the header gives any reason for doubt."""
    kinds = kinds_of(header, below)
    mostly_numbers = 2 * sum(map(is_number, header)) > extent(header)
    return mostly_numbers or ("name" not in kinds and ("recurs" in kinds or "number" in kinds))


def kinds_of(first: list[str], below: list[list[str]]) -> list[str]:
    """The `kind` of each of a row's cells, if there is anything to judge by."""
    width = extent(first)
    below = [row for row in below if row != first]
    if not below or filled(first) == [str(j) for j in range(len(filled(first)))]:
        return []  # 0, 1, 2, ... are the names that pandas gives
    return [
        kind(first[j], filled([row[j] for row in below if j < len(row)]))
        for j in range(width)
        if first[j] and (j < EDGE or j >= width - EDGE)
    ]


def kind(cell: str, column: list[str]) -> str:
    """How a cell relates to the column below it."""
    if is_number(cell):
        return "number"
    if cell in column or cell == "?" or cell.lower() in NO_NUMBER:
        return "recurs"
    if column and all(map(is_number, column[:5])):
        return "name"
    return "one of many" if 1 < len(set(column)) == len(column) else "new"
