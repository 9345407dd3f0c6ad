"""Answers under costs and utilities, against their definitions."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal
from scipy.special import expit

from credalnb import (
    BMAClassifier,
    CMAClassifier,
    NaiveBayesClassifier,
    NaiveCredalClassifier,
    exact,
)
from credalnb.errors import InputError
from credalnb.exact import costs as exact_costs
from credalnb.extensions import corner_search
from credalnb.vectorized.utility import UTILITIES, best_sets
from tests.extensions.cases import random_case

CLASSIFIERS = [BMAClassifier, CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier]
X, Y = [["u"], ["v"], ["u"], ["v"], ["v"], ["u"]], ["a", "b", "a", "c", "b", "c"]


def members(sets):
    return [np.flatnonzero(row).tolist() for row in sets]


def as_mapping(matrix):
    return {c: dict(enumerate(row)) for c, row in enumerate(matrix.tolist())}


def random_matrix(seed, n):
    """Small whole numbers, so that answers often tie. One in three is a cost per class."""
    rng = np.random.default_rng(seed)
    if seed % 3 == 0:
        return rng.integers(1, 4, (n, 1)) * (1 - np.eye(n, dtype=int)) + rng.integers(
            3, size=(n, 1)
        )
    return rng.integers(-1, 4, (n, n)) + 2 * (1 - np.eye(n, dtype=int))


@pytest.mark.parametrize("seed", range(48))
def test_cma_keeps_the_maximal_answers_of_the_exact_route(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(corner_search, "AT_ONCE", 8)  # so that the branches come in batches
    case = random_case(seed, features=4, instances=6)
    matrix = random_matrix(seed, len(case.classes))
    model = case.fit_box(CMAClassifier, costs=matrix)
    middle, L = [(low + high) / 2 for low, high in case.box], as_mapping(matrix)
    answers = zip(
        case.instances, members(model.predict_set(case.X)), model.predict(case.X), strict=True
    )
    for instance, kept, guess in answers:
        assert kept == exact_costs.maximal(case.posteriors(instance), L)
        companion = exact.dash_cooper.posterior(case.network(), instance, middle)
        assert guess == exact_costs.maximal([companion], L)[0]
        assert guess in kept


def test_priors_inside_the_box_rescue_no_answer_and_its_corners_rescue_the_rest():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=20)
    table, L = (
        (y[:, None] + rng.integers(3, size=(20, 3))) % 4,
        np.array([[0, 1, 4], [2, 0, 1], [6, 1, 0]]),
    )
    rows = list(product(range(4), repeat=3))
    priors = product([0.05, 0.3, 0.8, 0.95], repeat=3)
    cost = np.array([BMAClassifier(list(p)).fit(table, y).predict_proba(rows) @ L for p in priors])
    beaten = (cost[..., :, None] < cost[..., None, :]).all(axis=0).any(axis=1)
    sets = CMAClassifier(0.05, costs=L).fit(table, y).predict_set(rows)
    assert_array_equal(sets, ~beaten)
    assert len(set(sets.sum(axis=1))) > 1


@pytest.mark.parametrize("seed", range(20))
def test_naive_credal_costs_and_contamination_against_a_grid_of_priors(seed):
    """The worst prior for a gives the instance's states none of a's share, and all of b's."""
    rng = np.random.default_rng(seed)
    table, y = rng.permuted(np.tile([0, 1], (3, 6)), axis=1).T, rng.permutation([0] * 7 + [1] * 5)
    w, e = np.array([1, rng.uniform(0.3, 3)]), [0, 0.3][seed % 2]
    rows = np.array(list(product([0, 1], repeat=3)))
    model = NaiveCredalClassifier(costs=w, contamination=e).fit(table, y)
    t = np.linspace(1e-9, 1 - 1e-9, 2001)  # the free prior's probability of class a

    def stake(row, c, share, on_states):
        n = (y == c).sum() + e / 2 + (1 - e) * share
        cells = [
            k + e / 4 + (1 - e) * share * on_states for k in (table[y == c] == row).sum(axis=0)
        ]
        return w[c] * n * np.prod(cells / n, axis=0)

    for row, kept in zip(rows, model.predict_set(rows), strict=True):
        beats = [(stake(row, a, t, 0) > stake(row, 1 - a, 1 - t, 1)).all() for a in (0, 1)]
        assert kept.tolist() == [not beats[1], not beats[0]]


def test_a_cost_that_two_answers_share_does_not_hide_their_difference():
    L = [
        [1, 1, 9],
        [1, 1, 9],
        [3, 2, 0],
    ]  # answer 1 beats answer 0 only on a class of tiny probability
    table, y = [[0] * 6, [0] * 6, [1] * 6], [0, 1, 2]
    model = CMAClassifier(costs=L).fit(table, y, sample_weight=1e4)
    assert model.predict_proba(table)[0, 2] < 1e-20
    assert model.predict(table).tolist() == [1, 1, 2]
    assert members(model.predict_set(table)) == [[1], [1], [2]]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
