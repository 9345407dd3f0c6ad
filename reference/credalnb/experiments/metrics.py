"""Scores for answers that are sets of classes, as functions and as scikit-learn scorers.

The functions share their arguments:

- `truth`: each row's true class, shape (rows,).
- `sets`: the answers, as `predict_set` returns them: bool, shape (rows, classes).
- `classes`: the label of each column of `sets`, usually `model.classes_`. A true label that is
  not among them is a miss. Only `determinacy` and `set_size` can do without it.
- `sample_weight`: how many rows each row stands for.

A score over no rows is NaN, not 0.

Examples:
    >>> sets = [[True, False], [True, True], [False, True], [True, False]]
    >>> truth = ["ham", "ham", "spam", "spam"]
    >>> determinacy(truth, sets, ["ham", "spam"])
    0.75
    >>> round(u65(truth, sets, ["ham", "spam"]), 4)
    0.6625
"""

from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from credalnb.categories import MISSING
from credalnb.errors import InputError
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.utility import u65_utility, u80_utility

MaybeArray: TypeAlias = ArrayLike | None

SCORE_NAMES = (
    *("accuracy", "accuracy_determinate", "accuracy_indeterminate"),
    *("determinacy", "set_accuracy", "set_size", "discounted_accuracy", "u65", "u80"),
)


