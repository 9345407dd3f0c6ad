"""The estimators beside scikit-learn's CategoricalNB, validation included."""

from functools import partial

from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from credalnb import BMAClassifier, CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier
from tests.benchmarks import tables
from tests.benchmarks.harness import Race

BMA, CMA, NB, NCC = (
    partial(classifier, categorical_features="all")
    for classifier in (BMAClassifier, CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier)
)

USUAL = (200_000, 30, 5)
SHAPES = [(200_000, 30, 2), USUAL, (100_000, 60, 20)]


def encoded_nb():
    return make_pipeline(OrdinalEncoder(), CategoricalNB())


def fit(model, X, y):
    return lambda: model().fit(X, y)


def predict(model, method, X, y, new=None):
    return partial(getattr(model().fit(X, y), method), X if new is None else new)


def fit_and(model, method, X, y, new=None):
    return lambda: getattr(model().fit(X, y), method)(X if new is None else new)


def on_table(size, X, y, headline=False):
    against = partial(Race, size=size, peer_name="CategoricalNB", headline=headline)
    both = fit_and(CategoricalNB, "predict", X, y)
    yield against("BMA `fit`", ours=fit(BMA, X, y), peer=fit(CategoricalNB, X, y))
    ours, peer = (predict(model, "predict_proba", X, y) for model in (BMA, CategoricalNB))
    yield against("BMA `predict_proba`", ours=ours, peer=peer)
    ours = fit_and(CMA, "predict_set", X, y)
    yield against("CMA `fit` + `predict_set`", ours=ours, peer=both)
    ours = fit_and(NCC, "predict_set", X, y)
    yield against("NCC `fit` + `predict_set`", ours=ours, peer=both)


def large():
    """Large integer arrays"""
    for shape in SHAPES:
        yield from on_table(tables.size(*shape), *tables.codes(*shape), headline=shape == USUAL)


def other_shapes():
    """Other shapes"""
    shape = (50_000, 100, 3)
    yield from on_table(f"{tables.size(*shape)}, 2 to 40 states", *tables.uneven_codes(*shape))
    X, y = tables.codes(1_000_000, 5, 3)
    yield from on_table(f"{tables.size(*X.shape, 3)}, as floats", X.astype(float), y)
    for shape in [(2_000, 2_000, 4), (30_000, 20, 200), (3_000, 12, 3)]:
        yield from on_table(tables.size(*shape), *tables.codes(*shape))


def strings():
    """DataFrames of strings"""
    for shape in [(200_000, 30, 2), (100_000, 60, 20), (500, 15, 3)]:
        X, y = tables.words(*shape)
        ours, peer = (
            fit_and(CMAClassifier, "predict_set", X, y),
            fit_and(encoded_nb, "predict", X, y),
        )
        work = "CMA `fit` + `predict_set`, on strings"
        name = "OrdinalEncoder + CategoricalNB"
        yield Race(work, tables.size(*shape), ours, name, peer, headline=shape == SHAPES[0])


def small():
    """One row, and a 24-row fit"""
    X, y = tables.codes(24, 4, 3, n_states=3)
    for name, model in [("naive Bayes", NB), ("BMA", BMA), ("CMA", CMA), ("NCC", NCC)]:
        peer = fit(CategoricalNB, X, y)
        yield Race(f"{name} `fit`", "24 × 4 × 3", fit(model, X, y), "CategoricalNB", peer)
    X, y = tables.codes(1000, 30, 3)
    for name, model, method in [
        ("BMA", BMA, "predict"),
        ("BMA", BMA, "predict_proba"),
        ("CMA", CMA, "predict_set"),
        ("NCC", NCC, "predict_set"),
    ]:
        ours = predict(model, method, X, y, X[:1])
        peer = predict(CategoricalNB, method.removesuffix("_set"), X, y, X[:1])
        yield Race(f"{name} `{method}`", "1 × 30 × 3", ours, "CategoricalNB", peer, name == "CMA")


def few_labels():
    """Many undecided rows: 100 rows to learn from"""
    for shape in [(200_000, 30, 5), (100_000, 60, 20)]:
        X, y = tables.codes(*shape)
        peer = fit_and(partial(CategoricalNB, min_categories=5), "predict", X[:100], y[:100], X)
        for name, model in [("CMA", CMA), ("NCC", NCC)]:
            ours = fit_and(model, "predict_set", X[:100], y[:100], X)
            work = f"{name} `fit` on 100 rows + `predict_set`"
            yield Race(work, tables.size(*shape), ours, "CategoricalNB", peer, shape == USUAL)
