"""Decide whether a column holds numbers, dates, durations or categories, and convert it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import compress

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, fold
from credalnb.data.grid import CHOICES, Column, Grid, recoded
from credalnb.data.spellings import (
    NO_NUMBER,
    YEAR_LAST,
    is_moment,
    is_number,
    is_sign,
    to_dates,
    to_durations,
    to_quantity,
)
from credalnb.errors import InputError
from credalnb.wording import listed, option, quoted

FEW = 10  # more distinct numbers than this are measurements, not codes
MIN_FREE_TEXT = 20  # cells
MAX_UNITS = 3  # more endings than this are no units: 1st, 2nd, 3rd, 4th
SHEET_ERROR = re.compile(r"#(DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!)|Err:\d{3}")


@dataclass(frozen=True)
class Style:
    """How a numeric column was written, so that new rows are put on the same scale.

    Attributes:
        unit: The unit, currency or % that its numbers have.
        doubtful_mark: The mark that every number has, if all are like 1,234 or like 1.234.
        guessed_decimal: The decimal mark that was taken in that case.
        date_order: "dmy" or "mdy", if that is known.
    """

    unit: str = ""
    doubtful_mark: str | None = None
    guessed_decimal: str | None = None
    date_order: str | None = None


@dataclass(frozen=True)
class Reading:
    """A column's distinct values as numbers, dates or durations.

    Attributes:
        numbers: One for each value; NaN or NaT if it is none.
        setting: The decimal mark, or the order of day and month, that gave them.
        doubtful: The values that the other setting changes, if nothing rules it out.
        units: Each unit that occurs, and a value that has it.
        largest_bare: The size of the largest number that has no unit.
        has_bounds: Whether some value is like <5.
    """

    numbers: np.ndarray
    setting: str | None = None
    doubtful: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    largest_bare: float = 0
    has_bounds: bool = False


def words_of(column: Column, numbers: np.ndarray) -> list[str]:
    """The values that are neither numbers nor missing."""
    return [v for v in compress(column.values, pd.isna(numbers)) if v.lower() not in NO_NUMBER]


def differing(column: Column, numbers: np.ndarray, others: np.ndarray) -> list[str]:
    """The values on which two readings differ, unless one reads a value that the other cannot."""
    known = pd.notna(numbers)
    equally_good = (known == pd.notna(others)).all()
    return list(compress(column.values, known & (numbers != others))) if equally_good else []


def read_numbers(column: Column, grid: Grid) -> Reading:
    """Read with the file's decimal mark, unless the other one leaves fewer words."""
    marks = {mark for mark in ".," if any(mark in value for value in column.values)}
    mark = grid.decimal or grid.usual_decimal or max(marks, default=".")
    quantities = [to_quantity(value, mark) for value in column.values]
    numbers = np.array([quantity.number for quantity in quantities])
    is_settled, doubtful = grid.decimal or marks == {grid.usual_decimal}, []
    if marks and (not is_settled or words_of(column, numbers)):
        other_mark = "," if mark == "." else "."
        other_quantities = [to_quantity(value, other_mark) for value in column.values]
        others = np.array([quantity.number for quantity in other_quantities])
        doubtful = [] if is_settled else differing(column, numbers, others)
        if np.isnan(others).sum() < np.isnan(numbers).sum():
            mark, quantities, numbers = other_mark, other_quantities, others
    units = {q.unit: value for q, value in zip(quantities, column.values, strict=True) if q.unit}
    is_bare = np.array([not quantity.unit for quantity in quantities], bool)
    largest_bare = np.nanmax(abs(numbers[is_bare]), initial=0)
    has_bounds = any(quantity.bound for quantity in quantities)
    return Reading(numbers, mark, doubtful, units, largest_bare, has_bounds)


def read_dates(column: Column, order: str | None) -> Reading:
    """Read 01/02/2024 in the given order, unless several dates rule it out: one may be a slip."""
    day_first = month_first = to_dates(column.values, "dmy")
    if any(YEAR_LAST.fullmatch(value) for value in column.values):
        month_first = to_dates(column.values, "mdy")
    lead = pd.notna(day_first).sum() - pd.notna(month_first).sum()
    if abs(lead) > (1 if order else 0):
        order = "dmy" if lead > 0 else "mdy"
    doubtful = [] if order else differing(column, day_first, month_first)
    return Reading(month_first if order == "mdy" else day_first, order, doubtful)


def read_values(column: Column, grid: Grid, date_order: str | None) -> Reading:
    """The column as numbers, dates or durations, whichever reads the most of its values."""
    readings = [read_numbers(column, grid)]
    if any(is_moment(value) for value in words_of(column, readings[0].numbers)[:FEW]):
        readings += [read_dates(column, date_order), Reading(to_durations(column.values))]
    return min(readings, key=lambda reading: pd.isna(reading.numbers).sum())


def are_many(counts: np.ndarray) -> bool:
    """Whether values that occur so often are many, or hardly repeat."""
    return len(counts) > FEW or (len(counts) > 3 and 2 * len(counts) > counts.sum())


def is_free_text(column: Column) -> bool:
    """Whether there are enough cells to tell, and over half of them are distinct."""
    n_distinct = len(column.values)
    return n_distinct > FEW and MIN_FREE_TEXT <= column.counts.sum() < 2 * n_distinct


