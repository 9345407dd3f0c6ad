"""Costs, utilities and contamination beside the plain classifier, and codes with no options."""

from functools import partial

import numpy as np
from sklearn.naive_bayes import CategoricalNB

from credalnb import CMAClassifier
from tests.benchmarks import tables
from tests.benchmarks.classifiers import BMA, CMA, NCC, fit_and, predict
from tests.benchmarks.harness import Race


def decisions():
    """Costs, utilities and contamination, learnt from 1,000 rows"""
    for shape in [(200_000, 10, 5), (1_000, 10, 5)]:
        X, y = tables.codes(*shape)
        distance = np.abs(np.subtract.outer(range(5), range(5)))
        for work, model, options, plain_method in [
            ("CMA, a cost per class", CMA, {"costs": [5, 1, 1, 1, 1]}, "predict_set"),
            ("NCC, a cost per class", NCC, {"costs": [5, 1, 1, 1, 1]}, "predict_set"),
            ("CMA, a cost matrix", CMA, {"costs": distance}, "predict_set"),
            ("NCC, contamination 0.25", NCC, {"contamination": 0.25}, "predict_set"),
            ("BMA, u65", BMA, {"utility": "u65"}, "predict_proba"),
        ]:
            ours = predict(partial(model, **options), "predict_set", X[:1000], y[:1000], X)
            plain = predict(model, plain_method, X[:1000], y[:1000], X)
            yield Race(work, tables.size(*shape), ours, f"its plain `{plain_method}`", plain)


def default_types():
    """Integer arrays, with no options"""
    for shape in [(200_000, 30, 5), (500, 15, 3)]:
        X, y = tables.codes(*shape)
        ours = fit_and(CMAClassifier, "predict_set", X, y)
        peer = fit_and(CategoricalNB, "predict", X, y)
        yield Race("CMA `fit` + `predict_set`", tables.size(*shape), ours, "CategoricalNB", peer)
