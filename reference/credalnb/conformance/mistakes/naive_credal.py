"""Mistakes in the naive credal classifier's least ratio."""

from fractions import Fraction
from typing import Any

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.exact.counts import Class, Counts, Instance
from credalnb.exact.naive_credal import contaminate, evidence
from credalnb.exact.numbers import Number, rational
from credalnb.exact.polynomials import Line, Quotient


class Contaminated(Convention):
    """The share {:g} of the imaginary rows is spread evenly, and only the rest is free."""

    title = "a contamination of {:g}"
    fix = "Leave all s imaginary rows free."
    parameter, usual = "contamination", (0.05, 0.01, 0.001, 0.1, 0.25, 0.5)
    contamination = 0.05

    def imaginary_rows(self, counts: Counts, s: Number) -> tuple[Counts, Number]:
        return contaminate(counts, s, self.contamination)


class LaplaceCounts(Convention):
    """Every count of a feature gets {:g} more, and every feature is missing at random."""

    title = "feature counts raised by {:g}"
    fix = "Use the counts as they are. The s imaginary rows are the whole prior."
    parameter, usual = "raised", (1, 0.5, 0.1, 0.01)
    raised = 1

    def ratio(self, counts: Counts, instance: Instance, a: Class, b: Class, *rest: Any) -> Quotient:
        more = self.number(self.raised)
        tables = [{c: {k: n[k] + more for k in n} for c, n in t.items()} for t in counts.tables]
        return super().ratio(Counts(counts.classes, tables), instance, a, b, rest[0], ())


class PreciseClassPrior(Convention):
    """The probability of a class is n(c)/n under every prior. Only the features are imprecise."""

    title = "a precise class prior"
    fix = "The classes share the imaginary rows too: their factor is (n(a) + s − x)/(n(b) + x)."

    def ratio(self, counts: Counts, instance: Instance, a: Class, b: Class, *rest: Any) -> Quotient:
        whole = super().ratio(counts, instance, a, b, *rest)
        classes = super().ratio(Counts(counts.classes, []), [], a, b, rest[0], ())
        n_b = counts.classes[b] or Fraction(1, 10**200)  # an empty class loses to any ratio but 0
        above = [*(whole.above + classes.below).elements(), Line(counts.classes[a])]
        return Quotient(above, [*(whole.below + classes.above).elements(), Line(n_b)])


class NonMarIgnored(Convention):
    """Missing training cells are skipped even where the feature is marked non-MAR."""

    title = "non-MAR features treated as MAR"
    fix = "For such a feature, add b's missing cells to n_i(b), and use m_i(c) = n(c)."

    def ratio(self, counts: Counts, instance: Instance, a: Class, b: Class, *rest: Any) -> Quotient:
        return super().ratio(counts, instance, a, b, rest[0], ())


class OneStateKept(Convention):
    """A feature with a single state takes part in the product."""

    title = "one-state features kept"
    fix = "Leave out a feature with r_i = 1: its factor is 1 under every prior."

    def ratio(self, counts: Counts, *rest: Any) -> Quotient:
        # An empty second state is all that it takes to get a feature into the product.
        tables = [
            {c: n if len(n) > 1 else {**n, "spare": 0} for c, n in table.items()}
            for table in counts.tables
        ]
        return super().ratio(Counts(counts.classes, tables), *rest)


class PerFactorBounds(Convention):
    """Each factor is bounded on its own, which is a different and more cautious classifier."""

    title = "per-factor bounds"
    fix = "All factors share one x. Minimize their product over 0 < x < s."
    share: Number = 0

    def ratio(
        self, counts: Counts, instance: Instance, a: Class, b: Class, s: Number, non_mar: Any
    ) -> Quotient:
        lower, upper = [counts.classes[a]], [counts.classes[b] + s]
        share = self.number(self.share)
        for i, (table, k) in enumerate(zip(counts.tables, instance, strict=True)):
            feature, marked = Counts(counts.classes, [table]), [0] if i in non_mar else []
            for n_a, m_a, n_b, m_b in evidence(feature, [k], a, b, marked):
                lower.append((1 - share) * n_a / (m_a + s) + share / len(table[a]))
                upper.append((1 - share) * (n_b + s) / (m_b + s) + share / len(table[a]))
        return Quotient(map(Line, lower), map(Line, upper))


class PerFactorBoundsMixed(PerFactorBounds):
    """Each factor is bounded on its own, and the share {:g} of a feature's bound is 1/r_i."""

    title = "per-factor bounds mixed with {:g} of the uniform distribution"
    parameter, usual = "share", (0.001, 0.01, 0.05, 0.1)
    share = 0.001


class RightEndOnly(Mistake):
    """The ratio is taken at x = s, with no search."""

    title = "naive credal minimum sought only at an end"
    fix = "The minimum can lie inside (0, s). The logarithm is convex, so bisect on its slope."

    def infimum(self, f: Quotient, s: Number) -> Number:
        s = rational(s)
        return rational(0) if any(line(s) == 0 for line in f.above) else f(s)


class BothEndsOnly(RightEndOnly):
    """The ratio is taken at x = 0 and at x = s, with no search between them."""

    def infimum(self, f: Quotient, s: Number) -> Number:
        at_right = super().infimum(f, s)
        return at_right if any(line(0) == 0 for line in f.below) else min(f(0), at_right)
