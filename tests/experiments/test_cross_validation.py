import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joblib import parallel_config
from sklearn.datasets import load_wine
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import Pipeline, make_pipeline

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
    with pytest.raises(InputError, match="y is missing"):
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
@pytest.mark.filterwarnings("ignore:categories unseen")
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


class Contrary:
    """Overrides each public method that answers."""

    def predict(self, X):
        return np.full(len(X), "z")

    def predict_proba(self, X):
        return np.tile([0.2, 0.5, 0.3], (len(X), 1))

    def predict_set(self, X):
        return np.ones((len(X), 3), dtype=bool)


class ContraryCMA(Contrary, credalnb.CMAClassifier):
    pass


class ContraryPipeline(Contrary, Pipeline):
    pass


@pytest.mark.parametrize(
    "model",
    [
        ContraryCMA(),
        make_pipeline("passthrough", ContraryCMA()),
        ContraryPipeline([("cma", credalnb.CMAClassifier())]),
    ],
)
def test_nothing_goes_round_a_public_method(model, untidy):
    result = cross_predict(model, *untidy, folds=3, runs=1)
    assert result.scores()["determinacy"] == 0
    assert (result.guesses == 2).all() and (result.probabilities[..., 1] == 0.5).all()


@pytest.mark.parametrize("costs", [None, {"z": 4}, [[0, 1, 2], [3, 0, 1], [1, 5, 0]]])
@pytest.mark.filterwarnings("ignore:categories unseen")
def test_the_guesses_are_those_of_predict(costs, untidy):
    model = credalnb.CMAClassifier(costs=costs)
    result = cross_predict(model, *untidy, folds=3, runs=1)
    expected = cross_val_predict(model, *untidy, cv=PredefinedSplit(result.folds[0]))
    np.testing.assert_array_equal(result.classes[result.guesses[0]], expected)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32, object, str, "M8[D]"])
def test_the_classes_keep_the_type_of_the_labels(dtype):
    y = (np.arange(8) % 2).astype(str if dtype is object else int).astype(dtype)
    result = cross_predict(credalnb.CMAClassifier(), np.arange(8)[:, None] % 2, y, 2, 1)
    assert result.classes.dtype.kind == y.dtype.kind
    np.testing.assert_array_equal(result.classes[result.guesses[0]], y)


@given(st.lists(st.sampled_from([None, *"abcdefgh"]), min_size=12, max_size=40), st.integers(0, 9))
def test_no_group_is_split_and_no_fold_is_empty(ids, seed):
    groups = [*ids, "x", "y", None]
    for run in assign_folds(np.arange(len(groups)) % 3, 3, 2, seed, groups):
        assert pd.Series(run).groupby(pd.Series(groups)).nunique().max() == 1
        assert set(run) == {0, 1, 2}


@pytest.mark.parametrize("groups", [np.arange(30)[::-1], [None] * 30])
def test_groups_of_one_row_change_nothing(groups):
    y = np.arange(30) % 4
    np.testing.assert_array_equal(assign_folds(y, groups=groups), assign_folds(y))


def test_costs_and_the_confusion_table_are_scikit_learns_counts(untidy):
    X, y = untidy
    result = cross_predict(credalnb.BMAClassifier(costs={"z": 4}), X, y, folds=3, runs=1)
    counts = confusion_matrix(y, result.classes[result.guesses[0]])
    np.testing.assert_array_equal(result.confusion(), np.column_stack([counts, [0, 0, 0]]))
    missed = counts.sum(axis=1) - counts.diagonal()
    assert result.scores()["cost"] == pytest.approx(missed @ [1, 1, 4] / 60)


def test_a_lead_needs_the_same_folds(untidy):
    first, other = (cross_predict(credalnb.CMAClassifier(), *untidy, 3, 1, seed) for seed in (0, 1))
    # No difference in 60 rows leaves room for one in about 3 of 60 (the rule of three).
    assert first.lead_over(first, "u65") == pytest.approx((0, 3 / 60), abs=0.005)
    with pytest.raises(InputError, match="same folds"):
        first.lead_over(other, "u65")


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


def test_threads_let_no_warning_through_and_leave_the_filters_alone():
    X, y = [[f"row {i}"] for i in range(40)], np.arange(40) % 2  # each held-out cell is unseen
    with warnings.catch_warnings(action="error"), parallel_config("threading", n_jobs=4):
        filters = warnings.filters.copy()
        cross_predict(credalnb.CMAClassifier(), X, y, runs=20)
        assert warnings.filters == filters


def test_pooled_accuracy_is_the_mean_over_the_runs(untidy):
    result = cross_predict(credalnb.CMAClassifier(), *untidy, folds=3, runs=3)
    by_run = result.scores_by_run()
    assert len(by_run) == 3
    assert result.scores()["accuracy"] == pytest.approx(by_run["accuracy"].mean())
