"""Distributions over three classes, drawn as points of a triangle."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from credalnb.active.vertices import vertices
from credalnb.plots import style
from credalnb.vectorized.arrays import Floats

CORNERS = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])  # where each class is certain


def project(distributions: ArrayLike) -> Floats:
    """The x and the y of each distribution: shape (points, 3) to (2, points)."""
    return (np.atleast_2d(np.asarray(distributions, dtype=float)) @ CORNERS).T


def draw_simplex(ax: Any, classes: Sequence[str]) -> None:
    """The triangle, and the lines on which the most probable class changes."""
    ax.fill(*CORNERS.T, fill=False, edgecolor=style.GREY, linewidth=1)
    for tie in (1 - np.eye(3)) / 2:
        ax.plot(*project([tie, np.full(3, 1 / 3)]), color=style.GREY, linewidth=0.8, linestyle=":")
    for name, corner, shift in zip(classes, CORNERS, (-13, -13, 7), strict=True):
        ax.annotate(
            name, corner, (0, shift), textcoords="offset points", ha="center", parse_math=False
        )
    ax.set(aspect="equal", xlim=(-0.12, 1.12), ylim=(-0.1, 0.98))
    ax.set_axis_off()


def draw_decision_regions(ax: Any, colours: Sequence[str]) -> None:
    """Tint the part of the triangle in which each class is the most probable."""
    for certain, colour in zip(np.eye(3), colours, strict=True):
        left, right = ((certain + np.roll(certain, step)) / 2 for step in (1, -1))
        region = project([certain, left, np.full(3, 1 / 3), right])
        ax.fill(*region, color=colour, alpha=0.14, linewidth=0)


def outline(distributions: ArrayLike) -> Floats:
    """The x and the y of the vertices of the distributions' convex hull, in order."""
    from scipy.spatial import ConvexHull

    points = project(distributions).T
    return points[ConvexHull(points, qhull_options="QJ").vertices].T  # QJ allows a flat hull


def draw_committee(ax: Any, members: ArrayLike, colour: str = style.BLUE) -> None:
    """The members as dots, and their mean as a cross."""
    ax.plot(*project(members), "o", color=colour, markersize=5, alpha=0.8)
    ax.plot(*project(np.mean(np.asarray(members), axis=0)), "+", color=style.INK, markersize=9)


def draw_credal_set(
    ax: Any, lower: ArrayLike, upper: ArrayLike, colour: str = style.ORANGE
) -> None:
    """The distributions between the bounds, with their vertices as a committee."""
    points = vertices(lower, upper)
    x, y = project(points)
    around = np.argsort(np.arctan2(y - y.mean(), x - x.mean()))
    ax.fill(x[around], y[around], color=colour, alpha=0.25)
    draw_committee(ax, points, colour)
