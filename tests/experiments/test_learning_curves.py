from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from scipy import stats

from credalnb import NaiveBayesClassifier, load_dataset
from credalnb.data import DATASETS, PAPER_DATASETS
from credalnb.errors import InputError
from credalnb.estimators.inputs import training_set
from credalnb.experiments import learning_curves as experiment
from credalnb.experiments.learning_curves import PAIRS, STUDY_SETS, learning_curves
from credalnb.experiments.reproduction.results import stored

X, Y = load_dataset("iris")


@pytest.fixture(scope="module")
def curves():
    return learning_curves(X, Y, runs=4, budget=14, batch=4)


def test_the_area_is_the_mean_height_over_the_labels_bought(curves):
    assert curves.labels.tolist() == [4, 8, 12, 14]
    assert curves.areas == pytest.approx(curves.accuracy @ [4, 4, 4, 2] / 14)


@pytest.mark.parametrize(("column", "baseline"), [("gain", "random"), ("lead", "uncertainty")])
def test_the_intervals_are_those_of_scipys_paired_test(curves, column, baseline):
    summary, base = curves.summary(), PAIRS.index((baseline, "nb"))
    for p in {*range(len(PAIRS))} - {base}:
        gain, margin = summary.loc[p, [column, f"{column}_margin"]]
        interval = stats.ttest_rel(curves.areas[p], curves.areas[base]).confidence_interval()
        assert (gain - margin, gain + margin) == pytest.approx(tuple(interval))


def test_runs_are_paired_and_differ_from_each_other(curves):
    first = curves.accuracy[:, :, 0]  # with no labels, all strategies buy the same batch
    assert (first == first[0]).all() and len(set(first[0])) > 1
    assert (curves.tied[0] == 1).all() and (curves.tied[1, :, 1:] < 1).all()


def test_the_result_does_not_depend_on_the_jobs(curves):
    with parallel_config("threading"):
        again = learning_curves(X, Y, runs=4, budget=14, batch=4, jobs=2)
    assert (again.accuracy == curves.accuracy).all()


def test_with_every_label_bought_all_curves_end_at_naive_bayes():
    pool, hidden, test, truth = experiment.split(training_set(X, Y, None), 3000, seed=7)
    ends = experiment.one_run(pool, hidden, test, truth, budget=500, batch=60, seed=7)[:, -1]
    model = NaiveBayesClassifier(categorical_features="all").fit(pool.codes, hidden)
    assert ends[:, :2].tolist() == [[100, model.score(test, truth)]] * len(PAIRS)


def test_the_test_rows_are_apart_and_do_not_shape_the_pool():
    names = pd.Categorical(range(150))
    data = training_set(X.assign(name=names), Y, None)
    pool, _, test, truth = experiment.split(data, max_rows=90, seed=0)
    assert (len(pool.codes), len(test), len({*pool.codes[:, -1], *test[:, -1]})) == (60, 30, 90)
    assert (Y.cat.codes[test[:, -1]] == truth).all()
    moved = data.X.copy()
    moved.iloc[test[:, -1], 0] = 1000.0
    assert (experiment.split(replace(data, X=moved), 90, seed=0)[0].codes == pool.codes).all()


def test_a_verdict_needs_an_interval_that_leaves_out_zero():
    rows = {"strategy": ["random", *"abc"], "gain": [0, 2, -2, 0.9], "gain_margin": [0, 1, 1, 1]}
    assert experiment.verdicts(pd.DataFrame(rows)) == ["", "better", "worse", "unclear"]


@pytest.mark.parametrize("arguments", [{"runs": 1}, {"batch": 0}, {"seed": -1}, {"y": ["a"] * 150}])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        learning_curves(X, **{"y": Y} | arguments)


def test_the_stored_sets_are_all_that_meet_the_rule():
    facts = {name: DATASETS[name] for name in PAPER_DATASETS}
    by_rule = {name for name, d in facts.items() if 100 <= d.rows <= 1000 and d.classes <= 7}
    results = stored("learning_curves")
    assert by_rule == {*STUDY_SETS} == {*results.rows["data"]}
    assert results.runs >= 20 and len(results.rows) == len(STUDY_SETS) * len(PAIRS)


@pytest.mark.slow
def test_the_stored_curves_begin_as_todays_code_has_them(shared, monkeypatch):
    monkeypatch.setenv("CREDALNB_DATA", str(shared / "uci"))
    results = stored("learning_curves")
    fresh = learning_curves(
        *load_dataset("paper/zoo"), runs=results.runs, seed=results.seed, budget=8
    )
    kept = np.array(results.rows.query("data == 'zoo'")["accuracy"].tolist())
    assert fresh.accuracy.mean(axis=1) == pytest.approx(kept[:, :4], abs=0.00051)