def determinacy(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The share of rows answered with one class."""
    return mean(as_sets(truth, sets).sum(axis=1) == 1, sample_weight)


def set_accuracy(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """Of the rows answered with several classes, the share whose set holds the true one."""
    return mean(set_scores(*as_columns(truth, sets, classes))["set_accuracy"], sample_weight)


def set_size(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean size of the sets that hold several classes."""
    size = as_sets(truth, sets).sum(axis=1)
    return mean(only(size > 1, size), sample_weight)


def discounted_accuracy(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean of z = [truth in set] / |set|: the accuracy of a random pick from each set."""
    return mean(set_scores(*as_columns(truth, sets, classes))["discounted_accuracy"], sample_weight)


def u65(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean of 1.6z − 0.6z², which values a right set of two classes at 0.65."""
    return mean(set_scores(*as_columns(truth, sets, classes))["u65"], sample_weight)


def u80(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean of 2.2z − 1.2z², which values a right set of two classes at 0.80."""
    return mean(set_scores(*as_columns(truth, sets, classes))["u80"], sample_weight)


def scores(
    truth: ArrayLike,
    guess: ArrayLike,
    sets: ArrayLike,
    classes: MaybeArray = None,
    sample_weight: MaybeArray = None,
) -> dict[str, float]:
    """Every score by name: the accuracies of `guess`, as `predict` returns it, then the sets'."""
    columns, members = as_columns(truth, sets, classes)
    if np.size(guess) != len(columns):
        raise InputError(f"{np.size(guess)} guesses for {len(columns)} rows; give one for each")
    return means(row_scores(columns, np.ravel(guess) == np.ravel(truth), members), sample_weight)


def row_scores(truth: Ints, right: Bools, sets: Bools) -> dict[str, np.ndarray]:
    """What each row adds to each score. `right` says whether the row's guess is right."""
    return by_determinacy("accuracy", right, sets) | set_scores(truth, sets)


def by_determinacy(name: str, values: np.ndarray, sets: Bools) -> dict[str, Floats]:
    """A score of the guesses: on all the rows, and apart by whether the set has one class."""
    size = sets.sum(axis=-1)
    return {
        name: values.astype(float),
        f"{name}_determinate": only(size == 1, values),
        f"{name}_indeterminate": only(size > 1, values),
    }


def set_scores(truth: Ints, sets: Bools) -> dict[str, np.ndarray]:
    """What each row adds to each score of the sets. `truth` holds column numbers."""
    hit, size = holds(truth, sets), sets.sum(axis=-1)
    z = hit / np.maximum(size, 1)  # an empty set, which a conformal predictor can give, earns 0
    return {
        "determinacy": size == 1,
        "set_accuracy": only(size > 1, hit),
        "set_size": only(size > 1, size),
        "discounted_accuracy": z,
        "u65": u65_utility(z),
        "u80": u80_utility(z),
    }


def holds(truth: Ints, sets: Bools) -> Bools:
    """Whether each set holds the true class. `sets` may have a first axis for the runs."""
    return (truth != MISSING) & sets[..., np.arange(len(truth)), truth]


def only(rows: Bools, values: np.ndarray) -> Floats:
    """These rows' values, and NaN for the others, which `mean` then leaves out."""
    return np.where(rows, values, np.nan)


def mean(values: np.ndarray, sample_weight: MaybeArray = None) -> float:
    """The weighted mean of the values that are not NaN, or NaN if there are none."""
    counted = ~np.isnan(values)
    weights = counted if sample_weight is None else counted * np.asarray(sample_weight, float)
    return float(np.nansum(values * weights) / weights.sum()) if weights.any() else np.nan


def means(by_row: dict[str, np.ndarray], sample_weight: MaybeArray = None) -> dict[str, float]:
    """The mean of each score."""
    return {name: mean(values, sample_weight) for name, values in by_row.items()}


def as_sets(truth: ArrayLike, sets: ArrayLike) -> Bools:
    """The sets as an array, if there is one for each true label."""
    members, n = np.asarray(sets), np.size(truth)
    if members.dtype != bool or members.ndim != 2 or len(members) != n:
        raise InputError(f"sets must be a boolean array of {n} rows, from predict_set")
    return members


def as_columns(truth: ArrayLike, sets: ArrayLike, classes: MaybeArray) -> tuple[Ints, Bools]:
    """Each true label's column of `sets`, or `MISSING`; and the sets. 1 is also 1.0 and True."""
    members = as_sets(truth, sets)
    if classes is None:  # even the labels 0 and 1 may have other columns, if a class was unseen
        raise InputError("the sets do not say which column is which; pass classes=model.classes_")
    if np.size(classes) != members.shape[1]:
        raise InputError(f"sets has {members.shape[1]} columns for {np.size(classes)} classes")
    codes, labels = pd.factorize(pd.Index(np.ravel(truth)), use_na_sentinel=False)
    column = {label: c for c, label in enumerate(pd.Index(np.ravel(classes)))}
    if len({isinstance(label, str) for label in (*labels.dropna(), *column)}) > 1:
        raise InputError("only some of the true labels and classes are text; give them one type")
    return np.array([column.get(label, MISSING) for label in labels], np.intp)[codes], members


def predict_set(model: Any, X: Any) -> Bools:
    """The sets of any fitted classifier, `Pipeline` or search: bool, shape (rows, classes).

    A classifier that has no `predict_set` answers with its one predicted class.
    """
    if hasattr(model, "predict_set"):
        return model.predict_set(X)
    if hasattr(model, "best_estimator_"):
        return predict_set(model.best_estimator_, X)
    if hasattr(model, "steps"):
        *steps, last = (step for _, step in model.steps if step not in (None, "passthrough"))
        for step in steps:
            X = step.transform(X)
        return predict_set(last, X)
    return np.asarray(model.predict(X))[:, None] == model.classes_


@dataclass(frozen=True)
class Scorer:
    """One score, or all if it has no name, in the form that scikit-learn's `scoring=` takes."""

    name: str | None = None
    weights: bool | str | None = True

    def __call__(self, model: Any, X: Any, y: ArrayLike, sample_weight: MaybeArray = None) -> Any:
        every = scores(y, model.predict(X), predict_set(model, X), model.classes_, sample_weight)
        return every[self.name] if self.name else every

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """A copy that asks for other weights, or for none, under metadata routing."""
        return type(self)(self.name, sample_weight)

    def get_metadata_routing(self) -> Any:
        """Under metadata routing, ask for the weights."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=self)
        request.score.add_request(param="sample_weight", alias=self.weights)
        return request

    def _accept_sample_weight(self) -> bool:
        """Without metadata routing, GridSearchCV asks this before it passes weights on."""
        return True


SCORERS = {name: Scorer(name) for name in SCORE_NAMES}
score_model = Scorer()
"""`score_model(model, X, y, sample_weight=None)` gives every score of a fitted model, by name."""
