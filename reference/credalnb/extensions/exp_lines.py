"""A line below exp, and a line above it. They run on arrays and on symbols: pass the right `exp`.

Each line is given by its value at `centre` and by its slope.
"""

from collections.abc import Callable

from credalnb.exact.numbers import Number


def tangent(centre: Number, point: Number, exp: Callable) -> tuple[Number, Number]:
    """The line that touches exp at `point`. It is nowhere above exp."""
    slope = exp(point)
    return slope * (1 + centre - point), slope


def chord(centre: Number, radius: Number, exp: Callable) -> tuple[Number, Number]:
    """The line that meets exp at centre ± radius. Between those points it is nowhere below exp."""
    left, right = exp(centre - radius), exp(centre + radius)
    return (left + right) / 2, (right - left) / (2 * radius)
