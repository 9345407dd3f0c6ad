"""A link's own interval, against every corner of the box."""

import random
from fractions import Fraction

import numpy as np
import pytest

from credalnb import BMAClassifier, CMAClassifier, exact
from credalnb.errors import InputError
from credalnb.extensions import brute_force
from credalnb.extensions.expert_priors import log_odds
from tests.extensions.cases import random_case


@pytest.mark.parametrize("seed", range(30))
def test_dominance_and_the_companion_equal_enumeration(seed):
    case = random_case(seed, experts=0.7)
    model, network = case.fit_box(CMAClassifier), case.network()
    midpoints = [(low + high) / 2 for low, high in case.box]
    answers = model.log_dominance(case.X), model.predict_set(case.X), model.predict_proba(case.X)
    for instance, D, kept, p in zip(case.instances, *answers, strict=True):
        ratios = brute_force.least_ratios(case.posteriors(instance))
        np.testing.assert_allclose(D, case.log_matrix(ratios), atol=1e-9)
        assert np.flatnonzero(kept).tolist() == exact.cma.undominated(ratios)
        precise = exact.enumeration.posterior(network, instance, midpoints)
        assert p == pytest.approx(list(precise.values()), abs=1e-9)
        assert kept[p.argmax()]


def test_a_link_that_is_ruled_out_is_a_column_left_out():
    rng = random.Random(0)
    X = np.array([[rng.choice("xy") for _ in range(3)] for _ in range(20)])
    y = X[:, 1]
    ruled_out = CMAClassifier(link_bounds={1: (0, 0)}).fit(X, y)
    without = CMAClassifier().fit(X[:, ::2], y)
    np.testing.assert_allclose(ruled_out.log_dominance(X), without.log_dominance(X[:, ::2]))
    assert ruled_out.link_probability_bounds_[1].tolist() == [0, 0]


def test_intervals_of_one_point_are_bma_and_go_by_name():
    case = random_case(5, experts=0)
    priors = dict.fromkeys(case.X, 0.9)
    model = case.fit(CMAClassifier, link_bounds={name: (p, p) for name, p in priors.items()})
    precise = case.fit(BMAClassifier, link_prior=priors)
    np.testing.assert_allclose(model.predict_proba_bounds(case.X)[0], precise.predict_proba(case.X))
    np.testing.assert_allclose(model.link_probability_, precise.link_probability_)


def test_log_odds_beyond_the_range_of_floats():
    assert log_odds(1 - Fraction(1, 10**400)) == pytest.approx(400 * np.log(10))


@pytest.mark.parametrize(
    ("link_bounds", "message"),
    [
        ({"f0": (0.9, 0.1)}, "low <= high"),
        ({"f0": (-0.1, 0.5)}, "0 <= low"),
        ({"f0": (80, 99)}, "high <= 1"),
        ({"f0": (0.1, np.nan)}, "finite"),
        ({"f0": (None, 0.5)}, r"\(low, high\)"),
        ({"f0": 0.5}, r"\(low, high\)"),
        ({"f0": "01"}, r"\(low, high\)"),
        ({"age": (0, 1)}, "the columns are"),
        ({"f0": (0, 1), 0: (0, 1)}, "names 'f0' twice"),
        ([(0, 1)], "takes the form"),
    ],
)
def test_bad_bounds_are_refused(link_bounds, message):
    with pytest.raises(InputError, match=message):
        random_case(0).fit(CMAClassifier, link_bounds=link_bounds)
