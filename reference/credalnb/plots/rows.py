"""A chart with one labelled row for each data set or method."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from credalnb.plots import style

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def row_per_name(names: Collection[str], pitch: float = 0.18) -> "tuple[Figure, Any, np.ndarray]":
    """A figure, its axes, and the height of each row. The first name is at the top."""
    figure, ax = style.subplots(height=1.5 + pitch * len(names))
    at = np.arange(len(names))
    ax.set_yticks(at, names, fontsize=9, parse_math=False)
    ax.set_ylim(len(names) - 0.3, -0.7)
    ax.grid(axis="x")
    return figure, ax, at
