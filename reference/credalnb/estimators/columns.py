"""Turn one column into codes: numbers by their bin, and anything else by its category."""

import warnings
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from credalnb.errors import InputError
from credalnb.vectorized.arrays import MISSING, Floats, Ints
from credalnb.vectorized.mdl import bin_codes

NUMBER_KINDS = {"integer", "integer-na", "floating", "mixed-integer-float", "decimal"}
TRUTH = {"true": True, "false": False}


def holds_numbers(values: Any) -> bool:
    """Whether a column is of a number type, or holds only numbers as objects."""
    if values.dtype.kind != "O":
        return values.dtype.kind in "iuf"
    if isinstance(values.dtype, pd.CategoricalDtype | pd.StringDtype):
        return False
    return infer_dtype(np.asarray(values)) in NUMBER_KINDS and not pd.isna(values).all()


def is_empty(values: Any) -> bool:
    """Whether every cell is missing, so that the column's type says nothing."""
    return bool(pd.isna(values[0]) and pd.isna(values).all())


def as_numbers(values: Any, name: Hashable) -> Floats:
    """A numeric column as floats, with NaN where it is missing."""
    if values.dtype.kind in "biuf" and isinstance(
        values, np.ndarray | pd.arrays.NumpyExtensionArray
    ):
        return np.ascontiguousarray(values, dtype=float)
    if values.dtype.kind in "biuf":
        return values.to_numpy(float, na_value=np.nan)
    cells = np.asarray(values, dtype=object)
    try:
        return np.where(pd.isna(cells), np.nan, cells).astype(float)
    except (TypeError, ValueError) as error:
        raise InputError(f"column {name!r} held numbers in training, but now: {error}") from None


def factorize(values: Any, name: Hashable) -> tuple[Ints, list[Hashable]]:
    """Each cell's position among the column's distinct or declared values, and those values."""
    if isinstance(values, pd.Categorical):
        return values.codes, values.categories.tolist()
    if isinstance(values, pd.arrays.NumpyExtensionArray):
        values = np.asarray(values)
    try:
        positions, distinct = pd.factorize(values)
    except TypeError as error:
        message = f"each argument must be a string or a number, but column {name!r} has an {error}"
        raise TypeError(message) from None
    return positions, distinct.tolist()


def spelt(cell: Hashable) -> Hashable:
    """The number or truth value that a text spells. Anything else is left as it is."""
    if not isinstance(cell, str):
        return cell
    for kind in (int, float):
        with suppress(ValueError):
            return kind(cell)
    return TRUTH.get(cell.strip().lower(), cell)


def warn_of_numbers_as_text(name: Hashable, categories: list[Hashable]) -> None:
    """One `?` or a decimal comma is enough for pandas to read a column of numbers as text."""
    if len(categories) <= 10 or all(isinstance(c, str) and c.isdigit() for c in categories):
        return  # a few values, or codes that were made text on purpose
    sample = [str(category).replace(",", ".") for category in categories[:40]]
    if sum(not isinstance(spelt(cell), str) for cell in sample) > 0.75 * len(sample):
        warnings.warn(
            f"column {name!r} holds numbers as or among text, so they are {len(categories):,} "
            "unordered categories; convert it with pandas.to_numeric, read the file with "
            "read_table, or name it in categorical_features",
            stacklevel=5,  # the caller of fit
        )


@dataclass(frozen=True)
class NumericColumn:
    """A column of numbers, cut into bins."""

    name: Hashable
    cuts: Floats

    @property
    def n_states(self) -> int:
        return len(self.cuts) + 1

    @property
    def states(self) -> list[Hashable]:
        """The bins, in the order of their codes."""
        edges = [-np.inf, *self.cuts.tolist(), np.inf]
        return [pd.Interval(low, high) for low, high in pairwise(edges)]

    def encode(self, values: Any) -> Ints:
        return bin_codes(as_numbers(values, self.name), self.cuts)


@dataclass(frozen=True)
class CategoricalColumn:
    """A column of categories. One that it does not know is a missing cell."""

    name: Hashable
    code_of: Mapping[Hashable, int]

    @property
    def n_states(self) -> int:
        return len(self.code_of)

    @property
    def states(self) -> list[Hashable]:
        """The categories, in the order of their codes."""
        return list(self.code_of)

    def extended(self, categories: list[Hashable]) -> "CategoricalColumn":
        """The column with these categories too. Those that it knows keep their codes."""
        code_of = dict(self.code_of)
        if code_of:
            categories = [category for category in categories if self.code(category) == MISSING]
        for category in categories:
            code_of.setdefault(category, len(code_of))
        return CategoricalColumn(self.name, code_of)

    def encode(self, values: Any) -> Ints:
        return self.recode(*factorize(values, self.name))

    def recode(self, positions: Ints, distinct: list[Hashable]) -> Ints:
        """Codes from the result of `factorize`: one look-up per distinct value, not per cell."""
        codes = [self.code_of.get(value, MISSING) for value in distinct]
        if MISSING in codes:
            codes = [*map(self.code, distinct)]
        return np.array([*codes, MISSING], dtype=code_type(self.n_states)).take(positions)

    def code(self, value: Hashable) -> int:
        """A value's code. Readers type a column by its other cells, so 2 may come as "2"."""
        if value in self.code_of:
            return self.code_of[value]
        if isinstance(value, str):
            return MISSING if self._only_text else self.code_of.get(spelt(value), MISSING)
        return self.code_of.get(str(value), self._code_of_spelt.get(value, MISSING))

    @cached_property
    def _only_text(self) -> bool:
        return all(isinstance(category, str) for category in self.code_of)

    @cached_property
    def _code_of_spelt(self) -> dict[Hashable, int]:
        """The codes by what each category spells. With both "02" and "2.0", 2 is neither."""
        codes: dict[Hashable, int] = {}
        for category, code in self.code_of.items():
            value = spelt(category)
            codes[value] = MISSING if value in codes else code
        return codes


Column = NumericColumn | CategoricalColumn


def code_type(n_states: int) -> np.dtype[Any]:
    """The smallest integer type for the codes, which saves memory and so time."""
    return np.min_scalar_type(-n_states - 1)
