"""Repeated stratified cross-validation that keeps every row's out-of-fold answer."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from joblib import delayed
from numpy.typing import ArrayLike
from sklearn.base import clone

from credalnb.categories import UnseenCategoryWarning
from credalnb.errors import InputError
from credalnb.estimators.base import NaiveClassifier
from credalnb.estimators.costs import read_costs
from credalnb.estimators.inputs import as_table, label_list, take_rows, training_set
from credalnb.estimators.parameters import class_list
from credalnb.experiments import metrics
from credalnb.experiments.margins import mean_and_margin
from credalnb.experiments.parallel import OnTask, in_parallel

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
    guesses: np.ndarray  # (runs, rows) what `predict` gave, as positions in `classes`
    costs: np.ndarray | None = None  # (true class, answer), if the model was given costs

    @cached_property
    def row_scores(self) -> dict[str, np.ndarray]:
        """What each row adds to each score, shape (runs, rows); NaN where it does not count."""
        scores = metrics.row_scores(self.truth, self.guesses == self.truth, self.sets)
        if self.costs is not None:
            paid = self.costs[self.truth, self.guesses]
            scores |= metrics.by_determinacy("cost", paid, self.sets)
        return scores

    def scores(self) -> dict[str, float]:
        """Every score, over the rows of all the runs together."""
        return metrics.means(self.row_scores)

    def scores_by_run(self) -> pd.DataFrame:
        """Every score (columns) in each run (rows)."""
        return pd.DataFrame(
            {name: [metrics.mean(run) for run in runs] for name, runs in self.row_scores.items()}
        )

    def confusion(self) -> np.ndarray:
        """Rows by true class and by answer, as a mean over the runs: (classes, classes + 1).

        The last column counts the sets that are not a single class.
        """
        n = len(self.classes)
        answers = np.where(self.sets.sum(axis=2) == 1, self.sets.argmax(axis=2), n)
        counts = np.bincount((self.truth * (n + 1) + answers).ravel(), minlength=n * (n + 1))
        return counts.reshape(n, n + 1) / len(self.folds)

    def always(self, position: int) -> Self:
        """The baseline that gives every row the class at this position in `classes`."""
        sets = np.broadcast_to(np.arange(len(self.classes)) == position, self.sets.shape)
        guesses = np.full_like(self.guesses, position)
        return replace(self, probabilities=sets.astype(float), sets=sets, guesses=guesses)

    def lead_over(self, other: Self, score: str) -> tuple[float, float]:
        """A score less another model's on the same folds, and half the width of a 95% interval."""
        differences = np.subtract(self.row_scores[score], other.row_scores[score], dtype=float)
        if not np.array_equal(self.folds, other.folds) or np.isnan(differences).any():
            raise InputError("a lead needs the same folds, and a score that counts every row")
        most = np.ptp(np.asarray(self.costs), axis=1).max() if score == "cost" else 1
        return mean_and_margin(differences, self.folds, most)


