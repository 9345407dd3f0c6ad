"""The studies' quick path gives what the estimators give, wherever the folds run."""

from functools import partial

import joblib
import numpy as np
import pandas as pd
import pytest

from credalnb import CMAClassifier
from credalnb.data import load_dataset
from credalnb.errors import InputError
from credalnb.experiments.cross_validation import cross_predict
from credalnb.experiments.reproduction import (
    Protocol,
    differences,
    run_study,
    sets,
    size,
    table1,
    threshold,
)
from credalnb.experiments.reproduction.protocol import Data


def mixed_table():
    """Numbers and categories with missing cells, and a state and a class that never occur."""
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=80)
    X = pd.DataFrame(
        {
            "size": y + rng.normal(size=80),
            "colour": pd.Categorical((y + rng.integers(2, size=80)) % 3, categories=range(4)),
            "noise": rng.normal(size=80),
            "shape": pd.Categorical(rng.choice(["round", "flat"], 80)),
        }
    )
    labels = pd.Categorical(np.array(["z", "b", "m"])[y], categories=["z", "never", "b", "m"])
    return X.mask(rng.random(X.shape) < 0.1), pd.Series(labels)


@pytest.mark.parametrize("name", ["mixed", "iris", "contact-lenses"])
def test_every_answer_is_that_of_the_estimator(name):
    X, y = mixed_table() if name == "mixed" else load_dataset(name)
    model = CMAClassifier(classes=list(y.cat.categories))
    expected = cross_predict(model, X, y, runs=2, seed=3)
    answers = Protocol(runs=2, seed=3).answers(Data(X, y), table1.answer)
    np.testing.assert_array_equal(answers["sets"], expected.sets)
    np.testing.assert_array_equal(answers["guess"], expected.guesses)

    row = run_study("table1", {name: (X, y)}, Protocol(runs=2, seed=3)).rows.iloc[0]
    for score in table1.HEADINGS:
        assert row[score] == pytest.approx(expected.scores()[score], nan_ok=True)
        sd = expected.scores_by_run()[score].std()
        assert row[f"{score}_sd"] == pytest.approx(sd, nan_ok=True)


@pytest.mark.parametrize(
    "answer",
    [
        partial(sets.answer, seed=0),
        partial(size.answer, seed=0),
        threshold.answer,
        differences.answer,
    ],
    ids=["sets", "size", "threshold", "differences"],
)
def test_no_answer_depends_on_a_test_label(answer):
    X, y = mixed_table()
    train, test = np.arange(60), np.arange(60, 80)
    relabelled = y.copy()
    relabelled[60:] = "b"
    before, after = (answer(Data(X, labels), train, test) for labels in (y, relabelled))
    np.testing.assert_equal(before, after)


def sets_study(**protocol):
    """The study that draws samples within the folds, as the text of its result file."""
    return run_study("sets", {"mixed": mixed_table()}, Protocol(runs=1, **protocol)).to_json()


def test_the_seed_decides_the_numbers_and_the_jobs_do_not():
    assert sets_study(jobs=2) == sets_study(jobs=1)
    assert sets_study(seed=1).partition("rows")[2] != sets_study().partition("rows")[2]


@pytest.mark.slow
def test_the_same_call_runs_on_a_dask_cluster():
    from distributed import Client, LocalCluster

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",  # the in-process protocol would look up this machine's outside address
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},  # a health port
    )
    with cluster, Client(cluster), joblib.parallel_config(backend="dask"):
        on_dask = sets_study()
        workers = cluster.workers.values()
        tasks_run = sum(worker.state.executed_count for worker in workers)
        assert {node.http_server.address for node in (cluster.scheduler, *workers)} == {"127.0.0.1"}
    assert tasks_run > 0
    assert on_dask == sets_study()


def test_progress_is_told_of_every_fold():
    steps = []
    run_study("table1", {"mixed": mixed_table()}, Protocol(2, on_fold=lambda: steps.append(1)))
    assert len(steps) == 20


def test_an_unknown_study_is_refused_with_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'table1'"):
        run_study("table", {})


def test_rows_without_a_class_are_refused():
    X, y = mixed_table()
    wrong = {"y has 79": y[1:], "missing": y.where(y != "b"), "one class": pd.Series(["z"] * 80)}
    for message, labels in wrong.items():
        with pytest.raises(InputError, match=message):
            run_study("table1", {"mixed": (X, labels)})


def test_a_study_of_no_data_set_is_refused():
    with pytest.raises(InputError, match="at least one data set"):
        run_study("table1", {})
