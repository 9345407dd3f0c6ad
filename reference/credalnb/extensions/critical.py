"""The critical log odds of a row: logit of the least ε above which its answer is one class.

The box shrinks as ε grows, so a class that is dominated stays dominated, and bisection finds where
each rival of the best guess falls. The search runs on logit ε, because outweighing a Bayes factor
of e^1000 takes an ε that no float can hold.
"""

import numpy as np

from credalnb.exact.cma import factor
from credalnb.extensions.expert_priors import LinkBox
from credalnb.vectorized.arrays import CACHE, MISSING, Bools, Floats, Ints, in_blocks
from credalnb.vectorized.averaging import Nodes
from credalnb.vectorized.decisions import best_guess, dominates
from credalnb.vectorized.naive_bayes import NaiveBayes

PRECISION = 1e-8  # of the log odds
CERTAIN = 100  # log odds beyond which a link is as good as ruled in or out


class Duels:
    """One class against another in each row, with the box of priors left to be chosen."""

    def __init__(self, nodes: Nodes, box: LinkBox, codes: Ints, a: Ints, b: Ints) -> None:
        slots = nodes.layout.slots(codes)
        self.class_term = np.log(nodes.classes[a] / nodes.classes[b])
        self.isolated = nodes.isolated[slots, 0]
        self.linked_a = nodes.linked[slots, a[:, None]]
        self.linked_b = np.where(codes == MISSING, self.linked_a, nodes.linked[slots, b[:, None]])
        # The worst end of each interval is the same for every ε (Eq. 15): logit ε or −logit ε.
        at_low = self.linked_a > self.linked_b
        own_end = np.where(box.follows_epsilon, 0, np.where(at_low, box.low, box.high))
        self.offset = nodes.log_bayes_factor + own_end
        self.sign = np.where(at_low, 1.0, -1.0) * box.follows_epsilon

    def won(self, log_odds: Floats) -> Bools:
        """Does a dominate b, when each row has its own logit ε?"""
        link_log_odds = np.clip(self.offset + self.sign * log_odds[:, None], -CERTAIN, CERTAIN)
        w = 1 / (1 + np.exp(-link_log_odds))  # with no overflow to fear, faster than expit
        factors = factor(w, self.isolated, self.linked_a, self.linked_b)
        return dominates(self.class_term + np.log(factors).sum(axis=1))

    def turning_point(self, floor: float) -> Floats:
        """The least logit ε in [floor, 0] at which a dominates b, or 0 if there is none."""
        high, step = np.zeros(len(self.class_term)), -floor
        while step > PRECISION:
            high -= step * self.won(high - step)
            high, step = np.maximum(high, floor), step / 2
        return high


def critical_log_odds(nodes: Nodes, box: LinkBox, companion: NaiveBayes, codes: Ints) -> Floats:
    """The critical log odds of each row: −inf if it is always one class, and 0 if it never is.

    Features with an interval of their own keep it. The box's own ε plays no part.
    """
    floor = -np.abs(nodes.log_bayes_factor).max() - CERTAIN

    def block(rows: slice) -> Floats:
        critical = last_rival_falls(nodes, box, companion, codes[rows], floor)
        return np.where(critical > floor, critical, -np.inf)

    return in_blocks(block, len(codes), companion.width, CACHE // 2)


def last_rival_falls(
    nodes: Nodes, box: LinkBox, companion: NaiveBayes, codes: Ints, floor: float
) -> Floats:
    """Search against the likeliest rival, then against any that still stands at that point."""
    guess = best_guess(companion, codes)  # it is in every set, so a single class can only be it
    standing = companion.log_joint(codes)  # −inf once a rival needs no more thought
    todo, critical = np.arange(len(codes)), np.full(len(codes), floor)
    standing[todo, guess] = -np.inf
    while len(todo):
        rival = standing[todo].argmax(axis=1)
        point = Duels(nodes, box, codes[todo], guess[todo], rival).turning_point(floor)
        critical[todo] = np.maximum(critical[todo], point)
        standing[todo, rival] = -np.inf
        rows, b = np.nonzero((standing > -np.inf) & (critical < 0)[:, None])

        def won(part: slice, rows: Ints = rows, b: Ints = b) -> Bools:
            these = rows[part]
            return Duels(nodes, box, codes[these], guess[these], b[part]).won(critical[these])

        fallen = in_blocks(won, len(rows), codes.shape[1], CACHE // 2)
        standing[rows[fallen], b[fallen]] = -np.inf
        todo = np.unique(rows[~fallen])
    return critical
