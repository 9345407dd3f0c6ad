"""What the four classifiers share: from a table to counts, and from a model to predictions."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import validate_data

from credalnb.errors import InputError
from credalnb.estimators.bounds import ProbabilityBounds
from credalnb.estimators.costs import read_costs
from credalnb.estimators.encoding import Encoder, Features
from credalnb.estimators.inputs import (
    FrameOrArray,
    TrainingSet,
    as_table,
    column_names,
    label_list,
    one_row_table,
    require_two,
    take_rows,
    training_set,
)
from credalnb.estimators.parameters import Names, class_list, float_strength, is_word
from credalnb.extensions.explanations import Explanation
from credalnb.vectorized import decisions
from credalnb.vectorized.arrays import Bools, Floats, Ints, in_blocks
from credalnb.vectorized.costs import Costs
from credalnb.vectorized.counts import Counts, count
from credalnb.vectorized.mdl import cut_points
from credalnb.vectorized.naive_bayes import NaiveBayes

ENCODED_CELLS = 2**25  # encoded at once; large, because each column has a fixed cost


def learns_in_batches(estimator: Any) -> bool:
    if not is_word(estimator.categorical_features, "all"):
        raise AttributeError(
            'partial_fit needs categorical_features="all": one batch cannot choose the cuts'
        )
    return True


class EncodingEstimator(BaseEstimator):
    """An estimator that takes tables with text, numbers and missing cells as they are."""

    categorical_features: Any = "auto"

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.categorical = is_word(self.categorical_features, "all")
        tags.target_tags.required = True
        return tags

    def _remember_columns(self, table: FrameOrArray) -> None:
        if isinstance(table, pd.DataFrame) or hasattr(self, "feature_names_in_"):
            validate_data(self, table, skip_check_array=True)  # slow, and only names need it
        self.n_features_in_ = table.shape[1]
        self._column_labels = column_names(table)

    def _check_columns(self, X: Any) -> FrameOrArray:
        """X as a table, if the estimator is fitted and X has the training columns."""
        if not hasattr(self, "n_features_in_"):
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit first")
        table = as_table(X)
        named = isinstance(table, pd.DataFrame)
        if named or hasattr(self, "feature_names_in_") or table.shape[1] != self.n_features_in_:
            validate_data(self, table, skip_check_array=True, reset=False)
        if named:  # scikit-learn compares the names only if they are text
            labels, learnt = column_names(table), list(self._column_labels)
            if labels != learnt and set(labels) == set(learnt):
                raise InputError("X has the training columns in another order; put them as in fit")
        return table


class NaiveClassifier(ClassifierMixin, EncodingEstimator):
    """A classifier that sees its training rows only through their counts.

    Attributes:
        classes_: the sorted class labels: those seen, and those declared.
        encoder_: how each column becomes codes; `encoder_.columns[i].states` lists its states.
        counts_: the training counts.
        costs_: `costs_.matrix` is L[true class, answer], in the order of `classes_`.
        network_: the precise naive Bayes network behind `predict` and `predict_proba`.
    """

    prior_strength: float = 1.0  # these defaults serve a subclass that lacks the parameter
    numeric_features: Any = None
    costs: Any = None
    classes: Iterable[Any] | None = None
    classes_: NDArray[Any]
    encoder_: Encoder
    counts_: Counts
    costs_: Costs
    network_: NaiveBayes

    def learn(self, counts: Counts, strength: float, names: Names) -> None:
        """What a new classifier supplies: it sets `network_` and, if it is credal, `model_`.

        Args:
            counts: the training counts. `fit` has checked, cut and counted the table.
            strength: `prior_strength`, as a float.
            names: the features' names.
        """
        raise NotImplementedError

    def _check_cost_matrix(self) -> None:
        """Raise an error if this classifier needs its costs to be one per class."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from labelled rows.

        Args:
            X: a DataFrame or array, shape (rows, features). None, NaN and pd.NA are missing.
            y: the class of each row.
            sample_weight: how many rows each row counts as. A row of weight 0 is absent.
                Weights that sum to 1 are shares, and are scaled to a mean of 1.
        """
        table = as_table(X)
        rows = training_set(table, y, sample_weight, class_list(self.classes))
        return self._fit(table, rows, resume=False)

    @available_if(learns_in_batches)
    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from one more batch. It may bring new categories and new classes.

        The result equals one `fit` on all the batches. It needs `categorical_features="all"`.
        Weights always count rows here, even if a batch's sum to 1.
        """
        resume = hasattr(self, "counts_")
        known = label_list(self.classes_) if resume else []
        declared = [*class_list(self.classes), *class_list(classes), *known]
        table = self._check_columns(X) if resume else as_table(X)
        rows = training_set(table, y, sample_weight, declared, scale_shares=False)
        return self._fit(table, rows, resume)

    def _fit(self, table: FrameOrArray, rows: TrainingSet, resume: bool) -> Self:
        classes, labels, weights = rows.classes, rows.labels, rows.weights
        require_two(classes)
        costs = read_costs(self.costs, rows.class_names, rows.may_be_renumbered)
        if costs.per_class is None:
            self._check_cost_matrix()
        types = self.categorical_features, self.numeric_features
        features = Features(rows.X, *types, weights, self.encoder_ if resume else None)
        encoder, codes = features.encode(partial(cut_points, labels=labels, weights=weights))
        counts = count(codes, labels, encoder.n_states, len(classes), weights)
        if resume:
            counts = self.counts_.merged_into(counts, np.searchsorted(classes, self.classes_))

        before = vars(self).copy()
        try:
            self.classes_, self.costs_ = classes, costs
            self.encoder_, self.counts_ = encoder, counts
            self.learn(counts, float_strength(self.prior_strength), encoder.names)
            if not resume:
                self._remember_columns(table)
        except BaseException:
            self.__dict__ = before  # a refused batch leaves the model whole
            raise
        return self

    def _for_rows(self, X: Any, compute: Callable[[Ints], NDArray[Any]]) -> NDArray[Any]:
        """Apply `compute` to the codes of X, a block of rows at a time."""
        table = self._check_columns(X)

        def block(rows: slice) -> NDArray[Any]:
            whole = rows.start == 0 and rows.stop >= len(table)
            return compute(self.encoder_.encode(table if whole else take_rows(table, rows)))

        return in_blocks(block, len(table), self.network_.width, ENCODED_CELLS)

    def _codes(self, X: Any) -> Ints:
        """The codes of all the rows of X."""
        return self._for_rows(X, lambda codes: codes)

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each row or, with `costs`, the answer of least expected cost.

        Of tied classes, it gives the first.
        """
        probabilities = self.predict_proba(X)
        return self.classes_[self.costs_.best_guess(probabilities)]

    def predict_proba(self, X: Any) -> Floats:
        """P(class | row), shape (rows, classes), with columns as in `classes_`."""
        return self._for_rows(X, lambda codes: self.network_.posterior(codes))

    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithm of `predict_proba`, which does not underflow."""
        return self._for_rows(X, lambda codes: self.network_.log_posterior(codes))


