"""The critical log odds of a row: logit of the least ε above which its answer is one class.

The box shrinks as ε grows, so a class that is dominated stays dominated. Bisection finds where the
best guess starts to dominate each rival. The search runs on logit ε, because outweighing a Bayes
factor of e^1000 takes an ε that no float can hold.
"""

import numpy as np

from credalnb.categories import MISSING
from credalnb.exact.cma import factor
from credalnb.extensions.expert_priors import LinkBox
from credalnb.vectorized.arrays import CACHE, Bools, Floats, Ints, in_blocks
from credalnb.vectorized.averaging import Nodes, worst_prior
from credalnb.vectorized.decisions import dominates, most_probable
from credalnb.vectorized.naive_bayes import NaiveBayes

PRECISION = 1e-8  # of the log odds
CERTAIN = 100  # log odds beyond which a link is as good as ruled in or out


class Duels:
    """The dominance test of one class a against one class b in each row, for any ε."""

    def __init__(
        self, nodes: Nodes, box: LinkBox, costs: Floats, codes: Ints, a: Ints, b: Ints
    ) -> None:
        slots = nodes.layout.slots(codes)
        self.class_term = np.log(nodes.classes[a] / nodes.classes[b] * (costs[a] / costs[b]))
        self.isolated = nodes.isolated[slots, 0]
        self.linked_a = nodes.linked[slots, a[:, None]]
        self.linked_b = np.where(codes == MISSING, self.linked_a, nodes.linked[slots, b[:, None]])
        # The worst end is the same for every ε. In log odds it is +logit ε or −logit ε.
        self.sign = worst_prior(self.linked_a, self.linked_b, 1.0, -1.0) * box.follows_epsilon
        own_end = worst_prior(self.linked_a, self.linked_b, box.low, box.high)
        self.offset = nodes.log_bayes_factor + np.where(box.follows_epsilon, 0, own_end)

    def dominates(self, log_odds: Floats) -> Bools:
        """Does a dominate b, when each row has its own logit ε?"""
        link_log_odds = np.clip(self.offset + self.sign * log_odds[:, None], -CERTAIN, CERTAIN)
        w = 1 / (1 + np.exp(-link_log_odds))  # with no overflow to fear, faster than expit
        factors = factor(w, self.isolated, self.linked_a, self.linked_b)
        return dominates(self.class_term + np.log(factors).sum(axis=1))

    def turning_point(self, floor: float) -> Floats:
        """The least logit ε in [floor, 0] at which a dominates b, or 0 if there is none."""
        high, step = np.zeros(len(self.class_term)), -floor
        while step > PRECISION:
            high -= step * self.dominates(high - step)
            high, step = np.maximum(high, floor), step / 2
        return high


def critical_log_odds(
    nodes: Nodes, box: LinkBox, companion: NaiveBayes, codes: Ints, costs: Floats | None = None
) -> Floats:
    """The critical log odds of each row: −inf if it is always one class, and 0 if it never is.

    Features with an interval of their own keep it. The box's own ε plays no part. `costs` has the
    cost of missing each class.
    """
    w = np.ones(len(nodes.classes)) if costs is None else costs
    floor = -np.abs(nodes.log_bayes_factor).max() - CERTAIN

    def block(rows: slice) -> Floats:
        cells = codes[rows]
        guess = most_probable(companion.posterior(cells) * w)  # it is in every set
        scores = companion.log_joint(cells) + np.log(w)
        scores[np.arange(len(cells)), guess] = np.inf
        critical = np.full(len(cells), floor)
        # The strongest rival goes first. Most others are then dominated already at its point.
        for rival in np.argsort(-scores)[:, 1:].T:
            stands = ~Duels(nodes, box, w, cells, guess, rival).dominates(critical) & (critical < 0)
            if stands.any():
                duels = Duels(nodes, box, w, cells[stands], guess[stands], rival[stands])
                critical[stands] = duels.turning_point(floor)
        return np.where(critical > floor, critical, -np.inf)

    return in_blocks(block, len(codes), codes.shape[1], CACHE // 2)
