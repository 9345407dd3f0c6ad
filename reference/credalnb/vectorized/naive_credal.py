"""The naive credal classifier's global test of dominance.

D[a, b] is the infimum over 0 < x < s of the convex function

    g(x) = log (n(a) + s − x)/(n(b) + x)
           + Σ_i log [ n_i(a)/(m_i(a) + s − x) · (m_i(b) + x)/(n_i(b) + x) ].

At x = s, g and its slope are sums of table entries. That settles most pairs: if g is still falling
there, g(s) is the infimum. Only the other pairs need a search.
"""

import numpy as np

from credalnb.vectorized.arrays import CACHE, Bools, Floats, Ints, in_blocks
from credalnb.vectorized.averaging import estimate, summary_network
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.decisions import CredalModel, dominates
from credalnb.vectorized.log_convex import log_change, lowest_point


class NaiveCredal(CredalModel):
    """The tables behind g, each of shape (slots, classes).

    Args:
        counts: the training counts.
        strength: s, how many rows the imprecise Dirichlet prior is worth.
        non_mar: for each feature, whether its training cells may be missing not at random.
        contamination: e, the share of the prior that is fixed at the companion's.
    """

    def __init__(
        self,
        counts: Counts,
        strength: float = 1.0,
        non_mar: Bools | None = None,
        contamination: float = 0.0,
    ) -> None:
        self.layout = layout = counts.layout
        self.companion = summary_network(estimate(counts, strength), np.inf)
        # The fixed share of the prior joins the counts, and only the rest is left free.
        counts = counts.with_prior(contamination * strength) if contamination else counts
        self.strength = s = (1 - contamination) * float(strength)
        self.n = counts.classes

        # The worst completion gives b's missing cells the instance's value, and a's another one.
        completed = counts.missing * (0 if non_mar is None else non_mar[:, None])
        self.n_a = counts.cells
        self.n_b = counts.cells + completed[layout.feature]
        self.m = (counts.observed + completed)[layout.feature]

        # A missing cell and a one-state feature have the factor 1, as do these counts.
        self.in_product = (layout.n_states > 1)[layout.feature]
        self.in_product[layout.starts] = False
        used = self.in_product[:, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            seen = self.n_a > 0
            self.value_a = np.where(used, np.where(seen, np.log(self.n_a / self.m), -np.inf), 0)
            self.slope_a = np.where(used & seen, 1 / self.m, 0)
        self.value_b = used * np.log((self.m + s) / (self.n_b + s))
        self.slope_b = used * (1 / (self.m + s) - 1 / (self.n_b + s))

    @property
    def bounded_by_companion(self) -> bool:
        """True of this model itself. A subclass may have another D, and must say so for itself."""
        return type(self) is NaiveCredal

    def least_log_ratios(self, codes: Ints, a: int) -> Floats:
        """D[a, b] for every b other than a, shape (rows, classes)."""
        value, slope = self.tangent_at_end(codes, a)
        rivals = np.arange(len(self.n)) != a
        return self._descend(codes, a, value, rivals & (slope > 0) & (value > -np.inf))

    def ranking_scores(self, codes: Ints) -> Floats:
        """The log joint by plain frequencies, whose differences bound g(s). Zero counts: −inf."""
        with np.errstate(divide="ignore"):
            log_classes = np.log(self.n)
        return self.layout.sum_features(codes, lambda slots: self.value_a[slots]) + log_classes

    def dominated_by(self, codes: Ints, a: int, rivals: Bools, shift: Floats) -> Bools:
        """The rivals b of each row with D[a, b] + shift[b] > 0."""
        value, slope = self.tangent_at_end(codes, a)
        value += shift
        # The infimum lies between g(s) and where the tangent at s meets x = 0.
        in_doubt = rivals & dominates(value) & ~dominates(value - self.strength * slope)
        return rivals & dominates(self._descend(codes, a, value, in_doubt))

    def tangent_at_end(self, codes: Ints, a: int) -> tuple[Floats, Floats]:
        """g(s) and g'(s) for class a against each class, each of shape (rows, classes)."""

        def terms(slots: Ints | slice) -> Floats:
            values = self.value_a[slots, a, None] + self.value_b[slots]
            slopes = self.slope_a[slots, a, None] + self.slope_b[slots]
            return np.concatenate([values, slopes], axis=-1)

        sums, n, s = self.layout.sum_features(codes, terms), self.n, self.strength
        value, slope = sums[:, : len(n)], sums[:, len(n) :]
        if n[a] == 0:  # a class that was never seen dominates nothing
            return value - np.inf, slope
        return value + np.log(n[a] / (n + s)), slope - (1 / n[a] + 1 / (n + s))

    def factors(self, codes: Ints, a: int, b: Ints) -> tuple[Floats, Floats]:
        """exp g, up to a constant, as the roots and powers of `log_convex`: one b for each row."""
        slots, s = self.layout.slots(codes), self.strength
        cells = slots.astype(np.intp) * len(self.n) + b[:, None]
        m_b, n_b, used = self.m.take(cells), self.n_b.take(cells), self.in_product[slots]
        varies = used & (n_b < m_b)  # otherwise (m_i(b) + x)/(n_i(b) + x) is 1
        roots = [
            np.full((len(b), 1), self.n[a] + s),
            np.where(varies, -m_b, np.inf),
            -self.n[b, None],
            np.where(varies, -n_b, np.inf),
            np.where(used, self.m[slots, a] + s, np.inf),
        ]
        n_features = codes.shape[1]
        return np.hstack(roots), np.repeat([1.0, -1.0], [1 + n_features, 1 + 2 * n_features])

    def _descend(self, codes: Ints, a: int, value: Floats, pairs: Bools) -> Floats:
        """Lower g(s) to the infimum of g, in place, for the chosen (row, b) pairs."""
        rows, b = np.nonzero(pairs)

        def descent(part: slice) -> Floats:
            roots, powers = self.factors(codes[rows[part]], a, b[part])
            end = np.full(len(roots), self.strength)
            return log_change(roots, powers, end, lowest_point(roots, powers, 0 * end, end))

        if len(rows):
            value[rows, b] += in_blocks(descent, len(rows), 3 * codes.shape[1], 2 * CACHE)
        return value
