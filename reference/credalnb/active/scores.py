"""The scores, for many rows at once. The row with the highest score is queried first."""

import numpy as np
from numpy.typing import ArrayLike

from credalnb.active.vertices import checked_bounds, corners_searched, find_vertices
from credalnb.vectorized.arrays import CACHE, Floats, in_blocks, x_log_x


def uncertainty(posterior: ArrayLike) -> Floats:
    """−max_c P(c | x), from posteriors of shape (rows, classes).

    Examples:
        >>> uncertainty([[0.5, 0.5], [0.9, 0.1]])
        array([-0.5, -0.9])
    """
    return -np.max(posterior, axis=-1)


def committee(members: ArrayLike) -> Floats:
    """The mean of KL(member ‖ mean member) in nats, from shape (rows, members, classes).

    Examples:
        >>> committee([[[1, 0], [0, 1]], [[0.5, 0.5], [0.5, 0.5]]]).round(3)
        array([0.693, 0.   ])
    """
    P = np.asarray(members, dtype=float)
    return divergence(P.mean(axis=-2), x_log_x(P).mean(axis=-2))


def credal_uncertainty(D: ArrayLike) -> Floats:
    """−max D[a, b] over a ≠ b, from dominance matrices of shape (rows, classes, classes).

    The published score is −max exp D. This one ranks rows in the same order and cannot overflow.
    It is +inf where every least ratio is 0.

    Examples:
        >>> credal_uncertainty([[[0, 2], [-3, 0]], [[0, -1], [-0.5, 0]]])
        array([-2. ,  0.5])
    """
    D = np.asarray(D, dtype=float)
    pairs = ~np.eye(D.shape[-1], dtype=bool)
    return -D[..., pairs].max(axis=-1)


def credal_committee(lower: ArrayLike, upper: ArrayLike, seed: int = 0) -> Floats:
    """The committee score of the vertices that bounds of shape (rows, classes) allow.

    Beyond 10 classes the committee is a sample of the vertices, which `seed` decides.

    Examples:
        >>> credal_committee([[0, 0], [0.4, 0.5]], [[1, 1], [0.5, 0.6]]).round(3)
        array([0.693, 0.005])
    """
    low, high = checked_bounds(lower, upper)

    def block(rows: slice) -> Floats:
        return divergence(*find_vertices(low[rows], high[rows], seed).means(x_log_x))

    if not len(low):
        return np.empty(0)
    return in_blocks(block, len(low), corners_searched(low.shape[1]), 2 * CACHE)


def credal_width(lower: ArrayLike, upper: ArrayLike) -> Floats:
    """The widest interval of any class, from bounds of shape (rows, classes).

    Examples:
        >>> credal_width([[0.49, 0.49], [0.6, 0.2]], [[0.51, 0.51], [0.8, 0.4]]).round(2)
        array([0.02, 0.2 ])
    """
    low, high = checked_bounds(lower, upper)
    return (high - low).max(axis=1)


def divergence(mean: Floats, mean_p_log_p: Floats) -> Floats:
    """mean_j Σ_c P_j log(P_j / mean) = Σ_c (mean_j P_j log P_j − mean log mean)."""
    return np.maximum((mean_p_log_p - x_log_x(mean)).sum(axis=-1), 0)  # rounding may dip below 0
