"""Scores for answers that are sets of classes, as functions and as scikit-learn scorers.

The functions share their arguments:

- `truth`: each row's true class, shape (rows,).
- `sets`: the answers, as `predict_set` returns them: bool, shape (rows, classes).
- `classes`: the label of each column of `sets`, usually `model.classes_`. A true label that is
  not among them is a miss. Without `classes`, `truth` holds column numbers.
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
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from credalnb.errors import InputError

MaybeArray: TypeAlias = ArrayLike | None


def determinacy(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The share of rows answered with one class."""
    _, size = judge(truth, sets, classes)
    return mean(size == 1, sample_weight)


def set_accuracy(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """Of the rows answered with several classes, the share whose set holds the true one."""
    hit, size = judge(truth, sets, classes)
    return mean(hit, sample_weight, where=size > 1)


def set_size(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean size of the sets that hold several classes."""
    _, size = judge(truth, sets, classes)
    return mean(size, sample_weight, where=size > 1)


def discounted_accuracy(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean of z = [truth in set] / |set|: the accuracy of a random pick from each set."""
    return mean(discounted(truth, sets, classes), sample_weight)


def u65(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean of 1.6z − 0.6z², which values a right set of two classes at 0.65."""
    return mean(u65_utility(discounted(truth, sets, classes)), sample_weight)


def u65_utility(z: np.ndarray) -> np.ndarray:
    """What u65 pays for a discounted accuracy of z."""
    return 1.6 * z - 0.6 * z**2


def u80(
    truth: ArrayLike, sets: ArrayLike, classes: MaybeArray = None, sample_weight: MaybeArray = None
) -> float:
    """The mean of 2.2z − 1.2z², which values a right set of two classes at 0.80."""
    z = discounted(truth, sets, classes)
    return mean(2.2 * z - 1.2 * z**2, sample_weight)


SET_SCORES = (determinacy, set_accuracy, set_size, discounted_accuracy, u65, u80)
SCORE_NAMES = (
    *("accuracy", "accuracy_determinate", "accuracy_indeterminate"),
    *(score.__name__ for score in SET_SCORES),
)


def scores(
    truth: ArrayLike,
    guess: ArrayLike,
    sets: ArrayLike,
    classes: MaybeArray = None,
    sample_weight: MaybeArray = None,
) -> dict[str, float]:
    """Every score by name: the accuracies of `guess`, as `predict` returns it, then the sets'."""
    _, size = judge(truth, sets, classes)
    if np.size(guess) != len(size):
        raise InputError(f"there are {np.size(guess)} guesses for {len(size)} rows; give one each")
    right = np.ravel(guess) == np.ravel(truth)
    return {
        "accuracy": mean(right, sample_weight),
        "accuracy_determinate": mean(right, sample_weight, where=size == 1),
        "accuracy_indeterminate": mean(right, sample_weight, where=size > 1),
        **{score.__name__: score(truth, sets, classes, sample_weight) for score in SET_SCORES},
    }


def columns_of(labels: ArrayLike, classes: MaybeArray) -> np.ndarray:
    """Each label's position among the classes, or −1. Without classes, labels are positions."""
    if classes is None:
        return np.ravel(labels)
    labels, known = np.ravel(labels), pd.Index(classes)
    columns = known.get_indexer(labels)
    if (
        len(labels)
        and columns.max() < 0
        and isinstance(labels[0], str) != isinstance(known[0], str)
    ):
        raise InputError("only one of the true labels and the classes is text; give them one type")
    return columns


def judge(truth: ArrayLike, sets: ArrayLike, classes: MaybeArray) -> tuple[np.ndarray, np.ndarray]:
    """For each row: whether its set holds the true class, and how many classes it holds."""
    members, column = np.asarray(sets), columns_of(truth, classes)
    if members.dtype != bool or members.ndim != 2 or len(members) != len(column):
        raise InputError(f"sets must be a boolean array of {len(column)} rows, from predict_set")
    width = members.shape[1]
    if classes is None and not np.isin(column, np.arange(width)).all():
        raise InputError("the true classes are not column numbers; pass classes=model.classes_")
    if classes is not None and np.size(classes) != width:
        raise InputError(f"sets has {width} columns for {np.size(classes)} classes")
    hit = (column >= 0) & members[np.arange(len(column)), column.astype(np.intp)]
    return hit, members.sum(axis=1)


def discounted(truth: ArrayLike, sets: ArrayLike, classes: MaybeArray) -> np.ndarray:
    """z for each row. An empty set, which a conformal predictor can give, earns 0."""
    hit, size = judge(truth, sets, classes)
    return hit / np.maximum(size, 1)


def mean(values: np.ndarray, sample_weight: MaybeArray, where: np.ndarray | bool = True) -> float:
    """The weighted mean over the chosen rows, or NaN if there are none."""
    weights = np.ones(len(values)) if sample_weight is None else np.asarray(sample_weight, float)
    weights = weights * where
    return float(np.average(values, weights=weights)) if weights.any() else np.nan


def final_step(model: Any, X: Any) -> tuple[Any, Any]:
    """The classifier inside a fitted pipeline or search, and X as that classifier receives it."""
    if hasattr(model, "best_estimator_"):
        return final_step(model.best_estimator_, X)
    if hasattr(model, "steps"):
        *steps, last = (step for _, step in model.steps if step not in (None, "passthrough"))
        for step in steps:
            X = step.transform(X)
        return final_step(last, X)
    return model, X


def predict_set(model: Any, X: Any) -> np.ndarray:
    """The sets of any fitted classifier, `Pipeline` or search: bool, shape (rows, classes).

    A classifier that has no `predict_set` answers with its one predicted class.
    """
    classifier, X = final_step(model, X)
    if hasattr(classifier, "predict_set"):
        return classifier.predict_set(X)
    return np.asarray(classifier.predict(X))[:, None] == classifier.classes_


def score_model(
    model: Any, X: Any, y: ArrayLike, sample_weight: MaybeArray = None
) -> dict[str, float]:
    """Every score of a fitted model on test rows. As `scoring=`, it predicts once for them all."""
    model, X = final_step(model, X)
    return scores(y, model.predict(X), predict_set(model, X), model.classes_, sample_weight)


@dataclass(frozen=True)
class Scorer:
    """One score, in the form that `scoring=` takes in `cross_validate` and `GridSearchCV`."""

    name: str

    def __call__(self, model: Any, X: Any, y: ArrayLike, sample_weight: MaybeArray = None) -> float:
        return score_model(model, X, y, sample_weight)[self.name]

    def _accept_sample_weight(self) -> bool:
        """GridSearchCV asks this of each scorer in a dict before it passes weights on."""
        return True


SCORERS = {name: Scorer(name) for name in SCORE_NAMES}
