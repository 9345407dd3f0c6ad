"""Turn a whole table into integer codes."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from credalnb.estimators import whole_numbers
from credalnb.estimators.columns import (
    CategoricalColumn,
    Column,
    NumericColumn,
    as_numbers,
    code_type,
    factorize,
    holds_numbers,
    is_empty,
    warn_of_numbers_as_text,
)
from credalnb.estimators.inputs import Table, TrainingSet, column_names, columns_of
from credalnb.estimators.parameters import select
from credalnb.vectorized.arrays import Bools, Ints
from credalnb.vectorized.mdl import bin_codes, cut_points


class Encoder:
    """How each column of a table becomes codes.

    Attributes:
        columns: a `NumericColumn` or a `CategoricalColumn` for each feature.
    """

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self._lookup = whole_numbers.LookupTable.of(columns)

    @property
    def names(self) -> list[Hashable]:
        return [column.name for column in self.columns]

    @property
    def n_states(self) -> list[int]:
        return [column.n_states for column in self.columns]

    def encode(self, X: Table) -> Ints:
        """The codes of X, shape (rows, features), with -1 for a missing or unknown cell."""
        if self._lookup and (array := whole_numbers.number_array(X)) is not None:
            return self._lookup.encode(array)
        pairs = zip(self.columns, columns_of(X), strict=True)
        return self.stack((column.encode(values) for column, values in pairs), len(X))

    def stack(self, codes_by_column: Iterable[Ints], n_rows: int) -> Ints:
        """Put the columns' codes side by side."""
        codes = np.empty((len(self.columns), n_rows), dtype=code_type(max(self.n_states)))
        for i, column_codes in enumerate(codes_by_column):
            codes[i] = column_codes
        return np.ascontiguousarray(codes.T)


def forced_categorical(categorical_features: Any, X: Table) -> Bools:
    """The columns that are categorical even if they hold numbers."""
    by_type = isinstance(categorical_features, str) and categorical_features == "from_dtype"
    return select(
        None if by_type else categorical_features, column_names(X), "categorical_features"
    )


def learn_cuts(name: Hashable, values: Any, training: TrainingSet) -> NumericColumn:
    """Cut a numeric column by MDL."""
    numbers = as_numbers(values, name)
    return NumericColumn(name, cut_points(numbers, training.labels, training.weights))


def learn_encoding(
    training: TrainingSet, categorical_features: Any, earlier: Encoder | None = None
) -> tuple[Encoder, Ints]:
    """Learn each column's cuts or categories, and encode the training rows.

    The categories of an `earlier` encoder, all of whose columns are categorical, keep their codes.
    """
    X = training.X
    categorical = forced_categorical(categorical_features, X)
    known: Sequence[Any] = (
        earlier.columns if earlier else [CategoricalColumn(name, {}) for name in column_names(X)]
    )
    array = whole_numbers.number_array(X) if categorical.all() else None
    if array is not None and (distinct := whole_numbers.distinct_values(array)):
        encoder = Encoder([*map(CategoricalColumn.extended, known, distinct)])
        return encoder, encoder.encode(array)

    columns: list[Column] = []
    codes = []
    for column, values, is_categorical in zip(known, columns_of(X), categorical, strict=True):
        if is_categorical or not holds_numbers(values) or is_empty(values):
            positions, categories = factorize(values, column.name)
            if not (is_categorical or isinstance(values, pd.Categorical)):
                warn_of_numbers_as_text(column.name, categories)
            column = column.extended(categories)
            codes.append(column.recode(positions, categories))
        else:
            numbers = as_numbers(values, column.name)
            column = learn_cuts(column.name, numbers, training)
            codes.append(bin_codes(numbers, column.cuts).astype(code_type(column.n_states)))
        columns.append(column)
    encoder = Encoder(columns)
    return encoder, encoder.stack(codes, len(X))
