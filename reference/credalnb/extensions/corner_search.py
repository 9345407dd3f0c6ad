"""Branch and bound for the least F(z) = Σ_c g_c exp x_c(z) over the corners z of the box.

z_i is −1 or +1, for the low or the high end of link i, and x_c(z) = b_c + Σ_i z_i d_ic. A branch
fixes some links and leaves the others free, so that each x_c lies in a known interval. There, exp
gives way to a tangent if g_c > 0 and to its chord if g_c < 0. The result is below F and linear in
z, so one sign test for each link finds its minimum, as in Eq. (15).

Many such questions are searched together. The last axis of each array runs over the questions or
over the branches, because numpy is fastest along a long last axis.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from credalnb.extensions.exp_lines import chord, tangent
from credalnb.vectorized.arrays import CACHE, Bools, Floats, Ints

BUDGET = 10**8  # for one question: branches × links × classes
AT_ONCE = 4 * CACHE  # branches × links × classes in one array
MOVES = 3  # how often a branch moves the tangents' point
SHARES = np.array([1, 0.4, 0.15, 0.05, 0.01])  # how far toward the corner a move may go
LEAST_RADIUS = 1e-8  # a chord needs two points, and one over a wider interval is still above exp
LEAST_EXPONENT = -600  # an upper limit on exp must not underflow to 0


class Questions(NamedTuple):
    """The numbers that define F, for each question."""

    g: Floats  # (classes, questions)
    b: Floats  # (classes, questions)
    d: Floats  # (links, classes, questions)


@dataclass(frozen=True)
class Branches:
    """Parts of the box that may still hold the minimum."""

    question: Ints  # (branches,), in ascending order
    free: Bools  # (links, branches)
    z: Floats  # ±1 at a fixed link. At the free links, the point where the tangents touch.

    def __len__(self) -> int:
        return len(self.question)

    def two_batches(self) -> list["Branches"]:
        """Part them between questions if possible, so that no result depends on the others."""
        middle = self.question.searchsorted((self.question[0] + self.question[-1]) / 2)
        parts = np.split(np.arange(len(self)), [middle or len(self) // 2])
        return [self.take(part) for part in parts]

    def take(self, chosen: Ints) -> "Branches":
        return Branches(self.question[chosen], self.free.take(chosen, 1), self.z.take(chosen, 1))

    def split(self, chosen: Ints, links: Ints) -> "Branches":
        """Two branches for each chosen one, with its link fixed at either end."""
        halves = self.take(np.repeat(chosen, 2))
        cells = np.repeat(links[chosen], 2), np.arange(2 * len(chosen))
        halves.free[cells], halves.z[cells] = False, np.tile([-1, 1], len(chosen))
        return halves


class Search:
    """Encloses the minimum of each question: once `run` ends, `bound` ≤ min F ≤ `best`.

    Args:
        questions: the functions F.
        enough: from the best values so far, the bounds at which a branch is of no more interest.

    Attributes:
        best: the least F at any corner that was tried, shape (questions,).
        bound: the least bound of any part of the box that was dropped.
        n_branches: how many branches each question took.
        finished: False where the budget ran out. `bound` is then safe, but not `enough`.
    """

    def __init__(self, questions: Questions, enough: Callable[[Floats], Floats]) -> None:
        n_links, n_classes, n = questions.d.shape
        self.questions, self.enough, self.branch_size = questions, enough, n_links * n_classes
        self.best, self.bound = np.full(n, np.inf), np.full(n, np.inf)
        self.n_branches, self.finished = np.zeros(n, dtype=int), np.ones(n, dtype=bool)

    def run(self) -> "Search":
        """Search level by level, in batches that fit the cache."""
        with np.errstate(over="ignore"):  # an infinite F still has the right sign
            waiting = [self.first_level()]
            while waiting:
                branches = waiting.pop()
                if len(branches) > 1 and len(branches) * self.branch_size > AT_ONCE:
                    waiting += branches.two_batches()
                elif len(branches):
                    waiting.append(self.next_level(branches))
        return self

    def first_level(self) -> Branches:
        """Fix the links along which F only rises or only falls. If all do, that is the answer."""
        g, b, d = self.questions
        z = sure_ends(g, b, d)
        is_open = (z == 0).any(axis=0)
        self.best = np.where(is_open, np.inf, sum_of_exp(g, b + sum_links(z, d)))
        self.bound = self.best.copy()
        return Branches(np.arange(len(is_open)), z == 0, z).take(np.flatnonzero(is_open))

    def next_level(self, branches: Branches) -> Branches:
        """Drop the branches that cannot beat the best value by enough, and split the others."""
        question, free = branches.question, branches.free
        line = linear_bound(self.questions, branches)
        np.minimum.at(self.best, question, line.best)
        np.add.at(self.n_branches, question, 1)
        enough = self.enough(self.best[question])

        is_open = (line.bound < enough) & free.any(axis=0)
        is_spent = self.n_branches[question] * self.branch_size >= BUDGET
        self.finished[question[is_open & is_spent]] = False
        is_open &= ~is_spent
        np.minimum.at(self.bound, question[~is_open], line.bound[~is_open])
        if not is_open.any():
            return branches.take(np.flatnonzero(is_open))

        # Half of a branch goes without a split, if a link's other end lifts the bound enough.
        settled = free & is_open & (line.at_other_end >= enough)
        least_dropped = line.at_other_end.min(axis=0, where=settled, initial=np.inf)
        np.minimum.at(self.bound, question, least_dropped)
        rest = Branches(question, free & ~settled, np.where(settled, line.corner, line.z))
        split_at = np.where(free, line.influence * ~settled, -1).argmax(axis=0)
        return rest.split(np.flatnonzero(is_open), split_at)


def sure_ends(g: Floats, b: Floats, d: Floats) -> Floats:
    """Each link's best end if F's slope along it has one sign on the whole box, and otherwise 0.

    That slope is Σ_c g_c d_ic exp x_c, and each exp x_c lies between `low` and `high`.
    """
    radius = np.abs(d).sum(axis=0)
    centre = b - (b + radius).max(axis=0)  # lest exp overflow
    low, high = np.exp(centre - radius), np.exp(np.maximum(centre + radius, LEAST_EXPONENT))
    effects = g * d
    up = np.maximum(effects, 0)
    down = up - effects
    rises = sum_classes(low, up) >= sum_classes(high, down)
    falls = sum_classes(low, down) >= sum_classes(high, up)
    return np.where(rises, -1.0, falls)


@dataclass(frozen=True)
class LinearBound:
    """What a linear function below F says of each branch."""

    bound: Floats  # its minimum, shape (branches,)
    corner: Floats  # where that is, shape (links, branches)
    at_other_end: Floats  # its minimum if a link must take its other end, shape (links, branches)
    influence: Floats  # how much of the lines' error is due to each link, shape (links, branches)
    z: Floats  # where its tangents touch
    best: Floats  # the least F at the corners that were tried on the way


def linear_bound(questions: Questions, branches: Branches) -> LinearBound:
    """Bound F on each branch. Moving the tangents toward the bound's corner tightens the bound."""
    g, b, d = (array.take(branches.question, axis=-1) for array in questions)
    free, z = branches.free, branches.z
    centre = b + sum_links(z * ~free, d)
    d *= free[:, None]
    sizes = np.abs(d)
    radius, point = sizes.sum(axis=0), centre + sum_links(z, d)
    best = np.full(len(branches), np.inf)
    for moves_left in range(MOVES if (g > 0).any() else 0, -1, -1):
        top = np.where(g > 0, point, centre + radius).max(axis=0)  # taken out, lest exp overflow
        value, weights = lines_below(g, centre - top, radius, point - top)
        slopes, corner, least = sign_test(value, weights, d)
        x = centre + sum_links(corner, d)
        best = np.minimum(best, sum_of_exp(g, x))
        if moves_left:
            tried = sum_of_exp(g, point + SHARES[:, None, None] * (x - point))
            share = SHARES[tried.argmin(axis=0)]
            point, z = point + share * (x - point), z + share * free * (corner - z)
    bound, at_other_end = least * np.exp(top), (least + 2 * np.abs(slopes)) * np.exp(top)
    influence = sum_classes(np.abs(weights) * radius, sizes)
    return LinearBound(bound, corner, at_other_end, influence, z, best)


