"""The strategies on codes, against the fitted estimators and the pure scores."""

import numpy as np
import pytest

from credalnb import BMAClassifier, CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier
from credalnb.active import STRATEGIES, query, score_pool, scores
from credalnb.active.pool import Pool
from credalnb.active.strategies import Strategy
from credalnb.active.tables import learner
from credalnb.vectorized.decisions import CredalModel, probability_bounds
from credalnb.vectorized.naive_credal import NaiveCredal
from tests.active.pools import random_table

CREDAL = [
    NaiveCredalClassifier(),
    NaiveCredalClassifier(prior_strength=3, non_mar=[0], non_mar_in="training"),
    NaiveCredalClassifier(non_mar=[1]),
    NaiveCredalClassifier(contamination=0.3),
    CMAClassifier(),
    CMAClassifier(epsilon=0.2, link_bounds={0: (0.9, 1), 1: (0, 0)}),
    CMAClassifier(epsilon=0.1, non_mar=[2]),
]


@pytest.mark.parametrize("model", CREDAL, ids=repr)
@pytest.mark.parametrize(("n_classes", "n_labelled"), [(2, 3), (3, 25), (6, 4), (6, 90), (12, 90)])
def test_scores_are_those_of_the_fitted_classifier(model, n_classes, n_labelled):
    X, y = random_table(130, n_classes, seed=n_labelled)
    known = np.arange(130) < n_labelled
    model.set_params(classes=range(n_classes)).fit(X[known], y[known])
    D = model.log_dominance(X[~known])
    expected = {
        "uncertainty": scores.uncertainty(model.predict_proba(X[~known])),
        "credal-uncertainty": scores.credal_uncertainty(D),
        "credal-committee": scores.credal_committee(*probability_bounds(D), seed=5),
        "credal-width": np.ptp(probability_bounds(D), axis=0).max(axis=1),
    }
    for strategy, values in expected.items():
        found = score_pool(X, np.where(known, y, None), strategy, model, seed=5)
        assert np.isnan(found[known]).all()
        assert found[~known] == pytest.approx(values, abs=1e-9), strategy


def test_width_asks_about_the_rare_state_and_credal_uncertainty_about_the_even_one():
    cells = [["even"]] * 10_000 + [["rare"]] * 4 + [["even"], ["rare"]]
    labels = [0, 1] * 5000 + [0, 0, 0, 1, None, None]
    assert query(cells, labels, 1, "credal-uncertainty").rows.tolist() == [10_004]
    assert query(cells, labels, 1, "credal-width").rows.tolist() == [10_005]


def test_a_credal_classifier_of_ones_own_need_not_hold_its_companion():
    class Reckless(CredalModel):
        def __init__(self, counts):
            self.companion = NaiveCredal(counts).companion

        def least_log_ratios(self, codes, a):
            return np.outer(10.0 + codes[:, 0], np.arange(3) - a)

    X, y = random_table(40, 3)
    found = score_pool(X, [*y[:20], *[None] * 20], "credal-uncertainty", Reckless)
    assert found[20:] == pytest.approx(-2 * (10 + X[0].cat.codes[20:].to_numpy()))


def test_the_committee_is_made_of_bootstrap_resamples():
    pool, seen = Pool(np.r_[:40, :5, 45:50][:, None], [50], 2), []
    learn = learner(NaiveBayesClassifier(), [0])
    strategy = Strategy("committee", lambda counts: seen.append(counts) or learn(counts), 200)
    found = strategy.score(pool, np.r_[np.arange(40) % 2, [-1] * 10])

    drawn = np.array([counts.table(0) for counts in seen])  # (members, rows, classes)
    assert drawn.sum(axis=(1, 2)).tolist() == [40] * 200
    assert not drawn[:, 40:].any() and not drawn[:, 0:40:2, 1].any()
    assert np.mean(drawn[:, :40].sum(axis=2) == 0) == pytest.approx((39 / 40) ** 40, abs=0.01)
    members = np.stack([learn(counts).posterior(pool.codes) for counts in seen], axis=1)
    assert found[40:] == pytest.approx(scores.committee(members)[40:])


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("model", [NaiveCredalClassifier(), CMAClassifier()], ids=repr)
@pytest.mark.parametrize("n_labelled", [0, 1, 2])
@pytest.mark.filterwarnings("error")
def test_no_labels_and_absent_classes_give_scores(strategy, model, n_labelled):
    X, y = random_table(30, 4)
    labels = [*y[:n_labelled], *[None] * (30 - n_labelled)]
    found = score_pool(X, labels, strategy, model, classes=range(4))[n_labelled:]
    assert not np.isnan(found).any()
    assert n_labelled or found == pytest.approx(np.full(30, found[0]))


def test_the_precise_strategies_take_a_precise_model():
    X, y = random_table(40, 3)
    labels = [*y[:20], *[None] * 20]
    for strategy in ("uncertainty", "committee"):
        by_bma = score_pool(X, labels, strategy, BMAClassifier())[20:]
        assert by_bma == pytest.approx(score_pool(X, labels, strategy, CMAClassifier())[20:])
        assert by_bma != pytest.approx(score_pool(X, labels, strategy, NaiveBayesClassifier())[20:])
