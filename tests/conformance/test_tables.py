"""Classifiers that give only sets: Python classes, and commands that are handed files."""

import re
import sys
from functools import partial

import pytest
from sklearn.naive_bayes import CategoricalNB

from credalnb import BMAClassifier, CMAClassifier, NaiveBayesClassifier, NaiveCredalClassifier
from credalnb.cli import main
from credalnb.conformance import assert_conforms, examine
from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.programs.commands import FileCommand, read_posterior, read_set
from credalnb.data import read_table
from credalnb.errors import InputError
from credalnb.exact import cma, learn
from tests.conformance.implementations import shell_command

ESTIMATORS = {
    "nb": NaiveBayesClassifier,
    "bma": BMAClassifier,
    "cma": CMAClassifier,
    "ncc": partial(NaiveCredalClassifier, non_mar=None),
}


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ESTIMATORS)
def test_the_packages_estimators_pass(algorithm):
    make = partial(ESTIMATORS[algorithm], categorical_features="all")
    [outcome] = assert_conforms(make, algorithm).outcomes
    assert outcome.answered == outcome.cases > 200


def test_scikit_learns_class_needs_no_glue():
    report = examine(CategoricalNB, "nb", small=True)
    assert report.mistakes == [
        "Laplace smoothing (α = 1) of the features",
        "an unsmoothed class prior",
    ]
    assert report.verdict().startswith("DIFFERS by convention") and not report.passed


class Exact:
    """CMA with ε = 0.1 and s = 1, which it cannot be told."""

    route = cma

    def fit(self, X, y):
        self.network = learn([(*row, c) for row, c in zip(X.tolist(), y.tolist(), strict=True)])

    def predict_set(self, X):
        return [self.route.predict_set(self.network, row, 0.1) for row in X.tolist()]


def test_a_class_is_given_tables_that_suit_its_fixed_settings():
    assert examine(Exact, "cma", epsilon=0.1, random=4).passed
    report = examine(Exact, "cma", random=4)
    assert report.mistakes == ["ε fixed at 0.1"] and "epsilon 1e-05 and strength 1" in str(report)


def test_a_classs_mistake_is_named():
    class Wrong(Exact):
        route = MISTAKES["OneEndpoint"]

    report = examine(Wrong, "cma", epsilon=0.1, random=4)
    assert report.mistakes == ["one endpoint for all features"]


def test_a_class_may_decline_a_table():
    class Complete(Exact):
        def fit(self, X, y):
            if None in X:
                raise NotImplementedError
            super().fit(X, y)

    report = examine(Complete, "cma", epsilon=0.1, random=7)
    assert report.passed and report.outcomes[0].declined


def test_what_is_no_class_of_one_algorithm_is_refused():
    with pytest.raises(InputError, match="cma or ncc"):
        examine(Exact)
    with pytest.raises(InputError, match="not an instance"):
        examine(Exact(), "cma")


@pytest.mark.parametrize(
    ("make", "algorithm", "method"),
    [
        (CategoricalNB, "ncc", "predict_set"),
        (Exact, "nb", "predict_proba"),
        (type("Empty", (), {}), "cma", "fit"),
    ],
)
def test_a_missing_method_is_named(make, algorithm, method):
    with pytest.raises(InputError, match=f"has no method {method};"):
        examine(make, algorithm)


PROGRAM = """
import csv, shutil, sys
from credalnb.exact import count, naive_credal

open("launches", "a").write("x")
launch, files = len(open("launches").read()), sys.argv[1:3]

def print_sets():
    train, test = ([[c or None for c in row] for row in csv.reader(open(f))][1:] for f in files)
    counts = count(train)
    print("Welcome")
    for row in test:
        print(naive_credal.predict_set(counts, row, sys.argv[3]))
"""
CSV = "{train.csv} {test.csv} {strength}"


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """Write a program, and return the command that starts it."""
    monkeypatch.chdir(tmp_path)

    def write(body):
        (tmp_path / "mine.py").write_text(PROGRAM + body, encoding="utf-8")
        return shell_command(sys.executable, "mine.py")

    return write