def assign_folds(
    y: ArrayLike, folds: int = 10, runs: int = 10, seed: int = 0, groups: ArrayLike | None = None
) -> np.ndarray:
    """The fold of each row in each run, shape (runs, rows).

    The rows are shuffled, sorted by class and dealt out like cards. So fold sizes differ by at
    most one, in total and within each class, even for a class with fewer rows than folds.
    Rows that share a value in `groups` are one card, which has the class of the first of them.

    Examples:
        >>> assign_folds(["a", "a", "a", "b", "b", "c"], folds=2, runs=1)
        array([[1, 0, 0, 1, 0, 1]])
    """
    labels, _ = pd.factorize(np.ravel(y))
    card = np.arange(len(labels)) if groups is None else number_groups(groups, len(labels))
    labels = labels[np.unique(card, return_index=True)[1]]
    n, cards = len(labels), "rows" if len(labels) == len(card) else "groups of rows"
    if n < 2:
        raise InputError(f"cross-validation needs 2 labelled {cards} or more, not {n}")
    if not 2 <= folds <= n:
        raise InputError(f"{n} {cards} cannot fill {folds} folds; ask for 2 or more, at most {n}")
    if runs < 1:
        raise InputError(f"cross-validation needs 1 run or more, not {runs}")
    generator = np.random.default_rng(seed)
    assignment = np.empty((runs, n), dtype=np.intp)
    for run in assignment:
        shuffled = generator.permutation(n)
        run[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(n) % folds
    return assignment[:, card]


def number_groups(groups: ArrayLike, n_rows: int) -> np.ndarray:
    """Each row's group, numbered from 0. A row whose group is missing is a group by itself."""
    codes, _ = pd.factorize(pd.Series(groups))
    if len(codes) != n_rows:
        raise InputError(f"groups has {len(codes)} values for {n_rows} rows; give one for each")
    return pd.factorize(np.where(codes < 0, -1 - np.arange(n_rows), codes))[0]


def map_folds(
    work: FoldWork,
    assignment: np.ndarray,
    jobs: int | None = None,
    on_fold: OnTask = None,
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
    masks = (assignment[run] == fold for run, fold in splits)
    tasks = (delayed(work)(np.flatnonzero(~test), np.flatnonzero(test)) for test in masks)
    gathered: dict[str, np.ndarray] = {}
    for (run, fold), result in zip(splits, in_parallel(tasks, jobs, on_fold), strict=True):
        for name, part in result.items():
            if name not in gathered:
                gathered[name] = np.empty(assignment.shape + part.shape[1:], part.dtype)
            gathered[name][run, assignment[run] == fold] = part
    return gathered


def expecting_unseen() -> warnings.catch_warnings:
    """Held-out rows often have a category that the training rows lack, so do not warn of it."""
    return warnings.catch_warnings(action="ignore", category=UnseenCategoryWarning)


def cross_predict(
    model: Any,
    X: Any,
    y: ArrayLike,
    folds: int = 10,
    runs: int = 10,
    seed: int = 0,
    jobs: int | None = None,
    on_fold: OnTask = None,
    groups: ArrayLike | None = None,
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
        groups: Rows that share a value here, such as one patient's, are held out together.
    """
    model = clone(model)
    ours = [p for p in (model, *model.get_params().values()) if isinstance(p, NaiveClassifier)]
    declared = [label for part in ours for label in class_list(part.classes)]
    rows, costs = training_set(as_table(X), y, None, declared), None
    for part in ours:
        part.set_params(classes=label_list(rows.classes))
        if part.costs is not None:
            costs = read_costs(part.costs, label_list(rows.classes)).matrix
    assignment = assign_folds(rows.labels, folds, runs, seed, groups)
    work = partial(answer_fold, model, rows.X, rows.classes[rows.labels], rows.classes)
    with expecting_unseen():  # threads share the filters, and one that ends restores these
        answers = map_folds(work, assignment, jobs, on_fold)
    return OutOfFold(rows.classes, rows.labels, assignment, costs=costs, **answers)


def answer_fold(
    model: Any, X: Any, y: np.ndarray, classes: np.ndarray, train: np.ndarray, test: np.ndarray
) -> dict[str, np.ndarray]:
    """Fit on the training rows and answer the test rows, with a column for each of `classes`."""
    probabilities = np.zeros((len(test), len(classes)))
    sets = np.zeros_like(probabilities, dtype=bool)
    with expecting_unseen():  # a worker process has filters of its own
        fitted, held_out = clone(model).fit(take_rows(X, train), y[train]), take_rows(X, test)
        known = np.searchsorted(classes, fitted.classes_)
        probabilities[:, known] = fitted.predict_proba(held_out)
        sets[:, known] = metrics.predict_set(fitted, held_out)
        guesses = np.searchsorted(classes, fitted.predict(held_out))
    return {"probabilities": probabilities, "sets": sets, "guesses": guesses}
