"""The paper's protocol: runs of stratified 10-fold cross-validation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from credalnb.experiments import metrics
from credalnb.experiments.cross_validation import assign_folds, map_folds
from credalnb.experiments.reproduction.folds import Data
from credalnb.vectorized.arrays import Bools, Ints

FOLDS = 10

Answers: TypeAlias = Mapping[str, np.ndarray]  # named arrays, with an entry for each test row
Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Protocol:
    """How to cross-validate. Every study deals the same folds for the same seed.

    Attributes:
        runs: How many times the rows are dealt into ten folds.
        seed: Decides the folds, and every sample drawn within one.
        jobs: joblib's `n_jobs`. None follows the enclosing `joblib.parallel_config`.
        on_fold: Called after each fold, for a progress bar.
    """

    runs: int = 10
    seed: int = 0
    jobs: int | None = None
    on_fold: Callable[[], object] | None = None

    def assignment(self, data: Data) -> Ints:
        """The fold of each row in each run, shape (runs, rows)."""
        return assign_folds(data.labels, FOLDS, self.runs, self.seed)

    def answers(self, data: Data, work: Callable[[Data, Ints, Ints], Answers]) -> Answers:
        """Gather `work(data, train, test)` over the folds, as arrays of shape (runs, rows, ...)."""
        return map_folds(partial(work, data), self.assignment(data), self.jobs, self.on_fold)


def shuffled(train: Ints, test: Ints, seed: int) -> Ints:
    """The training rows in a random order that depends only on the seed and the fold."""
    return np.random.default_rng([seed, *test.tolist()]).permutation(train)


def pooled_scores(data: Data, guess: Ints, sets: Bools, *names: str) -> Row:
    """The named scores over the rows of all the runs together."""
    truth = np.tile(data.labels, len(guess))
    scores = metrics.scores(truth, guess.ravel(), np.concatenate(sets))
    return {name: scores[name] for name in names}
