import csv
import io

import numpy as np
import pandas as pd
import pytest

from credalnb.cli.models import ESTIMATORS
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.experiments.metrics import SCORE_NAMES
from tests.cli.running import run, write_rows

QUICK = ("evaluate", "contact-lenses", "--runs", 2)


def test_german_credit_lands_on_the_independent_reproduction(shared, capsys):
    expected = pd.read_csv(shared / "expected/table1.csv", index_col="name").loc["german-credit"]
    as_in_the_paper = [shared / "uci/german-credit.arff", "--numeric", "all"]
    scores = run(capsys, "evaluate", *as_in_the_paper, "--format", "json").json
    assert (scores["runs"], scores["folds"]) == (10, 10)
    assert 100 * scores["accuracy"] == pytest.approx(expected.independent_accuracy, abs=1)
    assert 100 * scores["determinacy"] == pytest.approx(expected.independent_determinacy, abs=2)


def test_the_formats_show_the_same_scores(capsys):
    scores = run(capsys, *QUICK, "--format", "json").json
    rows = csv.DictReader(io.StringIO(run(capsys, *QUICK, "--format", "csv").out))
    assert {r["score"]: float(r["value"]) for r in rows} == {n: scores[n] for n in SCORE_NAMES}
    lines = run(capsys, *QUICK).out.splitlines()
    assert [line.split()[:2] for line in lines[2:11]] == [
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
    cma = run(capsys, *QUICK, "--epsilon", 0.5).out
    assert cma.replace("cma", "bma") == run(capsys, *QUICK, "--model", "bma").out


def test_a_tiny_table_with_a_class_of_one_row_is_left_out_row_by_row(tmp_path, capsys):
    path = write_rows(tmp_path / "five.csv", EMAIL_COLUMNS, EMAILS[:5])
    scores = run(capsys, "evaluate", path, "--format", "json").json
    assert scores["folds"] == 5
    assert scores["accuracy"] <= 4 / 5  # the spam row is never in its own training set
    assert "5 rows cannot fill 10 folds" in run(capsys, "evaluate", path, "--folds", 10).error


@pytest.mark.parametrize("name, option", [("patient", ["--id", "patient"]), ("patient_id", [])])
def test_repeated_rows_of_one_id_do_not_inflate_the_score(name, option, tmp_path, capsys):
    """Each patient's class is a coin toss, and their features are the same at every visit."""
    rng = np.random.default_rng(0)
    patients = [(f"p{i}", *rng.choice([*"abcdefghijkl"], 12), "xy"[i % 2]) for i in range(40)]
    header = [name, *(f"f{i}" for i in range(12)), "class"]
    command = ["evaluate", write_rows(tmp_path / "visits.csv", header, patients * 4), "--runs", 1]
    grouped = run(capsys, *command, *option, "--format", "json").json
    assert grouped["accuracy"] < 0.65 and grouped["settings"]["groups"] == name
    assert run(capsys, *command, "--ignore", name, "--format", "json").json["accuracy"] > 0.8


def test_the_report_can_be_recomputed_from_the_held_out_answers(tmp_path, capsys):
    path = tmp_path / "answers.csv"
    report = run(capsys, *QUICK, "--cost", "hard=5", "--answers", path, "--format", "json").json
    answers = pd.read_csv(path)
    assert len(answers) == 48 and not answers.duplicated(["run", "row"]).any()
    wrong = answers["best_guess"] != answers["actual"]
    paid = wrong * np.where(answers["actual"] == "hard", 5, 1)
    assert (report["accuracy"], report["cost"]) == pytest.approx((1 - wrong.mean(), paid.mean()))
    single = answers["set"].where(~answers["set"].str.contains(","), "{~several}")
    columns = ["{hard}", "{none}", "{soft}", "{~several}"]
    counted = pd.crosstab(answers["actual"], single).reindex(columns=columns, fill_value=0)
    np.testing.assert_array_equal(report["confusion"], counted / 2)
    assert (report["classes"], report["class_counts"]) == (["hard", "none", "soft"], [4, 15, 5])
    majority, cheapest = report["baselines"].values()
    assert (majority["class"], majority["accuracy"]) == ("none", 15 / 24)
    assert (cheapest["class"], cheapest["cost"]) == ("hard", 20 / 24)
    assert report["settings"]["costs"] == [[0, 5, 5], [1, 0, 1], [1, 1, 0]]
    assert (report["settings"]["epsilon"], report["settings"]["prior_strength"]) == (1e-5, 1)


def test_the_answers_never_replace_another_file(tmp_path, capsys):
    path = tmp_path / "answers.csv"
    run(capsys, *QUICK, "--answers", path)
    path.write_bytes(edited := path.read_bytes() + b"ask the clinic about row 3\n")
    assert "exists already" in run(capsys, *QUICK, "--answers", path).error
    assert path.read_bytes() == edited


@pytest.mark.parametrize("option", [[], ["--id", "visit_id"]])
def test_an_id_for_each_row_does_not_hide_the_id_that_rows_share(option, tmp_path, capsys):
    rows = [(i, i // 2, "uvw"[i % 3], "xy"[i // 2 % 2]) for i in range(24)]
    path = write_rows(tmp_path / "visits.csv", ["visit_id", "patient_id", "f", "c"], rows)
    report = run(capsys, "evaluate", path, *option, "--runs", 1, "--format", "json").json
    assert report["settings"]["groups"] == "patient_id"


@pytest.mark.parametrize(
    ("other", "grouped_by"),
    [
        (lambda i: i % 4, "patient_id"),
        (lambda i: i // 2, "other_id, patient_id"),
        (lambda i: i // 8, "patient_id, other_id"),
        (lambda i: i // 20, "patient_id"),
        (lambda i: "NA", "patient_id"),
    ],
    ids=["visit numbers", "samples of a patient", "wards of patients", "two sexes", "empty"],
)
def test_however_few_the_patients_each_stays_in_one_fold(other, grouped_by, tmp_path, capsys):
    rows = [(other(i), f"p{i // 4}", "uvw"[i % 3], "xy"[i // 4 % 2]) for i in range(36)]
    path = write_rows(tmp_path / "visits.csv", ["other_id", "patient_id", "f", "c"], rows)
    options = ["--runs", 1, "--answers", tmp_path / "answers.csv", "--format", "json"]
    assert run(capsys, "evaluate", path, *options).json["settings"]["groups"] == grouped_by
    folds = pd.read_csv(tmp_path / "answers.csv")["fold"].to_numpy().reshape(9, 4)
    assert (folds == folds[:, :1]).all()


def test_an_id_may_be_spelt_in_several_ways_and_an_empty_one_is_remarked(tmp_path, capsys):
    ids = [form.format(i) for i in range(6) for form in ("{}", "{:03}", "{}.0")] + ["", ""]
    rows = [(id, "uvw"[i % 3], "xy"[i % 2]) for i, id in enumerate(ids)]
    path = write_rows(tmp_path / "visits.csv", ["patient_id", "f", "c"], rows)
    remarks = run(capsys, "evaluate", path, "--runs", 1).err
    assert "together: 8 groups" in remarks and "'patient_id' is empty in 2 rows" in remarks


def test_a_comparison_is_made_of_the_single_results(capsys):
    common = ["--runs", 1, "--folds", 4, "--format", "json"]
    models = ["--model", "bma", "--model", "ncc", "--contamination", 0.5]
    report = run(capsys, "evaluate", "contact-lenses", "iris", *models, *common).json
    alone = run(capsys, "evaluate", "iris", *models[2:], *common).json
    del alone["comparisons"]
    assert report["results"][3] == alone
    leads = pd.DataFrame(report["comparisons"]).query("against == 'bma' and score == 'u65'")
    expected = np.diff([result["u65"] for result in report["results"]])[::2]
    np.testing.assert_allclose(leads["lead"], [*expected, expected.mean()])
    assert leads["margin"].iloc[2] >= np.hypot(*leads["margin"][:2]) / 2 > 0


def test_an_option_must_apply_to_one_of_the_models(capsys):
    error = run(capsys, *QUICK, "--model", "nb", "--model", "bma", "--epsilon", 0.1).error
    assert "no effect on --model nb or bma" in error
