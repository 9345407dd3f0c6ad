import json
import os

import pytest

from credalnb import load_dataset
from credalnb.cli import main
from credalnb.experiments.learning_curves import learning_curves
from credalnb.experiments.reproduction.results import Results

QUICK = ["--runs", "2", "--budget", "6"]


def test_it_prints_saves_and_draws_what_python_computes(capsys, tmp_path):
    files = ["--output", str(tmp_path / "new/r.json"), "--plot", str(tmp_path / "p.png")]
    assert main(["learning-curves", "iris", *QUICK, "--seed", "3", "--format", "json", *files]) == 0
    expected = learning_curves(*load_dataset("iris"), runs=2, budget=6, seed=3).summary()
    printed = json.loads(capsys.readouterr().out)
    saved = Results.from_json((tmp_path / "new/r.json").read_text())
    assert [row["gain"] for row in printed] == expected["gain"].tolist()
    assert saved.rows["accuracy"].tolist() == expected["accuracy"].tolist()
    assert (saved.runs, saved.seed) == (2, 3)
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")


def test_files_of_one_name_are_kept_apart(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = load_dataset("contact-lenses")
    for folder in "ab":
        (tmp_path / folder).mkdir()
        X.assign(lenses=y).to_csv(f"{folder}/$^$.csv", index=False)
    assert main(["learning-curves", "a/$^$.csv", "b/$^$.csv", *QUICK, "--plot", "p.svg"]) == 0
    out = capsys.readouterr().out.replace(os.sep, "/")
    assert out.count("a/$") == out.count("b/$") == 9
    assert "<svg" in (tmp_path / "p.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "either DATA"),
        ("iris --study", "either DATA"),
        ("iris --runs 1", "--runs"),
        ("iris --plot curves.docx", ".png, .svg, .pdf"),
        ("iris --output iris.csv", ".json"),
    ],
)
def test_bad_arguments_are_refused_before_the_work(capsys, arguments, message):
    assert main(["learning-curves", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
