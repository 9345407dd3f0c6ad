"""Turn a table into integer codes. Every model in the package gets its codes here."""

import inspect
import warnings
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import UnseenCategoryWarning, meaning
from credalnb.errors import InputError
from credalnb.estimators.columns import Bins, Categories, Unseen, code_type, factorize
from credalnb.estimators.inputs import FrameOrArray, column_names, columns_of, number_array
from credalnb.estimators.lookup import NOT_LISTED, Lookup, list_numbers
from credalnb.estimators.numeric import NUMBERS, are_long_codes, as_numbers, few_values, number_kind
from credalnb.estimators.parameters import Names, is_word, select
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.mdl import midpoints
from credalnb.wording import counted, first_few, listed


class Encoder:
    """How each column of a table becomes codes.

    Attributes:
        columns: the `Bins` or the `Categories` of each feature.
    """

    def __init__(self, columns: list[Bins | Categories], lookup: Lookup | None) -> None:
        self.columns = columns
        self.names = [column.name for column in columns]
        self.n_states = [column.n_states for column in columns]
        self._code_type = code_type(max(self.n_states))
        if lookup:
            pairs = zip(columns, lookup.values, strict=True)
            codes = [code for column, values in pairs for code in column.codes(values)]
            lookup = lookup.with_codes(np.array(codes, dtype=self._code_type))
        self._lookup = lookup

    def encode(self, X: FrameOrArray) -> Ints:
        """The codes of X, shape (rows, features). An unseen category is missing, with a warning."""
        if self._lookup and (array := number_array(X)) is not None:
            codes = self._lookup.encode(array)
            if codes.min() > NOT_LISTED:
                return codes
            unlisted = np.flatnonzero(codes.min(axis=0) == NOT_LISTED).tolist()
            todo = {i: array[:, i] for i in unlisted}
        else:
            codes, todo = self.empty_codes(len(X)), dict(enumerate(columns_of(X)))
        return self.fill(codes, ((i, self.columns[i].read(cells)) for i, cells in todo.items()))

    def empty_codes(self, n_rows: int) -> Ints:
        return np.empty((n_rows, len(self.columns)), dtype=self._code_type, order="F")

    def fill(self, codes: Ints, readings: Iterable[tuple[int, Any]]) -> Ints:
        """Fill in the codes of the columns with these numbers, from what each has read."""
        unseen = {}
        for i, reading in readings:
            codes[:, i], unseen[self.names[i]] = self.columns[i].encode(reading)
        warn_of_unseen(unseen)
        return np.ascontiguousarray(codes)


class Features:
    """A table whose columns have their types. Only the cuts that need a rule are left to choose.

    It sees no label, so one can serve every fold of a cross-validation.

    Args:
        X: the table, from `as_table`.
        categorical_features: as in `BMAClassifier`.
        numeric_features: as in `BMAClassifier`.
        weights: how many rows each row counts as.
        earlier: an `Encoder` of categorical columns, whose categories keep their codes.
    """

    def __init__(
        self,
        X: FrameOrArray,
        categorical_features: Any = "auto",
        numeric_features: Any = None,
        weights: Floats | None = None,
        earlier: Any = None,
    ) -> None:
        names = earlier.names if earlier else column_names(X)
        categorical, numeric, by_rule = chosen_types(categorical_features, numeric_features, names)
        array = number_array(X)
        self._X = X if array is None else array
        self._lookup = None if array is None else list_numbers(array)
        self._columns: list[Bins | Categories] = []
        self._readings: list[Any] = []
        for i, (name, cells) in enumerate(zip(names, columns_of(self._X), strict=True)):
            # A lookup knows the distinct values, and encodes the cells without reading them.
            distinct = self._lookup.values[i] if self._lookup else None
            are_codes = categorical[i] or (not (distinct or by_rule[i]) and are_long_codes(cells))
            kind = None if are_codes else number_kind(cells)
            if kind or numeric[i]:
                reading = cells if distinct else as_numbers(cells, name, kind or NUMBERS)
                few = None if by_rule[i] else few_values(reading, weights, distinct)
                cuts = np.empty(0) if few is None else midpoints(few[:-1], few[1:])
                self._columns.append(Bins(name, kind or NUMBERS, cuts, few))
            else:
                _, states = reading = (cells, distinct) if distinct else factorize(cells, name)
                if not (categorical[i] or isinstance(cells, pd.Categorical)):
                    warn_of_numbers_as_text(name, states)
                self._columns.append(
                    earlier.columns[i].extended(states) if earlier else Categories(name, states)
                )
            self._readings.append(reading)

    def encoder(self, rule: Callable[[Floats], Floats], rows: Any = slice(None)) -> Encoder:
        """The encoder, with the cuts that `rule` finds in these rows of each column."""
        columns = self._columns.copy()
        for i, column in enumerate(columns):
            if isinstance(column, Bins) and column.values is None:
                numbers = np.ascontiguousarray(self._readings[i][rows], dtype=float)
                columns[i] = Bins(column.name, column.kind, rule(numbers), None)
        return Encoder(columns, self._lookup)

    def encode(
        self, rule: Callable[[Floats], Floats], rows: Any = slice(None)
    ) -> tuple[Encoder, Ints]:
        """That encoder, and the codes of all the rows."""
        encoder = self.encoder(rule, rows)
        if self._lookup:
            return encoder, encoder.encode(self._X)
        return encoder, encoder.fill(encoder.empty_codes(len(self._X)), enumerate(self._readings))


def chosen_types(
    categorical_features: Any, numeric_features: Any, names: Names
) -> tuple[Bools, Bools, Bools]:
    """The columns named as categories, those named as numbers, and those cut even if few-valued."""
    by_type = is_word(categorical_features, "auto", "from_dtype")
    every_number = is_word(numeric_features, "all")
    categorical = select(None if by_type else categorical_features, names, "categorical_features")
    numeric = select(None if every_number else numeric_features, names, "numeric_features")
    if (both := categorical & numeric).any():
        name = names[int(both.argmax())]
        raise InputError(f"{name!r} is in both categorical_features and numeric_features; keep one")
    by_rule = numeric | every_number | is_word(categorical_features, "from_dtype")
    return categorical, numeric, by_rule


def warn_of_unseen(by_column: dict[Any, Unseen]) -> None:
    """Name the values that training lacked, and count their cells."""
    where = [
        f"column {name!r} has {listed(cells, 4, repr)} ({counted(sum(cells.values()), 'cell')})"
        for name, cells in by_column.items()
        if cells
    ]
    if where:
        columns = "; ".join(first_few(where))
        warn(UnseenCategoryWarning(f"categories unseen in training count as missing: {columns}"))


def warn_of_numbers_as_text(name: Any, categories: list[Any]) -> None:
    """One `?` or a decimal comma is enough for pandas to read a column of numbers as text."""
    if len(categories) <= 10 or all(isinstance(c, str) and c.isdigit() for c in categories):
        return  # a few values, or codes that were made text on purpose
    sample = [meaning(str(category).replace(",", ".")) for category in categories[:40]]
    if sum(isinstance(cell, Decimal) for cell in sample) > 0.75 * len(sample):
        warn(
            f"column {name!r} holds numbers as or among text, so they are {len(categories):,} "
            "unordered categories; convert it with pandas.to_numeric, read the file with "
            "read_table, or name it in categorical_features"
        )


def warn(message: str | Warning) -> None:
    """Warn at the line that called the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("credalnb."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
