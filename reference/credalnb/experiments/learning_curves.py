"""Learning curves: does a strategy reach a good classifier with fewer labels than random picks?

In each run a third of the rows are held out, and the rest are a pool with no labels. Each strategy
then buys labels, a batch at a time. Runs are paired: all strategies get the same pool, the same
test rows and the same order for ties. All are judged by one classifier, naive Bayes on the labels
bought so far, so that they differ only in the rows that they choose.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from joblib import delayed

from credalnb.active.loop import label_in_turns
from credalnb.active.pool import Pool, quantile_cuts
from credalnb.active.strategies import Strategy, require_whole
from credalnb.active.tables import learner
from credalnb.errors import InputError
from credalnb.estimators import CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier
from credalnb.estimators.encoding import Features
from credalnb.estimators.inputs import TrainingSet, as_table, take_rows, training_set
from credalnb.experiments.cross_validation import assign_folds, expecting_unseen
from credalnb.experiments.margins import student_margin
from credalnb.experiments.parallel import OnTask, in_parallel
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.decisions import best_guess

MODELS = {"nb": NaiveBayesClassifier, "ncc": NaiveCredalClassifier, "cma": CMAClassifier}
PAIRS = (
    ("random", "nb"),
    ("uncertainty", "nb"),
    ("committee", "nb"),
    ("credal-uncertainty", "ncc"),
    ("credal-committee", "ncc"),
    ("credal-uncertainty", "cma"),
    ("credal-committee", "cma"),
    ("credal-width", "ncc"),
    ("credal-width", "cma"),
)
BASELINES = {"gain": "random", "lead": "uncertainty"}  # the first two pairs

# The paper's data sets with 100 to 1,000 rows and at most 7 classes.
STUDY_SETS = (
    *("anneal", "autos", "balance-scale", "breast-cancer", "c-14-heart-disease", "credit-rating"),
    *("german-credit", "glass", "h-14-heart-disease", "haberman", "heart-statlog", "hepatitis"),
    *("horse-colic", "ionosphere", "iris", "liver-disorders", "lymphography", "pima-diabetes"),
    *("vote", "wisc-breast-cancer", "zoo"),
)


@dataclass(frozen=True)
class Curves:
    """Every run's learning curve, for each strategy and model of `PAIRS`."""

    labels: Ints  # how many had been bought, shape (steps,)
    accuracy: Floats  # on the test rows, shape (pairs, runs, steps)
    tied: Floats  # the share of the pool that tied with the row chosen; the same shape

    @property
    def areas(self) -> Floats:
        """The area under each curve over its width, which is its mean height: (pairs, runs)."""
        return np.average(self.accuracy, axis=2, weights=np.diff(self.labels, prepend=0))

    def summary(self) -> pd.DataFrame:
        """One row for each pair. A margin is half the width of a 95% interval over the runs.

        `gain` is the area less that of random in the same run, and `lead` the area less that of
        uncertainty. `labels`, `accuracy` and `accuracy_margin` are the mean curve and its band.
        """
        gains, leads = self.areas - self.areas[0], self.areas - self.areas[1]
        return pd.DataFrame(PAIRS, columns=["strategy", "model"]).assign(
            area=self.areas.mean(axis=1),
            area_margin=student_margin(self.areas, axis=1),
            gain=gains.mean(axis=1),
            gain_margin=student_margin(gains, axis=1),
            lead=leads.mean(axis=1),
            lead_margin=student_margin(leads, axis=1),
            tied=self.tied.mean(axis=(1, 2)),
            labels=[self.labels.tolist()] * len(PAIRS),
            accuracy=self.accuracy.mean(axis=1).round(3).tolist(),
            accuracy_margin=student_margin(self.accuracy, axis=1).round(3).tolist(),
        )


def verdicts(summary: pd.DataFrame, difference: str = "gain") -> list[str]:
    """For each row of a summary, whether its gain or its lead is "better", "worse" or "unclear"."""
    value, margin = summary[difference], summary[f"{difference}_margin"]
    cases = [summary["strategy"] == BASELINES[difference], value > margin, value < -margin]
    return np.select(cases, ["", "better", "worse"], "unclear").tolist()


