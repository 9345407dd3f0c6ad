"""MDL cuts against Weka, and against the definition written out naively."""

import json
from collections import Counter
from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from credalnb import MDLDiscretizer, read_table
from credalnb.vectorized.mdl import bin_codes, cut_points


@pytest.mark.filterwarnings("ignore:.*declared class")
def test_every_cut_equals_wekas(shared):
    expected = json.loads((shared / "expected" / "weka_mdl_cuts.json").read_text())
    assert len(expected) > 20
    for name, columns in expected.items():
        X, y = read_table(shared / "uci" / f"{name}.arff")
        ours = dict(zip(X.columns, MDLDiscretizer().fit(X, y).cut_points_, strict=True))
        for column, cuts in columns.items():
            assert_allclose(ours[column], cuts, rtol=0, atol=6e-7, err_msg=f"{name}: {column}")


def cuts_by_definition(rows):
    """Try every midpoint, with no shortcut."""

    def entropy(part):
        return -sum(
            n / len(part) * log2(n / len(part)) for n in Counter(c for _, c in part).values()
        )

    def spread(part):
        return len({c for _, c in part}) * entropy(part)

    n = len(rows)
    splits = [(rows[:i], rows[i:]) for i in range(1, n) if rows[i - 1][0] < rows[i][0]]
    if not splits:
        return []
    gains = [
        entropy(rows) - sum(len(part) / n * entropy(part) for part in split) for split in splits
    ]
    left, right = next(
        s for s, gain in zip(splits, gains, strict=True) if gain > max(gains) - 1e-12
    )
    delta = log2(3 ** len({c for _, c in rows}) - 2) - spread(rows) + spread(left) + spread(right)
    if max(gains) <= (log2(n - 1) + delta) / n:
        return []
    return [*cuts_by_definition(left), (left[-1][0] + right[0][0]) / 2, *cuts_by_definition(right)]


RUNS = st.tuples(st.integers(0, 12), st.integers(0, 3), st.integers(1, 12))


@settings(max_examples=300)
@given(st.lists(RUNS, min_size=1, max_size=14))
def test_equals_the_definition_and_weights_count_as_rows(runs):
    values, labels, weights = np.array(runs).T
    rows = sorted((value, label) for value, label, weight in runs for _ in range(weight))
    expected = cuts_by_definition(rows)
    assert cut_points(values * 1.0, labels, weights * 1.0).tolist() == expected
    assert (
        cut_points(np.repeat(values * 1.0, weights), np.repeat(labels, weights)).tolist()
        == expected
    )


def test_missing_values_are_skipped():
    values = np.array([np.nan, 1, 1, 1, np.nan, 3, 3, 3])
    assert cut_points(values, np.array([1, 0, 0, 0, 0, 1, 1, 1])).tolist() == [2]
    assert cut_points(values * np.nan, np.arange(8) % 2).tolist() == []
    assert bin_codes(np.array([2, 2.001, np.nan]), np.array([2.0])).tolist() == [0, 1, -1]


@pytest.mark.parametrize(
    "pair",
    [(1, np.inf), (-np.inf, 1), (-np.inf, np.inf), (1e308, 1.7e308), (1 + 2**-52, 1 + 2**-51)],
)
def test_a_cut_parts_its_neighbours_however_extreme(pair):
    values, labels = np.repeat(pair, 10), np.repeat([0, 1], 10)
    assert_array_equal(bin_codes(values, cut_points(values, labels)), labels)
