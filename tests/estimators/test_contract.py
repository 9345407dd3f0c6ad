"""The estimators behave as scikit-learn expects, and agree with it where the models coincide."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.ensemble import AdaBoostClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks as checks

from credalnb import (
    BMAClassifier,
    CMAClassifier,
    MDLDiscretizer,
    NaiveBayesClassifier,
    NaiveCredalClassifier,
)

CLASSIFIERS = [BMAClassifier, CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier]


@pytest.mark.filterwarnings("ignore::credalnb.categories.UnseenCategoryWarning")
@pytest.mark.parametrize("features", ["auto", "all"])
@pytest.mark.parametrize("estimator", [*CLASSIFIERS, MDLDiscretizer])
def test_scikit_learns_own_checks(estimator, features):
    checks.check_estimator(estimator(categorical_features=features), on_skip=None)
    checks.check_dataframe_column_names_consistency(
        estimator.__name__, estimator(categorical_features=features)
    )


def test_naive_bayes_equals_categorical_nb_where_the_priors_coincide():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=300)
    X = (y[:, None] + rng.integers(3, size=(300, 6))) % 4
    strength = 2.0
    class_prior = (np.bincount(y) + strength / 3) / (300 + strength)
    theirs = CategoricalNB(alpha=strength / (3 * 4), class_prior=class_prior).fit(X, y)
    ours = NaiveBayesClassifier(strength, "all").fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-12)
    assert_allclose(ours.predict_log_proba(X), theirs.predict_log_proba(X), atol=1e-11)
    assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("as_frame", [False, True])
def test_discretizing_first_gives_the_same_model(as_frame):
    X, y = load_wine(return_X_y=True, as_frame=as_frame)
    pipeline = make_pipeline(MDLDiscretizer(), CMAClassifier(categorical_features="all"))
    pipeline.fit(X[::2], y[::2])
    direct = CMAClassifier().fit(X[::2], y[::2])
    assert_allclose(pipeline.predict_proba(X[1::2]), direct.predict_proba(X[1::2]), atol=1e-12)


def test_a_searched_model_pickles_with_its_sets():
    X, y = load_wine(return_X_y=True, as_frame=True)
    grid = {"prior_strength": [1, 1e6]}
    search = GridSearchCV(CMAClassifier(), grid, scoring="neg_log_loss", cv=3).fit(X, y)
    assert search.best_params_ == {"prior_strength": 1}
    copy = pickle.loads(pickle.dumps(search.best_estimator_))
    assert_array_equal(copy.log_dominance(X), search.best_estimator_.log_dominance(X))


@pytest.mark.filterwarnings("ignore:X (has|does not have valid) feature names")
@pytest.mark.parametrize(
    "check",
    [
        name
        for name in dir(checks)
        if name.startswith("check_")
        and (
            "set_output" in name
            or "global_output" in name
            or "transformer_get_feature_names_out" in name
        )
    ],
)
def test_the_discretizer_passes_the_output_checks(check):
    getattr(checks, check)("MDLDiscretizer", MDLDiscretizer())


@pytest.mark.parametrize("output", ["default", "pandas", "polars"])
@pytest.mark.parametrize("dtype", ["float64", "Int64", "object"])
def test_a_missing_cell_stays_missing_for_the_next_step(output, dtype):
    X, y = pd.DataFrame({"size": [*range(11), None]}, dtype=dtype), [0] * 4 + [1] * 8
    pipeline = make_pipeline(MDLDiscretizer(), SimpleImputer(strategy="median"))
    filled = pipeline.set_output(transform=output).fit_transform(X, y)
    assert np.ravel(filled).tolist() == y


def test_adaboosts_weights_are_shares():
    X, y = load_wine(return_X_y=True)
    boosted = AdaBoostClassifier(NaiveBayesClassifier(), n_estimators=2).fit(X, y)
    plain = NaiveBayesClassifier().fit(X, y)
    assert_array_equal(boosted.estimators_[0].predict_proba(X), plain.predict_proba(X))


def test_answers_follow_a_subclasss_probabilities():
    class Reversed(BMAClassifier):
        def predict_proba(self, X):
            return super().predict_proba(X)[:, ::-1]

    X, y = [["a"], ["b"]] * 10, [0, 1] * 10
    model = Reversed(utility="u65").fit(X, y)
    assert model.predict(X[:2]).tolist() == [1, 0]
    assert model.predict_set(X[:2]).tolist() == [[False, True], [True, False]]


def test_fitting_keeps_an_attribute_that_a_subclass_does_not_pickle():
    class Logged(CMAClassifier):
        def __getstate__(self):
            return {name: value for name, value in vars(self).items() if name != "log"}

    model = Logged()
    model.log = ["made"]
    assert model.fit([["a"], ["b"]], [0, 1]).log == ["made"]
