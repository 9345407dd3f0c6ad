"""Sets and probability bounds, for any credal classifier.

A credal classifier supplies D[a, b] = log inf P(a | x)/P(b | x). All else follows from D.
"""

import numpy as np

from credalnb.vectorized.arrays import BLOCK, Bools, Floats, Ints, in_blocks
from credalnb.vectorized.naive_bayes import NaiveBayes

TIE = 1e-9  # a log ratio this close to 0 may be a tie, and rounding must not break a tie


class CredalModel:
    """A credal classifier. A new one sets `companion` and supplies D, in `least_log_ratios`.

    For `explain`, it also supplies `worst_terms(codes, a, b)`. Given the codes of one row, that
    splits D[a, b] into the classes' term and then each feature's, under the worst prior for a.

    Attributes:
        companion: the precise classifier that gives the best guess.
    """

    companion: NaiveBayes

    @property
    def bounded_by_companion(self) -> bool:
        """Whether D[a, b] is never above the companion's log ratio.

        If so, most pairs of classes are never tested: `ranking_scores` and `dominated_by` decide.
        """
        return False

    def least_log_ratios(self, codes: Ints, a: int) -> Floats:
        """D[a, b] for every b other than a, shape (rows, classes)."""
        raise NotImplementedError

    def ranking_scores(self, codes: Ints) -> Floats:
        """Scores with D[a, b] ≤ score of a − score of b. A class at −inf dominates no other."""
        return self.companion.log_joint(codes)

    def dominated_by(self, codes: Ints, a: int, rivals: Bools, shift: Floats) -> Bools:
        """The rivals b of each row with D[a, b] + shift[b] > 0, shape (rows, classes)."""
        return rivals & dominates(self.least_log_ratios(codes, a) + shift)


def log_dominance(model: CredalModel, codes: Ints) -> Floats:
    """The whole matrix D, shape (rows, classes, classes)."""
    classes = np.arange(len(model.companion.log_classes))

    def block(rows: slice) -> Floats:
        D = np.stack([model.least_log_ratios(codes[rows], int(a)) for a in classes], axis=1)
        D[:, classes, classes] = 0
        return D

    return in_blocks(block, len(codes), model.companion.width + len(classes) ** 2 // 8)


def dominates(D: Floats) -> Bools:
    """The dominance test, Eq. (11)."""
    return D > TIE


def undominated(D: Floats) -> Bools:
    """The classes that no other dominates (Fig. 1), shape (rows, classes)."""
    return ~np.any(dominates(D), axis=-2)


def probability_bounds(D: Floats) -> tuple[Floats, Floats]:
    """Lower and upper P(class): exact for two classes, and outer bounds for more."""
    with np.errstate(over="ignore"):  # an infinite sum rightly gives a bound of 0
        return 1 / np.exp(-D).sum(axis=-1), 1 / np.exp(D).sum(axis=-2)


def predict_bounds(model: CredalModel, codes: Ints) -> Floats:
    """Lower and upper bounds, shape (rows, 2, classes), with D held for a few rows at a time."""

    def block(rows: slice) -> Floats:
        return np.stack(probability_bounds(log_dominance(model, codes[rows])), axis=1)

    return in_blocks(block, len(codes), len(model.companion.log_classes) ** 2, 4 * BLOCK)


def most_probable(probabilities: Floats) -> Ints:
    """The best class along the last axis. Of classes that differ only by rounding, the first."""
    best = probabilities.max(axis=-1, keepdims=True)
    return np.argmax(probabilities >= best * (1 - TIE / 2), axis=-1)


def best_guess(network: NaiveBayes, codes: Ints) -> Ints:
    """The network's most probable class for each row."""
    return in_blocks(
        lambda rows: most_probable(network.posterior(codes[rows])), len(codes), network.width
    )


def predict_set(model: CredalModel, codes: Ints, class_costs: Floats | None = None) -> Bools:
    """The undominated classes of each row, shape (rows, classes).

    Args:
        model: the credal classifier.
        codes: the rows.
        class_costs: w, the cost of missing each class. Then a dominates b if
            D[a, b] + log w_a − log w_b > 0.
    """
    n_classes = len(model.companion.log_classes)
    log_costs = np.zeros(n_classes) if class_costs is None else np.log(class_costs)

    def block(rows: slice) -> Bools:
        if model.bounded_by_companion:
            return _eliminate(model, codes[rows], log_costs)
        return undominated(log_dominance(model, codes[rows]) + log_costs[:, None] - log_costs)

    # Narrow rows count as 32 wide: with more rows to a block, each class's rows leave the cache.
    return in_blocks(block, len(codes), max(32, model.companion.width))


def _eliminate(model: CredalModel, codes: Ints, log_costs: Floats) -> Bools:
    """The same sets from far fewer pairs: each class still in removes those that it dominates.

    Dominance is transitive, so a class that is out could remove no other. Each row's class of
    highest score goes first, and on most rows it is then the only one left.
    """
    ranking = model.ranking_scores(codes)
    ranking += log_costs
    alive = np.ones(ranking.shape, dtype=bool)
    contested = np.zeros(len(codes), dtype=bool)

    def challenge(a: int, rows: Ints) -> None:
        rivals = np.asfortranarray(alive.take(rows, axis=0))
        rivals[:, a] = False
        rivals &= ~model.dominated_by(codes.take(rows, axis=0), a, rivals, log_costs[a] - log_costs)
        contested[rows] = rivals.any(axis=1)
        rivals[:, a] = True
        alive[rows] = rivals

    first = ranking.argmax(axis=1)
    for a in np.flatnonzero(np.bincount(first)).tolist():
        if len(rows := np.flatnonzero((first == a) & (ranking[:, a] > -np.inf))):
            challenge(a, rows)
    undecided = np.flatnonzero(contested)
    scores, survivors = ranking[undecided], alive[undecided]
    weakest = scores.min(axis=1, where=survivors, initial=np.inf, keepdims=True)
    waiting = survivors & (scores > weakest)
    waiting[np.arange(len(undecided)), first[undecided]] = False
    for a in np.flatnonzero(waiting.any(axis=0)).tolist():
        if len(rows := undecided[waiting[:, a] & alive[undecided, a]]):
            challenge(a, rows)
    return alive
