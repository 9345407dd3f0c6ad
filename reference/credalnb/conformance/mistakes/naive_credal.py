"""Mistakes in the naive credal classifier's least ratio."""

from typing import Any

from credalnb.conformance.route import Mistake
from credalnb.exact.counts import Class, Counts, Instance
from credalnb.exact.numbers import Number, rational
from credalnb.exact.polynomials import Line, Quotient


class PerFactorBounds(Mistake):
    """Each factor is bounded on its own, which is a different and more cautious classifier."""

    name = "per-factor bounds in the naive credal test"
    fix = "All factors share one x. Minimize their product over 0 < x < s."

    def ratio(
        self, counts: Counts, instance: Instance, a: Class, b: Class, s: Number, non_mar: Any
    ) -> Quotient:
        s = rational(s)
        least = counts.classes[a] / (counts.classes[b] + s)
        for n_a, m_a, n_b, m_b in self.evidence(counts, instance, a, b, non_mar):
            least *= n_a / (m_a + s) * (m_b + s) / (n_b + s)
        return Quotient([Line(least)], [])


class RightEndOnly(Mistake):
    """The ratio is taken at x = s, with no search."""

    name = "naive credal minimum sought only at an end"
    fix = "The minimum can lie inside (0, s). The logarithm is convex, so bisect on its slope."

    def infimum(self, f: Quotient, s: Number) -> Number:
        return rational(0) if any(line(s) == 0 for line in f.above) else f(s)


class BothEndsOnly(RightEndOnly):
    """The ratio is taken at x = 0 and at x = s, with no search between them."""

    def infimum(self, f: Quotient, s: Number) -> Number:
        at_right = super().infimum(f, s)
        return at_right if any(line(0) == 0 for line in f.below) else min(f(0), at_right)


class NonMarIgnored(Mistake):
    """Missing training cells are skipped even where the feature is marked non-MAR."""

    name = "non-MAR features treated as MAR"
    fix = "For such a feature, add b's missing cells to n_i(b), and use m_i(c) = n(c)."

    def evidence(self, counts: Counts, instance: Instance, a: Class, b: Class, *_: Any) -> Any:
        return super().evidence(counts, instance, a, b)


class OneStateKept(Mistake):
    """A feature with a single state takes part in the product."""

    name = "one-state feature kept in the naive credal test"
    fix = "Leave out a feature with r_i = 1: its factor is 1 under every prior."

    def evidence(self, counts: Counts, *rest: Any) -> Any:
        # An empty second state is all that it takes to get a feature into the product.
        tables = [{c: {**n, "spare": 0} for c, n in table.items()} for table in counts.tables]
        return super().evidence(Counts(counts.classes, tables), *rest)
