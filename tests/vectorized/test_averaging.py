"""The float route against the exact one, and against high-precision arithmetic on huge data."""

from fractions import Fraction
from functools import cache
from math import log

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import logit

from credalnb import CMAClassifier, exact
from credalnb.vectorized import decisions
from credalnb.vectorized.averaging import credal_average, estimate, log_odds_box, summary_network
from tests.exact.cases import EPSILONS, cases


def exact_log(fraction):
    return log(fraction.numerator) - log(fraction.denominator)


def as_matrix(ratios, n_classes):
    return [[exact_log(ratios[a, b]) for b in range(n_classes)] for a in range(n_classes)]


@given(cases(), st.data())
def test_bma_matches_the_exact_route(case, data):
    p = [data.draw(st.fractions(0, 1, max_denominator=10)) for _ in case.n_states]
    log_odds = logit(np.array(p, dtype=float))
    nodes, network = estimate(case.float_counts, float(case.strength)), case.network
    posterior = exact.dash_cooper.posterior(network, case.instance, p)
    summary = summary_network(nodes, log_odds)
    assert_allclose(summary.posterior(case.codes)[0], [*map(float, posterior.values())], atol=1e-12)
    assert decisions.best_guess(summary, case.codes) == [max(posterior, key=posterior.get)]
    links = map(exact.dash_cooper.link_probability, network.features, p)
    assert_allclose(nodes.link_probability(log_odds), [*map(float, links)], atol=1e-12)
    likelihoods = [exact_log(f.linked_likelihood) for f in network.features]
    assert_allclose(nodes.log_linked_likelihood, likelihoods, atol=1e-11)


@given(cases(), EPSILONS | st.just(Fraction(1, 10**30)))
def test_cma_matches_the_exact_route(case, epsilon):
    nodes = estimate(case.float_counts, float(case.strength))
    model = credal_average(nodes, *log_odds_box(float(epsilon)))
    expected = as_matrix(exact.cma.dominance(case.network, case.instance, epsilon), case.n_classes)
    assert_allclose(decisions.log_dominance(model, case.codes)[0], expected, atol=1e-10)
    if not any(0 < d <= decisions.TIE for d in np.ravel(expected)) and epsilon > 1e-9:
        answer = np.flatnonzero(decisions.predict_set(model, case.codes)[0]).tolist()
        assert answer == exact.cma.predict_set(case.network, case.instance, epsilon)


def precise_network(X, y):
    """The exact route's network in 50-digit floats, whose exponent cannot underflow."""

    @cache  # many features have the same counts
    def node(alpha, *counts):
        share, total = alpha / len(counts), sum(counts)
        likelihood = mpmath.fprod(mpmath.rf(share, n) for n in counts) / mpmath.rf(alpha, total)
        return {k: (share + n) / (alpha + total) for k, n in enumerate(counts)}, likelihood

    one, features = mpmath.mpf(1), []
    for column in X.T:
        table = np.bincount(2 * y + column, minlength=4).reshape(2, 2)
        linked = [node(one / 2, *row) for row in table.tolist()]
        isolated, likelihood = node(one, *table.sum(axis=0).tolist())
        thetas = {c: theta for c, (theta, _) in enumerate(linked)}
        features.append(exact.Feature(thetas, isolated, linked[0][1] * linked[1][1], likelihood))
    return exact.Network(*node(one, *np.bincount(y).tolist()), features)


@pytest.mark.parametrize(
    ("n_rows", "n_features", "effect", "tolerance"),
    [(10_000_000, 3, 0.0007, 1e-6), (60, 10_000, 0.05, 1e-9)],
)
def test_huge_data_stay_finite_and_right(n_rows, n_features, effect, tolerance):
    rng = np.random.default_rng(1)
    y = rng.integers(2, size=n_rows, dtype=np.int8)
    X = (rng.random((n_rows, n_features), dtype=np.float32) < 0.5 + effect * y[:, None]).view(
        np.int8
    )
    model = CMAClassifier(categorical_features="all").fit(X, y)
    # The effect leaves the links in doubt, where an error in the Bayes factor would show.
    assert (np.abs(model.log_bayes_factor_) < 8).any()
    with mpmath.workdps(50):
        network, instance = precise_network(X, y), X[0].tolist()
        least = [exact.cma.least_ratio(network, instance, a, 1 - a) for a in (0, 1)]
        posterior = exact.dash_cooper.posterior(network, instance)
        log_factors = [
            mpmath.log(f.linked_likelihood / f.isolated_likelihood) for f in network.features
        ]
    D = model.log_dominance(X[:1])[0]
    assert_allclose([D[0, 1], D[1, 0]], [float(mpmath.log(r)) for r in least], 0, tolerance)
    assert_allclose(model.predict_proba(X[:1])[0], [*map(float, posterior.values())], 0, tolerance)
    assert_allclose(model.log_bayes_factor_, [*map(float, log_factors)], 0, tolerance)
