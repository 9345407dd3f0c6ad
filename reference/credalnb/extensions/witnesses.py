"""Explain one answer: the prior behind each least ratio, and the features that leave it open.

The log ratio of two classes is a sum with one term per feature (Eq. 13), and each term has a range
of its own. So the worst prior, and the blame, can be read off feature by feature.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from credalnb.errors import InputError
from credalnb.extensions import report
from credalnb.extensions.critical import critical_log_odds
from credalnb.extensions.expert_priors import LinkBox
from credalnb.extensions.missing_cma import CompletedAverage
from credalnb.vectorized import decisions
from credalnb.vectorized.arrays import MISSING, Bools, Floats, Ints
from credalnb.vectorized.averaging import CredalAverage, Nodes


@dataclass(frozen=True)
class Witness:
    """The prior under which one class does worst against another.

    Attributes:
        link_prior: each feature's link prior, as `BMAClassifier(link_prior=...)` takes it.
        linked: the features at the upper end of their interval: those that speak for the rival.
        log_ratio: the log ratio of the two classes under this prior, which is D[a, b].
    """

    link_prior: list[Fraction]
    linked: list[Hashable]
    log_ratio: float


@dataclass(frozen=True)
class Comparison:
    """log P(a | row)/P(b | row), term by term.

    Attributes:
        a: the class above the line.
        b: the class below it.
        class_term: log θ_a/θ_b, which no link prior changes.
        least_terms: each feature's least contribution, shape (features,).
        precise_terms: its contribution under the companion's prior.
        greatest_terms: its greatest contribution.
        least: the least log ratio, D[a, b].
        greatest: the greatest log ratio, −D[b, a].
        witness: the prior that attains `least`. None if that also takes filling in missing cells.
        culprits: the fewest features that keep a from dominating b, the weightiest first: with
            their terms fixed at the precise ones, it would. Empty if it does, or never could.
    """

    a: Any
    b: Any
    class_term: float
    least_terms: Floats
    precise_terms: Floats
    greatest_terms: Floats
    least: float
    greatest: float
    witness: Witness | None
    culprits: list[Hashable]

    @property
    def dominates(self) -> bool:
        """Is a more probable than b under every prior?"""
        return self.least > decisions.TIE

    def weightiest(self, n: int) -> list[int]:
        """The positions of n features: the widest ranges if undecided, else the largest terms."""
        room = self.precise_terms - self.least_terms
        size = np.maximum(abs(self.least_terms), abs(self.greatest_terms))
        return np.lexsort((-size, -size if self.dominates else -room.round(9)))[:n].tolist()


def fewest_to_fix(least: float, gains: Floats) -> Ints:
    """The fewest gains that lift a least log ratio to dominance: the largest ones."""
    order = np.argsort(-gains, kind="stable")
    enough = decisions.dominates(least + np.cumsum([0, *gains[order]]))
    return order[: enough.argmax()]


class Explanation:
    """Why CMA answers as it does for one row. Print it, or ask for a pair with `compare`.

    Attributes:
        features: the features' names.
        states: the row's category or bin in each feature, or None where it is missing.
        answer: the undominated classes, the most probable first.
        guess: the companion's best guess.
        probability: the companion's probability of its guess.
        filled_in: the features whose term also ranges over completions of missing cells.
        bounded: those of them that took the safe bound.
    """

    def __init__(
        self,
        model: CredalAverage,
        nodes: Nodes,
        box: LinkBox,
        codes: Ints,
        classes: Sequence[Any],
        features: Sequence[Hashable],
        states: Sequence[Hashable],
    ) -> None:
        self._model, self._nodes, self._box, self._classes = model, nodes, box, list(classes)
        self._slots, self._observed = nodes.layout.slots(codes), codes != MISSING
        self.features, self.states = list(features), list(states)

        self._row = row = codes[None]
        guess = decisions.best_guess(model.companion, row)[0]
        log_posterior = model.companion.log_posterior(row)[0]
        self._ranking = sorted(range(len(classes)), key=lambda c: (c != guess, -log_posterior[c]))
        self._D = decisions.log_dominance(model, row)[0]
        self._in_set = decisions.undominated(self._D)
        self.answer = [classes[c] for c in self._ranking if self._in_set[c]]
        self.guess, self.probability = classes[guess], float(np.exp(log_posterior[guess]))

        self.filled_in: list[Hashable] = []
        self.bounded: list[Hashable] = []
        if isinstance(model, CompletedAverage):
            filled = np.where(self._observed, model.in_training, model.in_instance)
            self.filled_in = self._named(filled)
            self.bounded = self._named(filled & model.bounded.features)

    @cached_property
    def pairs(self) -> list[tuple[Any, Any]]:
        """The pairs that matter: those within the answer, then each other class with its victor."""
        kept = [c for c in self._ranking if self._in_set[c]]
        victors = np.take(kept, self._D[kept].argmax(axis=0))
        beaten = [(victors[c], c) for c in self._ranking if not self._in_set[c]]
        return [(self._classes[a], self._classes[b]) for a, b in [*combinations(kept, 2), *beaten]]

    @cached_property
    def culprits(self) -> list[Hashable]:
        """The features that keep the guess from being the whole answer."""
        blamed = (self.compare(self.guess, rival).culprits for rival in self.answer[1:])
        return list(dict.fromkeys(feature for features in blamed for feature in features))

    @cached_property
    def critical_log_odds(self) -> float | None:
        """The logit of the least ε above which the answer is one class. None with `non_mar`."""
        if isinstance(self._model, CompletedAverage):
            return None
        return float(critical_log_odds(self._nodes, self._box, self._model.companion, self._row)[0])

    def compare(self, a: Any, b: Any) -> Comparison:
        """Any class against any other. Swap them for the witness of the greatest ratio."""
        if a == b or a not in self._classes or b not in self._classes:
            raise InputError(f"compare takes two of the classes {self._classes}, not {[a, b]}")
        i, j, slots = self._classes.index(a), self._classes.index(b), self._slots
        companion, least = self._model.companion, float(self._D[i, j])
        least_terms = self._model.least_log_factors(slots, i)[:, j].copy()
        precise_terms = companion.log_tables[slots, i] - companion.log_tables[slots, j]
        return Comparison(
            a,
            b,
            class_term=float(companion.log_classes[i] - companion.log_classes[j]),
            least_terms=least_terms,
            precise_terms=precise_terms,
            greatest_terms=0 - self._model.least_log_factors(slots, j)[:, i],
            least=least,
            greatest=float(0 - self._D[j, i]),
            witness=None if self.filled_in else self._witness(i, j),
            culprits=[self.features[k] for k in fewest_to_fix(least, precise_terms - least_terms)],
        )

    def _witness(self, a: int, b: int) -> Witness:
        # The worst prior links the features that speak for b, and no others (Eq. 15).
        linked = self._nodes.linked
        for_b = self._observed & (linked[self._slots, b] > linked[self._slots, a])
        return Witness(self._box.corner(for_b.tolist()), self._named(for_b), float(self._D[a, b]))

    def _named(self, chosen: Bools) -> list[Hashable]:
        return [self.features[i] for i in np.flatnonzero(chosen)]

    def __repr__(self) -> str:
        return report.text(self)
