"""Questions that D cannot answer with three classes or more, settled at the corners of the box.

The extremes of P(c | instance) lie at corners (`proofs.probability_is_extreme_at_a_corner`), and so
do those of an expected cost. With x_c = log P(c)/P(a), each question asks for the least
F = Σ_c g_c exp x_c, which `corner_search` finds:

| question | g_c | answer |
|---|---|---|
| upper P(a) | 1 | 1/min F |
| lower P(a) | −1 | −1/min F |
| does one answer beat another? | what it saves if the class is c | yes, if min F > 0 |

`corner_posteriors` is the definition: every corner, in fractions.
"""

from collections.abc import Callable

import numpy as np

from credalnb.exact.enumeration import corner_posteriors
from credalnb.extensions.corner_search import AT_ONCE, Questions, Search
from credalnb.vectorized.arrays import TINY, Bools, Floats, Ints, blocks
from credalnb.vectorized.averaging import CredalAverage
from credalnb.vectorized.costs import Costs
from credalnb.vectorized.decisions import predict_bounds

__all__ = ["corner_posteriors", "exact_bounds", "maximal_answers"]

TOLERANCE = 1e-6  # how far a probability bound may lie outside the true one


def exact_bounds(
    model: CredalAverage, codes: Ints, on_rows: Callable[[int], object] | None = None
) -> tuple[Floats, Bools]:
    """Lower and upper P(class | row), shape (rows, 2, classes), and the rows that were finished.

    No bound is inside the true interval. Those of a finished row are within `TOLERANCE` of it.
    """
    box = Box(model)
    distinct, original, repeats = distinct_rows(codes)
    bounds, finished = predict_bounds(model, distinct), np.ones(len(distinct), dtype=bool)
    for block in blocks(len(distinct), box.row_size, 16 * AT_ONCE):
        terms = box.terms(distinct[block])
        # Some prior gives the companion's probability, so an outer bound that near it will do.
        precise = model.companion.posterior(distinct[block])
        lower, upper = bounds[block, 0], bounds[block, 1]
        for ends, sign, tighter in [(lower, -1.0, np.maximum), (upper, 1.0, np.minimum)]:
            rows, a = np.nonzero(np.abs(ends - precise) > TOLERANCE)
            g = np.full((precise.shape[1], len(rows)), sign)
            least, done = search(terms, rows, a, g, within_tolerance)
            ends[rows, a] = tighter(ends[rows, a], 1 / np.maximum(sign * least, 1))
            finished[block][rows[~done]] = False
        if on_rows:
            on_rows(int(repeats[block].sum()))
    return bounds[original], finished[original]


def within_tolerance(best: Floats) -> Floats:
    """The bound on F at which the probability, ±1/F, is known well enough."""
    target = 1 / best + TOLERANCE
    is_reachable = np.sign(target) == np.sign(best)  # if not, the lower probability is nearly 0
    return np.divide(1, target, out=np.full_like(best, -np.inf), where=is_reachable)


def maximal_answers(model: CredalAverage, codes: Ints, costs: Costs) -> tuple[Bools, Bools]:
    """The answers that no other beats under every prior, and the rows that were finished.

    The sets have shape (rows, classes). That of an unfinished row may hold too many answers.
    """
    box, n = Box(model), len(costs.matrix)
    savings = np.array([costs.savings(a) for a in range(n)])  # [a, b, true class]
    distinct, original, _ = distinct_rows(codes)
    sets, in_doubt = np.ones((len(distinct), n), bool), np.zeros((len(distinct), n), bool)
    for block in blocks(len(distinct), n * (n + codes.shape[1]), 4 * AT_ONCE):
        cells, kept = distinct[block], sets[block]
        lower, upper = predict_bounds(model, cells).transpose(1, 0, 2)
        at_least = np.inner(lower, savings.clip(min=0)) + np.inner(upper, savings.clip(max=0))
        kept &= ~(at_least > 0).any(axis=1)
        terms, precise = box.terms(cells), model.companion.posterior(cells)
        may_beat = np.inner(precise, savings) > 0  # [row, a, b]
        # Beating is transitive. So the best guess goes first, and then only those that it leaves.
        is_guess = costs.best_guess(precise)[:, None] == np.arange(n)
        for turn in (is_guess, ~is_guess):
            rows, a, b = np.nonzero(may_beat & (turn & kept)[:, :, None] & kept[:, None])
            likeliest = np.where(savings[a, b] != 0, precise[rows], -1).argmax(axis=1)
            least, done = search(terms, rows, likeliest, savings[a, b].T.copy(), sign_is_known)
            kept[rows[least > 0], b[least > 0]] = False
            in_doubt[block][rows[~done], b[~done]] = True
    return sets[original], ~np.any((sets & in_doubt)[original], axis=1)


def sign_is_known(best: Floats) -> Floats:
    """Any bound above 0 will do. Once a corner has F ≤ 0, no bound is needed."""
    return np.where(best > 0, TINY, -np.inf)


class Box:
    """The box in the search's terms: log P(c, row) at the mean of its corners, and each link's d.

    Attributes:
        links: the features whose two ends differ. Strong evidence can leave a link no room at all.
        row_size: how many numbers d holds for one question about each class.
    """

    def __init__(self, model: CredalAverage) -> None:
        self.layout, self.log_classes = model.companion.layout, model.companion.log_classes
        self.middle, self.d = (model.high + model.low) / 2, (model.high - model.low) / 2
        self.links = np.flatnonzero(self.layout.sum_states(np.ptp(self.d, axis=1)))
        self.row_size = max(1, len(self.links)) * len(self.log_classes) ** 2

    def terms(self, codes: Ints) -> tuple[Floats, Floats]:
        """b and d for these rows, with the shapes (classes, rows) and (links, classes, rows)."""
        b = self.log_classes + self.layout.sum_features(codes, lambda slots: self.middle[slots])
        d = self.d[self.layout.slots(codes)[:, self.links]]
        return b.T.copy(), d.transpose(1, 2, 0).copy()


def search(
    terms: tuple[Floats, Floats], rows: Ints, a: Ints, g: Floats, enough: Callable[[Floats], Floats]
) -> tuple[Floats, Bools]:
    """A lower bound on min F for each question, and whether the search finished.

    Args:
        terms: from `Box.terms`.
        rows: each question's row in those terms.
        a: its class in x_c = log P(c)/P(a).
        g: its weights, shape (classes, questions).
        enough: as in `Search`.
    """
    bound, finished = np.empty(len(a)), np.empty(len(a), dtype=bool)
    for part in blocks(len(a), terms[1][..., 0].size, AT_ONCE):
        b, d = (array.take(rows[part], axis=-1) for array in terms)
        each, counts = np.arange(b.shape[1]), g[:, part] != 0  # a class of weight 0 gets x = 0
        b, d = (b - b[a[part], each]) * counts, (d - d[:, None, a[part], each]) * counts
        result = Search(Questions(g[:, part], b, d), enough).run()
        bound[part], finished[part] = result.bound, result.finished
    return bound, finished


def distinct_rows(codes: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct rows, each row's position among them, and how often each occurs."""
    # As bytes, rows sort many times faster than with `axis=0`.
    as_bytes = np.ascontiguousarray(codes).view(f"V{codes.shape[1] * codes.itemsize}").ravel()
    _, first, original, repeats = np.unique(
        as_bytes, return_index=True, return_inverse=True, return_counts=True
    )
    return codes[first], original, repeats
