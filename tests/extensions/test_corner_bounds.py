"""The search over the corners, against every corner in fractions and in floats."""

import pickle
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import softmax

from credalnb import BMAClassifier, CMAClassifier, NaiveCredalClassifier, load_dataset
from credalnb.estimators.bounds import SearchBudgetWarning
from credalnb.extensions import brute_force, corner_bounds, corner_search
from tests.extensions.cases import random_case

ROUNDING = 1e-12

pytestmark = pytest.mark.filterwarnings("ignore:categories unseen")


def assert_safe_and_close(bounds, lower, upper):
    outside = np.array([lower - bounds[0], bounds[1] - upper])
    assert outside.min() >= -ROUNDING and outside.max() <= 1e-6 + ROUNDING
    assert bounds.exact.all()


@pytest.mark.parametrize("seed", range(30))
def test_they_equal_enumeration_and_lie_within_the_outer_bounds(seed):
    case = random_case(seed, features=4, instances=3, classes=2 + seed % 4)
    model = case.fit_box(CMAClassifier)
    ends = [
        list(brute_force.probability_bounds(case.posteriors(x)).values()) for x in case.instances
    ]
    bounds = model.predict_proba_bounds(case.X)
    assert_safe_and_close(bounds, *np.array(ends, float).transpose(2, 0, 1))
    outer_lower, outer_upper = model.predict_proba_bounds(case.X, exact=False)
    assert (outer_lower <= bounds[0]).all() and (bounds[1] <= outer_upper).all()


def in_doubt(seed, features, classes, **parameters):
    """A model of a few noisy rows, in which every link may be there or not, and rows to ask."""
    X = np.random.default_rng(seed).integers(3, size=(4 * classes + 8, features))
    parameters = {"link_bounds": dict.fromkeys(range(features), (0, 1))} | parameters
    model = CMAClassifier(categorical_features="all", **parameters)
    return model.fit(X[8:], np.arange(4 * classes) % classes), X[:8]


def every_corner(model, X):
    """P(class | row) at every corner, shape (rows, corners, classes)."""
    cma = model.model_
    slots = cma.companion.layout.slots(model.encoder_.encode(X))
    z = np.array(list(product([0, 1], repeat=X.shape[1])))
    return softmax(cma.companion.log_classes + z @ cma.high[slots] + (1 - z) @ cma.low[slots], 2)


def maximal(posteriors, matrix):
    cost = posteriors @ matrix
    return ~np.array([(cost[:, :, [a]] < cost).all(axis=1) for a in range(len(matrix))]).any(axis=0)


def random_matrix(seed, n):
    return np.random.default_rng(seed).uniform(1, 9, (n, n)) * (1 - np.eye(n))


@pytest.mark.parametrize("seed", range(12))
def test_deep_searches_agree_with_every_corner(seed):
    n = 3 + seed % 6
    matrix, strength = random_matrix(seed, n), [0.01, 1, 30, 300][seed % 4]
    model, X = in_doubt(seed, 12, n, costs=matrix, prior_strength=strength)
    P = every_corner(model, X)
    assert_safe_and_close(model.predict_proba_bounds(X), P.min(axis=1), P.max(axis=1))
    assert_array_equal(model.predict_set(X), maximal(P, matrix))


@pytest.mark.parametrize("seed", range(10))
def test_the_search_encloses_the_minimum_for_any_signs(seed):
    rng = np.random.default_rng(seed)
    g, b, d = rng.normal(size=(4, 30)), rng.normal(size=(4, 30)), rng.normal(size=(8, 4, 30))
    d *= [0.1, 1, 10][seed % 3]
    z = np.array(list(product([-1, 1], repeat=8)))
    least = (g * np.exp(b + np.tensordot(z, d, 1))).sum(axis=1).min(axis=0)
    search = corner_search.Search(corner_search.Questions(g, b, d), enough=lambda best: best).run()
    assert_allclose([search.bound, search.best], [least, least], rtol=1e-9)


def test_links_with_little_room_need_no_branch():
    rng = np.random.default_rng(0)
    g, b, d = rng.normal(size=(4, 30)), rng.normal(size=(4, 30)), rng.normal(size=(3, 4, 30)) / 1e5
    z = np.array(list(product([-1, 1], repeat=3)))
    least = (g * np.exp(b + np.tensordot(z, d, 1))).sum(axis=1).min(axis=0)
    search = corner_search.Search(corner_search.Questions(g, b, d), enough=lambda best: best).run()
    assert_allclose([search.bound, search.best], [least, least], rtol=1e-12)
    assert not search.n_branches.any()


