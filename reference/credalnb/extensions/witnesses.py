"""What an explanation holds: the log ratio of two classes, split into one term per feature.

`explanations` fills it in for each credal classifier, and `report` puts it into words.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from credalnb.categories import MISSING
from credalnb.errors import InputError
from credalnb.vectorized import decisions
from credalnb.vectorized.arrays import Floats, Ints


@dataclass(frozen=True)
class Witness:
    """The link prior under which one class does worst against another.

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
        class_term: log θ_a/θ_b under the companion's prior.
        class_range: the same under the worst and the best prior for a. CMA's priors all agree.
        cost_term: log w_a/w_b, where w is the cost of missing a class; 0 without costs.
        least_terms: each feature's term under the worst prior for a, shape (features,).
        precise_terms: its term under the companion's prior.
        greatest_terms: its term under the best prior for a.
        least: the least total, D[a, b] + `cost_term`.
        greatest: the greatest total, −D[b, a] + `cost_term`.
        witness: CMA's worst prior for a. None if that also takes filling in missing cells.
        culprits: the features that keep a from dominating b. For CMA they are the fewest that
            would let it, if fixed at their precise terms. For the naive credal classifier they
            are those with a count of zero in class a.
    """

    a: Any
    b: Any
    class_term: float
    class_range: tuple[float, float]
    cost_term: float
    least_terms: Floats
    precise_terms: Floats
    greatest_terms: Floats
    least: float
    greatest: float
    witness: Witness | None
    culprits: list[Hashable]

    @property
    def dominates(self) -> bool:
        """Is a the better answer under every prior?"""
        return self.least > decisions.TIE

    @property
    def precise(self) -> float:
        """The total under the companion's prior."""
        return self.class_term + self.cost_term + float(self.precise_terms.sum())

    def most_important(self, n: int) -> list[int]:
        """The positions of n features: the culprits, then the largest or most doubtful terms."""
        rises = self.precise_terms - self.least_terms
        if self.dominates:  # then no term is in doubt
            rises = np.zeros_like(rises)
        sizes = np.maximum(rises, abs(self.precise_terms)).round(9)
        sizes[np.argsort(-rises, kind="stable")[: len(self.culprits)]] = np.inf
        return np.lexsort((-rises, -sizes))[:n].tolist()


def fewest_to_fix(least: float, rises: Floats) -> Ints:
    """The fewest rises that lift a least log ratio above 0: the largest ones."""
    order = np.argsort(-rises, kind="stable")
    enough = decisions.dominates(least + np.cumsum([0, *rises[order]]))
    return order[: enough.argmax()]


class Explanation:
    """Why a credal classifier answers as it does for one row. Print it, or use `compare`.

    Attributes:
        features: the features' names.
        states: the row's category or bin in each feature, or None where it is missing.
        answer: the classes of `predict_set`, the best first.
        guess: the class of `predict`.
        probability: the companion's probability of that class.
        filled_in: the features whose term also ranges over completions of missing cells.
        bounded: those of them that took the safe bound.
    """

    def __init__(self, fitted: Any, codes: Ints) -> None:
        self._costs = costs = fitted.costs_.per_class
        if costs is None:
            raise InputError("explain cannot follow this matrix of costs; give one cost per class")
        model, labels, row = fitted.model_, fitted.classes_, codes[None]
        classes = list(labels) if labels.dtype.kind in "Mm" else labels.tolist()  # dates stay dates
        self._model, self._counts, self._classes = model, fitted.counts_, classes
        self._row, self._slots = row, fitted.counts_.layout.slots(codes)
        self.features = list(fitted.encoder_.names)
        cells = zip(fitted.encoder_.columns, codes, strict=True)
        self.states = [None if k == MISSING else column.states[k] for column, k in cells]
        self.filled_in: list[Hashable] = []
        self.bounded: list[Hashable] = []

        posterior = model.companion.posterior(row)
        [guess] = fitted.costs_.best_guess(posterior)
        scores = model.companion.log_joint(row)[0] + np.log(costs)
        ranking = sorted(range(len(classes)), key=lambda c: (c != guess, -scores[c]))
        in_set = decisions.predict_set(model, row, costs)[0]
        self._kept = [c for c in ranking if in_set[c]]
        self._dropped = [c for c in ranking if not in_set[c]]
        self._D = decisions.log_dominance(model, row)[0] + np.log(costs)[:, None] - np.log(costs)
        self.answer = [classes[c] for c in self._kept]
        self.guess, self.probability = classes[guess], float(posterior[0, guess])

    @cached_property
    def pairs(self) -> list[tuple[Any, Any]]:
        """The pairs within the answer, then each other class after a class that dominates it."""
        winners = np.take(self._kept, self._D[self._kept].argmax(axis=0))
        pairs = [*combinations(self._kept, 2), *((winners[c], c) for c in self._dropped)]
        return [(self._classes[a], self._classes[b]) for a, b in pairs]

    @cached_property
    def culprits(self) -> list[Hashable]:
        """The features that keep the guess from being the whole answer."""
        blamed = (self.compare(self.guess, rival).culprits for rival in self.answer[1:])
        return list(dict.fromkeys(feature for features in blamed for feature in features))

    @cached_property
    def critical_log_odds(self) -> float | None:
        """The logit of the least ε above which CMA's answer is one class. None with `non_mar`."""
        return None

    def counts(self, label: Any) -> tuple[float, Floats, Floats]:
        """n(c), n_i(c) and m_i(c): a class's rows, those with each state, and those observed."""
        c, counts = self._classes.index(label), self._counts
        return counts.classes[c], counts.cells[self._slots, c], counts.observed[:, c]

    def compare(self, a: Any, b: Any) -> Comparison:
        """Any class against any other. Swap them for the witness of the greatest ratio."""
        if a == b or a not in self._classes or b not in self._classes:
            raise InputError(f"compare takes two of the classes {self._classes}, not {[a, b]}")
        i, j, companion = self._classes.index(a), self._classes.index(b), self._model.companion
        precise = companion.log_tables[self._slots, i] - companion.log_tables[self._slots, j]
        least = self._worst_terms(i, j)
        greatest = 0 - self._worst_terms(j, i)  # a minus sign alone would turn 0 into −0.0
        return Comparison(
            a,
            b,
            class_term=float(companion.log_classes[i] - companion.log_classes[j]),
            class_range=(float(least[0]), float(greatest[0])),
            cost_term=float(np.log(self._costs[i] / self._costs[j])),
            least_terms=least[1:],
            precise_terms=precise,
            greatest_terms=greatest[1:],
            least=float(self._D[i, j]),
            greatest=float(0 - self._D[j, i]),
            witness=self._witness(i, j),
            culprits=[self.features[k] for k in self._culprits(self._D[i, j], precise - least[1:])],
        )

    def why_open(self, pair: Comparison) -> str:
        """In plain words, why class a, which is ahead, does not dominate class b."""
        raise NotImplementedError

    def _worst_terms(self, a: int, b: int) -> Floats:
        """The class term and then each feature's term, under the worst prior for a."""
        raise NotImplementedError

    def _culprits(self, least: float, rises: Floats) -> Ints:
        return fewest_to_fix(least, rises)

    def _witness(self, a: int, b: int) -> Witness | None:
        return None
