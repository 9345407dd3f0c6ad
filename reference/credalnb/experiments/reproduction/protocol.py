"""The paper's protocol: runs of stratified 10-fold cross-validation.

Each fold is cut and counted once, so that many models can be tried on the same counts.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.special import logsumexp

from credalnb.errors import InputError
from credalnb.estimators.encoding import Features
from credalnb.estimators.inputs import training_set
from credalnb.exact.numbers import EPSILON as EXACT_EPSILON
from credalnb.experiments import metrics
from credalnb.experiments.cross_validation import assign_folds, map_folds
from credalnb.experiments.parallel import OnTask
from credalnb.experiments.reproduction.results import Results, by_data_set
from credalnb.experiments.studies import find_study
from credalnb.vectorized import averaging, decisions
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.counts import Counts, count
from credalnb.vectorized.mdl import cut_points
from credalnb.vectorized.naive_bayes import NaiveBayes

FOLDS = 10
EPSILON = float(EXACT_EPSILON)

Answer: TypeAlias = tuple[Ints, Bools]  # a best guess and a set for each test row
Arrays: TypeAlias = Mapping[Any, np.ndarray]  # by name, each with an entry for each test row


@dataclass(frozen=True)
class Fold:
    """Training rows with their classes, and test rows without: no model can see a test label."""

    training: Ints  # codes, shape (training rows, features)
    labels: Ints
    test: Ints
    n_states: Ints
    n_classes: int

    @cached_property
    def counts(self) -> Counts:
        return count(self.training, self.labels, self.n_states, self.n_classes)

    @cached_property
    def nodes(self) -> averaging.Nodes:
        return averaging.estimate(self.counts)

    @cached_property
    def bma(self) -> NaiveBayes:
        """The summary network under the flat prior."""
        return averaging.summary_network(self.nodes)

    @cached_property
    def guess(self) -> Ints:
        """BMA's class for each test row."""
        return decisions.best_guess(self.bma, self.test)

    def confidence(self) -> Floats:
        """The log odds of BMA's class. Its probability would round to 1, and tie many rows."""
        joint = np.sort(self.bma.log_joint(self.test), axis=1)
        return (joint[:, -1] - logsumexp(joint[:, :-1], axis=1)).round(9)  # so that ties stay ties

    def cma(self, low: float, high: float) -> averaging.CredalAverage:
        """CMA with every link prior between these log odds."""
        ends = (averaging.summary_network(self.nodes, end).log_tables for end in (low, high))
        return averaging.CredalAverage(self.bma, *ends)

    def cma_sets(self, epsilon: float = EPSILON) -> Bools:
        """CMA's set for each test row."""
        return decisions.predict_set(self.cma(*averaging.log_odds_box(epsilon)), self.test)


class Data:
    """A whole data set, typed as in the paper. Declared states and classes all count."""

    def __init__(self, X: pd.DataFrame, y: pd.Series) -> None:
        rows = training_set(X, y, None, pd.Categorical(y).categories)
        if len(rows.classes) < 2:
            raise InputError("y has only one class; a study needs two or more")
        self.features = Features(X, "from_dtype")
        self.labels, self.n_classes = rows.labels, len(rows.classes)

    def fold(self, train: Ints, test: Ints) -> Fold:
        """Cut the numeric columns on the training rows alone, and encode both parts."""
        labels = self.labels[train]
        encoder, codes = self.features.encode(partial(cut_points, labels=labels), train)
        return Fold(codes[train], labels, codes[test], np.array(encoder.n_states), self.n_classes)

    def scores(self, guess: Ints, sets: Bools) -> dict[str, float]:
        """Every score that a study may record, over the rows of all these runs together."""
        scores = metrics.row_scores(self.labels, guess == self.labels, sets)
        scores["coverage"] = metrics.holds(self.labels, sets)
        scores["size"] = sets.sum(axis=-1)
        scores["sure_and_wrong"] = scores["determinacy"] & ~scores["coverage"]
        return {"classes": self.n_classes, **metrics.means(scores)}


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
    on_fold: OnTask = None

    def assignment(self, data: Data) -> Ints:
        """The fold of each row in each run, shape (runs, rows)."""
        return assign_folds(data.labels, FOLDS, self.runs, self.seed)

    def answers(self, data: Data, work: Callable[[Data, Ints, Ints], Arrays]) -> Arrays:
        """Gather `work(data, train, test)` over the folds, as arrays of shape (runs, rows, ...)."""
        return map_folds(partial(work, data), self.assignment(data), self.jobs, self.on_fold)

    def score_methods(self, data: Data, work: Callable, kind: str, *scores: str) -> pd.DataFrame:
        """These scores for each method, if `work` gives an `Answer` under the name of each.

        The names are in the first column, which is called `kind`.
        """
        answers = self.answers(data, partial(as_records, work))
        rows = [data.scores(a["guess"], a["sets"]) | {kind: name} for name, a in answers.items()]
        return pd.DataFrame(rows, columns=[kind, *scores])


def as_records(work: Callable, data: Data, train: Ints, test: Ints) -> Arrays:
    """Each `Answer` of one fold as a single array, with the fields "guess" and "sets"."""
    fields = np.dtype([("guess", int), ("sets", bool, (data.n_classes,))])
    return {name: np.rec.fromarrays(a, fields) for name, a in work(data, train, test).items()}


def fold_random(seed: int, test: Ints) -> np.random.Generator:
    """Random numbers that depend only on the seed and on the fold's test rows."""
    return np.random.default_rng([seed, *test.tolist()])


def run_study(
    name: str,
    tables: Mapping[str, tuple[pd.DataFrame, pd.Series]],
    protocol: Protocol = Protocol(),
) -> Results:
    """Run one study.

    Args:
        name: One of `STUDIES`.
        tables: The data sets by name, each as `read_table` or `load_paper_dataset` returns it.
        protocol: The runs, the seed, and how many processes to use.
    """
    measure = find_study(name).measure
    if not tables:
        raise InputError("a study needs at least one data set")
    found = {data: measure(Data(*table), protocol) for data, table in tables.items()}
    return Results(name, protocol.runs, protocol.seed, by_data_set(found))