def test_a_term_that_underflows_still_keeps_its_link_free():
    g, b, d = np.ones((2, 1)), np.array([[0.0], [-9]]), np.array([[[2000.0], [0]], [[1], [-1]]])
    assert corner_search.sure_ends(g, b, d).tolist() == [[-1], [0]]


def test_a_box_with_no_link_in_doubt_has_one_corner():
    questions = corner_search.Questions(
        np.array([[2.0], [-1]]), np.zeros((2, 1)), np.zeros((0, 2, 1))
    )
    assert corner_search.Search(questions, enough=lambda best: best).run().bound == pytest.approx(1)


def test_no_prior_from_inside_the_box_escapes_and_the_outer_bounds_are_loose():
    X, y = load_dataset("contact-lenses")
    model = CMAClassifier(epsilon=0.01).fit(X, y)
    lower, upper = model.predict_proba_bounds(X)
    for prior in 0.01 + 0.98 * np.random.default_rng(0).beta(0.2, 0.2, (30, 4)):
        p = BMAClassifier(link_prior=prior).fit(X, y).predict_proba(X)
        assert (lower - ROUNDING <= p).all() and (p <= upper + ROUNDING).all()
    assert (lower - model.predict_proba_bounds(X, exact=False)[0]).max() > 0.01


def test_thousands_of_links_in_doubt_overflow_nothing():
    model, X = in_doubt(0, 3000, 4, costs=random_matrix(0, 4), prior_strength=0.1)
    assert model.log_dominance(X).min() < -1000
    assert_safe_and_close(model.predict_proba_bounds(X), 0, 1)
    assert model.predict_set(X)[np.arange(len(X)), model.predict(X)].all()


def test_a_row_gets_the_same_bounds_alone_repeated_and_among_others(monkeypatch):
    monkeypatch.setattr(corner_search, "AT_ONCE", 300)
    monkeypatch.setattr(corner_bounds, "AT_ONCE", 100)
    model, X = in_doubt(1, 12, 5, prior_strength=10)
    order, steps = [3, 0, 3, 7, 1, 0, 2, 4, 5], []
    together = model.predict_proba_bounds(X[order], on_rows=steps.append)
    alone = np.concatenate([model.predict_proba_bounds(X[[row]]) for row in order], axis=1)
    assert_allclose(together, alone, rtol=1e-12)
    assert len(steps) > 1 and sum(steps) == len(order)


def test_past_the_budget_results_stay_safe_and_the_rows_are_named(monkeypatch):
    monkeypatch.setattr(corner_search, "BUDGET", 1)
    matrix = random_matrix(3, 5)
    model, X = in_doubt(3, 10, 5, costs=matrix, prior_strength=30)
    P, X = every_corner(model, X), X.astype(float)
    with pytest.warns(SearchBudgetWarning, match=r"budget on 8 rows \(X\[0\], X\[1\]") as caught:
        bounds = model.predict_proba_bounds(np.vstack([X, np.full(10, np.nan)]))
    assert caught[-1].message.rows.tolist() == list(range(8))
    assert bounds.exact.tolist() == [False] * 8 + [True]
    outside = np.array([P.min(axis=1) - bounds[0][:8], bounds[1][:8] - P.max(axis=1)])
    assert outside.min() >= -ROUNDING and outside.max() > 1e-6

    with pytest.warns(SearchBudgetWarning, match="a set may hold more") as caught:
        sets = model.predict_set(X)
    too_large = np.flatnonzero((sets != maximal(P, matrix)).any(axis=1))
    assert (sets >= maximal(P, matrix)).all()
    assert len(too_large) and set(too_large) <= set(caught[-1].message.rows)


@pytest.mark.parametrize(
    ("model", "n_classes", "is_exact"),
    [
        (NaiveCredalClassifier(), 2, True),
        (NaiveCredalClassifier(), 3, False),
        (CMAClassifier(non_mar=[0]), 2, True),
        (CMAClassifier(non_mar=[0]), 3, False),
        (CMAClassifier(non_mar=[1]), 2, False),  # too many completions, so the safe bound
    ],
)
def test_the_result_says_whether_it_is_exact(model, n_classes, is_exact):
    X = [[row % 3, "abcdef"[row % 6] if row < 12 else None] for row in range(100)]
    bounds = model.fit(X, np.arange(100) % n_classes).predict_proba_bounds(X[:2])
    bounds = pickle.loads(pickle.dumps(bounds))
    assert bounds.exact.tolist() == [is_exact] * 2
    assert ("outer bounds" in repr(bounds)) != is_exact
