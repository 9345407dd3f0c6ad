"""Read columns of numbers, deciding whether the point or the comma is their decimal mark."""

import numpy as np

from credalnb.data.grid import Column, Grid, pack
from credalnb.data.numbers import NO_NUMBER, is_number, plain_numbers, to_numbers
from credalnb.data.percents import check_percents, with_percent
from credalnb.errors import InputError
from credalnb.wording import quoted

OTHER = {".": ",", ",": "."}


def marks_shown(grid: Grid) -> set[str]:
    """The decimal marks without which a column could not be read: 1.5 shows one, 1.234 none."""
    shown = set()
    for column in grid.columns[:100]:
        marked = [cell.strip() for cell in column.head() if "." in cell or "," in cell]
        if marked and is_number(max(marked, key=len)):
            point, comma = (np.isfinite(to_numbers(marked, mark)).sum() for mark in ".,")
            if point != comma:
                shown.add("." if point > comma else ",")
    return shown


def decimal_mark(grid: Grid, given: str | None, otherwise: str | None = None) -> str | None:
    """The mark that the user gave, or the grid shows; `otherwise` if it shows none."""
    if given not in (None, *OTHER):
        raise InputError(f"--decimal must be '.' or ',', not {quoted(str(given))}")
    shown = {given} if given else marks_shown(grid)
    if not shown:
        return otherwise
    return shown.pop() if len(shown) == 1 else None


class NumberReader:
    """Reads the numbers of one grid, whose decimal mark is `decimal` if that is known."""

    def __init__(self, grid: Grid, decimal: str | None, may_rescale: bool = False) -> None:
        """`may_rescale` says that no answer depends on the unit of a column, as in training."""
        self.grid, self.decimal, self.may_rescale = grid, decimal, may_rescale
        self.guesses: set[str] = set()
        self.percents: set[str] = set()  # the columns with a % sign
        self.remarks: list[str] = []

    def numbers(self, column: Column) -> np.ndarray:
        """Each row's number, in a column that must hold numbers."""
        if (plain := self.plain(column)) is not None:
            return plain
        numbers, words = self.parse(column)
        if words:
            where = self.grid.locate(column, words[0])
            raise InputError(f"{where}, where a number belongs; correct or empty that cell")
        return self.settle(column, numbers)

    def plain(self, column: Column) -> np.ndarray | None:
        """Each row's number, if they are all bare and the mark is in no doubt."""
        mark = "." if column.numeric else self.decimal or self.grid.decimal
        if mark is None and "." in column.packed:
            return None
        if plain_numbers(pack(column.head()[:3]), mark or ".") is None:  # words show at once
            return None
        numbers = plain_numbers(column.packed, mark or ".")
        return None if numbers is None or np.isnan(numbers).all() else numbers

    def parse(self, column: Column) -> tuple[np.ndarray, list[int]]:
        """Each value as a number or NaN, and which values are words, under the better mark."""
        first = self.decimal or self.grid.decimal or "."
        readings = []
        for mark in (first, OTHER[first]):
            numbers = to_numbers(column.values, mark)
            failed = np.flatnonzero(np.isnan(numbers)).tolist()
            words = [k for k in failed if column.values[k].lower() not in NO_NUMBER]
            readings.append((numbers, words))
            if not any("," in column.values[k] or "." in column.values[k] for k in words):
                break
        return min(readings, key=lambda reading: len(reading[1]))

    def settle(self, column: Column, numbers: np.ndarray) -> np.ndarray:
        """Give each row its number from `parse`, unless the other mark would do as well."""
        if not (self.decimal or column.numeric):
            known = np.flatnonzero(np.isfinite(numbers))
            point, comma = (to_numbers(column.values, mark)[known] for mark in ".,")
            differ = point != comma
            if differ.any() and not np.isnan([point, comma]).any():
                rescaled = bool((differ | (point == 0)).all())
                numbers = self.choose(column, int(known[differ][0]), rescaled)
        numbers = column.spread(numbers, np.nan)
        if "%" in column.packed:
            check_percents(column.name, numbers, with_percent(column))
            self.percents.add(column.name)
        return numbers

    def choose(self, column: Column, k: int, rescaled: bool) -> np.ndarray:
        """Read a column whose value k is like 1,234; `rescaled` if all are, or else are zero."""
        mark = self.grid.decimal or ("," if "," in column.values[k] else ".")
        numbers = to_numbers(column.values, mark)
        if self.grid.decimal and mark in column.values[k]:
            return numbers
        doubt = f"{self.grid.locate(column, k)}, whose mark may stand for decimals or thousands"
        fix = "give the decimal mark with --decimal . or --decimal ,"
        if not (rescaled and self.may_rescale):
            raise InputError(f"{doubt}; {fix}")
        self.guesses.add(mark)
        self.remarks.append(f"{doubt}; it was read as {numbers[k]:g} (or {fix})")
        return numbers

    def mark_used(self) -> str | None:
        """The one mark under which the columns were read, if there is one."""
        return self.decimal or (min(self.guesses) if len(self.guesses) == 1 else None)
