"""Decide whether a column holds numbers, dates, durations or categories, and convert it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, Matcher, meaning
from credalnb.data import spellings
from credalnb.data.grid import CHOICES, Column, Grid, recoded
from credalnb.data.spellings import CLEAR_YEARS, FEW, NA, NO_NUMBER, is_sign, to_dates, to_quantity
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
        bare: A value that has no unit, and is not 0.
        doubtful: The values that the other setting changes, if nothing rules it out.
    """

    column: Column
    numbers: np.ndarray
    setting: str | None = None
    units: dict[str, str] = field(default_factory=dict)
    bare: str | None = None
    doubtful: Sequence[str] = ()

    @cached_property
    def unread(self) -> list[str]:
        """The values that are not numbers."""
        return list(compress(self.column.values, np.isnan(self.numbers)))

    @cached_property
    def words(self) -> list[str]:
        """Those that cannot stand for a missing number either."""
        return [value for value in self.unread if value.lower() not in NO_NUMBER]

    @property
    def counts(self) -> np.ndarray:
        """How many rows hold each value that is a number."""
        return self.column.counts[~np.isnan(self.numbers)]

    @property
    def cells(self) -> np.ndarray:
        """Each row's number."""
        return self.column.spread(self.numbers, None)

    def beside(self, other: "Reading") -> "Reading":
        """This reading, with the doubts that another raises if it reads the same values."""
        if self.words != other.words:
            return self
        differ = (self.numbers != other.numbers) & ~np.isnan(self.numbers)
        return replace(self, doubtful=list(compress(self.column.values, differ)))


def read_with_mark(column: Column, decimal: str) -> Reading:
    quantities = [to_quantity(value, decimal) for value in column.values]
    units = {q.unit: value for q, value in zip(quantities, column.values, strict=True) if q.unit}
    numbers = np.array([quantity.number for quantity in quantities])
    bare = compress(column.values, (abs(number) > 0 and not unit for number, unit in quantities))
    return Reading(column, numbers, decimal, units, next(bare, None))


def read_numbers(column: Column, grid: Grid) -> Reading:
    """Read with the file's decimal mark, unless the other one leaves fewer words."""
    marks = set(".,").intersection("".join(column.values))
    reading = read_with_mark(column, grid.decimal or grid.usual_decimal or max(marks, default="."))
    if not marks or (marks == {grid.decimal or grid.usual_decimal} and not reading.words):
        return reading
    other = read_with_mark(column, "," if reading.setting == "." else ".")
    if len(other.words) < len(reading.words):
        reading, other = other, reading
    if len(marks) == 2 and reading.setting != grid.given_decimal:
        # Beside 36.5, 37,125 may be a slip. Only the likes of 1,234.5 prove thousands.
        grouped = [value for value in column.values if str(other.setting) in value]
        if set(grouped).isdisjoint(other.words):
            return replace(reading, doubtful=grouped)
    return reading if grid.decimal or marks == {grid.usual_decimal} else reading.beside(other)


def read_dates(column: Column, order: str | None) -> Reading:
    """Read 01/02/2024 in the given order, or else in the one that the other dates prove."""
    if order or not any(spellings.YEAR_LAST.fullmatch(value) for value in column.values):
        return Reading(column, to_dates(column.values, order or "dmy"), order)
    day_first, month_first = read_dates(column, "dmy"), read_dates(column, "mdy")
    if len(day_first.words) != len(month_first.words):
        return min(day_first, month_first, key=lambda reading: len(reading.words))
    return replace(day_first.beside(month_first), setting=None)


def read_durations(column: Column) -> Reading:
    forms = spellings.DURATION_UNITS.items()
    units = {unit: value for unit, form in forms for value in filter(form.fullmatch, column.values)}
    return Reading(column, spellings.to_durations(column.values), units=units)


def read_values(column: Column, grid: Grid, date_order: str | None) -> Reading:
    """The column as numbers, dates or durations, whichever reads the most of its values."""
    readings = [read_numbers(column, grid)]
    if any(spellings.is_moment(value) for value in readings[0].words[:FEW]):
        readings += [read_dates(column, date_order), read_durations(column)]
    return min(readings, key=lambda reading: len(reading.words))


def are_many(counts: np.ndarray) -> bool:
    """Whether values that occur so often are many, or hardly repeat."""
    return len(counts) > FEW or (len(counts) > 3 and 2 * len(counts) > counts.sum())


