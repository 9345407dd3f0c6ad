"""Encode an array of whole numbers in one step, several times faster than column by column.

The lookup table has a row for each column. Its entries are for NaN, for anything below the least
number in training, for the whole numbers from there to the greatest, and for anything else.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from credalnb.categories import MISSING
from credalnb.vectorized.arrays import CACHE, Ints, blocks, in_blocks

NOT_LISTED = -2  # in place of a code: training had no such cell
MAX_VALUE = 2**23  # up to here even a float32 tells each whole number from its neighbours


@dataclass(frozen=True)
class Lookup:
    """The code of each whole number that each column held in training."""

    low: int
    entries: Ints  # shape (columns, width)
    values: list[list[Any]]  # the numbers that each column held, ascending

    def with_codes(self, codes: Ints) -> "Lookup":
        """Enter the code of each of `values`, one column after another."""
        entries = self.entries.astype(codes.dtype)
        entries[entries >= 0] = codes
        return Lookup(self.low, entries, self.values)

    def encode(self, X: NDArray[Any]) -> Ints:
        """The entry for each cell of X."""

        def block(rows: slice) -> Ints:
            return self.entries.take(positions(X[rows], self.low, self.entries.shape[1]))

        return in_blocks(block, len(X), X.shape[1], CACHE)


def list_numbers(X: NDArray[Any]) -> Lookup | None:
    """A lookup with every code 0, or None unless X holds whole numbers in a narrow range."""
    low, high = float(np.fmin.reduce(X, axis=None)), float(np.fmax.reduce(X, axis=None))
    narrow = X.shape[1] * (high - low) < max(2 * X.size, CACHE)
    if not (narrow and -MAX_VALUE < low <= high < MAX_VALUE and low.is_integer()):
        return None
    entries = np.full((X.shape[1], int(high - low) + 4), NOT_LISTED, dtype=np.int8)
    for rows in blocks(len(X), X.shape[1], CACHE):
        if X.dtype.kind == "f" and (np.floor(X[rows]) < X[rows]).any():
            return None
        if entries[:, 2:-1].min() == NOT_LISTED:
            entries.ravel()[positions(X[rows], int(low), entries.shape[1])] = 0
    entries[:, 0] = MISSING
    numbers = np.arange(low, high + 1).astype(X.dtype)
    return Lookup(int(low), entries, [numbers[held].tolist() for held in entries[:, 2:-1] == 0])


def positions(X: NDArray[Any], low: int, width: int) -> Ints:
    """Each cell's position in the flattened table."""
    first, last = np.intp(low - 2), np.intp(low - 3 + width)
    clipped = X.clip(first + 1, last)
    if X.dtype.kind == "f":
        clipped[np.floor(clipped) < clipped] = last
        np.fmax(clipped, first, out=clipped)  # NaN
    flat = clipped.astype(np.intp, copy=False)
    flat += np.arange(X.shape[1]) * width - first
    return flat
