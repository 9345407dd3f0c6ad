"""Choose the next rows, ask for their labels, and go round again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from credalnb.active.pool import Pool
from credalnb.active.strategies import OnRows, Strategy
from credalnb.categories import MISSING
from credalnb.vectorized.arrays import Floats, Ints

DECIMALS = 10  # scores that agree this far are tied, so that rounding does not choose between them


@dataclass(frozen=True)
class Query:
    """The rows to label next.

    Attributes:
        rows: their positions in the table, from 0, best first.
        scores: their scores.
        n_unlabelled: how many rows there were to choose from.
        n_tied: how many of those share the score of the last row chosen; 0 if no other does.
        n_by_chance: how many of the tied rows the precise companion cannot tell from it either.
    """

    rows: Ints
    scores: Floats
    n_unlabelled: int
    n_tied: int
    n_by_chance: int

    @property
    def tied_share(self) -> float:
        """`n_tied` as a share. Near 1, the strategy's own score did not choose the rows."""
        return self.n_tied / self.n_unlabelled if self.n_tied else 0.0


def choose(scores: Floats, n: int, break_ties: Callable[[Ints], Floats], seed: int = 0) -> Query:
    """The n highest scores that are not NaN. Ties go by `break_ties(rows)`, and then by chance.

    Chance is one shuffle of the rows, set by the seed. So under one seed, every strategy picks
    what random would wherever it has no preference.
    """
    shuffled = np.random.default_rng(seed).permutation(len(scores))
    unlabelled = shuffled[~np.isnan(scores[shuffled])]
    if not len(unlabelled):
        return Query(unlabelled, scores[unlabelled], 0, 0, 0)
    levels = scores.round(DECIMALS)
    rows = unlabelled[levels[unlabelled] >= np.sort(levels[unlabelled])[-n:][0]]
    first = levels[rows]
    second = break_ties(rows).round(DECIMALS) if len(np.unique(first)) < len(rows) else first
    best = np.lexsort((-second, -first))[:n]
    tied = first == first[best[-1]]
    by_chance = tied & (second == second[best[-1]])
    counts = (int(alike.sum()) if alike.sum() > 1 else 0 for alike in (tied, by_chance))
    return Query(rows[best], scores[rows[best]], len(unlabelled), *counts)


def next_query(
    pool: Pool, labels: Ints, strategy: Strategy, n: int, seed: int = 0, on_rows: OnRows = None
) -> Query:
    """The n best rows among those whose label is `MISSING`."""
    scores = strategy.score(pool, labels, seed, on_rows)
    return choose(scores, n, partial(strategy.break_ties, pool, labels), seed)


def label_in_turns(
    pool: Pool,
    oracle: Callable[[Ints], Ints],
    strategy: Strategy,
    budget: int,
    batch: int = 1,
    seed: int = 0,
) -> Iterator[Query]:
    """Start with no labels, and yield each query until the budget or the pool is spent.

    `oracle(rows)` gives the labels of the rows queried. No label comes in any other way.
    """
    labels = np.full(len(pool.codes), MISSING)
    budget = min(budget, len(labels))
    for spent in range(0, budget, batch):
        query = next_query(pool, labels, strategy, min(batch, budget - spent), seed)
        labels[query.rows] = oracle(query.rows)
        yield query
