import csv
import io

import pandas as pd
import pytest

from credalnb.cli.models import ESTIMATORS
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.metrics import SCORE_NAMES
from tests.cli.running import run, write_rows

QUICK = ("evaluate", "contact-lenses", "--runs", 2)


def test_german_credit_lands_on_the_independent_reproduction(shared, capsys):
    expected = pd.read_csv(shared / "expected/table1.csv", index_col="name").loc["german-credit"]
    scores = run(capsys, "evaluate", shared / "uci/german-credit.arff", "--format", "json").json
    assert (scores["runs"], scores["folds"]) == (10, 10)
    assert 100 * scores["accuracy"] == pytest.approx(expected.independent_accuracy, abs=1)
    assert 100 * scores["determinacy"] == pytest.approx(expected.independent_determinacy, abs=2)


def test_the_formats_show_the_same_scores(capsys):
    scores = run(capsys, *QUICK, "--format", "json").json
    rows = csv.DictReader(io.StringIO(run(capsys, *QUICK, "--format", "csv").out))
    assert {r["score"]: float(r["value"]) for r in rows} == {n: scores[n] for n in SCORE_NAMES}
    lines = run(capsys, *QUICK).out.splitlines()
    assert [line.split()[:2] for line in lines[2:]] == [
        [n, f"{scores[n]:.3f}"] for n in SCORE_NAMES
    ]
    assert max(map(len, lines)) <= 80


def test_remarks_say_how_the_columns_were_read_and_which_classes_are_rare(capsys):
    remarks = run(capsys, *QUICK, "--ignore", "AGE").err
    assert "3 categorical" in remarks
    assert "fewer than 10 rows: 'soft', 'hard'" in remarks


def test_the_seed_decides_the_result(capsys):
    first, again, other = (run(capsys, *QUICK, "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("model", ESTIMATORS)
def test_only_a_credal_model_gives_sets_and_a_score_over_no_rows_is_null(model, capsys):
    scores = run(capsys, *QUICK, "--model", model, "--format", "json").json
    precise = model in ("bma", "nb")
    assert (scores["determinacy"] == 1) == (scores["set_size"] is None) == precise


def test_at_epsilon_one_half_cma_is_bma(capsys):
    assert run(capsys, *QUICK, "--epsilon", 0.5).out == run(capsys, *QUICK, "--model", "bma").out


def test_a_tiny_table_with_a_class_of_one_row_is_left_out_row_by_row(tmp_path, capsys):
    path = write_rows(tmp_path / "five.csv", EMAIL_COLUMNS, EMAILS[:5])
    scores = run(capsys, "evaluate", path, "--format", "json").json
    assert scores["folds"] == 5
    assert scores["accuracy"] <= 4 / 5  # the spam row is never in its own training set
    assert "5 rows cannot fill 10 folds" in run(capsys, "evaluate", path, "--folds", 10).error
