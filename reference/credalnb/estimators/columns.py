"""The states of one column: bins for numbers, and categories for anything else.

Each kind first reads the cells, which is the slow step, and then encodes what it has read.
"""

from collections.abc import Hashable
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, Matcher
from credalnb.estimators.inputs import label_list
from credalnb.estimators.numeric import as_kind, as_numbers
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.mdl import bin_codes

# Each cell's position among a column's distinct or declared values, and those values.
Factorized: TypeAlias = tuple[Ints, list[Hashable]]


class Bins:
    """The bins of a column of numbers, dates or durations.

    Attributes:
        cuts: in ascending order; in seconds for dates and durations.
        values: the column's few values, if it is cut between each two of them.
    """

    def __init__(self, name: Hashable, kind: str, cuts: Floats, values: Floats | None) -> None:
        self.name, self.kind, self.cuts, self.values = name, kind, cuts, values
        self.n_states = len(cuts) + 1

    @property
    def states(self) -> list[Hashable]:
        """The few values or else the bins, in the order of their codes."""
        if self.values is not None:
            values = as_kind(self.values, self.kind)
            return [int(v) if isinstance(v, float) and v.is_integer() else v for v in values]
        edges = as_kind(np.array([-np.inf, *self.cuts, np.inf]), self.kind)
        return [pd.Interval(low, high) for low, high in pairwise(edges)]

    def codes(self, distinct: list[Any]) -> list[int]:
        """The code of each of these numbers."""
        return self.cuts.searchsorted(distinct).tolist()

    def read(self, cells: Any) -> Floats:
        return as_numbers(cells, self.name, self.kind)

    def encode(self, numbers: Floats) -> tuple[Ints, list[Hashable]]:
        """The code of each cell. Every number has a bin, so the list of unseen values is empty."""
        return bin_codes(numbers, self.cuts), []


class Categories(Matcher):
    """The categories of a column. One that it does not know is a missing cell."""

    def __init__(self, name: Hashable, states: list[Hashable]) -> None:
        super().__init__(states)
        self.name, self.states, self.n_states = name, states, len(states)

    def extended(self, categories: list[Hashable]) -> "Categories":
        """The column with these categories too. Those that it knows keep their codes.

        As in one fit, "aa" is a new category beside "AA". But "2" is not new beside 2, because
        each batch's reader types a column by its other cells.
        """
        new = [
            category
            for category, code in zip(categories, self.codes(categories), strict=True)
            if code == MISSING or isinstance(category, str) == isinstance(self.states[code], str)
        ]
        return Categories(self.name, list(dict.fromkeys([*self.states, *new])))

    def read(self, cells: Any) -> Factorized:
        return factorize(cells, self.name)

    def encode(self, factorized: Factorized) -> tuple[Ints, list[Hashable]]:
        """The code of each cell, and the values that match no category."""
        positions, distinct = factorized
        codes = self.codes(distinct)
        cells = np.array([*codes, MISSING], dtype=code_type(self.n_states)).take(positions)
        unseen = pd.unique(positions[cells == MISSING]) if MISSING in codes else []
        return cells, [distinct[k] for k in unseen if k != MISSING]


def factorize(cells: Any, name: Hashable) -> Factorized:
    """Tell the cells of a column apart. A Categorical keeps its declared levels."""
    if isinstance(cells, pd.Categorical):
        return cells.codes, cells.categories.tolist()
    if isinstance(cells, pd.arrays.StringArray):
        cells = np.asarray(cells)  # which pandas factorizes faster
    try:
        positions, distinct = pd.factorize(cells)
    except TypeError as error:
        message = f"each argument must be a string or a number, but column {name!r} has an {error}"
        raise TypeError(message) from None
    return positions.astype(code_type(len(distinct))), label_list(distinct)


def code_type(n_states: int) -> np.dtype[Any]:
    """The smallest integer type for the codes, which saves memory and so time."""
    return np.min_scalar_type(-n_states - 1)
