"""Array types and primitives. Work goes in blocks of rows, so that memory stays bounded."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bools: TypeAlias = NDArray[np.bool_]

BLOCK = 2**20  # array elements handled at once
CACHE = 2**16  # the same, for steps so cheap that they wait for memory
FEW_CELLS = 1024  # smaller arrays gain little from scipy, and do without it
TINY = np.finfo(float).tiny


def x_log_x(x: Floats) -> Floats:
    """x log x, with 0 log 0 = 0. This is several times faster than scipy's xlogy."""
    return x * np.log(x + TINY)


def blocks(n_rows: int, width: int, size: int = BLOCK) -> Iterator[slice]:
    """Slices of rows with about `size` elements each, if a row takes `width`. At least one."""
    step = max(1, size // max(1, width))
    return (slice(start, start + step) for start in range(0, max(1, n_rows), step))


def in_blocks(
    function: Callable[[slice], NDArray[Any]], n_rows: int, width: int, size: int = BLOCK
) -> NDArray[Any]:
    """Stack `function(rows)` over the blocks of rows, without holding the result twice."""
    slices = blocks(n_rows, width, size)
    first = function(next(slices))
    if len(first) == n_rows:
        return first
    result = np.empty_like(first, shape=(n_rows, *first.shape[1:]))
    result[: len(first)] = first
    for rows in slices:
        result[rows] = function(rows)
    return result
