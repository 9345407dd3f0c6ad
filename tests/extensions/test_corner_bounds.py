"""Exact probability bounds, against enumeration and against priors from inside the box."""

import numpy as np
import pytest

from credalnb import BMAClassifier, CMAClassifier, load_dataset
from credalnb.errors import InputError
from credalnb.extensions import brute_force, corner_bounds
from tests.extensions.cases import random_case


@pytest.mark.parametrize("seed", range(30))
def test_they_equal_enumeration_and_lie_within_the_outer_bounds(seed, monkeypatch):
    if seed % 2:  # so little memory that some links are looped over
        monkeypatch.setattr(corner_bounds, "BLOCK", 32)
    case = random_case(seed, features=4, instances=3)
    model = case.fit_box(CMAClassifier)
    lower, upper = model.predict_proba_bounds(case.X, exact=True)
    for instance, *ours in zip(case.instances, lower, upper, strict=True):
        expected = list(brute_force.probability_bounds(case.posteriors(instance)).values())
        np.testing.assert_allclose(np.transpose(ours), np.array(expected, float), atol=1e-9)
    outer_lower, outer_upper = model.predict_proba_bounds(case.X)
    assert (outer_lower <= lower + 1e-12).all() and (upper <= outer_upper + 1e-12).all()


def test_no_prior_from_inside_the_box_escapes_and_the_outer_bounds_are_loose():
    X, y = load_dataset("contact-lenses")
    model = CMAClassifier(epsilon=0.01).fit(X, y)
    lower, upper = model.predict_proba_bounds(X, exact=True)
    for prior in 0.01 + 0.98 * np.random.default_rng(0).beta(0.2, 0.2, (30, 4)):
        p = BMAClassifier(link_prior=prior).fit(X, y).predict_proba(X)
        assert (lower - 1e-12 <= p).all() and (p <= upper + 1e-12).all()
    assert (lower - model.predict_proba_bounds(X)[0]).max() > 0.01


def noise(rows, features, classes):
    X = np.random.default_rng(0).integers(2, size=(rows, features))
    return CMAClassifier(categorical_features="all").fit(X, np.arange(rows) % classes), X


def test_too_many_corners_or_rows_are_refused_but_two_classes_never():
    model, X = noise(31, 21, 3)
    with pytest.raises(InputError, match="at most 20 features"):
        model.predict_proba_bounds(X, exact=True)
    model, X = noise(2000, 20, 3)
    with pytest.raises(InputError, match="at most 1,271 distinct rows"):
        model.predict_proba_bounds(X, exact=True)
    model, X = noise(30, 100, 2)
    np.testing.assert_equal(
        model.predict_proba_bounds(X, exact=True), model.predict_proba_bounds(X)
    )
