"""Each suspect is the variation that it says it is, by the exact route or by hand."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from credalnb.conformance.mistakes import MISTAKES
from credalnb.exact import dash_cooper, learn
from credalnb.experiments.reproduction import variations
from credalnb.experiments.reproduction.protocol import Fold

EPSILON = Fraction(1, 10**5)


def random_fold(seed, rows=60, n_classes=4, missing=0.0):
    """One telling feature and two of noise. Each state and class occurs."""
    rng = np.random.default_rng(seed)
    labels = rng.permutation(np.arange(rows) % n_classes) * (rng.random(rows) < 0.9)
    telling = np.where(rng.random(rows) < 0.8, labels % 4, rng.integers(4, size=rows))
    codes = np.column_stack([telling, *(rng.permutation(np.arange(rows) % 4) for _ in "ab")])
    codes[rng.random(codes.shape) < missing] = -1
    return Fold(codes, labels, codes[:12], np.array([4, 4, 4]), n_classes)


def by_corners(fold, low, high):
    """The undominated classes, from exact posteriors at every corner of the box."""
    network = learn(
        [(*row, c) for row, c in zip(fold.training.tolist(), fold.labels.tolist(), strict=True)]
    )
    classes = range(fold.n_classes)
    for row in fold.test.tolist():
        corners = [dash_cooper.posterior(network, row, p) for p in product([low, high], repeat=3)]
        yield [not any(all(P[a] > P[b] for P in corners) for a in classes) for b in classes]


@pytest.mark.parametrize(
    "name, low, high",
    [
        ("as written", EPSILON, 1 - EPSILON),
        ("upper end 1", EPSILON, 1),
        ("upper end 1 - 1e-16", EPSILON, 1 - Fraction(1, 10**16)),
        ("epsilon 1e-7", EPSILON / 100, 1 - EPSILON / 100),
        ("lower end 0", 0, 1 - EPSILON),
        ("ends 1e-4 and 1", 10 * EPSILON, 1),
    ],
)
def test_each_box_is_the_one_named(name, low, high):
    for seed in range(3):
        fold = random_fold(seed)
        assert variations.VARIATIONS[name](fold)[1].tolist() == [*by_corners(fold, low, high)]


@pytest.mark.parametrize(
    "name, mistake",
    [
        ("upper end 1", "UpperEndOne"),
        ("weaker isolated prior", "IsolatedPriorSplit"),
        ("interval dominance", "IntervalDominance"),
        ("missing as a state", "MissingAsCategory"),
    ],
)
def test_a_known_mistake_is_that_of_the_conformance_kit(name, mistake):
    kit, changed = MISTAKES[mistake], 0
    for seed in range(8):
        fold = random_fold(seed, rows=30, missing=0.1)
        fold = replace(fold, test=np.array([*product(range(4), repeat=3)])[::3])
        cells = np.where(fold.training < 0, None, fold.training)
        rows = [(*row, c) for row, c in zip(cells.tolist(), fold.labels.tolist(), strict=True)]
        network, sets = kit.learn(rows), variations.VARIATIONS[name](fold)[1]
        for row, members in zip(fold.test.tolist(), sets, strict=True):
            ratios = kit.dominance(network, row, EPSILON)
            if not any(1 < ratio < 1 + 1e-9 for ratio in ratios.values()):  # a tie, for floats
                assert sorted(kit.undominated(ratios)) == list(np.flatnonzero(members))
        changed += (sets != variations.box(fold)[1]).sum()
    assert changed


def test_an_upper_end_of_1_keeps_a_feature_that_the_data_have_ruled_out():
    labels = np.arange(400) % 2
    labels[:10] = 0
    noise = np.random.default_rng(0).integers(20, size=(400, 1))
    fold = Fold(noise, labels, np.arange(20)[:, None], np.array([20]), 2)
    assert fold.nodes.log_bayes_factor < -20
    assert (variations.box(fold)[1].sum(axis=1) == 1).all()
    assert (variations.VARIATIONS["upper end 1"](fold)[1].sum(axis=1) == 2).any()


@pytest.mark.parametrize(
    "name", ["missing cells imputed", "missing as a state", "empty classes dropped", "underflow"]
)
def test_some_suspects_change_nothing_on_a_small_complete_table(name):
    fold = random_fold(0)
    np.testing.assert_equal(variations.VARIATIONS[name](fold), variations.box(fold))


def test_underflow_keeps_every_class_on_a_large_table():
    assert variations.underflow(random_fold(0, rows=2000))[1].all()


def test_missing_cells_are_filled_in_as_named():
    codes = np.array([[1, 0], [1, 1], [0, 1], [-1, 0]])
    fold = Fold(codes, np.array([0, 0, 1, 1]), np.array([[-1, 0]]), np.array([2, 2]), 2)
    own_state = variations.filled(fold, np.array([2, -1]))
    assert (own_state.test.tolist(), own_state.n_states.tolist()) == ([[2, 0]], [3, 2])
    assert variations.missing_as_a_state(fold)[0] == 1  # like the last training row
    assert variations.missing_imputed(fold)[0] == 0  # like the first two


def test_a_dropped_class_keeps_its_column():
    fold = random_fold(0)
    gapped = Fold(fold.training, fold.labels + 1, fold.test, fold.n_states, 5)
    guess, sets = variations.empty_classes_dropped(gapped)
    np.testing.assert_equal((guess - 1, sets[:, 1:]), variations.box(fold))
    assert not sets[:, 0].any()


@pytest.mark.parametrize("suspect", [variations.interval_dominance, variations.exit_as_break])
def test_weaker_rules_only_add_classes_and_need_three_to_do_so(suspect):
    added = 0
    for seed in range(10):
        fold, two = random_fold(seed, rows=40, missing=0.1), random_fold(seed, n_classes=2)
        sets, right = suspect(fold)[1], variations.box(fold)[1]
        assert (sets >= right).all()
        added += (sets > right).sum()
        np.testing.assert_equal(suspect(two), variations.box(two))
    assert added