def is_numeric(column: Column, reading: Reading) -> bool:
    """Whether a column is meant as numbers. A few repeated values such as 2, 3, 5more are not."""
    if column.declared or pd.isna(reading.numbers).all():
        return column.declared == "numbers" or not column.values
    counts = column.counts[pd.notna(reading.numbers)]
    words = words_of(column, reading.numbers)
    word_units = [unit for unit in reading.units if not is_sign(unit)]
    if len(word_units) > MAX_UNITS:
        return False
    if not words:
        mixes_units = word_units and (len(reading.units) > 1 or reading.largest_bare)
        return are_many(counts) or not (mixes_units or reading.has_bounds)
    return are_many(counts) and len(words) <= max(3, len(counts) // 4)  # a few strays


def to_numeric(column: Column, reading: Reading, may_rescale: bool = False) -> np.ndarray:
    """Each row's number, date or duration. All must be on one scale, and in no doubt.

    `may_rescale` lets a doubt pass if it concerns only the unit of the whole column.
    """
    if words := words_of(column, reading.numbers):
        kind = {"f": "number", "M": "date", "m": "duration"}[reading.numbers.dtype.kind]
        heading = "delete that row if it belongs to the header, " * (column.cell(0) in words)
        raise InputError(
            f"{column.locate(words)}, where a {kind} belongs; {heading}correct or empty that "
            f"cell, or name the column in {option('categorical')} or {option('ignore')}"
        )
    if reading.doubtful and not (may_rescale and is_rescaled(reading)):
        raise InputError(doubt(column, reading))
    check_units(column.name, reading.units, reading.largest_bare)
    return column.spread(reading.numbers, None)


def check_units(name: str, units: dict[str, str], largest_bare: float) -> None:
    """Refuse two units, and bare numbers beside a unit that could change their size."""
    fix = f"give them one unit in every table, or name the column in {option('categorical')}"
    if len(units) > 1:
        raise InputError(f"column {quoted(name)} mixes units: {listed(units.values())}; {fix}")
    for unit, value in units.items():
        if unit == "%" and largest_bare > 1:  # 5% is 0.05, so a bare 60 would count as 6,000%
            kind = "percentages"
        elif not is_sign(unit) and largest_bare > 0:
            kind = f"values like {quoted(value)}"
        else:
            continue
        raise InputError(
            f"column {quoted(name)} has both {kind} and bare numbers such as "
            f"{largest_bare:g}; {fix}"
        )


def is_rescaled(reading: Reading) -> bool:
    """Whether the other decimal mark would only change the unit, as if all are like 1,234."""
    numbers = reading.numbers
    return numbers.dtype.kind == "f" and len(reading.doubtful) == (abs(numbers) > 0).sum()


def doubt(column: Column, reading: Reading) -> str:
    """Say where a column has two readings, and which option settles it."""
    name, question = "decimal", "whose mark may stand for decimals or thousands"
    if reading.numbers.dtype.kind == "M":
        name, question = "dates", "where the day or the month may come first"
    either = " or ".join(option(name, choice) for choice in CHOICES[name])
    return f"{column.locate(reading.doubtful)}, {question}; say which with {either}"


def style_of(column: Column, reading: Reading, remarks: list[str]) -> Style:
    """How a training column was written."""
    if reading.numbers.dtype.kind != "f":
        return Style(date_order=reading.setting)
    unit = next(iter(reading.units), "")
    if not reading.doubtful:
        return Style(unit)
    number = column.spread(reading.numbers, None)[column.holds(reading.doubtful)][0]
    remarks.append(f"{doubt(column, reading)} (it was read as {number:g})")
    return Style(unit, "," if "," in reading.doubtful[0] else ".", reading.setting)


def to_categories(column: Column) -> pd.Categorical:
    """A column of categories: the declared ones, or else those that occur, sorted."""
    levels = column.declared if isinstance(column.declared, list) else sorted(column.values)
    codes = column.codes
    if levels != column.values:
        position = {level: k for k, level in enumerate(levels)}
        codes = column.spread(np.array([position[v] for v in column.values], np.int32), MISSING)
    return pd.Categorical.from_codes(codes, dtype=dtype_of(*levels), validate=False)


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
    return replace(column, read_text=lambda: recoded(column.codes, present))


def check_no_sheet_errors(column: Column) -> None:
    """A formula that failed is no category."""
    if errors := [value for value in column.values if SHEET_ERROR.fullmatch(value)]:
        raise InputError(
            f"{column.locate(errors)}, a spreadsheet's error; correct or empty that cell"
        )


def category_remarks(column: Column, reading: Reading) -> list[str]:
    """Say so when a column's categories may not be what was meant."""
    remarks = spelling_remarks(column.name, column.values)
    are_numbers = pd.notna(reading.numbers)
    if column.declared or not are_numbers.any() or not (words := words_of(column, reading.numbers)):
        return remarks
    if are_numbers.sum() > FEW or column.counts[are_numbers].sum() > 0.95 * column.counts.sum():
        remarks.append(f"{column.locate(words)}, so its numbers were read as categories")
    return remarks


def spelling_remarks(name: str, categories: Collection[str]) -> list[str]:
    """Name the categories that differ only in case, spacing or a closing stop."""
    spellings: dict[str, list[str]] = {}
    for category in categories:
        spellings.setdefault(fold(category).rstrip(".,;") or category, []).append(category)
    if not (alike := [value for same in spellings.values() if len(same) > 1 for value in same]):
        return []
    return [
        f"column {quoted(name)} has {listed(alike)}, which were kept apart; "
        "spell them alike if they mean the same"
    ]
