"""Explain one answer of CMA, or of the naive credal classifier."""

from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from credalnb.categories import MISSING
from credalnb.errors import InputError
from credalnb.extensions import report
from credalnb.extensions.critical import critical_log_odds
from credalnb.extensions.missing_cma import CompletedAverage
from credalnb.extensions.missing_naive_credal import CompletedNaiveCredal
from credalnb.extensions.witnesses import Comparison, Explanation, Witness
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.averaging import worst_prior
from credalnb.vectorized.log_convex import lowest_point


class CMAExplanation(Explanation):
    """Each feature has a link prior of its own, so each term has a range of its own (Eq. 13)."""

    __repr__ = report.text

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

    __repr__ = report.text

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
