"""Encode an array whose categories are all whole numbers at once, not column by column."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from credalnb.estimators.columns import CategoricalColumn, Column, code_type
from credalnb.estimators.inputs import Table
from credalnb.vectorized.arrays import CACHE, MISSING, Ints, blocks, in_blocks

MAX_ENTRIES = 2**22  # of a look-up table
MAX_VALUE = 2**23  # up to here even a float32 tells each whole number from its neighbours


def number_array(X: Table) -> NDArray[Any] | None:
    """X as one array of signed integers or floats, if its columns share such a type."""
    if isinstance(X, pd.DataFrame):
        dtype, *others = set(X.dtypes)
        if others or not isinstance(dtype, np.dtype) or dtype.kind not in "biuf":
            return None
        X = X.to_numpy()
    return X if X.dtype.kind in "biuf" and X.dtype != np.uint64 else None


@dataclass(frozen=True)
class Grid:
    """A position for each column and each whole number from `low` to `high`.

    Each column has a spare position at both ends, for all other values and for NaN.
    """

    n_columns: int
    low: int
    high: int

    @staticmethod
    def spanning(n_columns: int, low: float, high: float) -> "Grid | None":
        """The grid over these values, unless it would be too large."""
        if -MAX_VALUE < low <= high < MAX_VALUE and n_columns * (high - low + 3) <= MAX_ENTRIES:
            return Grid(n_columns, int(low), int(high))
        return None

    @property
    def shape(self) -> tuple[int, int]:
        return self.n_columns, self.high - self.low + 3

    def positions(self, X: NDArray[Any]) -> Ints:
        """Each cell's position in the flattened grid."""
        below, above = np.intp(self.low - 1), np.intp(self.high + 1)
        if X.dtype.kind == "f":
            X = np.where(np.floor(X) == X, X, below)
        positions = X.clip(below, above).astype(np.intp, copy=False)
        positions += np.arange(self.n_columns) * self.shape[1] - below
        return positions


def distinct_values(X: NDArray[Any]) -> list[list[Hashable]] | None:
    """Each column's values, or None unless all are whole numbers in a narrow range."""
    low, high = np.fmin.reduce(X, axis=None), np.fmax.reduce(X, axis=None)  # these skip NaN
    if (grid := Grid.spanning(X.shape[1], float(low), float(high))) is None:
        return None
    seen = np.zeros(grid.shape, dtype=bool)
    for rows in blocks(len(X), X.shape[1], CACHE):
        if X.dtype.kind == "f" and (np.floor(X[rows]) < X[rows]).any():
            return None
        if not seen[:, 1:-1].all():
            seen.ravel()[grid.positions(X[rows])] = True
    values = np.arange(grid.low, grid.high + 1).astype(X.dtype)
    return [values[present].tolist() for present in seen[:, 1:-1]]


@dataclass(frozen=True)
class LookupTable:
    """The code at each position of a grid."""

    grid: Grid
    codes: Ints

    @staticmethod
    def of(columns: Sequence[Column]) -> "LookupTable | None":
        """The table for these columns, if all their categories are whole numbers."""
        values: list[Any] = []
        for column in columns:
            if not isinstance(column, CategoricalColumn):
                return None
            values += column.code_of
        if not values or not all(issubclass(kind, Real) for kind in set(map(type, values))):
            return None
        grid = Grid.spanning(len(columns), min(values), max(values))
        if grid is None or (np.array(values, dtype=float) % 1).any():
            return None
        n_states = [column.n_states for column in columns]
        codes = np.full(grid.shape, MISSING, dtype=code_type(max(n_states)))
        feature = np.repeat(np.arange(len(columns)), n_states)
        state = np.arange(len(values)) - (np.cumsum(n_states) - n_states)[feature]
        codes[feature, np.array(values, dtype=np.intp) - grid.low + 1] = state
        return LookupTable(grid, codes.ravel())

    def encode(self, X: NDArray[Any]) -> Ints:
        return in_blocks(
            lambda rows: self.codes.take(self.grid.positions(X[rows])), len(X), X.shape[1], CACHE
        )
