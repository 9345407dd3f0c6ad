"""The committed results: they are what the code gives, and they agree with outside runs."""

import json

import numpy as np
import pandas as pd
import pytest

from credalnb.data import DATASETS, PAPER_DATASETS, load_paper_dataset
from credalnb.errors import InputError
from credalnb.experiments.reproduction import STUDIES, Protocol, Results, printed, run_study, stored
from credalnb.experiments.reproduction.differences import gaps
from credalnb.experiments.reproduction.table1 import set_summary
from credalnb.experiments.studies import find_study, usual_datasets

SUBSETS = {
    "table1": ["labor", "zoo", "haberman"],
    "differences": ["breast-cancer"],
    "sets": ["haberman"],
}


@pytest.fixture
def expected(shared):
    return pd.read_csv(shared / "expected" / "table1.csv", index_col="name") / 100


@pytest.mark.slow
@pytest.mark.parametrize("study", STUDIES)
def test_the_code_gives_the_stored_numbers(study, shared, monkeypatch):
    monkeypatch.setenv("CREDALNB_DATA", str(shared / "uci"))
    smallest = min(usual_datasets(study), key=lambda name: DATASETS[name].rows)
    names = SUBSETS.get(study, [smallest])
    fresh = run_study(study, {name: load_paper_dataset(name) for name in names}, Protocol()).rows
    kept = stored(study).rows.set_index("data").loc[names].reset_index()
    pd.testing.assert_frame_equal(fresh, kept, rtol=1e-4, atol=1e-12, check_dtype=False)


@pytest.mark.parametrize("study", STUDIES)
def test_every_study_is_stored_in_full(study):
    results = stored(study)
    assert (results.study, results.runs, results.seed) == (study, 10, 0)
    assert list(results.rows["data"].unique()) == list(usual_datasets(study))


@pytest.mark.parametrize(
    "study, which",
    [
        ("differences", "variation == 'as written'"),
        ("threshold", "determinacy >= 0"),
        ("sets", "method == 'CMA'"),
        ("epsilon", "epsilon == 1e-5"),
    ],
)
def test_the_studies_agree_with_table_1(study, which):
    same = stored(study).rows.query(which)["determinacy"]
    assert same.tolist() == stored("table1").rows["determinacy"].tolist()


def test_the_printed_table_is_typed_in_rightly(expected):
    assert tuple(printed.TABLE_1.index) == PAPER_DATASETS
    np.testing.assert_allclose(printed.TABLE_1, expected.filter(like="paper_"))


@pytest.mark.parametrize("score", ["accuracy", "determinacy"])
def test_table_1_agrees_with_the_independent_run(score, expected):
    ours = stored("table1").rows.set_index("data")
    difference = ours[score] - expected[f"independent_{score}"]
    assert abs(difference.mean()) < 0.005
    # Each is a mean of ten runs; allow four standard errors of their difference, and rounding.
    assert (difference.abs() < 4 * ours[f"{score}_sd"] * np.sqrt(2 / 10) + 0.003).all()


def test_the_sets_are_near_the_independent_summary():
    accuracy, share = set_summary(stored("table1").rows)
    assert accuracy == pytest.approx(0.897, abs=0.03)  # some data sets have only a few such rows
    assert share == pytest.approx(0.366, abs=0.01)


def test_only_an_upper_end_of_1_matches_the_printed_determinacy():
    worst = gaps(stored("differences").rows, "determinacy").abs().max()
    assert list(worst.index[worst < 0.05]) == ["upper end 1"]


def test_no_contamination_is_the_naive_credal_classifier_of_the_other_study():
    plain = stored("contamination").rows.query("contamination == 0")
    assert (
        plain["u65"].tolist() == stored("sets").rows.query("method == 'naive credal'").u65.tolist()
    )


def test_a_file_of_the_first_release_opens_whole():
    text = """{
  "format": "credalnb-study",
  "version": 1,
  "study": "size",
  "runs": 1,
  "seed": 0,
  "columns": ["data", "size", "determinacy", "accuracy", "accuracy_determinate"],
  "rows": [
    ["iris", 10, 0.0, 0.5, null]
  ]
}
"""
    results = Results.from_json(text)
    assert results.to_json() == text
    assert find_study("size").report(results.rows).table["10"].tolist() == [0]


def test_a_result_file_is_strict_json_and_reads_back():
    rows = pd.DataFrame({"data": ["a", "b"], "n": [1, 2], "x": [1e-50, np.nan], "none": np.nan})
    text = Results("table1", 2, 7, rows).to_json()
    assert json.loads(text, parse_constant=pytest.fail)["version"] == 1
    again = Results.from_json(text)
    assert (again.study, again.runs, again.seed, again.to_json()) == ("table1", 2, 7, text)
    pd.testing.assert_frame_equal(again.rows, rows)


@pytest.mark.parametrize("text", ["", "[]", "{}", b"\xff", '{"format": "credalnb-study"}'])
def test_other_text_is_refused(text):
    with pytest.raises(InputError, match="no credalnb-study file"):
        Results.from_json(text)


def test_a_later_version_is_refused():
    with pytest.raises(InputError, match="version 1"):
        Results.from_json(stored("table1").to_json().replace('"version": 1', '"version": 2'))


def test_the_printed_mean_of_the_third_column_is_its_sum_over_27():
    column = printed.TABLE_1["accuracy_indeterminate"]
    assert (column.count(), round(100 * column.sum() / 27, 1)) == (26, 54.7)
