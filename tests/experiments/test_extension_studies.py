import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from credalnb import CMAClassifier, NaiveCredalClassifier, load_dataset
from credalnb.experiments.extension_studies import bounds, contamination, missingness, robustness
from credalnb.experiments.reproduction import Protocol
from credalnb.experiments.reproduction.protocol import Data


def test_the_area_is_scikit_learns_and_its_influence_is_the_jackknifes():
    rng = np.random.default_rng(0)
    wrong = rng.random(200) < 0.3
    doubt = rng.integers(5, size=200) + wrong
    auc, influence = robustness.area(doubt, wrong)
    assert auc == pytest.approx(roc_auc_score(wrong, doubt))
    without = [robustness.area(np.delete(doubt, i), np.delete(wrong, i))[0] for i in range(200)]
    np.testing.assert_allclose(200 * (auc - np.array(without)), influence, rtol=0.02, atol=1e-9)


def test_the_studies_measure_what_the_estimator_gives():
    X, y = load_dataset("contact-lenses")
    train, test = np.arange(20), np.arange(20, 24)
    model, data = CMAClassifier().fit(X[:20], y[:20]), Data(X, y)
    critical = robustness.answer(data, train, test)["critical"]
    np.testing.assert_allclose(critical, model.critical_log_odds(X[20:]), atol=1e-6)
    exact = np.stack(model.predict_proba_bounds(X[20:], exact=True), axis=1)
    np.testing.assert_allclose(bounds.answer(data, train, test)["exact"], exact)
    naive = NaiveCredalClassifier(contamination=0.5).fit(X[:20], y[:20]).predict_set(X[20:])
    np.testing.assert_array_equal(contamination.answer(data, train, test)[0.5][1], naive)


def test_only_the_non_mar_models_never_lose_a_class():
    rows = missingness.measure(Data(*load_dataset("iris")), Protocol(runs=1))
    lost = rows.query("rate == 0.6").set_index("method")["lost"]
    assert all((share == 0) == ("non-MAR" in method) for method, share in lost.items())
