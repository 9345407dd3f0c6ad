"""The worth of a set of classes (Zaffalon, Corani and Mauá 2012), and the set that is worth most.

z is 1 over the size of the set if it holds the true class, and 0 if not.
"""

from collections.abc import Callable

import numpy as np

from credalnb.vectorized.arrays import Bools, Floats
from credalnb.vectorized.decisions import TIE


def u65_utility(z: Floats) -> Floats:
    """A right answer of two classes is worth 0.65."""
    return 1.6 * z - 0.6 * z**2


def u80_utility(z: Floats) -> Floats:
    """A right answer of two classes is worth 0.80."""
    return 2.2 * z - 1.2 * z**2


UTILITIES = {"u65": u65_utility, "u80": u80_utility}


def best_sets(probabilities: Floats, utility: Callable[[Floats], Floats]) -> Bools:
    """Each row's set of highest expected utility, if the probabilities are taken at their word.

    The best set of k classes holds the k most probable, so only its size is searched for.
    Where the best size has room for only some of several tied classes, it takes the first.

    Examples:
        >>> best_sets(np.array([[0.7, 0.3], [0.6, 0.4]]), u65_utility)
        array([[ True, False],
               [ True,  True]])
    """
    z = 1 / np.arange(1, probabilities.shape[1] + 1)
    descending = np.sort(probabilities, axis=1)[:, ::-1]
    last = (descending.cumsum(axis=1) * utility(z)).argmax(axis=1)
    least = descending[np.arange(len(last)), last, None]
    above = probabilities * (1 - TIE / 2) > least
    tied = ~above & (probabilities >= least * (1 - TIE / 2))
    room = last + 1 - above.sum(axis=1)
    return above | (tied & (tied.cumsum(axis=1) <= room[:, None]))
