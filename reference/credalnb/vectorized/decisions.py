"""Sets and probability bounds, for any credal classifier.

A credal classifier supplies D[a, b] = log inf P(a | x)/P(b | x). All else follows from D.
"""

from typing import Protocol

import numpy as np

from credalnb.vectorized.arrays import BLOCK, Bools, Floats, Ints, in_blocks
from credalnb.vectorized.naive_bayes import NaiveBayes

TIE = 1e-9  # a log ratio this close to 0 may be a tie, and rounding must not break a tie


class CredalModel(Protocol):
    """What a credal classifier must provide."""

    @property
    def companion(self) -> NaiveBayes:
        """The precise classifier that gives the best guess."""

    def promise(self, codes: Ints) -> Floats:
        """Scores, shape (rows, classes). A class can dominate only those that score less."""

    def least_log_ratios(self, codes: Ints, a: int) -> Floats:
        """D[a, b] for every b other than a, shape (rows, classes)."""

    def dominated_by(self, codes: Ints, a: int, rivals: Bools) -> Bools:
        """Which of each row's rivals class a dominates, shape (rows, classes)."""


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


def best_guess(network: NaiveBayes, codes: Ints) -> Ints:
    """The most probable class. Of classes that only rounding parts, it takes the first."""

    def block(rows: slice) -> Ints:
        joint = np.asfortranarray(network.log_joint(codes[rows]))
        return np.argmax(joint >= joint.max(axis=1, keepdims=True) - TIE / 2, axis=1)

    return in_blocks(block, len(codes), network.width)


def predict_set(model: CredalModel, codes: Ints) -> Bools:
    """The same sets as `undominated(log_dominance(...))`, from far fewer pairs."""
    return in_blocks(lambda rows: _eliminate(model, codes[rows]), len(codes), model.companion.width)


def _eliminate(model: CredalModel, codes: Ints) -> Bools:
    """Let each class that is still in knock out those that it dominates.

    Dominance is transitive, so a class that is out could knock out no one new. Each row's most
    promising class goes first, and on most rows it is then the only one left.
    """
    promise = model.promise(codes)
    alive = np.ones(promise.shape, dtype=bool)
    contested = np.zeros(len(codes), dtype=bool)

    def challenge(a: int, rows: Ints) -> None:
        rivals = np.asfortranarray(alive.take(rows, axis=0))
        rivals[:, a] = False
        rivals &= ~model.dominated_by(codes.take(rows, axis=0), a, rivals)
        contested[rows] = rivals.any(axis=1)
        rivals[:, a] = True
        alive[rows] = rivals

    first = promise.argmax(axis=1)
    for a in np.flatnonzero(np.bincount(first)).tolist():
        if len(rows := np.flatnonzero((first == a) & (promise[:, a] > -np.inf))):
            challenge(a, rows)
    undecided = np.flatnonzero(contested)
    scores, survivors = promise[undecided], alive[undecided]
    weakest = scores.min(axis=1, where=survivors, initial=np.inf, keepdims=True)
    waiting = survivors & (scores > weakest)
    waiting[np.arange(len(undecided)), first[undecided]] = False
    for a in np.flatnonzero(waiting.any(axis=0)).tolist():
        if len(rows := undecided[waiting[:, a] & alive[undecided, a]]):
            challenge(a, rows)
    return alive
