"""Repeated stratified cross-validation that keeps every row's out-of-fold answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from joblib import delayed
from numpy.typing import ArrayLike
from sklearn.base import clone

from credalnb.errors import InputError
from credalnb.estimators.base import CredalClassifier, NaiveClassifier
from credalnb.estimators.inputs import as_table, take_rows
from credalnb.experiments import metrics
from credalnb.experiments.parallel import in_parallel
from credalnb.vectorized import decisions

# Takes the numbers of the training rows and of the test rows; gives arrays with one entry per
# test row.
FoldWork: TypeAlias = Callable[[np.ndarray, np.ndarray], Mapping[str, np.ndarray]]


@dataclass(frozen=True)
class OutOfFold:
    """What a model answered for each row, in each run, while that row was held out."""

    classes: np.ndarray  # (classes,) sorted labels
    truth: np.ndarray  # (rows,) positions in `classes`
    folds: np.ndarray  # (runs, rows) the fold that held the row out
    probabilities: np.ndarray  # (runs, rows, classes)
    sets: np.ndarray  # (runs, rows, classes) bool

    @property
    def guesses(self) -> np.ndarray:
        """The position of the most probable class, shape (runs, rows)."""
        best = self.probabilities.max(axis=2, keepdims=True)
        tied = self.probabilities >= best * (1 - decisions.TIE / 2)
        return tied.argmax(axis=2)  # the first, as in `predict`

    def scores(self) -> dict[str, float]:
        """Every score, over the rows of all the runs together."""
        truth = np.tile(self.truth, len(self.folds))
        return metrics.scores(truth, self.guesses.ravel(), np.concatenate(self.sets))

    def scores_by_run(self) -> pd.DataFrame:
        """Every score (columns) in each run (rows)."""
        runs = zip(self.guesses, self.sets, strict=True)
        return pd.DataFrame([metrics.scores(self.truth, guess, sets) for guess, sets in runs])


def assign_folds(y: ArrayLike, folds: int = 10, runs: int = 10, seed: int = 0) -> np.ndarray:
    """The fold of each row in each run, shape (runs, rows).

    The rows are shuffled, grouped by class and dealt out like cards. So fold sizes differ by at
    most one, in total and within each class, even for a class with fewer rows than folds.

    Examples:
        >>> assign_folds(["a", "a", "a", "b", "b", "c"], folds=2, runs=1)
        array([[1, 0, 0, 1, 0, 1]])
    """
    labels, _ = pd.factorize(np.ravel(y))
    n = len(labels)
    if n < 2:
        raise InputError(f"cross-validation needs 2 labelled rows or more, not {n}")
    if not 2 <= folds <= n:
        raise InputError(f"{n} rows cannot fill {folds} folds; ask for 2 or more, and at most {n}")
    if runs < 1:
        raise InputError(f"cross-validation needs 1 run or more, not {runs}")
    generator = np.random.default_rng(seed)
    assignment = np.empty((runs, n), dtype=np.intp)
    for run in assignment:
        shuffled = generator.permutation(n)
        run[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(n) % folds
    return assignment


def map_folds(
    work: FoldWork,
    assignment: np.ndarray,
    jobs: int | None = None,
    on_fold: Callable[[], object] | None = None,
) -> dict[str, np.ndarray]:
    """Run `work(train, test)` on every fold through joblib, and put its arrays in row order.

    Args:
        work: Returns named arrays with one entry per test row.
        assignment: From `assign_folds`. It holds all the randomness, so the result does not
            depend on where or in what order the folds run.
        jobs: joblib's `n_jobs`. None follows the enclosing `joblib.parallel_config`.
        on_fold: Called after each fold, for a progress bar.

    Returns:
        Each of those arrays for all rows, shape (runs, rows, ...).
    """
    splits = [(run, fold) for run, folds in enumerate(assignment) for fold in np.unique(folds)]
    tasks = (delayed(split_and_work)(work, assignment[run] == fold) for run, fold in splits)
    gathered: dict[str, np.ndarray] = {}
    for (run, fold), result in zip(splits, in_parallel(tasks, jobs), strict=True):
        for name, part in result.items():
            if name not in gathered:
                gathered[name] = np.empty(assignment.shape + part.shape[1:], part.dtype)
            gathered[name][run, assignment[run] == fold] = part
        if on_fold:
            on_fold()
    return gathered


def split_and_work(work: FoldWork, held_out: np.ndarray) -> Mapping[str, np.ndarray]:
    """One fold. A mask is cheaper to send to a worker than two lists of row numbers."""
    return work(np.flatnonzero(~held_out), np.flatnonzero(held_out))


def cross_predict(
    model: Any,
    X: Any,
    y: ArrayLike,
    folds: int = 10,
    runs: int = 10,
    seed: int = 0,
    jobs: int | None = None,
    on_fold: Callable[[], object] | None = None,
) -> OutOfFold:
    """Cross-validate a classifier or pipeline. All it learns, cuts included, is learnt per fold.

    This package's classifiers are told every class in `y`, so that a fold which holds out
    all the rows of a rare class does not change the prior.

    Args:
        model: An unfitted scikit-learn classifier with `predict_proba`. It is cloned.
        X: The features, shape (rows, features).
        y: The classes, shape (rows,).
        folds: Folds in each run.
        runs: How many times the rows are dealt anew.
        seed: Decides the folds.
        jobs: As in `map_folds`.
        on_fold: As in `map_folds`.
    """
    labels = np.ravel(y)
    X = as_table(X)
    if len(X) != len(labels) or pd.isna(labels).any():
        raise InputError(f"each of the {len(X)} rows needs a class; leave out those without")
    assignment = assign_folds(labels, folds, runs, seed)
    model, classes = declare_classes(model, labels)
    answers = map_folds(partial(answer_fold, model, X, labels, classes), assignment, jobs, on_fold)
    return OutOfFold(classes, metrics.columns_of(labels, classes), assignment, **answers)


def declare_classes(model: Any, labels: np.ndarray) -> tuple[Any, np.ndarray]:
    """A copy of the model that knows every class, seen or declared, and those classes."""
    model = clone(model)
    ours = [
        part for part in (model, *model.get_params().values()) if isinstance(part, NaiveClassifier)
    ]
    declared = [label for part in ours if part.classes is not None for label in part.classes]
    classes = np.array(sorted({*pd.unique(labels), *declared}))
    for part in ours:
        part.set_params(classes=classes)
    return model, classes


def answer_fold(
    model: Any, X: Any, labels: np.ndarray, classes: np.ndarray, train: np.ndarray, test: np.ndarray
) -> dict[str, np.ndarray]:
    """Fit on the training rows and answer the test rows, with a column for each of `classes`."""
    whole = clone(model).fit(take_rows(X, train), labels[train])
    fitted, held_out = metrics.final_step(whole, take_rows(X, test))
    known = np.searchsorted(classes, fitted.classes_)
    probabilities = np.zeros((len(test), len(classes)))
    sets = np.zeros_like(probabilities, dtype=bool)
    probabilities[:, known], sets[:, known] = probabilities_and_sets(fitted, held_out)
    return {"probabilities": probabilities, "sets": sets}


def probabilities_and_sets(fitted: Any, X: Any) -> tuple[np.ndarray, np.ndarray]:
    """`predict_proba` and `predict_set`. On a small fold, encoding X costs more than either."""
    if not isinstance(fitted, CredalClassifier):
        return fitted.predict_proba(X), metrics.predict_set(fitted, X)
    codes = fitted.encoder_.encode(as_table(X))
    return fitted.network_.posterior(codes), decisions.predict_set(fitted.model_, codes)
