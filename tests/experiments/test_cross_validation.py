import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joblib import parallel_config
from sklearn.datasets import load_wine
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

import credalnb
from credalnb.errors import InputError
from credalnb.experiments.cross_validation import assign_folds, cross_predict


@pytest.fixture(scope="module")
def untidy():
    """Text, numbers, missing cells, a category seen once, a declared one never seen."""
    generator = np.random.default_rng(0)
    y = generator.choice(["x", "y", "z"], 60)
    X = pd.DataFrame(
        {
            "word": np.where(generator.random(60) < 0.6, y, "other").astype(object),
            "level": pd.Categorical(generator.choice(["p", "q"], 60), ["p", "q", "never"]),
            "number": (y == "x") + generator.normal(0, 0.4, 60),
        }
    )
    X.loc[0, "word"] = "once"
    return X.mask(generator.random(X.shape) < 0.1), y


@given(st.lists(st.integers(0, 5), min_size=7, max_size=60), st.integers(2, 7), st.integers(0, 99))
def test_folds_are_even_in_total_and_within_each_class(labels, folds, seed):
    y = np.array(labels)
    for run in assign_folds(y, folds, runs=2, seed=seed):
        for rows in (run, *(run[y == c] for c in set(labels))):
            assert np.ptp(np.bincount(rows, minlength=folds)) <= 1


def test_the_seed_decides_the_folds_and_each_run_is_new():
    y = np.arange(50) % 3
    first = assign_folds(y, seed=1)
    np.testing.assert_array_equal(first[:3], assign_folds(y, runs=3, seed=1))
    assert len(np.unique([*first, *assign_folds(y, seed=2)], axis=0)) == 20


@pytest.mark.parametrize(("folds", "runs"), [(1, 1), (5, 1), (2, 0)])
def test_impossible_folds_are_refused(folds, runs):
    with pytest.raises(InputError, match="or more"):
        assign_folds([0, 0, 1, 1], folds, runs)


def test_a_row_without_a_class_is_refused():
    with pytest.raises(InputError, match="needs a class"):
        cross_predict(GaussianNB(), [[1], [2], [3]], ["a", None, "b"], folds=2)


@pytest.mark.parametrize(
    "model",
    [
        lambda: credalnb.CMAClassifier(),
        lambda: credalnb.NaiveCredalClassifier(non_mar=["word"]),
        lambda: make_pipeline(
            credalnb.MDLDiscretizer(), credalnb.BMAClassifier(categorical_features="all")
        ),
    ],
)
def test_answers_are_those_of_a_plain_loop_over_the_same_folds(model, untidy):
    X, y = untidy
    result = cross_predict(model(), X, y, folds=3, runs=2)
    for folds, probabilities in zip(result.folds, result.probabilities, strict=True):
        split = PredefinedSplit(folds)
        expected = cross_val_predict(model(), X, y, cv=split, method="predict_proba")
        np.testing.assert_allclose(probabilities, expected)
    np.testing.assert_array_equal(result.classes[result.truth], y)


@pytest.mark.parametrize("name", ["CMAClassifier", "NaiveCredalClassifier"])
@pytest.mark.parametrize("non_mar", [None, "all"])
def test_sets_come_from_a_model_that_has_not_seen_the_row(name, non_mar, untidy):
    model = getattr(credalnb, name)(non_mar=non_mar)
    X, y = untidy
    result = cross_predict(model, X, y, folds=3, runs=1)
    test = result.folds[0] == 2
    sets = model.fit(X[~test], y[~test]).predict_set(X[test])
    np.testing.assert_array_equal(result.sets[0, test], sets)


def test_any_classifier_gives_a_class_it_never_saw_no_probability():
    X, y = load_wine(return_X_y=True)
    y[:1] = -1
    result = cross_predict(GaussianNB(), X, y, folds=3, runs=1)
    assert list(result.classes) == [-1, 0, 1, 2]
    assert result.probabilities[0, 0, 0] == 0
    assert result.scores()["accuracy"] > 0.9


def test_our_classifiers_know_rare_and_declared_classes_in_every_fold():
    X, y = [["u"], ["u"], ["v"], ["v"]], ["a", "a", "a", "b"]
    result = cross_predict(credalnb.CMAClassifier(classes=["c"]), X, y, folds=4, runs=1)
    assert list(result.classes) == ["a", "b", "c"]
    assert (result.probabilities > 0).all()


@pytest.mark.parametrize("backend", ["loky", "threading", "multiprocessing"])
def test_the_backend_does_not_change_the_numbers(backend, untidy):
    steps = []
    alone = cross_predict(credalnb.CMAClassifier(), *untidy, folds=3, runs=2)
    with parallel_config(backend=backend, n_jobs=2):
        shared = cross_predict(
            credalnb.CMAClassifier(), *untidy, folds=3, runs=2, on_fold=lambda: steps.append(1)
        )
    np.testing.assert_array_equal(shared.probabilities, alone.probabilities)
    np.testing.assert_array_equal(shared.sets, alone.sets)
    assert len(steps) == 6


def test_pooled_accuracy_is_the_mean_over_the_runs(untidy):
    result = cross_predict(credalnb.CMAClassifier(), *untidy, folds=3, runs=3)
    by_run = result.scores_by_run()
    assert len(by_run) == 3
    assert result.scores()["accuracy"] == pytest.approx(by_run["accuracy"].mean())
