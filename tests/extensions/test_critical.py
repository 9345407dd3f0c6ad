"""The critical log odds, against the sets on either side of it."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import expit
from sklearn.exceptions import NotFittedError

from credalnb import CMAClassifier, exact
from credalnb.examples import EMAILS
from credalnb.extensions import brute_force
from credalnb.vectorized import averaging, decisions
from tests.extensions.cases import random_case


def is_single(case, instance, log_odds):
    """By enumeration, with the float route's margin for a tie."""
    epsilon = min(Fraction(expit(log_odds)), Fraction(1, 2))
    ratios = brute_force.least_ratios(replace(case, epsilon=epsilon).posteriors(instance))
    return len(exact.cma.undominated({k: r - decisions.TIE for k, r in ratios.items()})) == 1


@pytest.mark.parametrize("seed", range(40))
def test_enumeration_gives_one_class_just_above_it_and_several_just_below(seed):
    case = random_case(seed, rows=30)
    values = case.fit_box(CMAClassifier).critical_log_odds(case.X)
    for instance, critical in zip(case.instances, values, strict=True):
        if critical < 0:
            assert is_single(case, instance, max(critical + 1e-4, -200))
        if critical > -np.inf:
            assert not is_single(case, instance, critical - 1e-4)


def test_always_never_and_between():
    X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
    always, between = CMAClassifier().fit(X, y).critical_log_odds([["no", "yes"], ["yes", "no"]])
    assert always == -np.inf < between < 0
    tied = CMAClassifier().fit([["x"], ["y"]], ["a", "b"])
    assert tied.critical_log_odds([[None]]).tolist() == [0]


def test_it_is_found_where_epsilon_underflows_and_among_many_rivals():
    rng = np.random.default_rng(0)
    y = rng.integers(12, size=6000)
    X = np.where(rng.random((6000, 6)) < 0.6, y[:, None], rng.integers(12, size=(6000, 6)))
    model = CMAClassifier(categorical_features="all").fit(X, y)
    critical, codes = model.critical_log_odds(X[:60]), model.encoder_.encode(X[:60])
    assert np.median(critical) < -1000
    for row, t in zip(codes, np.maximum(critical, -1e6), strict=True):
        boxes = (averaging.credal_average(model.nodes_, s, -s) for s in (t + 1e-3, t - 1e-3))
        above, below = (decisions.predict_set(box, row[None]).sum() for box in boxes)
        assert above == 1 and (below > 1 or t == -1e6)


def test_it_needs_a_fitted_model():
    with pytest.raises(NotFittedError):
        CMAClassifier().critical_log_odds([[0]])
