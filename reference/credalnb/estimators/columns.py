"""The states of one column: bins for numbers, and categories for anything else.

Each kind first reads the cells, which is the slow step, and then encodes what it has read.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, Matcher
from credalnb.estimators.inputs import label_list
from credalnb.estimators.numeric import NUMBERS, as_kind, as_numbers
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.mdl import bin_codes

# Each cell's position among a column's distinct or declared values, and those values.
Factorized: TypeAlias = tuple[Ints, list[Hashable]]
Unseen: TypeAlias = Mapping[Hashable, int]  # how many cells hold each value that training lacked


class Bins:
    """The bins of a column of numbers, dates or durations.

    Attributes:
        cuts: in ascending order; in seconds for dates and durations.
        values: the column's few values, if it is cut between each two of them.
        are_codes: whether those are whole numbers. A new value is then an unseen category.
    """

    def __init__(self, name: Hashable, kind: str, cuts: Floats, values: Floats | None) -> None:
        self.name, self.kind, self.cuts, self.values = name, kind, cuts, values
        self.n_states = len(cuts) + 1
        whole = values is not None and len(values) > 0 and bool((values == values.round()).all())
        self.are_codes = whole and kind == NUMBERS

    @property
    def states(self) -> list[Hashable]:
        """The few values or else the bins, in the order of their codes."""
        if self.values is not None:
            return [plain_number(value) for value in as_kind(self.values, self.kind)]
        edges = as_kind(np.array([-np.inf, *self.cuts, np.inf]), self.kind)
        return [pd.Interval(low, high) for low, high in pairwise(edges)]

    def codes(self, distinct: list[Any]) -> list[int]:
        """The code of each of these numbers."""
        return self.cuts.searchsorted(distinct).tolist()

    def read(self, cells: Any) -> Floats:
        return as_numbers(cells, self.name, self.kind)

    def encode(self, numbers: Floats) -> tuple[Ints, Unseen]:
        """The code of each cell, and the values that match no code."""
        codes = bin_codes(numbers, self.cuts)
        if self.values is None or not self.are_codes:
            return codes, {}
        is_new = (self.values[codes] != numbers) & (codes != MISSING)
        codes[is_new] = MISSING
        return codes, Counter(map(plain_number, numbers[is_new].tolist()))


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

    def encode(self, factorized: Factorized) -> tuple[Ints, Unseen]:
        """The code of each cell, and the values that match no category."""
        positions, distinct = factorized
        codes = self.codes(distinct)
        cells = np.array([*codes, MISSING], dtype=code_type(self.n_states)).take(positions)
        unseen = Counter(positions[cells == MISSING].tolist() if MISSING in codes else [])
        return cells, {distinct[k]: n for k, n in unseen.items() if k != MISSING}


def plain_number(value: Any) -> Any:
    """A whole float as an int, and anything else as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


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
