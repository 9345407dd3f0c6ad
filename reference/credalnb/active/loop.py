"""Choose the next rows, ask for their labels, and go round again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from credalnb.active.pool import Pool
from credalnb.active.strategies import Strategy, require_whole
from credalnb.vectorized.arrays import BLOCK, MISSING, Floats, Ints, blocks

DECIMALS = 10  # scores that agree this far are tied, so that rounding does not choose between them


@dataclass(frozen=True)
class Query:
    """The rows to label next.

    Attributes:
        rows: their positions in the table, from 0, best first.
        scores: their scores.
        n_unlabelled: how many rows there were to choose from.
        n_tied: how many of those share the score of the last row chosen; 0 if no other does.
    """

    rows: Ints
    scores: Floats
    n_unlabelled: int
    n_tied: int

    @property
    def tied_share(self) -> float:
        """`n_tied` as a share. Near 1, the seed chose the rows and the strategy did not."""
        return self.n_tied / self.n_unlabelled if self.n_tied else 0.0


def score_unlabelled(
    pool: Pool,
    labels: Ints,
    strategy: Strategy,
    seed: int = 0,
    on_rows: Callable[[int], object] | None = None,
) -> Floats:
    """A score for each row whose label is −1, and NaN for the others: shape (rows,).

    `on_rows` is told how many more rows have been scored, for a progress bar.
    """
    require_whole(seed, "seed", least=0)
    known, unknown = np.flatnonzero(labels != MISSING), np.flatnonzero(labels == MISSING)
    scorer = strategy.scorer(pool, known, labels[known], seed)
    scores = np.full(len(labels), np.nan)
    for block in blocks(len(unknown), len(pool.n_states) + pool.n_classes, BLOCK):
        if len(rows := unknown[block]):
            scores[rows] = scorer(pool.codes[rows]) + 0.0  # which turns −0 into 0
            if on_rows:
                on_rows(len(rows))
    return scores


def choose(scores: Floats, n: int, seed: int = 0) -> Query:
    """The n highest scores that are not NaN. Ties go by one shuffle of the rows, set by the seed.

    With a constant score that shuffle is the random strategy. So under one seed, every strategy
    picks what random would wherever it has no preference.
    """
    shuffled = np.random.default_rng(seed).permutation(len(scores))
    candidates = shuffled[~np.isnan(scores[shuffled])]
    levels = scores[candidates].round(DECIMALS)
    best = np.argsort(-levels, kind="stable")[:n]
    level_with_last = np.count_nonzero(levels == levels[best[-1]]) if len(best) else 0
    n_tied = int(level_with_last) if level_with_last > 1 else 0
    return Query(candidates[best], scores[candidates[best]], len(candidates), n_tied)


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
    require_whole(batch, "batch", least=1)
    labels = np.full(len(pool.codes), MISSING)
    budget = min(budget, len(labels))
    for spent in range(0, budget, batch):
        scores = score_unlabelled(pool, labels, strategy, seed)
        query = choose(scores, min(batch, budget - spent), seed)
        labels[query.rows] = oracle(query.rows)
        yield query