def learning_curves(
    X: Any,
    y: Any,
    classes: Any = (),
    *,
    numeric_features: Any = None,
    runs: int = 30,
    budget: int = 60,
    batch: int = 2,
    max_rows: int = 3000,
    seed: int = 0,
    jobs: int | None = None,
    on_run: OnTask = None,
) -> Curves:
    """Simulate labelling a table whose labels are all known, with each of the `PAIRS`.

    Args:
        X: The features, shape (rows, features).
        y: The classes, shape (rows,).
        classes: Classes to include even if no row has them.
        numeric_features: As in the classifiers.
        runs: How many paired runs to make.
        budget: How many labels each strategy buys, or the whole pool if that is smaller.
        batch: How many it buys between one fit and the next.
        max_rows: Of a larger table, each run draws this many rows.
        seed: Decides the splits, the ties and the bootstraps, whatever `jobs` is.
        jobs: joblib's `n_jobs`.
        on_run: Called after each run, for a progress bar.

    Examples:
        >>> from credalnb import load_dataset
        >>> curves = learning_curves(*load_dataset("contact-lenses"), runs=2, budget=5)
        >>> curves.labels, curves.accuracy.shape
        (array([2, 4, 5]), (9, 2, 3))
    """
    for name, value, least in [("runs", runs, 2), ("budget", budget, 1), ("batch", batch, 1)]:
        require_whole(value, name, least)
    require_whole(max_rows, "max_rows", 3)
    require_whole(seed, "seed", 0)
    data = training_set(as_table(X), y, None, classes)
    if len(data.classes) < 2 or len(data.labels) < 3:
        raise InputError("learning curves need 3 rows or more, and more than one class")

    seeds = np.random.default_rng(seed).integers(2**32, size=runs).tolist()
    tasks = (
        delayed(one_run)(*split(data, max_rows, s, numeric_features), budget, batch, s)
        for s in seeds
    )
    with expecting_unseen():
        results = list(in_parallel(tasks, jobs, on_run))
    labels, accuracy, tied = np.array(results).transpose(3, 1, 0, 2)
    return Curves(labels[0, 0].astype(int), accuracy, tied)


def split(
    data: TrainingSet, max_rows: int, seed: int, numeric: Any = None
) -> tuple[Pool, Ints, Ints, Ints]:
    """The pool and its hidden labels, then the codes and labels of a stratified test third."""
    rows = np.random.default_rng([seed, 2]).permutation(len(data.labels))[:max_rows]
    held_out = assign_folds(data.labels[rows], folds=3, runs=1, seed=seed)[0] == 0
    in_pool, test = rows[~held_out], rows[held_out]
    encoder, codes = Features(take_rows(data.X, in_pool), "auto", numeric).encode(quantile_cuts)
    pool = Pool(codes, encoder.n_states, len(data.classes))
    return pool, data.labels[in_pool], encoder.encode(take_rows(data.X, test)), data.labels[test]


def one_run(
    pool: Pool, hidden: Ints, test: Ints, truth: Ints, budget: int, batch: int, seed: int
) -> Floats:
    """Labels bought, accuracy and tied share after each batch: shape (pairs, steps, 3)."""
    learners: Any = {name: learner(M(), range(len(pool.n_states))) for name, M in MODELS.items()}

    def curve(strategy: Strategy) -> Iterator[tuple[int, float, float]]:
        bought = np.empty(0, dtype=int)
        for query in label_in_turns(pool, hidden.take, strategy, budget, batch, seed):
            bought = np.append(bought, query.rows)
            judge = learners["nb"](pool.count(bought, hidden[bought]))
            yield len(bought), float(np.mean(best_guess(judge, test) == truth)), query.tied_share

    return np.array([list(curve(Strategy(name, learners[model]))) for name, model in PAIRS])
