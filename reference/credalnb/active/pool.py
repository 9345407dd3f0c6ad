"""Encode a pool of rows without seeing a label: MDL needs labels, so numbers go by quantile."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from credalnb.estimators.columns import (
    CategoricalColumn,
    Column,
    NumericColumn,
    as_numbers,
    factorize,
    holds_numbers,
)
from credalnb.estimators.encoding import Encoder, forced_categorical
from credalnb.estimators.inputs import Table, column_names, columns_of
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.counts import Counts, count

BINS = 5


@dataclass(frozen=True)
class Pool:
    """The rows that can be labelled. It holds no labels."""

    codes: Ints  # shape (rows, features)
    n_states: list[int]
    n_classes: int

    def count(self, rows: Ints, labels: Ints) -> Counts:
        """The counts of these rows, if they have these labels. There may be none."""
        return count(self.codes[rows], labels, self.n_states, self.n_classes)


def quantile_cuts(values: Floats) -> Floats:
    """Cuts for five bins of about equal size, or fewer if values repeat. NaN is missing.

    Examples:
        >>> quantile_cuts(np.arange(1.0, 11))
        array([2., 4., 6., 8.])
        >>> quantile_cuts(np.array([0.0] + [1.0] * 9))
        array([0.])
    """
    values = values[~np.isnan(values)]
    below_top = values[values < values.max(initial=-np.inf)]
    if not len(below_top):
        return np.empty(0)
    cuts = np.quantile(values, np.arange(1, BINS) / BINS, method="inverted_cdf")
    # A value equal to a cut goes left, so a cut at the greatest value would divide nothing.
    return np.unique(np.minimum(cuts, below_top.max()))


def pool_encoder(X: Table, categorical_features: Any = "from_dtype") -> Encoder:
    """The categories and the quantile bins of all the rows, labelled or not."""

    def learn(name: Any, values: Any, is_categorical: bool) -> Column:
        if holds_numbers(values) and not is_categorical:
            return NumericColumn(name, quantile_cuts(as_numbers(values, name)))
        return CategoricalColumn(name, {}).extended(factorize(values, name)[1])

    categorical = forced_categorical(categorical_features, X)
    return Encoder([*map(learn, column_names(X), columns_of(X), categorical)])
