"""Decide whether a column of text holds numbers or categories, and convert it."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd

from credalnb.data.grid import MISSING, Column, Grid, fold
from credalnb.data.marks import NumberReader
from credalnb.data.numbers import NO_NUMBER, is_number
from credalnb.errors import InputError
from credalnb.wording import listed, quoted

FEW = 10  # more distinct numbers than this are measurements, not codes
DATE = re.compile(r"\d{1,4}[ ./-](\d\d?|[A-Za-z]{3,9})[ ./-]\d{1,4}(\b|T)")
WITH_UNIT = re.compile(r"-?\d[\d.,]* ?[^\d\s.,]{1,8}")


def are_measurements(counts: np.ndarray) -> bool:
    """Whether numbers that occur so often are many, or hardly repeat."""
    return len(counts) > FEW or (len(counts) > 3 and 2 * len(counts) > counts.sum())


def feature(
    column: Column, reader: NumberReader, remarks: list[str]
) -> np.ndarray | pd.Categorical:
    """The column as numbers if that is what it holds, or else as categories."""
    if column.numeric is not None:
        return reader.numbers(column) if column.numeric else categories(column, remarks)
    if (plain := reader.plain(column)) is not None:
        remarks += serial_remarks(column.name, plain)
        return plain
    numbers, words = reader.parse(column)
    counts = column.counts[np.isfinite(numbers)]
    if not words and (len(counts) or not column.values):
        return reader.settle(column, numbers)
    if are_measurements(counts) and len(words) <= max(3, len(counts) // 4):
        heading = "delete that row if it belongs to the header, " * int(column.codes[0] == words[0])
        raise InputError(
            f"{reader.grid.locate(column, words[0])}, among numbers; {heading}correct or empty "
            "that cell, or name the column in --categorical or --ignore"
        )
    remarks += text_remarks(reader.grid, column, words, counts)
    return categories(column, remarks)


def categories(column: Column, remarks: list[str]) -> pd.Categorical:
    """A column of categories: the declared ones, or else those that occur, sorted."""
    levels = column.levels
    if levels is None:
        levels = sorted(column.values)
        remarks += spelling_remarks(column)
    position = {level: k for k, level in enumerate(levels)}
    codes = column.spread(np.array([position[v] for v in column.values], int), MISSING)
    return pd.Categorical.from_codes(codes, dtype=dtype_of(*levels), validate=False)


@lru_cache(maxsize=16)  # wide tables repeat their categories, and a dtype is slow to build
def dtype_of(*levels: str) -> pd.CategoricalDtype:
    return pd.CategoricalDtype(pd.Index(levels, dtype=str))


def blank_missing(column: Column) -> Column:
    """Among categories that are all numbers, NA and its like are missing cells."""
    absent = {value for value in column.values if value.lower() in NO_NUMBER}
    present = [value for value in column.values if value not in absent]
    if column.levels is not None or not (absent and present and all(map(is_number, present))):
        return column
    return replace(column, value=lambda c: None if (v := column.value(c)) in absent else v)


def spelling_remarks(column: Column) -> list[str]:
    """Name the categories that differ only in case, spacing or a closing stop."""
    spellings: dict[str, list[str]] = {}
    for value in column.values:
        spellings.setdefault(fold(value).rstrip(".,;") or value, []).append(value)
    if not (alike := [value for same in spellings.values() if len(same) > 1 for value in same]):
        return []
    return [
        f"column {quoted(column.name)} has {listed(alike)}, which were kept apart; "
        "spell them alike if they mean the same"
    ]


def serial_remarks(name: str, numbers: np.ndarray) -> list[str]:
    """Row numbers give the class away if the table is sorted by it."""
    if len(numbers) <= 2 * FEW or not numbers[0].is_integer():
        return []
    with np.errstate(over="ignore"):
        steps = np.diff(numbers)
    if (steps >= 1).all() and np.median(steps) == 1:
        return [
            f"column {quoted(name)} counts up row by row; if it names the rows, give it as --id"
        ]
    return []


def text_remarks(grid: Grid, column: Column, words: list[int], counts: np.ndarray) -> list[str]:
    """Say so when categories may not be meant; `counts` are those of the column's numbers."""
    name, cells = quoted(column.name), column.counts.sum()
    if len(counts) > FEW or counts.sum() > 0.95 * cells:
        return [f"{grid.locate(column, words[0])}, so its numbers were read as categories"]
    if len(words) <= FEW:
        return []
    sample = [column.values[k] for k in words[:100]]
    read_as = f"which were read as {len(words):,} unordered categories"
    if all(map(DATE.match, sample)):
        return [f"column {name} holds dates, {read_as}; a number such as an age would say more"]
    if all(map(WITH_UNIT.fullmatch, sample)):
        return [f"column {name} has values like {quoted(sample[0])}, {read_as}; drop any unit"]
    if len(words) == cells > 2 * FEW:
        return [f"column {name} differs in every row; if it names the rows, give it as --id"]
    return []
