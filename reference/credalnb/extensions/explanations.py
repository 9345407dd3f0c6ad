"""Explain one answer of a credal classifier. `report` puts the explanation into words."""

from collections.abc import Hashable
from functools import cached_property
from itertools import combinations, compress
from typing import Any

import numpy as np

from credalnb.categories import MISSING
from credalnb.errors import InputError
from credalnb.extensions import report
from credalnb.extensions.critical import critical_log_odds
from credalnb.extensions.missing_cma import CompletedAverage
from credalnb.extensions.missing_naive_credal import CompletedNaiveCredal
from credalnb.extensions.witnesses import Comparison, Witness, fewest_to_fix
from credalnb.vectorized import decisions
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.averaging import worst_prior
from credalnb.vectorized.log_convex import lowest_point
from credalnb.wording import encodable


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

    def __repr__(self) -> str:
        return report.text(self)

    def __str__(self) -> str:
        return encodable(repr(self))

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
        how = f", mainly through {report.names(pair.culprits, 'and')}" if pair.culprits else ""
        return f"One of the model's priors undoes the lead of {report.shown(pair.a)}{how}."

    def _worst_terms(self, a: int, b: int) -> Floats:
        """The class term and then each feature's term, under the worst prior for a."""
        return self._model.worst_terms(self._row[0], a, b)

    def _culprits(self, least: float, rises: Floats) -> Ints:
        return fewest_to_fix(least, rises)

    def _witness(self, a: int, b: int) -> Witness | None:
        return None


class CMAExplanation(Explanation):
    """Each feature has a link prior of its own, so each term has a range of its own (Eq. 13)."""

    def __init__(self, fitted: Any, codes: Ints) -> None:
        super().__init__(fitted, codes)
        self._nodes, self._box, self._observed = fitted.nodes_, fitted.box_, codes != MISSING
        if isinstance(model := self._model, CompletedAverage):
            filled = np.where(self._observed, model.in_training, model.in_instance)
            self.filled_in = list(compress(self.features, filled))
            self.bounded = list(compress(self.features, filled & model.bounded))

    @cached_property
    def critical_log_odds(self) -> float | None:
        if isinstance(self._model, CompletedAverage):
            return None
        companion = self._model.companion
        return critical_log_odds(self._nodes, self._box, companion, self._row, self._costs).item()

    def why_open(self, pair: Comparison) -> str:
        has_gaps = any(name in self.filled_in for name in pair.culprits)
        gaps = " or on what missing cells hide," if has_gaps else ""
        return (
            f"It depends on whether {report.names(pair.culprits, 'and')} really "
            f"{'matter' if len(pair.culprits) > 1 else 'matters'},{gaps} and the training rows "
            "are not enough to settle that."
        )

    def _worst_terms(self, a: int, b: int) -> Floats:
        log_classes = self._model.companion.log_classes
        terms = self._model.least_log_factors(self._slots, a)[:, b]
        return np.append(log_classes[a] - log_classes[b], terms)

    def _witness(self, a: int, b: int) -> Witness | None:
        if self.filled_in:
            return None
        for_a, for_b = self._nodes.linked[self._slots, a], self._nodes.linked[self._slots, b]
        at_high = worst_prior(for_a, for_b, False, True) & self._observed & (for_a != for_b)
        linked, log_ratio = compress(self.features, at_high), self._worst_terms(a, b).sum()
        return Witness(self._box.corner(at_high.tolist()), list(linked), float(log_ratio))


class NaiveCredalExplanation(Explanation):
    """All terms share one prior, which gives x imaginary rows to class b and s − x to class a."""

    def __init__(self, fitted: Any, codes: Ints) -> None:
        super().__init__(fitted, codes)
        if isinstance(model := self._model, CompletedNaiveCredal) and model.hidden(codes).any():
            raise InputError(
                f"the naive credal classifier cannot explain a row that lacks the non-MAR feature "
                f"{self.features[model.hidden(codes).argmax()]!r}; fill that cell in, or use CMA"
            )
        completed = (model.m > self._counts.observed[model.layout.feature] + 1e-9)[self._slots]
        self.filled_in = list(compress(self.features, completed.any(axis=1)))

    def why_open(self, pair: Comparison) -> str:
        if empty := [c for c in (pair.a, pair.b) if not self.counts(c)[0]]:
            return f"Nothing is known of {report.shown(empty[0])}: no training row has that label."
        if pair.culprits:
            cells = [report.cell(self, self.features.index(name)) for name in pair.culprits]
            return (
                f"No training row labelled {report.shown(pair.a)} has {report.names(cells, 'or')}. "
                "One such count of zero keeps a class from winning, whatever else speaks for it."
            )
        s = self._model.strength
        gaps = ", or what missing cells hide," if self.filled_in else ""
        return (
            f"The counts are too small. New evidence worth just {s:g} row{'' if s == 1 else 's'}"
            f"{gaps} could undo the lead of {report.shown(pair.a)}."
        )

    def _worst_terms(self, a: int, b: int) -> Floats:
        model, s = self._model, self._model.strength
        x = s
        value, slope = model.tangent_at_end(self._row, a)
        if value[0, b] > -np.inf and slope[0, b] > 0:  # the ratio rises at s, so it is least before
            roots, powers = model.factors(self._row, a, np.array([b]))
            [x] = lowest_point(roots, powers, np.zeros(1), np.array([s]))
        n_a, n_b, m = model.n_a[self._slots, a], model.n_b[self._slots, b], model.m[self._slots]
        with np.errstate(divide="ignore", invalid="ignore"):
            for_a = np.where(n_a > 0, n_a / (m[:, a] + s - x), 0)
            for_b = np.where(n_b < m[:, b], (n_b + x) / (m[:, b] + x), 1)
            factors = np.where(model.in_product[self._slots], for_a / for_b, 1)
            return np.log(np.append((model.n[a] + s - x) / (model.n[b] + x), factors))

    def _culprits(self, least: float, rises: Floats) -> Ints:
        return np.flatnonzero(rises == np.inf)