class CredalClassifier(NaiveClassifier):
    """A classifier that answers with sets. `predict` and `predict_proba` are its precise companion.

    Attributes:
        model_ (CredalModel): the credal model, which gives the dominance matrix D.
    """

    model_: Any  # a `CredalModel`

    def _check_cost_matrix(self) -> None:
        raise InputError(
            "this classifier needs each class's wrong answers to cost the same, and more than the "
            "right one; give one cost per class, or use CMA"
        )

    def predict_set(self, X: Any) -> Bools:
        """The classes that no other dominates: booleans of shape (rows, classes).

        With `costs`, the answers that no other beats in expected cost under every prior.
        """
        return self._for_rows(
            X, lambda codes: decisions.predict_set(self.model_, codes, self.costs_.per_class)
        )

    def log_dominance(self, X: Any) -> Floats:
        """D[row, a, b] = log inf P(a | row)/P(b | row), shape (rows, classes, classes)."""
        return self._for_rows(X, lambda codes: decisions.log_dominance(self.model_, codes))

    def predict_proba_bounds(self, X: Any) -> ProbabilityBounds:
        """Lower and upper P(class | row), from D.

        They are exact for two classes. For more they are outer bounds, as the result says.
        """
        bounds = self._for_rows(X, lambda codes: decisions.predict_bounds(self.model_, codes))
        exact = np.full(len(bounds), len(self.classes_) == 2)
        return ProbabilityBounds(bounds[:, 0], bounds[:, 1], exact)

    def explain(self, row: Any) -> Explanation:
        """Why the answer for one row is what it is. A new model needs `worst_terms` for this."""
        codes = self._encode_row(row)
        if not hasattr(self.model_, "worst_terms"):
            raise InputError(
                f"explain needs each feature's share of D; give {type(self.model_).__name__} "
                "the method worst_terms(codes, a, b), as CredalModel describes it"
            )
        return Explanation(self, codes)

    def _encode_row(self, row: Any) -> Ints:
        """The codes of one row: its cells in order, a Series or a dict by name, or a table."""
        if hasattr(self, "encoder_") and not hasattr(row, "columns"):
            row = one_row_table(row, self.encoder_.names)
        table = self._check_columns(row)
        if len(table) != 1:
            raise InputError(f"explain takes one row, not {len(table)}; choose one")
        return self.encoder_.encode(table)[0]


def learnt_from_counts(estimator: NaiveClassifier, counts: Counts, names: Names) -> Any:
    """A copy of the estimator that has the model of these counts, which may be of no rows."""
    fitted = copy(estimator)
    fitted.learn(counts, float_strength(estimator.prior_strength), names)
    return fitted
