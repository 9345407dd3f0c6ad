"""CMA's exact probability bounds, beside the outer bounds that need no search."""

import os
from functools import partial

import numpy as np

from credalnb import CMAClassifier
from credalnb.data import load_paper_dataset
from tests.benchmarks import tables
from tests.benchmarks.harness import Race


def race(work, model, new, headline=False):
    exact, outer = (partial(model.predict_proba_bounds, new, exact=e) for e in (True, False))
    size = tables.size(*new.shape, len(model.classes_))
    return Race(work, size, exact, "its outer bounds", outer, headline=headline)


def exact_bounds():
    """CMA's exact probability bounds"""
    for n_training, n_new, n_states in [(200_000, 200_000, 5), (100, 10_000, 2)]:
        X, y = tables.codes(n_training + n_new, 30, 5, n_states)
        model = CMAClassifier().fit(X[:n_training], y[:n_training])
        work = f"exact bounds, learnt from {n_training:,} rows"
        yield race(work, model, X[n_training:], headline=n_training == 100)
    if "CREDALNB_DATA" in os.environ:
        for name in ("lymphography", "audiology"):
            X, y = load_paper_dataset(name)
            held_out = np.arange(len(y)) % 10 == 0
            model = CMAClassifier().fit(X[~held_out], y[~held_out])
            yield race(f"exact bounds, {name}", model, X[held_out], headline=name == "audiology")
