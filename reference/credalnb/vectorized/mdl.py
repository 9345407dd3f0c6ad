"""Cut a numeric column into bins by minimum description length (Fayyad and Irani 1993)."""

from math import log

import numpy as np

from credalnb.categories import MISSING
from credalnb.vectorized.arrays import CACHE, Floats, Ints, in_blocks, x_log_x

SAME_ENTROPY = 1e-12  # cuts this close are tied, so that rounding does not choose between them


def cut_points(values: Floats, labels: Ints, weights: Floats | None = None) -> Floats:
    """The accepted cuts of one column, in ascending order. NaN is missing."""
    order = np.argsort(values)[: len(values) - np.count_nonzero(np.isnan(values))]  # NaN is last
    values, labels = values[order], labels[order]
    candidates = boundaries(values, labels)
    if not len(candidates):
        return np.empty(0)
    below = counts_below(candidates, labels, None if weights is None else weights[order])

    accepted, intervals = [], [(0, len(below) - 1)]
    while intervals:
        start, stop = intervals.pop()
        if cut := best_cut(below[start : stop + 1]):
            accepted.append(start + cut)
            intervals += [(start, start + cut), (start + cut, stop)]
    first_above = candidates[np.sort(np.array(accepted, dtype=int)) - 1]
    return midpoints(values[first_above - 1], values[first_above])


def boundaries(values: Floats, labels: Ints) -> Ints:
    """The sorted rows before which a cut could be best: never inside a run of one class."""
    new_value = np.flatnonzero(values[1:] != values[:-1]) + 1
    if not len(new_value):
        return new_value
    class_changes = np.concatenate([[0], np.cumsum(labels[1:] != labels[:-1])])
    edges = np.concatenate([[0], new_value, [len(values)]])
    return new_value[class_changes[edges[2:] - 1] > class_changes[edges[:-2]]]


def counts_below(candidates: Ints, labels: Ints, weights: Floats | None) -> Floats:
    """Class counts below the start, each candidate and the end: (candidates + 2, classes)."""
    run = np.zeros(len(labels), dtype=np.intp)
    run[candidates] = 1
    shape = (int(labels.max()) + 1, len(candidates) + 2)
    index = labels.astype(np.intp) * shape[1] + run.cumsum() + 1
    runs = np.bincount(index, weights, minlength=shape[0] * shape[1]).reshape(shape)
    return runs.cumsum(axis=1, dtype=float).T


def information(counts: Floats) -> Floats:
    """n times the class entropy, in nats, for class counts along the last axis."""
    return x_log_x(counts.sum(axis=-1)) - x_log_x(counts).sum(axis=-1)


def best_cut(below: Floats) -> int:
    """The row of `below` that splits an interval best, or 0 if no cut pays for itself."""
    whole = below[-1] - below[0]
    n = whole.sum()
    if len(below) < 3 or n < 2:
        return 0

    if not whole.all():  # absent classes add nothing, and deep intervals lack most
        below, whole = below.T[whole > 0].T, whole[whole > 0]

    def remaining(part: slice) -> Floats:
        inner = below[1:-1][part]
        return information(inner - below[0]) + information(below[-1] - inner)

    entropy = in_blocks(remaining, len(below) - 2, len(whole), CACHE) / n
    cut = 1 + int(np.argmax(entropy <= entropy.min() + SAME_ENTROPY))  # the first best
    gain, cost = gain_and_cost(below[cut] - below[0], below[-1] - below[cut])
    return cut if gain > cost else 0


def gain_and_cost(left: Floats, right: Floats) -> tuple[float, float]:
    """A cut's information gain, and the threshold (log2(n − 1) + Δ)/n: both in bits per row."""
    parts = np.array([left + right, left, right])
    n, n_left, n_right = parts.sum(axis=1).tolist()
    k, k_left, k_right = (parts > 0).sum(axis=1).tolist()
    if not (n_left and n_right):  # a weight so small that it was rounded away
        return 0.0, 0.0
    h, h_left, h_right = (information(parts) / [n, n_left, n_right]).tolist()
    gain = h - (n_left * h_left + n_right * h_right) / n
    delta = log(3**k - 2) - (k * h - k_left * h_left - k_right * h_right)
    return gain / log(2), (log(n - 1) + delta) / n / log(2)


def midpoints(lower: Floats, upper: Floats) -> Floats:
    """A cut between each pair of values. It is the lower one if no float lies between them."""
    with np.errstate(invalid="ignore"):
        middle = lower / 2 + upper / 2
    return np.where(middle < upper, middle, lower)


def bin_codes(values: Floats, cuts: Floats) -> Ints:
    """Each value's bin. A value equal to a cut goes left."""
    codes = cuts.searchsorted(values)
    codes[np.isnan(values)] = MISSING
    return codes
