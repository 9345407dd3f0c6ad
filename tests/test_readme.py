"""The README's commands and examples run, its links lead somewhere, and its figures are ours."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from credalnb.cli import main
from credalnb.experiments.margins import margin_over_data_sets
from credalnb.experiments.reproduction import printed, stored, threshold

README = Path(__file__).resolve().parents[1] / "README.md"
TEXT = README.read_text(encoding="utf-8")
PROSE = " ".join(TEXT.split())


def test_the_first_command_evaluates_data(capsys):
    command = re.search(r"^uv run (?:--no-dev )?credalnb (.*)", TEXT, re.MULTILINE)[1]
    assert main(shlex.split(command, comments=True)) == 0
    assert "determinacy" in capsys.readouterr().out


def test_the_example_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_every_link_leads_to_a_file():
    targets = re.findall(r"\]\((?!https:)([^)]+)\)", TEXT)
    assert targets
    assert [target for target in targets if not (README.parent / target).exists()] == []


def points(differences):
    return f"{100 * differences.mean():.1f} ± {100 * margin_over_data_sets(differences):.1f}"


def test_the_means_of_table_1():
    ours, theirs = stored("table1").rows, printed.TABLE_1
    assert (
        f"{len(ours)} data sets:** mean accuracy {ours['accuracy'].mean():.1%} and determinacy "
        f"{ours['determinacy'].mean():.1%}; the paper's rows average "
        f"{theirs['accuracy'].mean():.1%} and {theirs['determinacy'].mean():.1%}."
    ) in PROSE


def test_the_leads_over_a_threshold():
    rows = stored("threshold").rows
    assert f"{points(threshold.contested(rows)['lead'])} points more accurate" in PROSE
    variant = threshold.contested(rows, threshold.VARIANT)
    assert f"in [ε, 1] it leads by {points(variant['lead'])}." in PROSE


def test_the_gains_of_active_learning():
    rows = stored("learning_curves").rows.query("model == 'ncc'").set_index("strategy")
    default, width = rows.loc["credal-uncertainty"], rows.loc["credal-width"]
    assert (
        f"{len(default)} data sets: the default strategy gains {points(default['gain'])}" in PROSE
    )
    assert f"plain uncertainty sampling by {points(default['lead'])}" in PROSE
    assert f"the interval leads it by {points(width['lead'])}" in PROSE


@pytest.mark.parametrize(
    ("work", "sentence"),
    [
        ("CMA `fit` + `predict_set`", "CMA learns and gives sets {} times as fast"),
        ("`classify`", "`classify` is {} times as fast"),
        ("CSV of numbers", "{} of its speed on numbers"),
        ("CSV of words", "{} on words"),
    ],
)
def test_the_speeds_are_those_of_the_benchmark_page(work, sentence):
    page = (README.parent / "docs/reference/benchmarks.md").read_text(encoding="utf-8")
    speed_up = re.search(rf"^\| {re.escape(work)} \| 200,000 .* ([\d.]+)× \|$", page, re.M)[1]
    assert sentence.format(speed_up) in PROSE
