"""Decide whether a column holds numbers, dates, durations or categories, and convert it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, meaning
from credalnb.data import spellings
from credalnb.data.grid import CHOICES, Column, Grid, recoded
from credalnb.data.spellings import FEW, NO_NUMBER, is_number, is_sign, to_dates, to_quantity
from credalnb.errors import InputError
from credalnb.wording import listed, option, quoted

MIN_FREE_TEXT = 20  # cells
MAX_UNITS = 3  # more endings than this are no units: 1st, 2nd, 3rd, 4th
SHEET_ERROR = re.compile(r"#(DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)|Err:\d{3}")


@dataclass(frozen=True)
class Reading:
    """A column's distinct values as numbers, dates or durations.

    Attributes:
        column: The column.
        numbers: One for each value; NaN or NaT if it is none.
        setting: The decimal mark, or the order of day and month, that gave them.
        units: Each unit that occurs, and a value that has it.
        largest_bare: The size of the largest number that has no unit.
        doubtful: The values that the other setting changes, if nothing rules it out.
    """

    column: Column
    numbers: np.ndarray
    setting: str | None = None
    units: dict[str, str] = field(default_factory=dict)
    largest_bare: float = 0
    doubtful: Sequence[str] = ()

    @cached_property
    def words(self) -> list[str]:
        """The values that are neither numbers nor missing."""
        unread = compress(self.column.values, np.isnan(self.numbers))
        return [value for value in unread if value.lower() not in NO_NUMBER]

    @property
    def counts(self) -> np.ndarray:
        """How many rows hold each value that is a number."""
        return self.column.counts[~np.isnan(self.numbers)]

    @property
    def cells(self) -> np.ndarray:
        """Each row's number."""
        return self.column.spread(self.numbers, None)

    @property
    def only_unit_in_doubt(self) -> bool:
        """Whether all numbers are like 1,234, so that the other decimal mark changes no answer."""
        is_float = self.numbers.dtype.kind == "f"
        return is_float and len(self.doubtful) == (abs(self.numbers) > 0).sum()

    def beside(self, other: "Reading") -> "Reading":
        """This reading, with the doubts that another raises if it reads the same values."""
        if self.words != other.words:
            return self
        differ = (self.numbers != other.numbers) & ~np.isnan(self.numbers)
        return replace(self, doubtful=list(compress(self.column.values, differ)))

    def doubt(self) -> str:
        """Say where the column has two readings, and which option settles it."""
        name, question = "decimal", "whose mark may stand for decimals or thousands"
        if self.numbers.dtype.kind == "M":
            name, question = "dates", "where the day or the month may come first"
        either = " or ".join(option(name, choice) for choice in CHOICES[name])
        return f"{self.column.locate(self.doubtful)}, {question}; say which with {either}"


def read_with_mark(column: Column, decimal: str) -> Reading:
    quantities = [to_quantity(value, decimal) for value in column.values]
    units = {q.unit: value for q, value in zip(quantities, column.values, strict=True) if q.unit}
    bare = [abs(number) for number, unit in quantities if not unit and abs(number) > 0]
    numbers = np.array([quantity.number for quantity in quantities])
    return Reading(column, numbers, decimal, units, max(bare, default=0))


def read_numbers(column: Column, grid: Grid) -> Reading:
    """Read with the file's decimal mark, unless the other one leaves fewer words."""
    marks = set(".,").intersection("".join(column.values))
    reading = read_with_mark(column, grid.decimal or grid.usual_decimal or max(marks, default="."))
    is_settled = grid.decimal or marks == {grid.usual_decimal}
    if not marks or (is_settled and not reading.words):
        return reading
    other = read_with_mark(column, "," if reading.setting == "." else ".")
    if len(other.words) < len(reading.words):
        return other
    return reading if is_settled else reading.beside(other)


def read_dates(column: Column, order: str | None) -> Reading:
    """Read 01/02/2024 in the given order, unless several dates rule it out: one may be a slip."""
    day_first = month_first = Reading(column, to_dates(column.values, "dmy"))
    if any(spellings.YEAR_LAST.fullmatch(value) for value in column.values):
        month_first = Reading(column, to_dates(column.values, "mdy"))
    lead = len(month_first.words) - len(day_first.words)
    if abs(lead) > (1 if order else 0):
        order = "dmy" if lead > 0 else "mdy"
    if not order:
        return day_first.beside(month_first)
    return replace(day_first if order == "dmy" else month_first, setting=order)


def read_values(column: Column, grid: Grid, date_order: str | None) -> Reading:
    """The column as numbers, dates or durations, whichever reads the most of its values."""
    readings = [read_numbers(column, grid)]
    if any(spellings.is_moment(value) for value in readings[0].words[:FEW]):
        durations = Reading(column, spellings.to_durations(column.values))
        readings += [read_dates(column, date_order), durations]
    return min(readings, key=lambda reading: len(reading.words))