def verify(command, tables, algorithm="ncc"):
    return main(["verify", "--algorithm", algorithm, "--command", command, "--random", str(tables)])


def test_a_crash_loses_only_its_own_table(mine, tmp_path, capsys):
    assert verify(mine("assert launch != 2; print_sets()") + f" {CSV}", 4) == 1
    text = capsys.readouterr().out
    answered, asked = map(
        int, re.search(r"(\d+) of (\d+) cases answered, all right", text).groups()
    )
    assert f"A crash left {asked - answered} of the cases" in text and "AssertionError" in text
    assert 0 < asked - answered < answered and (tmp_path / "launches").read_text() == "xxxx"


def test_a_command_that_never_works_is_launched_three_times(mine, tmp_path):
    assert verify(mine("sys.exit(3)") + f" {CSV}", 5) == 1
    assert (tmp_path / "launches").read_text() == "xxx"


def test_a_right_command_passes(mine):
    assert verify(mine("print_sets()") + f" {CSV}", 2) == 0


@pytest.mark.parametrize("format", ["arff", "csv"])
def test_the_files_hold_the_table(format, mine, tmp_path):
    rows = [[0, -1], [1, 2], [1, 0], [0, 1]]
    request = {"n_classes": 2, "n_states": [2, 3], "rows": rows, "labels": [1, 0, 0, 1]}
    copy = mine("for f in files: shutil.copy(f, '.')") + f" {{train.{format}}} {{test.{format}}}"
    assert FileCommand(copy, 60, ["ncc"], 0.1, 1).classify(request, [[1, -1]]) is None
    X, y = read_table(tmp_path / f"train.{format}")
    assert X["f1"].isna().tolist() == [True, False, False, False] and X["f1"][1] == "s2"
    assert y.tolist() == ["c1", "c0", "c0", "c1"]
    last = (tmp_path / f"test.{format}").read_text().splitlines()[-1]
    assert last == {"arff": "s1,?,?", "csv": "s1,"}[format]


@pytest.mark.parametrize(
    ("body", "files", "algorithm", "code", "cause"),
    [
        ("print('c0')", CSV, "ncc", 1, "printed 1 sets for"),
        ("print('c0')", CSV, "nb", 1, "a number for each class"),
        ("sys.exit('oops')", CSV, "ncc", 1, "oops"),
        ("", CSV, "ncc", 1, "nothing was answered"),
        ("", "{train} {test}", "ncc", 2, "{train.arff} and {test.arff}"),
        ("", "{train.arff} {test.csv}", "ncc", 2, "{train.arff} and {test.arff}"),
    ],
)
def test_faults_of_a_command_are_named(body, files, algorithm, code, cause, mine, capsys):
    assert verify(f"{mine(body)} {files}", 1, algorithm) == code
    assert cause in "".join(capsys.readouterr())


def test_a_command_that_does_not_start_is_bad_input(capsys):
    assert verify(f"no-such-program {CSV}", 1) == 2
    assert "could not be run" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "numbers"),
    [("[0.25, 7.5E-1]", [0.25, 0.75]), ("1/4\t1", [0.25, 1]), ("c0 c1", None), ("1 0.5 0.5", None)],
)
def test_a_posterior_is_a_number_for_each_class(line, numbers):
    assert read_posterior(line, ["c0", "c1"]) == numbers


@pytest.mark.parametrize(
    ("line", "members"),
    [
        ("1 12", [0, 2]),
        ('"{12, -1}"', [2, 1]),
        ("not sick;1", [3, 0]),
        ("{}", []),
        ("121", None),
        ("1.5", None),
        ("sick", None),
    ],
)
def test_a_set_is_read_by_whole_names(line, members):
    assert read_set(line, ["1", "-1", "12", "not sick"]) == members
