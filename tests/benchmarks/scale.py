"""Time and memory at ten times the size, and on extreme shapes."""

from functools import partial

import numpy as np

from tests.benchmarks import tables
from tests.benchmarks.classifiers import CMA, NCC, SHAPES, fit_and
from tests.benchmarks.harness import Race, duration, extra_megabytes

MODELS = {"CMA": CMA, "NCC": NCC}


def measure(name, size, X, y):
    [time_taken] = Race(name, size, fit_and(MODELS[name], "predict_set", X, y)).run()
    memory = extra_megabytes(partial(MODELS[name]().fit(X, y).predict_set, X))
    row = {"model": name, "size": size, "`fit` + `predict_set`": duration(time_taken)}
    return time_taken, row | {"extra memory": f"{memory:.0f} MB"}


def ten_times():
    """Ten times the rows"""
    for n_rows, *rest in SHAPES[1:]:
        X, y = tables.codes(10 * n_rows, *rest)
        for name in MODELS:
            usual, _ = measure(name, "", X[:n_rows], y[:n_rows])
            time_taken, row = measure(name, tables.size(len(X), *rest), X, y)
            yield row | {"against a tenth of the rows": f"{time_taken / usual:.1f}×"}


def extremes():
    """Extreme shapes"""
    for shape in [(200_000, 30, 200), (10_000, 10_000, 5)]:
        X, y = tables.codes(*shape)
        yield from (measure(name, tables.size(*shape), X, y)[1] for name in MODELS)
    for shape in [(200_000, 30, 5), (100_000, 30, 200)]:
        X, y = tables.codes(*shape)
        X[:, 0] = np.arange(len(X)) % 100_000
        size = f"{tables.size(*shape)}, one feature of 100,000 states"
        yield from (measure(name, size, X, y)[1] for name in MODELS)


def streaming():
    """`partial_fit` on batches of 100,000 × 30 × 5"""
    X, y = tables.codes(100_000, 30, 5)

    def stream(n_batches):
        model = CMA()
        for _ in range(n_batches):
            model.partial_fit(X, y)

    for n_batches in (10, 100):
        [time_taken] = Race("", "", job := partial(stream, n_batches)).run()
        memory = f"{extra_megabytes(job):.1f} MB"
        yield {
            "rows": f"{n_batches * len(X):,}",
            "time": duration(time_taken),
            "extra memory": memory,
        }
