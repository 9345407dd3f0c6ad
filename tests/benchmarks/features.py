"""The other features in Python. Where no peer does the same job, they are timed alone."""

from functools import partial

import numpy as np
from skactiveml.classifier import SklearnClassifier
from skactiveml.pool import UncertaintySampling
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.naive_bayes import CategoricalNB

from credalnb.active import STRATEGIES, query
from credalnb.experiments.cross_validation import cross_predict
from tests.benchmarks import tables
from tests.benchmarks.classifiers import CMA, NCC, fit_and
from tests.benchmarks.harness import Race


def pool():
    """Choosing 10 rows to label, with 200 labelled"""
    for shape in [(100_000, 30, 5), (1_000, 30, 5)]:
        X, y = tables.codes(*shape)
        known = np.where(np.arange(len(y)) < 200, y, np.nan)
        for strategy in STRATEGIES:
            for name, model in [("NCC", NCC), ("CMA", CMA)][: 1 + strategy.startswith("credal")]:
                work = f"`query`, {strategy}" + (f", {name}" if "credal" in strategy else "")
                race = Race(
                    work, tables.size(*shape), partial(query, X, known, 10, strategy, model())
                )
                if strategy == "uncertainty":
                    theirs = SklearnClassifier(CategoricalNB(min_categories=5), classes=range(5))
                    race.peer = partial(
                        UncertaintySampling().query, X, known, theirs, batch_size=10
                    )
                    race.peer_name, race.headline = "scikit-activeml", shape[0] > 1_000
                yield race


def cross_validation():
    """Cross-validation, 10 runs of 10 folds"""
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    for shape in [(20_000, 30, 5), (300, 10, 3)]:
        X, y = tables.codes(*shape)
        peer = partial(cross_val_score, CategoricalNB(), X, y, cv=folds)
        ours = partial(cross_predict, CMA(), X, y)
        yield Race("`cross_predict` of CMA", tables.size(*shape), ours, "`cross_val_score`", peer)


def beyond_sets():
    """Bounds and extensions, learnt from 1,000 rows"""
    for shape in [(100_000, 30, 5), (1_000, 30, 5)]:
        X, y = tables.codes(*shape)
        gaps = np.where(np.random.default_rng(0).random(X.shape) < 0.002, np.nan, X)
        race = partial(Race, size=tables.size(*shape))
        for name, model in [("CMA", CMA), ("NCC", NCC)]:
            for method in ["log_dominance", "predict_proba_bounds"]:
                yield race(f"{name} `{method}`", ours=fit_and(model, method, X[:1000], y[:1000], X))
            ours = fit_and(
                partial(model, non_mar="all"), "predict_set", gaps[:1000], y[:1000], gaps
            )
            yield race(f"{name} `predict_set`, `non_mar`", ours=ours)
        ours = fit_and(CMA, "critical_log_odds", X[:1000], y[:1000], X)
        yield race("`critical_log_odds`", ours=ours)
    model = CMA().fit(X, y)
    yield Race("`explain`", "1 × 30 × 5", lambda: str(model.explain(X[0])))
