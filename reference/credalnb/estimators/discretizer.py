"""MDL discretization as a scikit-learn transformer."""

from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import OneToOneFeatureMixin, TransformerMixin

from credalnb.categories import MISSING
from credalnb.estimators.base import EncodingEstimator
from credalnb.estimators.columns import Bins
from credalnb.estimators.encoding import Features, warn_of_unseen
from credalnb.estimators.inputs import FrameOrArray, as_table, columns_of, training_set
from credalnb.estimators.parameters import is_word
from credalnb.vectorized.mdl import cut_points


class MDLDiscretizer(OneToOneFeatureMixin, TransformerMixin, EncodingEstimator):
    """Cut numeric columns where the classes change enough to pay for it (Fayyad and Irani 1993).

    Args:
        categorical_features: columns to leave alone although they hold numbers: names, indices,
            a mask or "all". Columns that do not hold numbers are always left alone. With "auto",
            a column with few values is cut between each two, as the classifiers do by default.
            Among a few whole numbers, a new one then becomes missing, with a warning.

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

    def __init__(self, categorical_features: Any = "from_dtype") -> None:
        self.categorical_features = categorical_features

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Choose the cuts. A row of weight w counts as w rows."""
        table = as_table(X)
        training = training_set(table, y, sample_weight)
        by_mdl = None if is_word(self.categorical_features, "auto") else "all"
        features = Features(training.X, self.categorical_features, by_mdl, training.weights)
        mdl = partial(cut_points, labels=training.labels, weights=training.weights)
        columns = features.encoder(mdl).columns
        self._remember_columns(table)
        self._fitted_on_frame = isinstance(table, pd.DataFrame)
        self._bins = {i: c for i, c in enumerate(columns) if isinstance(c, Bins)}
        self.cut_points_ = [getattr(column, "cuts", np.empty(0)) for column in columns]
        return self

    def transform(self, X: Any) -> FrameOrArray:
        """Replace each number by the number of its bin. Missing cells stay missing.

        After a fit on a table with named columns, such a table comes back as a pandas DataFrame,
        with each cut column a Categorical that declares all its bins. All else becomes an array.
        """
        table: Any = self._check_columns(X)
        as_frame = self._fitted_on_frame and isinstance(table, pd.DataFrame)
        columns, unseen = list(columns_of(table)), {}
        for i, bins in self._bins.items():
            codes, unseen[bins.name] = bins.encode(bins.read(columns[i]))
            if as_frame:  # the bins are floats, since an integer has no NaN
                columns[i] = pd.Categorical.from_codes(codes, np.arange(bins.n_states, dtype=float))
            else:
                columns[i] = np.where(codes == MISSING, np.nan, codes)
        warn_of_unseen(unseen)
        if as_frame:
            frame = pd.DataFrame(dict(enumerate(columns)), index=table.index)
            return frame.set_axis(table.columns, axis=1)
        only_numbers = all(column.dtype.kind in "iuf" for column in columns)
        return np.array([np.asarray(c, float if only_numbers else object) for c in columns]).T
