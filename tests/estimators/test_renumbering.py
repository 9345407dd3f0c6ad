"""`classes=` and `costs=` where scikit-learn renumbers y, and where y only looks renumbered."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.ensemble import BaggingClassifier, VotingClassifier
from sklearn.model_selection import KFold, cross_val_predict, cross_validate

from credalnb import CMAClassifier
from credalnb.errors import InputError

X = np.arange(12)[:, None] % 2
POSITIONS = np.array([0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1])


def vote(model, y):
    return VotingClassifier([("only", model)]).fit(X, y).predict(X)


@pytest.mark.parametrize("method", ["predict", "predict_proba", "predict_log_proba"])
@pytest.mark.parametrize("rare", ["a", "z"])
def test_cross_val_predict_takes_declared_text_classes(method, rare):
    y = np.array(["m", "n"] * 5 + ["m", rare])
    model = CMAClassifier(classes=sorted(set(y)), costs={"n": 2})
    by_hand = [getattr(model.fit(X[a], y[a]), method)(X[b]) for a, b in KFold(3).split(X)]
    assert_array_equal(
        cross_val_predict(model, X, y, cv=KFold(3), method=method), np.concatenate(by_hand)
    )


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        ([1, 2], {"costs": [20, 1]}),
        ([1, 2], {"costs": [[0, 20], [1, 0]]}),
        ([0, 1], {"costs": {0: 20, 1: 1}}),
        ([0, 1], {"costs": {0: 20}, "classes": [0, 1]}),
        (["1", "2"], {"costs": {"1": 20}, "classes": ["1", "2"]}),
    ],
)
def test_costs_with_one_reading_reach_their_class_in_an_ensemble(labels, options):
    y = np.array(labels)[POSITIONS]
    assert vote(CMAClassifier(**options), y).tolist() == [labels[0]] * 12
    assert CMAClassifier().fit(X, y).predict(X).tolist() == labels * 6


@pytest.mark.parametrize("classes", [None, [1, 2]])
@pytest.mark.parametrize("ensemble", [lambda m: VotingClassifier([("m", m)]), BaggingClassifier])
def test_a_dictionary_that_could_mean_another_class_is_refused(ensemble, classes):
    model = CMAClassifier(costs={1: 5}, classes=classes)
    assert model.fit(X, POSITIONS + 1).costs_.per_class.tolist() == [5, 1]
    with pytest.raises(InputError, match=r"name every class: write \{0: 1, 1: 5"):
        ensemble(model).fit(X, POSITIONS + 1)


def test_true_and_false_are_never_renumbered_labels():
    model = CMAClassifier(costs={True: 5}).fit(X, POSITIONS == 1)
    assert model.costs_.per_class.tolist() == [1, 5]


def test_classes_out_of_order_do_not_name_the_numbers():
    with pytest.raises(InputError, match="in sorted order"):
        CMAClassifier(classes=["spam", "ham"], costs={"spam": 5}).fit(X, POSITIONS)


@pytest.mark.parametrize(
    ("options", "per_class"),
    [
        ({"costs": {0: 1, 1: 5}}, [1, 5]),
        ({"classes": [0, 1], "costs": {1: 5}}, [1, 5]),
        ({"classes": [2], "costs": {2: 5}}, [1, 1, 5]),
        ({"classes": [1, 2]}, [1, 1, 1]),
    ],
)
def test_labels_that_are_0_and_1_are_taken_at_their_word(options, per_class):
    folds = cross_validate(CMAClassifier(**options), X, POSITIONS, cv=2, return_estimator=True)
    assert [model.costs_.per_class.tolist() for model in folds["estimator"]] == [per_class] * 2
