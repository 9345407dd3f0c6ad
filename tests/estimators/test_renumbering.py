"""Where scikit-learn renumbers y, a label in a parameter means its own class, or is refused."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.ensemble import VotingClassifier
from sklearn.model_selection import KFold, cross_val_predict

from credalnb import CMAClassifier
from credalnb.errors import InputError

X = np.arange(12)[:, None] % 2
POSITIONS = np.array([0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1])


def vote(model, y):
    return VotingClassifier([("only", model)]).fit(X, y).predict(X)


@pytest.mark.parametrize("method", ["predict", "predict_proba", "predict_log_proba"])
@pytest.mark.parametrize(("rare", "costs"), [("a", {"n": 2}), ("z", None)])
def test_cross_val_predict_takes_declared_text_classes(method, rare, costs):
    y = np.array(["m", "n"] * 5 + ["m", rare])
    model = CMAClassifier(classes=sorted(set(y)), costs=costs)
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
        (["1", "2"], {"costs": {"1": 20}, "classes": ["2", "1"]}),
    ],
)
def test_costs_with_one_reading_reach_their_class_in_an_ensemble(labels, options):
    y = np.array(labels)[POSITIONS]
    assert vote(CMAClassifier(**options), y).tolist() == [labels[0]] * 12
    assert CMAClassifier().fit(X, y).predict(X).tolist() == labels * 6


@pytest.mark.parametrize(
    ("labels", "options"),
    [
        ([1, 2], {"costs": {1: 20}}),
        ([-1, 0], {"costs": pd.Series({0: 20})}),
        (["1", "2"], {"costs": {"1": 20}}),
        ([1, 2], {"classes": [1, 2]}),
        ([1, 2], {"classes": [1, 2], "costs": {1: 20}}),
        (["a", "c"], {"classes": ["a", "b", "c"], "costs": {"b": 20}}),
    ],
)
def test_labels_with_two_readings_are_refused(labels, options):
    y, model = np.array(labels)[POSITIONS], CMAClassifier(**options)
    with pytest.raises(InputError, match="may have renumbered"):
        vote(model, y)
    with pytest.raises(InputError, match="may have renumbered"):
        cross_val_predict(model, X, y, cv=KFold(3), method="predict_proba")


def test_labels_that_cannot_have_been_renumbered_are_taken_at_their_word():
    model = CMAClassifier(costs={1: 20})
    assert model.fit(X, POSITIONS).costs_.per_class.tolist() == [1, 20]
    assert clone(model).fit(X, pd.Series(POSITIONS)).costs_.per_class.tolist() == [1, 20]
    assert clone(model).fit(X, POSITIONS + 1).costs_.per_class.tolist() == [20, 1]
