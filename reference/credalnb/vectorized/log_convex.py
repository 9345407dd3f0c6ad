"""Minimize many rational functions Π_j |x − root_j|^power_j whose logarithms are convex."""

import numpy as np

from credalnb.vectorized.arrays import Floats

PRECISION = 1e-12  # of the least logarithm


def lowest_point(roots: Floats, powers: Floats, low: Floats, high: Floats) -> Floats:
    """The x in [low, high] at which each function is least, for low ≥ 0.

    Args:
        roots: one function per row, shape (functions, factors). An infinite root is no factor.
        powers: 1 for a factor of the numerator and -1 for one of the denominator, (factors,).
        low: the left ends, shape (functions,). A pole may sit there.
        high: the right ends.
    """
    with np.errstate(divide="ignore"):
        rises_throughout = (1 / (low[:, None] - roots)) @ powers >= 0
    best = np.where(rises_throughout, low, high)
    todo = np.flatnonzero(~rises_throughout)
    roots, low, high, x = roots[todo], low[todo], high[todo], high[todo]
    while len(todo):
        best[todo] = x
        inverse = np.reciprocal(x[:, None] - roots)
        slope, curvature = inverse @ powers, np.square(inverse, out=inverse) @ -powers
        low, high = np.where(slope < 0, x, low), np.where(slope < 0, high, x)
        # Newton's step on x · slope, which stays finite at a pole in 0; bisect if it leaps out.
        with np.errstate(divide="ignore", invalid="ignore"):
            newton = x - x * slope / (slope + x * curvature)
        x = np.where((low < newton) & (newton < high), newton, (low + high) / 2)
        # A convex function stays above its tangent, which bounds what is left to gain.
        open_ = (np.abs(slope) * (high - low) > PRECISION) & (low < x) & (x < high)
        if not open_.all():
            todo, roots, x = todo[open_], roots[open_], x[open_]
            low, high = low[open_], high[open_]
    return best


def log_change(roots: Floats, powers: Floats, start: float | Floats, end: Floats) -> Floats:
    """log f(end) − log f(start) for each function."""
    origin = np.reshape(start, (-1, 1))
    return np.log1p((end[:, None] - origin) / (origin - roots)) @ powers
