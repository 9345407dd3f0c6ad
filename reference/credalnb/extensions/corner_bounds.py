"""The exact least and greatest probability of each class, for any number of classes.

P(c | instance) is a ratio of two functions that are linear in each p_i, so it is monotone in each,
and its extremes lie at corners of the box (`proofs.probability_is_extreme_at_a_corner`). With three
classes, the best end for one link depends on the other links, so we visit every corner.
"""

from itertools import product

import numpy as np
from scipy.special import softmax

from credalnb.errors import InputError
from credalnb.exact.enumeration import MAX_FEATURES
from credalnb.vectorized.arrays import BLOCK, CACHE, Floats, Ints, in_blocks
from credalnb.vectorized.averaging import CredalAverage

MAX_STEPS = 4_000_000_000  # distinct rows × classes × corners


def open_links(model: CredalAverage) -> Ints:
    """The features whose two ends differ. Strong evidence can leave a link no room at all."""
    layout = model.companion.layout
    differs = layout.sum_states((model.low != model.high).sum(axis=1)) > 0
    return np.flatnonzero(differs & (layout.n_states > 1))


def exact_bounds(model: CredalAverage, codes: Ints) -> Floats:
    """Lower and upper P(class | row), shape (rows, 2, classes)."""
    links, n_classes = open_links(model), len(model.companion.log_classes)
    if len(links) > MAX_FEATURES:
        raise InputError(
            f"exact bounds take at most {MAX_FEATURES} features whose link is in doubt, not "
            f"{len(links):,}; leave some out, or use the outer bounds"
        )
    distinct, original = np.unique(codes, axis=0, return_inverse=True)
    steps_per_row = n_classes * 2 ** len(links)
    if len(distinct) * steps_per_row > MAX_STEPS:
        raise InputError(
            f"exact bounds over {2 ** len(links):,} corners take at most "
            f"{MAX_STEPS // steps_per_row:,} distinct rows, not {len(distinct):,}; "
            "give fewer at a time, or use the outer bounds"
        )
    width = steps_per_row + n_classes * codes.shape[1]
    bounds = in_blocks(
        lambda rows: over_corners(model, distinct[rows], links), len(distinct), width, 4 * CACHE
    )
    return bounds[original.ravel()]


def over_corners(model: CredalAverage, codes: Ints, links: Ints) -> Floats:
    """The extremes over the corners. The first few links are looped over, to bound the memory."""
    slots, log_classes = model.companion.layout.slots(codes), model.companion.log_classes
    settled = log_classes + model.low[np.delete(slots, links, axis=1)].sum(axis=1)
    ends = [(model.low[slots[:, i]], model.high[slots[:, i]]) for i in links]
    n_looped = max(0, len(links) - int(np.log2(BLOCK // 4 / len(log_classes))))
    lower, upper = np.ones(settled.shape), np.zeros(settled.shape)
    for chosen in product(*ends[:n_looped]):
        posteriors = corner_posteriors(settled + sum(chosen), ends[n_looped:])
        lower = np.minimum(lower, posteriors.min(axis=2))
        upper = np.maximum(upper, posteriors.max(axis=2))
    return np.stack([lower, upper], axis=1)


def corner_posteriors(log_joint: Floats, ends: list[tuple[Floats, Floats]]) -> Floats:
    """P(class | row) at each corner, shape (rows, classes, corners). Each link doubles them."""
    posteriors = softmax(log_joint, axis=1)[:, :, None]
    for low, high in ends:
        theta = np.exp(np.stack([low, high], axis=2))
        posteriors = (theta[:, :, :, None] * posteriors[:, :, None, :]).reshape(*low.shape, -1)
        posteriors /= posteriors.sum(axis=1, keepdims=True)
    return posteriors
