import csv
import io
from math import log

import pytest

from credalnb.cli.commands import explain
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.generated_sets import CONTACT_LENSES, CONTACT_LENSES_COLUMNS
from tests.cli.running import run, write_rows

TYPED = "--cell", "Offer=yes", "--cell", "signed=no", "--epsilon", 0.1


@pytest.fixture
def train(tmp_path):
    rows = [(f"m{n}", *row) for n, row in enumerate(EMAILS)]
    return write_rows(tmp_path / "train.csv", ["name", *EMAIL_COLUMNS], rows), "--id", "name"


@pytest.fixture
def new(tmp_path):
    rows = [["x", "no", "no"], ["=1+1", "yes", "no"]]
    return write_rows(tmp_path / "new.csv", ["name", "offer", "signed"], rows)


def test_the_text(train, capsys):
    lines = run(capsys, "explain", *train, *TYPED).out.splitlines()
    assert " ".join(" ".join(lines[: lines.index("")]).split()) == (
        "The answer is spam or ham: the data do not settle which. The best guess is spam, with a "
        "probability of about 62%. For spam rather than ham: "
        "- offer = yes, as in 2 of 2 rows labelled spam and 1 of 4 labelled ham "
        "- signed = no, as in 2 of 2 rows labelled spam and 2 of 4 labelled ham "
        "For ham rather than spam: - ham is more common: 4 training rows against 2 "
        "Why is it open between spam and ham? It depends on whether offer really matters, and the "
        "training rows are not enough to settle that."
    )
    assert lines[lines.index("") + 1 :][:4] == [
        "Answer: {spam, ham}",
        "Best guess: spam, with probability 0.625",
        "Critical log odds: -1.27 (one class for epsilon above 0.22)",
        "Left open by: offer",
    ]
    assert f"{log(4131 / 5503):8.3f}  {log(1331 / 463):8.3f}  total" in lines
    assert lines[-1] == "The worst prior for ham links offer, signed."


def test_a_witness_from_json_reproduces_the_ratio_in_classify(train, new, capsys):
    [row] = run(capsys, "explain", *train, new, "--row", 3, "--format", "json").json
    [pair] = row["pairs"]
    priors = [f"--link-prior={f['feature']}={f['prior_at_greatest']}" for f in pair["features"]]
    rows = run(capsys, "classify", *train, new, "--model=bma", *priors, "--format=json").json
    p = rows[1]["probability"]
    assert log(p[pair["a"]] / p[pair["b"]]) == pytest.approx(pair["greatest"])


@pytest.mark.parametrize(
    "options",
    [
        "--epsilon 0.1 --cost soft=4",
        "--model ncc",
        "--model ncc --contamination 0.4 --cost hard=3 --cost none=0.5",
    ],
)
def test_every_row_gets_the_answer_that_classify_gives(tmp_path, capsys, options):
    table = write_rows(tmp_path / "lenses.csv", list(CONTACT_LENSES_COLUMNS), CONTACT_LENSES)
    arguments = table, table, *options.split(), "--format=json"
    explained, classified = (run(capsys, name, *arguments).json for name in ("explain", "classify"))
    assert len(explained) == 24
    for why, row in zip(explained, classified, strict=True):
        assert (sorted(why["set"]), why["guess"]) == (sorted(row["set"]), row["best_guess"])
        assert why["summary"].startswith("The answer")


def test_a_full_matrix_of_costs_is_refused(capsys):
    outcome = run(capsys, "explain", "contact-lenses", "--row", 2, "--cost", "hard:none=5")
    assert "one cost per class" in outcome.error


def test_csv_has_a_line_for_each_term_and_no_live_formula(train, new, capsys):
    lines = list(
        csv.DictReader(io.StringIO(run(capsys, "explain", *train, new, "--format=csv").out))
    )
    assert [(line["id"], line["feature"]) for line in lines[1:3]] == [
        ("x", "signed"),
        ("'=1+1", "offer"),
    ]


def test_a_training_row_is_left_out_of_the_training(train, tmp_path, capsys):
    rest = write_rows(tmp_path / "rest.csv", EMAIL_COLUMNS, EMAILS[:-1])
    [expected] = run(capsys, "explain", rest, *TYPED[:4], "--format=json").json
    for choice in (["--row", 7], ["--row-id", "m5"]):
        [row] = run(capsys, "explain", *train, *choice, "--format=json").json
        assert row == {"row": 7, "id": "m5"} | expected


@pytest.mark.parametrize("name", ["why.PNG", "why.svg", "why.pdf"])
def test_a_plot_replaces_a_file_only_if_told_to(train, tmp_path, capsys, name):
    path = tmp_path / name
    command = "explain", *train, *TYPED, "--plot", path
    path.write_text("mine")
    assert "--overwrite" in run(capsys, *command).error
    assert path.read_text() == "mine"
    assert run(capsys, *command, "--overwrite").code == 0
    assert path.stat().st_size > 1000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "name the row to explain"),
        (["--row", 1], "2 to 7"),
        (["--row", 2, "--row-id", "m0"], "one way"),
        (["--row-id", "m9"], "0 rows have the id"),
        (["--cell", "offer"], "takes the form"),
        (["--cell", "ofer=no"], "no feature is called"),
        (["--cell", "offer=no", "--cell", "OFFER=yes"], "twice"),
        (["--row", 2, "--model", "nb"], "needs --model cma or --model ncc"),
        (["--row", 2, "--plot", "why.txt"], "ends in .png"),
    ],
)
def test_refusals(train, capsys, options, message):
    assert message in run(capsys, "explain", *train, *options).error


def test_limits(train, new, tmp_path, capsys, monkeypatch):
    many = write_rows(tmp_path / "many.csv", EMAIL_COLUMNS, EMAILS * 17)
    assert "at most 100 rows" in run(capsys, "explain", *train, many).error
    assert "one row" in run(capsys, "explain", *train, new, "--plot", tmp_path / "a.png").error
    monkeypatch.setattr(explain, "MAX_TERMS", 3)
    assert "--pairs" in run(capsys, "explain", *train, new, "--format=json").error


def test_a_row_with_no_class_is_explained_as_a_new_row(tmp_path, capsys):
    table = write_rows(tmp_path / "t.csv", ["f", "class"], [["u", "a"], ["v", "b"], ["u", ""]])
    assert "give the file again as NEW" in run(capsys, "explain", table, "--row", 4).error
    assert "Answer: {a}" in run(capsys, "explain", table, table, "--row", 4).out
