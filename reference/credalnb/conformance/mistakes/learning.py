"""Mistakes in what every classifier reads: the counts, the instance and the prior strength."""

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.exact.counts import Counts, CountTable, Instance, State
from credalnb.exact.network import pool
from credalnb.exact.numbers import Number


def with_missing_as(state: object, table: CountTable, counts: Counts) -> CountTable:
    """A table in which the rows that lack the feature are counted under `state`."""
    return {
        c: {**n, state: n.get(state, 0) + counts.classes[c] - sum(n.values())}
        for c, n in table.items()
    }


def mode(table: CountTable) -> State:
    pooled = pool(table)
    return max(pooled, key=lambda k: pooled[k])


class MissingAsCategory(Convention):
    """A feature that has missing training cells gets one more state, which stands for them."""

    title = "missing as a category"
    fix = "Skip a missing cell: it adds to no count, and its factor in a prediction is 1."

    def tabulate(self, counts: Counts) -> Counts:
        def widen(table: CountTable) -> CountTable:
            wider = with_missing_as(None, table, counts)
            return wider if any(n[None] for n in wider.values()) else table

        return Counts(counts.classes, [widen(table) for table in counts.tables])


class MissingAsCategoryEverywhere(MissingAsCategory):
    """Every feature gets one more state, which stands for a missing cell."""

    def tabulate(self, counts: Counts) -> Counts:
        return Counts(counts.classes, [with_missing_as(None, t, counts) for t in counts.tables])


class MissingAsCategoryInTraining(MissingAsCategory):
    """Missing training cells get a state of their own, but those of the instance are skipped."""

    title = "missing as a category in training"

    def observe(self, instance: Instance, counts: Counts) -> Instance:
        return ["unknown" if k is None else k for k in instance]


class MissingAsMode(Convention):
    """A missing cell, in training or in the instance, gets its feature's first commonest state."""

    title = "missing cells filled with the commonest state"
    fix = MissingAsCategory.fix

    def tabulate(self, counts: Counts) -> Counts:
        return Counts(counts.classes, [with_missing_as(mode(t), t, counts) for t in counts.tables])

    def observe(self, instance: Instance, counts: Counts) -> Instance:
        return [mode(t) if k is None else k for t, k in zip(counts.tables, instance, strict=True)]


class UnseenStatesDropped(Convention):
    """A feature's states are taken from the training rows, so r_i can be too small."""

    title = "states taken from the rows"
    fix = "Take r_i from n_states. A state that no row has still gets its prior count."

    def tabulate(self, counts: Counts) -> Counts:
        def narrow(table: CountTable) -> CountTable:
            seen = {k for n in table.values() for k in n if n[k]}
            return {c: {k: n[k] for k in n if k in seen or not seen} for c, n in table.items()}

        return Counts(counts.classes, [narrow(table) for table in counts.tables])


class StopAtMissing(Mistake):
    """The loop over the instance's cells ends at the first that is missing."""

    title = "break for continue at a missing cell"
    fix = "Skip a missing cell, and go on to the next feature."

    def observe(self, instance: Instance, counts: Counts) -> Instance:
        return [None if None in instance[:i] else k for i, k in enumerate(instance)]


class StrengthFixed(Convention):
    """The prior is worth s = {:g} rows, whatever the case says."""

    title = "s fixed at {:g}"
    fix = "Read s from the case's strength, or state yours with --prior-strength."
    parameter, usual = "strength", (1, 2, 0.5, 3, 5, 10, 0.1, 0.01, 50)
    strength = 1

    def read_strength(self, strength: Number) -> Number:
        return super().read_strength(self.strength)
