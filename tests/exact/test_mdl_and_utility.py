"""The two small modules that the drills need, against their vectorized twins."""

from itertools import product

import numpy as np
import pytest

from credalnb.exact import mdl, utility
from credalnb.vectorized.mdl import gain_and_cost
from credalnb.vectorized.utility import u65_utility, u80_utility


def test_gain_and_cost_with_up_to_three_classes():
    sides = [side for side in product((0, 1, 4), repeat=3) if any(side)]
    for left, right in product(sides, repeat=2):
        expected = gain_and_cost(np.array(left), np.array(right))
        assert (mdl.gain(left, right), mdl.cost(left, right)) == pytest.approx(expected)


@pytest.mark.parametrize(("answer", "z"), [("a", 1), ("ab", 1 / 2), ("cab", 1 / 3), ("bc", 0)])
def test_utilities(answer, z):
    exact = utility.discounted_accuracy(answer, "a")
    worths = [float(worth) for worth in (exact, utility.u65(exact), utility.u80(exact))]
    assert worths == pytest.approx([z, u65_utility(z), u80_utility(z)])