def is_free_text(column: Column) -> bool:
    """Whether there are enough cells to tell, and over half of them are distinct."""
    n_distinct = len(column.values)
    return n_distinct > FEW and MIN_FREE_TEXT <= column.counts.sum() < 2 * n_distinct


def is_numeric(reading: Reading) -> bool:
    """Whether a column is meant as numbers. A few values such as None, 1, 2, 5more are not."""
    column, n_word_units = reading.column, sum(not is_sign(unit) for unit in reading.units)
    if column.declared or np.isnan(reading.numbers).all():
        return column.declared == "numbers" or not column.values
    long_codes = [value for value in column.values if len(value) > 15 and value.isdecimal()]
    if len(set(map(float, long_codes))) < len(long_codes):  # a float drops their last digits
        return False
    if are_many(reading.counts):
        has_few_strays = len(reading.words) <= max(3, len(reading.counts) // 4)
        return has_few_strays and n_word_units <= MAX_UNITS
    could_be_codes = len(reading.counts) <= max(2, reading.counts.sum() / 2)
    if reading.words or (reading.unread and could_be_codes):
        return False
    mixes_units = n_word_units and len(scales(reading.units, reading.bare)) > 1
    return not (mixes_units or any(v.startswith(spellings.BOUND_SIGNS) for v in column.values))


def to_numeric(reading: Reading, trained: np.ndarray | None = None) -> np.ndarray:
    """Each row's number, date or duration. All must be on one scale, and in no doubt."""
    column = reading.column
    kind = {"f": "number", "M": "date", "m": "duration"}[reading.numbers.dtype.kind]
    if reading.words:
        is_first = column.cell(0) in reading.words
        heading = "delete that row if it belongs to the header, " if is_first else ""
        raise InputError(
            f"{column.locate(reading.words)}, where a {kind} belongs; {heading}correct or empty "
            f"that cell, or name the column in {option('categorical')} or {option('ignore')}"
        )
    if reading.doubtful:
        name, question = "decimal", "whose mark may stand for decimals or thousands"
        if kind == "date":
            name, question = "dates", "where the day or the month may come first"
        either = " or ".join(option(name, choice) for choice in CHOICES[name])
        raise InputError(f"{column.locate(reading.doubtful)}, {question}; say which with {either}")
    if kind == "date" and (short := list(filter(spellings.SHORT_YEAR.match, column.values))):
        dates = reading.numbers if trained is None else np.append(reading.numbers, trained)
        if (is_unclear := (dates < CLEAR_YEARS[0]) | (dates >= CLEAR_YEARS[1])).any():
            worst = set(compress(column.values, is_unclear)).intersection(short) or short
            raise InputError(
                f"{column.locate(worst)}, whose century is in doubt; write the years "
                f"with four digits, or name the column in {option('ignore')}"
            )
    check_one_scale(column.name, reading.units, reading.bare)
    return reading.cells


def scales(units: dict[str, str], bare: str | None) -> list[str]:
    """A value on each scale. Bare numbers share that of a currency."""
    is_money = any(is_sign(unit) and unit != "%" for unit in units)
    return [*units.values(), bare] if bare and not is_money else list(units.values())


def check_one_scale(name: str, units: dict[str, str], bare: str | None) -> None:
    if len(examples := scales(units, bare)) > 1:
        raise InputError(
            f"column {quoted(name)} mixes units: {listed(examples)}; give them one unit in every "
            f"table, or name the column in {option('categorical')}"
        )


def to_categories(column: Column, levels: Sequence[str] | None = None) -> pd.Categorical:
    """A column of categories: those given, or those declared, or else those that occur, sorted."""
    if levels is None:
        levels = column.declared if isinstance(column.declared, list) else sorted(column.values)
    smallest = np.min_scalar_type(-len(levels) - 1)  # pandas would copy a larger type
    cells = column.spread(np.array(Matcher(levels).codes(column.values), smallest), MISSING)
    return pd.Categorical.from_codes(cells, dtype=dtype_of(*levels), validate=False)


@lru_cache(maxsize=16)  # wide tables repeat their categories, and a dtype is slow to build
def dtype_of(*levels: str) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(levels, dtype=str))


def without_na(column: Column, categories: Iterable[str] = ()) -> Column:
    """NA and its like are missing cells, unless the file or `categories` declares otherwise."""
    if column.declared or NA.isdisjoint(column.values) or NA.intersection(categories):
        return column
    present = [None if value in NA else value for value in column.values]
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
