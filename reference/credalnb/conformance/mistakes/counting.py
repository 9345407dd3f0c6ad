"""Mistakes in the count tables, and in the cells of the instance."""

from credalnb.conformance.mistakes.base import Mistake
from credalnb.exact.counts import Counts, CountTable, Instance


def with_missing_as(state: object, table: CountTable, counts: Counts) -> CountTable:
    """A table in which the rows that lack the feature are counted under `state`."""
    return {
        c: {**n, state: n.get(state, 0) + counts.classes[c] - sum(n.values())}
        for c, n in table.items()
    }


class MissingAsCategory(Mistake):
    """A feature that has missing training cells gets one more state, which stands for them."""

    name = "missing as a category"
    fix = "Skip a missing cell: it adds to no count, and its factor in a prediction is 1."

    def tabulate(self, counts: Counts) -> Counts:
        def widen(table: CountTable) -> CountTable:
            wider = with_missing_as(None, table, counts)
            return wider if any(n[None] for n in wider.values()) else table

        return Counts(counts.classes, [*map(widen, counts.tables)])


class MissingAsCategoryEverywhere(MissingAsCategory):
    """Every feature gets one more state, which stands for a missing cell."""

    def tabulate(self, counts: Counts) -> Counts:
        return Counts(counts.classes, [with_missing_as(None, t, counts) for t in counts.tables])


class UnseenStatesDropped(Mistake):
    """A feature's states are taken from the training rows, so r_i can be too small."""

    name = "states taken from the rows"
    fix = "Take r_i from n_states. A state that no row has still gets its prior count."

    def tabulate(self, counts: Counts) -> Counts:
        def narrow(table: CountTable) -> CountTable:
            seen = {k for n in table.values() for k in n if n[k]}
            return {c: {k: n[k] for k in n if k in seen or not seen} for c, n in table.items()}

        return Counts(counts.classes, [*map(narrow, counts.tables)])


class StopAtMissing(Mistake):
    """The loop over the instance's cells ends at the first that is missing."""

    name = "break for continue at a missing cell"
    fix = "Skip a missing cell, and go on to the next feature."

    def observe(self, instance: Instance) -> Instance:
        return [None if None in instance[:i] else k for i, k in enumerate(instance)]