@pytest.mark.parametrize(
    "costs",
    [
        {"c": 5},
        {" C": Fraction(5)},
        pd.Series({"c": 5, "a": 1}),
        [1, 1, 5],
        [[0, 1, 1], [1, 0, 1], [5, 5, 0]],
        pd.DataFrame(
            [[5, 0, 5], [1, 1, 0], [0, 1, 1]], index=["c", "a", "b"], columns=["b", "c", "a"]
        ),
        pl.DataFrame({"c": [0, 1, 1], "a": [5, 0, 1], "b": [5, 1, 0]}),
    ],
)
def test_every_way_to_give_costs_changes_the_answers_and_no_probability(classifier, costs):
    plain, model = classifier().fit(X, Y), classifier(costs=costs).fit(X, Y)
    assert model.costs_.per_class.tolist() == [1, 1, 5]
    assert (plain.predict(X[:2]).tolist(), model.predict(X[:2]).tolist()) == (
        ["a", "b"],
        ["c", "c"],
    )
    for method in ("predict_proba", "log_dominance", "predict_proba_bounds"):
        if hasattr(model, method):
            assert_array_equal(getattr(model, method)(X), getattr(plain, method)(X))


def test_the_critical_log_odds_follows_the_costs():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=30)
    table = (y[:, None] + rng.integers(3, size=(30, 4))) % 4
    critical = CMAClassifier(costs=[4, 1, 1]).fit(table, y).critical_log_odds(table)
    assert (critical != CMAClassifier().fit(table, y).critical_log_odds(table)).any()
    for log_odds in (-9, -3, -1):
        sets = CMAClassifier(expit(log_odds), costs=[4, 1, 1]).fit(table, y).predict_set(table)
        assert_array_equal(sets.sum(axis=1) == 1, critical < log_odds)


@pytest.mark.parametrize(("utility", "linear"), [("u65", 1.6), ("u80", 2.2)])
@pytest.mark.parametrize("w", [[1, 1, 1, 1], [1, 3, 1, 0.5]])
def test_the_set_of_highest_expected_utility_beats_every_other_set(utility, linear, w):
    rng = np.random.default_rng(0)
    y = rng.integers(4, size=80)
    table = (y[:, None] + rng.integers(3, size=(80, 3))) % 5
    model = BMAClassifier(utility=utility, costs=w).fit(table, y)
    every_set = [list(s) for k in range(1, 5) for s in combinations(range(4), k)]
    for p, kept in zip(
        model.predict_proba(table) * w, members(model.predict_set(table)), strict=True
    ):
        worth = [p[s].sum() * (linear / len(s) - (linear - 1) / len(s) ** 2) for s in every_set]
        assert kept == every_set[np.argmax(worth)]
    assert not hasattr(BMAClassifier(), "predict_set")


@pytest.mark.parametrize("utility", UTILITIES)
def test_under_ties_no_subset_is_worth_more_and_the_best_guess_is_kept(utility):
    rng, worth = np.random.default_rng(0), UTILITIES[utility]
    counts = np.vstack([[9, *[5] * 9], [5] * 10, rng.choice([0, 5, 5, 5, 7, 9], (300, 10))])
    P = counts / counts.sum(axis=1, keepdims=True) * rng.uniform(1, 1 + 1e-14, counts.shape)
    subsets = np.array(list(product([False, True], repeat=10)))[1:]
    sets = best_sets(P, worth)
    best = (P @ subsets.T * worth(1 / subsets.sum(axis=1))).max(axis=1)
    assert (P * sets).sum(axis=1) * worth(1 / sets.sum(axis=1)) == pytest.approx(best)
    assert sets[np.arange(len(P)), counts.argmax(axis=1)].all()


FULL = [[0, 1, 2], [1, 0, 1], [2, 1, 0]]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (BMAClassifier(costs={"d": 2}), "names 'd', but the classes are 'a', 'b', 'c'"),
        (BMAClassifier(costs={"a": 2, "A": 3}), "twice"),
        (BMAClassifier(costs={"b": 0}), "missing 'b' must be above 0"),
        (BMAClassifier(costs={"b": np.nan}), "finite"),
        (BMAClassifier(costs={"b": "much"}), "must hold numbers"),
        (BMAClassifier(costs=5), "shape"),
        (BMAClassifier(costs=[[0, 1], [1, 0]]), r"\(3, 3\), not \(2, 2\)"),
        (BMAClassifier(costs=pd.DataFrame(1, index=["a", "b"], columns=["a", "b"])), "shape"),
        (BMAClassifier(utility="u70"), "u65"),
        (BMAClassifier(utility="u65", costs=FULL), "one cost per class"),
        (NaiveCredalClassifier(costs=FULL), "one cost per class"),
        (CMAClassifier(costs=FULL, non_mar="all"), "one cost per class"),
        *((NaiveCredalClassifier(contamination=e), "below 1") for e in (1, -0.1)),
        (NaiveCredalClassifier(contamination=None), "must be a number"),
    ],
)
def test_bad_parameters_are_named(model, message):
    with pytest.raises(InputError, match=message):
        model.fit(X, Y)
