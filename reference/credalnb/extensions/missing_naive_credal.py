"""The naive credal classifier when the instance's cells may be missing not at random.

Such a cell takes the state k that is worst for class a against class b: the one with the highest
line (n_k(b) + x)/n_k(a). Which line is highest may change with x, and then g(x) has a kink and is
not convex. Between the kinks it is the convex g of one completed instance, so we split there.
"""

import numpy as np
from scipy.sparse import csr_array

from credalnb.categories import MISSING
from credalnb.extensions.states import States
from credalnb.vectorized.arrays import CACHE, Bools, Floats, Ints, in_blocks
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.log_convex import log_change, lowest_point
from credalnb.vectorized.naive_credal import NaiveCredal


def highest_lines(states: States, n_a: Floats, n_b: Floats, s: float) -> list[tuple[Floats, Ints]]:
    """Follow each feature's highest line from x = s down to 0, for one class a and every b.

    Args:
        states: the states of the features.
        n_a: their counts in class a, all above 0, shape (states, 1).
        n_b: their counts in each class b, shape (states, classes).
        s: the prior strength.

    Returns:
        Turns (x, k), each part of shape (features, classes): below x, state k has taken over.
        Where a feature has no further turn, x is 0.
    """
    best = states.position_of_greatest((n_b + s) / n_a)
    x, turns = np.full(best.shape, s), []
    while x.any():
        turns.append((x, best - states.starts[:, None]))
        top_a = n_a[best, 0][states.owner]
        top_b = np.take_along_axis(n_b, best, axis=0)[states.owner]
        flatter = (n_a > top_a) & (x > 0)[states.owner]  # only these can overtake as x falls
        crossing = np.zeros(n_b.shape)
        np.divide(top_a * n_b - n_a * top_b, n_a - top_a, out=crossing, where=flatter)
        x, best = states.greatest(crossing).clip(0, x), states.position_of_greatest(crossing)
    return turns


class CompletedNaiveCredal(NaiveCredal):
    """The naive credal classifier over every completion of the instance.

    Args:
        counts: the training counts.
        strength: s.
        in_training: for each feature, whether its training cells may be missing not at random.
        in_instance: the same for its cell in the instance.
        contamination: as in `NaiveCredal`.
    """

    bounded_by_companion = True

    def __init__(
        self,
        counts: Counts,
        strength: float,
        in_training: Bools,
        in_instance: Bools,
        contamination: float = 0.0,
    ) -> None:
        super().__init__(counts, strength, in_training, contamination)
        self.in_instance = in_instance & (counts.layout.n_states > 1)

    def hidden(self, codes: Ints) -> Bools:
        """The cells that may hide any state."""
        return (codes == MISSING) & self.in_instance

    def tangent_at_end(self, codes: Ints, a: int) -> tuple[Floats, Floats]:
        """The least g(s) and the greatest g'(s) of the completions: a line below all their g."""
        value, slope = super().tangent_at_end(codes, a)
        hidden = self.hidden(codes)
        if len(features := np.flatnonzero(hidden.any(axis=0))):
            states = States(self.layout, features)
            cells, k = csr_array(hidden[:, features], dtype=float), states.slots
            value += cells @ states.least(self.value_a[k, a, None] + self.value_b[k])
            slope += cells @ states.greatest(self.slope_a[k, a, None] + self.slope_b[k])
        return value, slope

    def _descend(self, codes: Ints, a: int, value: Floats, pairs: Bools) -> Floats:
        """Lower g(s) to the infimum of g, in place, for the chosen (row, b) pairs."""
        hidden = self.hidden(codes) & pairs.any(axis=1, keepdims=True)
        incomplete = hidden.any(axis=1, keepdims=True)
        super()._descend(codes, a, value, pairs & ~incomplete)
        rows, b = np.nonzero(pairs & incomplete)
        if len(rows):
            # A count of 0 in class a would have made g(s) = −inf, and the pair not be chosen.
            features = np.flatnonzero(hidden.any(axis=0))
            states = States(self.layout, features)
            n_a, n_b = self.n_a[states.slots, a, None], self.n_b[states.slots]
            turns = highest_lines(states, n_a, n_b, self.strength)

            def descent(part: slice) -> Floats:
                return self.descend_by_pieces(codes[rows[part]], a, b[part], features, turns)

            value[rows, b] += in_blocks(descent, len(rows), 3 * codes.shape[1], 2 * CACHE)
        return value

    def descend_by_pieces(
        self, codes: Ints, a: int, b: Ints, features: Ints, turns: list[tuple[Floats, Ints]]
    ) -> Floats:
        """inf g − g(s), with one b for each row, walking from x = s to 0 one piece at a time."""
        hidden = codes[:, features] == MISSING
        todo, high = np.arange(len(codes)), np.full(len(codes), self.strength, float)
        level, lowest = np.zeros(len(codes)), np.zeros(len(codes))  # level is g(high) − g(s)
        while len(todo):
            filled, low = codes[todo], np.zeros(len(todo))
            for x, k in turns:
                at = x.T[b[todo]] * hidden[todo]
                passed = at >= high[:, None]
                filled[:, features] = np.where(passed, k.T[b[todo]], filled[:, features])
                low = np.maximum(low, np.where(passed, 0, at).max(axis=1))
            roots, powers = self.factors(filled, a, b[todo])
            dip = log_change(roots, powers, high, lowest_point(roots, powers, low, high))
            lowest[todo] = np.minimum(lowest[todo], level + dip)
            more = low > 0
            level = level[more] + log_change(roots[more], powers, high[more], low[more])
            todo, high = todo[more], low[more]
        return lowest
