"""Mistakes between the dominance matrix and the set."""

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.conformance.route import SAME, Ratios, classes_of, mp
from credalnb.exact.counts import Class


class NonStrict(Convention):
    """A least ratio of exactly 1 counts as dominance, so tied classes are dropped."""

    title = "non-strict dominance"
    fix = "Dominance is strict (Eq. 11): test ratio > 1 in fractions, and D > 1e-9 in floats."

    def undominated(self, ratios: Ratios) -> list[Class]:
        dominated = {b for (a, b), ratio in ratios.items() if a != b and ratio >= 1}
        return [c for c in classes_of(ratios) if c not in dominated]


class IntervalDominance(Convention):
    """A class is dropped only if its upper probability is below another's lower probability."""

    title = "interval dominance"
    fix = "Compare two classes under the same prior: drop b if D[a, b] > 0 for some a (Eq. 11)."

    def undominated(self, ratios: Ratios) -> list[Class]:
        lower, upper = self.bounds(ratios)
        best = max(map(mp.convert, lower.values()))
        return [c for c in upper if best - upper[c] < SAME]


class ExitAfterDrop(Mistake):
    """The inner loop breaks once it has dropped a class."""

    title = "Figure 1's exit read as a break"
    fix = "The two exit lines only close the loops. Test every ordered pair of classes."

    def undominated(self, ratios: Ratios) -> list[Class]:
        kept = classes_of(ratios)
        for a in self.challengers(ratios):
            for b in self.rivals(ratios, a):
                if ratios[a, b] > 1:
                    kept = [c for c in kept if c != b]
                    break
        return kept

    def challengers(self, ratios: Ratios) -> list[Class]:
        """The classes that the outer loop reaches."""
        return classes_of(ratios)

    def rivals(self, ratios: Ratios, a: Class) -> list[Class]:
        """The classes that the inner loop reaches if it drops none."""
        return [b for b in classes_of(ratios) if b != a]


class ExitAfterFirstRival(ExitAfterDrop):
    """The inner loop breaks after its first comparison."""

    def rivals(self, ratios: Ratios, a: Class) -> list[Class]:
        return super().rivals(ratios, a)[:1]


class ExitAfterFirstChallenger(ExitAfterDrop):
    """The inner loop breaks once it has dropped a class, and the outer one after its first pass."""

    def challengers(self, ratios: Ratios) -> list[Class]:
        return classes_of(ratios)[:1]


class ExitAfterFirstPair(ExitAfterFirstRival, ExitAfterFirstChallenger):
    """Both loops break after their first pass, so only one pair is compared."""


class ExitBothAfterDrop(ExitAfterDrop):
    """Both loops break once a class has been dropped."""

    def undominated(self, ratios: Ratios) -> list[Class]:
        dominated = [b for (_, b), ratio in ratios.items() if ratio > 1]
        return [c for c in classes_of(ratios) if c not in dominated[:1]]


class ExitOuterOnly(ExitAfterDrop):
    """The outer loop breaks after its first pass, so only the first class can dominate."""

    def undominated(self, ratios: Ratios) -> list[Class]:
        classes = classes_of(ratios)
        return [b for b in classes if not ratios[classes[0], b] > 1]
