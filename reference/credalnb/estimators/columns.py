"""Turn one column into codes: numbers by their bin, and anything else by its category."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from credalnb.errors import InputError
from credalnb.vectorized.arrays import MISSING, Floats, Ints
from credalnb.vectorized.mdl import bin_codes

NUMBER_KINDS = {"integer", "integer-na", "floating", "mixed-integer-float", "decimal"}


def holds_numbers(values: Any) -> bool:
    """Whether a column is of a number type, or holds only numbers as objects."""
    if values.dtype.kind != "O":
        return values.dtype.kind in "iuf"
    if isinstance(values.dtype, pd.CategoricalDtype | pd.StringDtype):
        return False
    return infer_dtype(np.asarray(values)) in NUMBER_KINDS and not pd.isna(values).all()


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
        for category in categories:
            code_of.setdefault(category, len(code_of))
        return CategoricalColumn(self.name, code_of)

    def encode(self, values: Any) -> Ints:
        return self.recode(*factorize(values, self.name))

    def recode(self, positions: Ints, distinct: list[Hashable]) -> Ints:
        """Codes from the result of `factorize`: one look-up per distinct value, not per cell."""
        codes = [self.code_of.get(value, MISSING) for value in distinct]
        return np.array([*codes, MISSING], dtype=code_type(self.n_states)).take(positions)


Column = NumericColumn | CategoricalColumn


def code_type(n_states: int) -> np.dtype[Any]:
    """The smallest integer type for the codes, which saves memory and so time."""
    return np.min_scalar_type(-n_states - 1)
