"""Mistakes in the active-learning scores."""

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.conformance.route import Point, Ratios, log, mp
from credalnb.exact.numbers import Number


class DivergenceInBits(Convention):
    """The KL divergence uses base-2 logarithms."""

    title = "divergence in bits"
    fix = "Use natural logarithms."

    def divergence(self, member: Point, mean: Point) -> Number:
        return mp.convert(super().divergence(member, mean)) / log(2)


class DivergenceReversed(Mistake):
    """The score averages KL(mean ‖ member)."""

    title = "divergence reversed"
    fix = "Average KL(member ‖ mean) = Σ member · log(member / mean)."

    def divergence(self, member: Point, mean: Point) -> Number:
        return sum(q * (log(q) - log(p)) for p, q in zip(member, mean, strict=True) if q > 0)


class DiagonalIncluded(Mistake):
    """Credal uncertainty also compares each class with itself, so it never exceeds −1."""

    title = "diagonal included in credal uncertainty"
    fix = "Take the maximum over a ≠ b only."

    def credal_uncertainty(self, ratios: Ratios) -> Number:
        return -max(ratios.values(), key=mp.convert)


class RepeatedVertices(Mistake):
    """A vertex that is found several times sits on the committee several times."""

    title = "repeated vertices"
    fix = "Merge vertices that agree within 1e-9 in every class."

    def distinct(self, points: list[Point]) -> list[Point]:
        return points
