"""MDL discretization as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import OneToOneFeatureMixin, TransformerMixin

from credalnb.estimators.base import TableEstimator
from credalnb.estimators.columns import NumericColumn, factorize, holds_numbers
from credalnb.estimators.encoding import forced_categorical, learn_cuts
from credalnb.estimators.inputs import Table, as_table, column_names, columns_of, training_set
from credalnb.vectorized.arrays import MISSING, Floats


class MDLDiscretizer(OneToOneFeatureMixin, TransformerMixin, TableEstimator):
    """Cut numeric columns where the classes change enough to pay for it (Fayyad and Irani 1993).

    Args:
        categorical_features: columns to leave alone although they hold numbers: names, indices,
            a mask or "all". Columns that do not hold numbers are always left alone.

    Attributes:
        cut_points_: one ascending array per column; empty if the column is not cut.

    Examples:
        >>> X, y = [[value] for value in range(20)], [0] * 8 + [1] * 12
        >>> discretizer = MDLDiscretizer().fit(X, y)
        >>> discretizer.cut_points_
        [array([7.5])]
        >>> discretizer.transform([[7.5], [7.6], [None]]).ravel()
        array([ 0.,  1., nan])
    """

    cut_points_: list[Floats]

    def __init__(self, categorical_features: Any = "from_dtype") -> None:
        self.categorical_features = categorical_features

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Choose the cuts. A row of weight w counts as w rows."""
        table = as_table(X)
        training = training_set(table, y, sample_weight)
        categorical = forced_categorical(self.categorical_features, table)
        numeric: dict[int, NumericColumn] = {}
        names = column_names(table)
        for i, values in enumerate(columns_of(training.X)):
            if not categorical[i] and holds_numbers(values):
                numeric[i] = learn_cuts(names[i], values, training)
            else:
                factorize(values, names[i])  # refuses cells that cannot be categories
        self._remember_columns(X, table)
        self._numeric = numeric
        self.cut_points_ = [
            numeric[i].cuts if i in numeric else np.empty(0) for i in range(len(names))
        ]
        return self

    def transform(self, X: Any) -> Table:
        """Replace each number by the number of its bin. Missing cells stay missing.

        A DataFrame comes back as one, with each cut column a Categorical that declares all its
        bins. Anything else comes back as an array.
        """
        table = self._check_columns(X)
        columns = list(columns_of(table))
        if isinstance(table, pd.DataFrame):
            for i, column in self._numeric.items():
                bins = pd.RangeIndex(column.n_states)
                columns[i] = pd.Categorical.from_codes(column.encode(columns[i]), bins)
            frame = pd.DataFrame(dict(enumerate(columns)), index=table.index)
            return frame.set_axis(table.columns, axis=1)
        only_numbers = table.dtype.kind in "iuf" or len(self._numeric) == len(columns)
        result = np.empty(table.shape, dtype=float if only_numbers else object, order="F")
        for i, values in enumerate(columns):
            if i in self._numeric:
                codes = self._numeric[i].encode(values)
                values = np.where(codes == MISSING, np.nan, codes)
            result[:, i] = values
        return result
