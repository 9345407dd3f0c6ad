"""The six strategies. Each learns from the labelled rows, and then scores the others."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from credalnb.active import scores
from credalnb.active.pool import Pool
from credalnb.categories import MISSING
from credalnb.errors import InputError
from credalnb.vectorized.arrays import Floats, Ints, blocks
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.decisions import CredalModel, predict_bounds
from credalnb.vectorized.naive_bayes import NaiveBayes

CREDAL_STRATEGIES = ("credal-uncertainty", "credal-committee", "credal-width")
STRATEGIES = ("random", "uncertainty", "committee", *CREDAL_STRATEGIES)
COMMITTEE_SIZE = 10

Learner: TypeAlias = Callable[[Counts], NaiveBayes | CredalModel]
OnRows: TypeAlias = Callable[[int], object] | None  # is told how many more rows have been scored


@dataclass(frozen=True)
class Strategy:
    """A way to score rows, and the classifier that it consults.

    Attributes:
        name: one of `STRATEGIES`.
        learn: makes the classifier from counts. The credal strategies need a credal one; the
            others take its precise companion if it is.
        committee_size: q, the number of bootstrap models in "committee".
    """

    name: str
    learn: Learner
    committee_size: int = COMMITTEE_SIZE

    def __post_init__(self) -> None:
        if self.name not in STRATEGIES:
            raise InputError(f"there is no strategy {self.name!r}; use {', '.join(STRATEGIES)}")
        require_whole(self.committee_size, "committee_size", least=2)

    def score(self, pool: Pool, labels: Ints, seed: int = 0, on_rows: OnRows = None) -> Floats:
        """A score for each row whose label is `MISSING`, and NaN for the others: shape (rows,)."""
        require_whole(seed, "seed", least=0)
        known, unknown = np.flatnonzero(labels != MISSING), np.flatnonzero(labels == MISSING)
        samples = [] if self.name == "random" else [known]
        if self.name == "committee":  # resample the labelled rows, with replacement
            generator = np.random.default_rng([seed, 1, len(known)])
            samples = [generator.choice(known, len(known)) for _ in range(self.committee_size)]
        models = [self.learn(pool.count(rows, labels[rows])) for rows in samples]
        result = np.full(len(labels), np.nan)
        for block in blocks(len(unknown), len(pool.n_states) + pool.n_classes * len(models)):
            if len(rows := unknown[block]):
                result[rows] = score_rows(self.name, models, pool.codes[rows], seed)
                if on_rows:
                    on_rows(len(rows))
        return result + 0.0  # which turns −0 into 0

    def break_ties(self, pool: Pool, labels: Ints, rows: Ints) -> Floats:
        """The companion's uncertainty, as log(1 − max P), which keeps its digits near P = 1."""
        if self.name == "random":
            return np.zeros(len(rows))
        known = np.flatnonzero(labels != MISSING)
        companion = precise(self.learn(pool.count(known, labels[known])))
        others = np.sort(companion.log_posterior(pool.codes[rows]))[:, :-1]
        return np.logaddexp.reduce(others, axis=1)


def score_rows(name: str, models: list[NaiveBayes | CredalModel], codes: Ints, seed: int) -> Floats:
    """The score of each row under a strategy, from the models that it has learnt."""
    if name == "random":
        return np.zeros(len(codes))
    if name == "committee":
        return scores.committee(np.stack([precise(m).posterior(codes) for m in models], axis=1))
    [model] = models
    if name == "uncertainty":
        return scores.uncertainty(precise(model).posterior(codes))
    if isinstance(model, NaiveBayes):
        raise InputError(
            f"{name} needs a credal model, such as the naive credal classifier or CMA; "
            "choose one of those, or the strategy uncertainty or committee"
        )
    if name == "credal-uncertainty":
        return -strongest_dominance(model, codes)
    lower, upper = predict_bounds(model, codes).swapaxes(0, 1)
    if name == "credal-width":
        return scores.credal_width(lower, upper)
    return scores.credal_committee(lower, upper, seed)


def precise(model: NaiveBayes | CredalModel) -> NaiveBayes:
    """The model itself, or the precise companion of a credal one."""
    return model if isinstance(model, NaiveBayes) else model.companion


def strongest_dominance(model: CredalModel, codes: Ints) -> Floats:
    """max D[a, b] over a ≠ b, which is minus the credal uncertainty, without computing all of D.

    Each row's most probable class goes first. Another class a is then skipped if a ceiling on its
    D[a, b] is no higher than the best so far.
    """
    joint = model.companion.log_joint(codes)
    is_first = joint.argmax(axis=1, keepdims=True) == np.arange(joint.shape[1])
    ceiling = np.full(joint.shape, np.inf)
    if model.bounded_by_companion:
        can_dominate = model.ranking_scores(codes) > -np.inf
        ceiling = np.where(can_dominate, joint - joint.min(axis=1, keepdims=True), -np.inf)
    strongest = np.full(len(codes), -np.inf)
    for turn in (is_first, ~is_first):
        for a in np.flatnonzero((turn & (ceiling > strongest[:, None])).any(axis=0)):
            if len(rows := np.flatnonzero(turn[:, a] & (ceiling[:, a] > strongest))):
                D = model.least_log_ratios(codes[rows], int(a))
                D[:, a] = -np.inf
                strongest[rows] = np.maximum(strongest[rows], D.max(axis=1))
    return strongest


def require_whole(value: Any, name: str, least: int) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}")
