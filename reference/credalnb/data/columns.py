"""Decide whether a column of text holds numbers or categories, and convert it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import islice

import numpy as np
import pandas as pd

from credalnb.data.grid import MISSING, Column, Grid, fold, pack
from credalnb.data.numbers import NO_NUMBER, is_number, plain_numbers, to_numbers
from credalnb.data.wording import counted, listed, quoted
from credalnb.errors import InputError

FEW = 10  # more distinct numbers than this are measurements, not codes
SAMPLE = 100  # columns, or values, that are enough to show what the rest are like
DATE = re.compile(r"\d{1,4}[ ./-](\d\d?|[A-Za-z]{3,9})[ ./-]\d{1,4}(\b|T)")


def marks_shown(columns: Iterable[Column]) -> set[str]:
    """The decimal marks without which a column could not be read: 1.5 shows one, 1.234 none."""
    shown = set()
    for column in islice(columns, SAMPLE):
        marked = [cell.strip() for cell in column.head() if "." in cell or "," in cell]
        if marked and is_number(max(marked, key=len)):
            point, comma = (np.isfinite(to_numbers(marked, mark)).sum() for mark in ".,")
            shown |= {"."} if point > comma else {","} if comma > point else set()
    return shown


def are_measurements(counts: np.ndarray) -> bool:
    """Whether numbers that occur so often are many, or hardly repeat."""
    return len(counts) > FEW or (len(counts) > 3 and 2 * len(counts) > counts.sum())


def blank_missing(column: Column) -> Column:
    """Among categories that are all numbers, NA and its like are missing cells."""
    absent = {value for value in column.values if value.lower() in NO_NUMBER}
    present = [value for value in column.values if value not in absent]
    if column.levels is not None or not (absent and present and all(map(is_number, present))):
        return column
    return replace(column, value=lambda c: None if (v := column.value(c)) in absent else v)


class Converter:
    """Converts the columns of one grid, and collects remarks on them."""

    def __init__(self, grid: Grid, decimal: str | None, otherwise: str | None = None) -> None:
        """`decimal` is the user's word on the mark; `otherwise` serves if the grid shows none."""
        if decimal not in (None, ".", ","):
            raise InputError(f"--decimal must be '.' or ',', not {quoted(str(decimal))}")
        self.grid = grid
        self.remarks: list[str] = []
        shown = {decimal} if decimal else marks_shown(grid.columns)
        self.decimal = shown.pop() if len(shown) == 1 else None if shown else otherwise

    def feature(self, column: Column) -> np.ndarray | pd.Categorical:
        """The column as numbers if that is what it holds, or else as categories."""
        if column.numeric is not None:
            return self.numbers(column) if column.numeric else self.categories(column)
        if (plain := self.plain(column)) is not None:
            return plain
        numbers, words = self.parse(column)
        counts = column.counts[np.isfinite(numbers)]
        if not words and (len(counts) or not column.values):
            return column.spread(self.settle_mark(column, numbers), np.nan)
        if are_measurements(counts) and len(words) <= max(3, len(counts) // 4):
            raise InputError(
                f"{self.grid.locate(column, words[0])}, among numbers; correct or empty that "
                "cell, or name the column in --categorical or --ignore"
            )
        self.remark_on_text(column, words, counts)
        return self.categories(column)

    def numbers(self, column: Column) -> np.ndarray:
        """A column that must hold numbers."""
        if (plain := self.plain(column)) is not None:
            return plain
        numbers, words = self.parse(column)
        if words:
            where = self.grid.locate(column, words[0])
            raise InputError(f"{where}, where a number belongs; correct or empty that cell")
        return column.spread(self.settle_mark(column, numbers), np.nan)

    def categories(self, column: Column) -> pd.Categorical:
        """A column of categories: the declared ones, or else those that occur, sorted."""
        levels = sorted(column.values) if column.levels is None else column.levels
        if column.levels is None:
            self.remark_on_spellings(column)
        position = {level: k for k, level in enumerate(levels)}
        codes = column.spread(np.array([position[v] for v in column.values], int), MISSING)
        return pd.Categorical.from_codes(codes, dtype=dtype_of(*levels), validate=False)

    def codes(self, column: Column) -> pd.Categorical:
        """A column whose numbers stand for categories."""
        return self.categories(blank_missing(column))

    def plain(self, column: Column) -> np.ndarray | None:
        """The column's numbers, if they are bare and the decimal mark is in no doubt."""
        mark = "." if column.numeric else self.decimal or self.grid.decimal
        if mark is None and "." in column.packed:
            return None
        if plain_numbers(pack(column.head()[:3]), mark or ".") is None:  # words show at once
            return None
        numbers = plain_numbers(column.packed, mark or ".")
        return None if numbers is None or np.isnan(numbers).all() else numbers

    def parse(self, column: Column) -> tuple[np.ndarray, list[int]]:
        """Each value as a number or NaN, and which of the values are words."""
        first = self.decimal or self.grid.decimal or "."
        readings = []
        for mark in (first, other(first)):
            numbers = to_numbers(column.values, mark)
            failed = np.flatnonzero(np.isnan(numbers)).tolist()
            words = [k for k in failed if column.values[k].lower() not in NO_NUMBER]
            readings.append((numbers, words))
            if not any("," in column.values[k] or "." in column.values[k] for k in words):
                break
        return min(readings, key=lambda reading: len(reading[1]))

    def settle_mark(self, column: Column, numbers: np.ndarray) -> np.ndarray:
        """Deal with a column, such as one of 1,234 and 5,678, that reads under either mark."""
        if self.decimal or column.numeric:
            return numbers
        known = np.isfinite(numbers)
        point, comma = (to_numbers(column.values, mark)[known] for mark in ".,")
        if np.isnan(point + comma).any() or (point == comma).all():
            return numbers
        k = np.flatnonzero(known)[np.argmax(point != comma)]
        if self.grid.decimal == "." and "." in column.values[k]:
            return numbers
        doubt = f"{self.grid.locate(column, k)}, whose mark may stand for decimals or thousands"
        fix = "give the decimal mark with --decimal . or --decimal ,"
        # Cuts depend only on the order of the numbers, so the doubt matters only if that does.
        if (np.argsort(point, kind="stable") != np.argsort(comma, kind="stable")).any():
            raise InputError(f"{doubt}; {fix}")
        mark = self.grid.decimal or ("," if "," in column.values[k] else ".")
        numbers = to_numbers(column.values, mark)
        self.remarks.append(f"{doubt}; it was read as {numbers[k]:g} (or {fix})")
        return numbers

    def remark_on_spellings(self, column: Column) -> None:
        """Name the categories that differ only in case or spacing."""
        spellings: dict[str, list[str]] = {}
        for value in column.values:
            spellings.setdefault(fold(value), []).append(value)
        if alike := [value for same in spellings.values() if len(same) > 1 for value in same]:
            self.remarks.append(
                f"column {quoted(column.name)} has {listed(alike)}, which were kept apart; "
                "spell them alike if they mean the same"
            )

    def remark_on_text(self, column: Column, words: list[int], numbers: np.ndarray) -> None:
        """Say so when categories may not be what the user has in mind."""
        name, cells = quoted(column.name), column.counts.sum()
        if len(numbers) > FEW or numbers.sum() > 0.95 * cells:
            self.remarks.append(
                f"{self.grid.locate(column, words[0])}, so its numbers were read as categories"
            )
        elif len(words) > FEW and all(DATE.match(column.values[k]) for k in words[:SAMPLE]):
            self.remarks.append(
                f"column {name} holds dates, which were read as {len(words):,} unordered "
                "categories; a number such as an age or a year would say more"
            )
        elif len(words) == cells > 2 * FEW:
            self.remarks.append(
                f"column {name} differs in each of its {counted(cells, 'row')}; "
                "if it names the rows, give it as --id"
            )


@lru_cache(maxsize=16)  # wide tables repeat their categories, and a dtype is slow to build
def dtype_of(*levels: str) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(levels, dtype=str))


def other(mark: str) -> str:
    return "," if mark == "." else "."
