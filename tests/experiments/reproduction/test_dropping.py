"""The study of dropped features, against classifiers that really learn from each subset."""

from itertools import combinations

import numpy as np
import pytest

from credalnb import BMAClassifier, NaiveBayesClassifier, load_dataset
from credalnb.experiments.reproduction import dropping
from credalnb.experiments.reproduction.protocol import Data

X, y = load_dataset("wine")
X = X[["alcohol", "malic_acid", "magnesium", "proanthocyanins"]]
TRAIN, TEST = np.arange(0, len(y), 4), np.arange(1, len(y), 2)


@pytest.fixture(scope="module")
def answers():
    return dropping.answer(Data(X, y), TRAIN, TEST)


def agrees_on_every_subset(Model):
    """With no feature left, the answer is the most frequent class."""
    agrees = np.full(len(TEST), True)
    for size in range(1, X.shape[1] + 1):
        for kept in map(list, combinations(X, size)):
            model = Model(categorical_features="from_dtype").fit(X[kept].iloc[TRAIN], y[TRAIN])
            agrees &= model.predict(X[kept].iloc[TEST]) == y[TRAIN].mode().item()
    assert agrees.any() and not agrees.all()
    return agrees.tolist()


def test_the_widest_box_answers_when_naive_bayes_agrees_on_every_subset(answers):
    widest = answers["CMA, link priors in [0, 1]"]
    assert widest.tolist() == agrees_on_every_subset(NaiveBayesClassifier)


def test_an_answer_survives_when_bma_gives_it_on_every_subset(answers):
    assert answers["survives"].tolist() == agrees_on_every_subset(BMAClassifier)