def are_many(counts: np.ndarray) -> bool:
    """Whether values that occur so often are many, or hardly repeat."""
    return len(counts) > FEW or (len(counts) > 3 and 2 * len(counts) > counts.sum())


def is_free_text(column: Column) -> bool:
    """Whether there are enough cells to tell, and over half of them are distinct."""
    n_distinct = len(column.values)
    return n_distinct > FEW and MIN_FREE_TEXT <= column.counts.sum() < 2 * n_distinct


def is_numeric(reading: Reading) -> bool:
    """Whether a column is meant as numbers. A few repeated values such as 2, 3, 5more are not."""
    column, n_word_units = reading.column, sum(not is_sign(unit) for unit in reading.units)
    if column.declared or np.isnan(reading.numbers).all():
        return column.declared == "numbers" or not column.values
    if are_many(reading.counts):
        has_few_strays = len(reading.words) <= max(3, len(reading.counts) // 4)
        return has_few_strays and n_word_units <= MAX_UNITS
    mixes_units = n_word_units and len(scales(reading.units, reading.largest_bare)) > 1
    return not (reading.words or mixes_units or any(map(spellings.is_bound, column.values)))


def to_numeric(reading: Reading) -> np.ndarray:
    """Each row's number, date or duration. All must be on one scale, and in no doubt."""
    column = reading.column
    if reading.words:
        kind = {"f": "number", "M": "date", "m": "duration"}[reading.numbers.dtype.kind]
        is_first = column.cell(0) in reading.words
        heading = "delete that row if it belongs to the header, " if is_first else ""
        raise InputError(
            f"{column.locate(reading.words)}, where a {kind} belongs; {heading}correct or empty "
            f"that cell, or name the column in {option('categorical')} or {option('ignore')}"
        )
    if reading.doubtful:
        raise InputError(reading.doubt())
    check_one_scale(column.name, reading.units, reading.largest_bare)
    return reading.cells


def scales(units: dict[str, str], largest_bare: float) -> list[str]:
    """A value on each scale. Bare numbers share that of a currency or, up to 1, of percentages."""
    limits = [1 if unit == "%" else np.inf if is_sign(unit) else 0 for unit in units]
    is_own_scale = largest_bare > min(limits, default=0)
    return [*units.values(), f"{largest_bare:g}"] if is_own_scale else list(units.values())


def check_one_scale(name: str, units: dict[str, str], largest_bare: float) -> None:
    if len(examples := scales(units, largest_bare)) > 1:
        raise InputError(
            f"column {quoted(name)} mixes units: {listed(examples)}; give them one unit in every "
            f"table, or name the column in {option('categorical')}"
        )


def to_categories(column: Column) -> pd.Categorical:
    """A column of categories: the declared ones, or else those that occur, sorted."""
    levels = column.declared if isinstance(column.declared, list) else sorted(column.values)
    position = {level: k for k, level in enumerate(levels)}
    return categorical(column, [position[value] for value in column.values], dtype_of(*levels))


def categorical(column: Column, codes: list[int], dtype: Any) -> pd.Categorical:
    """The column as a Categorical, given the code of each of its values."""
    smallest = np.min_scalar_type(-len(dtype.categories) - 1)  # pandas would copy a larger type
    cells = column.spread(np.array(codes, smallest), MISSING)
    return pd.Categorical.from_codes(cells, dtype=dtype, validate=False)


@lru_cache(maxsize=16)  # wide tables repeat their categories, and a dtype is slow to build
def dtype_of(*levels: str) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(levels, dtype=str))


def without_na_codes(column: Column) -> Column:
    """Among categories that are all numbers, NA and its like are missing cells."""
    present = [None if value.lower() in NO_NUMBER else value for value in column.values]
    if isinstance(column.declared, list) or None not in present or not any(present):
        return column
    if not all(is_number(value) for value in present if value):
        return column
    return replace(column, read_text=lambda: recoded(column.text[0], present))


def check_no_sheet_errors(column: Column) -> None:
    """A formula that failed is no category."""
    if errors := [value for value in column.values if SHEET_ERROR.fullmatch(value)]:
        raise InputError(f"{column.locate(errors)}, a spreadsheet's error; correct or empty it")


def spelling_remarks(column: Column) -> list[str]:
    """Name the categories that mean the same, or differ only in a closing stop."""
    by_meaning: dict[Any, list[str]] = {}
    for value in column.values:
        by_meaning.setdefault(meaning(value.rstrip(".,;") or value), []).append(value)
    alike = [value for same in by_meaning.values() if len(same) > 1 for value in same]
    fix = "which were kept apart; spell them alike if they mean the same"
    return [f"column {quoted(column.name)} has {listed(alike)}, {fix}"] if alike else []