def lines_below(g: Floats, centre: Floats, radius: Floats, point: Floats) -> tuple[Floats, Floats]:
    """A line below each term g_c exp x_c: its value at the centre, and its slope."""
    below = tangent(centre, point, np.exp)
    above = chord(np.where(g < 0, centre, -np.inf), np.maximum(radius, LEAST_RADIUS), np.exp)
    return g * np.where(g > 0, below[0], above[0]), g * np.where(g > 0, below[1], above[1])


def sign_test(values: Floats, weights: Floats, d: Floats) -> tuple[Floats, Floats, Floats]:
    """The sum of those lines: its slope along each link, its lowest corner, and its value there."""
    slopes = sum_classes(weights, d)
    corner = np.where(slopes > 0, -1.0, 1.0)
    return slopes, corner, values.sum(axis=0) - np.abs(slopes).sum(axis=0)


def sum_of_exp(g: Floats, x: Floats) -> Floats:
    """F = Σ_c g_c exp x_c. The classes are the last axis but one."""
    top = x.max(axis=-2, keepdims=True)
    return (g * np.exp(x - top)).sum(axis=-2) * np.exp(top[..., 0, :])


def sum_links(z: Floats, d: Floats) -> Floats:
    """Σ_i z_i d_ic, shape (classes, branches)."""
    return np.einsum("ik,ick->ck", z, d)


def sum_classes(weights: Floats, d: Floats) -> Floats:
    """Σ_c w_c d_ic, shape (links, branches)."""
    return np.einsum("ck,ick->ik", weights, d)
