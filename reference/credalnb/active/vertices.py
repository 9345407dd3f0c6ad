"""The vertices of the credal set {P: lower ≤ P ≤ upper, Σ P = 1}.

The bounds make a box, and the plane Σ P = 1 slices it. A vertex of the slice is either a corner of
the box that lies in the plane, or the point at which an edge of the box crosses it. Telling the
two kinds apart finds each vertex once, so no two vertices need to be compared.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from credalnb.errors import InputError
from credalnb.vectorized.arrays import Floats, Ints

SAME = 1e-9  # probabilities this close are one; without it, rounding leaves some sets no vertex
MAX_EXACT_CLASSES = 10  # the box has 2^C corners
SAMPLE_SIZE = 64


def vertices(lower: ArrayLike, upper: ArrayLike, seed: int = 0) -> Floats:
    """The distinct vertices of one credal set, shape (vertices, classes).

    Up to 10 classes these are all of them. Beyond that they are a sample, which `seed` decides.

    Examples:
        >>> vertices([0.2, 0.5], [0.5, 0.8])
        array([[0.5, 0.5],
               [0.2, 0.8]])
    """
    low, high = checked_bounds(np.asarray(lower)[None], np.asarray(upper)[None])
    return find_vertices(low, high, seed).points()


def checked_bounds(lower: ArrayLike, upper: ArrayLike) -> tuple[Floats, Floats]:
    """Bounds of shape (rows, classes), each row of which admits a distribution."""
    low, high = np.asarray(lower, dtype=float), np.asarray(upper, dtype=float)
    if low.ndim != 2 or low.shape != high.shape:
        raise InputError("the lower and the upper bounds need one number for each row and class")
    rounding = 1e-6  # of D, on millions of rows
    ordered = ((low >= 0) & (low <= high + rounding) & (high <= 1 + rounding)).all(axis=1)
    if not (ordered & (low.sum(axis=1) <= 1 + rounding) & (high.sum(axis=1) >= 1 - rounding)).all():
        raise InputError(
            "no distribution fits these bounds; "
            "they need 0 <= lower <= upper <= 1 and sum(lower) <= 1 <= sum(upper)"
        )
    return low, high


@dataclass(frozen=True)
class Vertices:
    """The vertices of many credal sets. Each is a corner of its box, with one class raised."""

    lower: Floats  # the boxes, shape (rows, classes)
    widths: Floats
    corners: Floats  # 1 for a class at its upper bound, shape (corners, classes)
    row: Ints  # each vertex's box, shape (vertices,)
    corner: Ints  # its corner,
    raised: Ints  # the class that it raises from there,
    rise: Floats  # and how far: 0 for a corner in the plane

    def points(self) -> Floats:
        """The distributions, shape (vertices, classes)."""
        points = self.lower[self.row] + self.widths[self.row] * self.corners[self.corner]
        points[np.arange(len(points)), self.raised] += self.rise
        return points

    def means(self, f: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """The means of P(c) and of f(P(c)) over each row's vertices, both (rows, classes).

        All of a vertex's classes but one are at a bound, so it costs one f, not one per class.
        """
        from scipy.sparse import coo_array  # the browser, which has no scipy, needs only `points`

        n_rows, n_classes = self.lower.shape
        n = np.bincount(self.row)[:, None]
        uses = (np.ones(len(self.row)), (self.row, self.corner))
        at_upper = coo_array(uses, shape=(n_rows, len(self.corners))) @ self.corners
        cell = self.row * n_classes + self.raised

        def mean(low: Floats, high: Floats, rise: Floats) -> Floats:
            risen = np.bincount(cell, rise, minlength=low.size).reshape(low.shape)
            return low + (at_upper * (high - low) + risen) / n

        upper, f_lower = self.lower + self.widths, f(self.lower)
        f_rise = f(self.lower.take(cell) + self.rise) - f_lower.take(cell)
        return mean(self.lower, upper, self.rise), mean(f_lower, f(upper), f_rise)


def find_vertices(lower: Floats, upper: Floats, seed: int) -> Vertices:
    """The vertices for bounds of shape (rows, classes). Every row gets at least one."""
    widths = np.where(upper - lower > SAME, upper - lower, 0)
    spare = np.clip(1 - lower.sum(axis=1), 0, widths.sum(axis=1))  # left for the classes to share
    if lower.shape[1] <= MAX_EXACT_CLASSES:
        return slice_box(lower, widths, spare)
    return climb_box(lower, widths, spare, seed)


def corners_searched(n_classes: int) -> int:
    """How many corners `find_vertices` holds for each row."""
    return 2**n_classes if n_classes <= MAX_EXACT_CLASSES else SAMPLE_SIZE * n_classes


def slice_box(lower: Floats, widths: Floats, spare: Floats) -> Vertices:
    """All the vertices: try every corner, and then every edge."""
    n_rows, n_classes = lower.shape
    corners = (np.arange(2**n_classes)[:, None] >> np.arange(n_classes) & 1).astype(float)
    start, direction = np.nonzero(corners == 0)  # an edge raises one class from a corner
    shortfall = spare - corners @ widths.T  # 1 − Σ P, shape (corners, rows)
    is_new = corners @ (widths == 0).T == 0  # a side of no width has only one end
    below, above = shortfall > SAME, shortfall < -SAME
    in_plane = is_new & ~below & ~above
    crosses = (is_new & below)[start] & above[start + 2**direction]

    flat = np.flatnonzero(np.vstack([in_plane, crosses]))  # several times faster than `nonzero`
    found = flat // n_rows
    row = flat - found * n_rows
    corner = np.append(np.arange(len(corners)), start).take(found)
    raised = np.append(np.zeros(len(corners), dtype=int), direction).take(found)
    rise = shortfall.take(corner * n_rows + row) * (found >= len(corners))
    return Vertices(lower, widths, corners, row, corner, raised, rise)


def climb_box(lower: Floats, widths: Floats, spare: Floats, seed: int) -> Vertices:
    """A sample: raise the classes to their upper bounds, in random orders, until Σ P = 1.

    Every row gets the same orders, so that equal bounds give equal vertices.
    """
    generator, (n_rows, n_classes) = np.random.default_rng(seed), lower.shape
    orders = generator.random((SAMPLE_SIZE, n_classes)).argsort(axis=1)
    n_full = (widths[:, orders].cumsum(axis=2) <= spare[:, None, None] + SAME).sum(axis=2)
    corners = (orders.argsort(axis=1) < n_full[:, :, None]).astype(float)  # [row, order, class]
    raised = orders[np.arange(SAMPLE_SIZE), np.minimum(n_full, n_classes - 1)]
    rise = spare[:, None] - np.einsum("roc,rc->ro", corners, widths)
    rise[rise <= SAME] = 0

    # Two orders end at one vertex if they raise the same classes fully, and the same one partly.
    # Sums of large random whole numbers are exact, and tell those classes apart.
    fully, partly = generator.integers(2**52 // n_classes, size=(2, n_classes)).astype(float)
    name = np.einsum("roc,rc->ro", corners, fully * (widths > 0)) + (rise > 0) * partly[raised]
    first = np.unique(np.arange(n_rows)[:, None] + 1j * name, return_index=True)[1]
    corners, row = corners.reshape(-1, n_classes), first // SAMPLE_SIZE
    return Vertices(lower, widths, corners, row, first, raised.take(first), rise.take(first))
