"""Other ways to turn counts into estimates."""

from collections.abc import Mapping

from credalnb.conformance.mistakes.mistake import Convention
from credalnb.exact.counts import Class, CountTable
from credalnb.exact.network import estimates
from credalnb.exact.numbers import Number


class LinkedPriorWhole(Convention):
    """A linked feature gets the prior count s/r_i per state in every class."""

    title = "linked prior not shared among the classes"
    fix = "Give each state of a linked feature s/(C r_i) in each class."

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        return s, s


class LaplaceFeatures(Convention):
    """Every count of a feature gets a prior count of {:g}."""

    title = "Laplace smoothing (α = {:g}) of the features"
    fix = "Use the prior counts s/C for a class, s/(C r_i) if linked and s/r_i if isolated."
    parameter, usual = "added", (1, 0.5, 0, 2, 0.1, 0.01, 1e-4, 1e-10, 5)
    added = 1

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        return (self.number(self.added) * n_states,) * 2


class Laplace(LaplaceFeatures):
    """Every count, of a class or of a feature, gets a prior count of {:g}."""

    title = "Laplace smoothing (α = {:g})"

    def class_estimates(self, counts: Mapping[Class, int], s: Number) -> dict[Class, Number]:
        return estimates(counts, self.number(self.added) * len(counts))


class ClassFrequencies(Convention):
    """The probability of a class is n(c)/n."""

    title = "an unsmoothed class prior"
    fix = "Give each class the prior count s/C."

    def class_estimates(self, counts: Mapping[Class, int], s: Number) -> dict[Class, Number]:
        return estimates(counts, self.number(0))


class UniformClasses(ClassFrequencies):
    """Every class has the probability 1/C, whatever its rows."""

    title = "a uniform class prior"

    def class_estimates(self, counts: Mapping[Class, int], s: Number) -> dict[Class, Number]:
        return estimates(dict.fromkeys(counts, 0), s)


class ZeroReplaced(Convention):
    """An estimate of 0 is replaced by {:g}."""

    title = "{:g} in place of a zero"
    fix = "Add the prior counts. No estimate is then 0."
    parameter, usual = "floor", (0.001, 0.01, 1e-4, 1e-6, 1e-9)
    floor = 0.001

    def linked_estimates(self, table: CountTable, s: Number) -> dict[Class, dict]:
        linked = super().linked_estimates(table, s)
        return {c: {k: p or self.floor for k, p in row.items()} for c, row in linked.items()}
