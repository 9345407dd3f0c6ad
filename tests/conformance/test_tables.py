"""Classifiers that give only sets: Python classes, and commands that are handed files."""

import os
import shlex
import sys
from functools import partial

import pytest

from credalnb import CMAClassifier, NaiveCredalClassifier
from credalnb.cli import main
from credalnb.conformance import assert_conforms, examine
from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.programs.commands import FileCommand, read_set
from credalnb.data import read_table
from credalnb.errors import InputError
from credalnb.exact import cma, learn

posix = pytest.mark.skipif(os.name != "posix", reason="the commands are for a POSIX shell")


@pytest.mark.parametrize(
    ("algorithm", "estimator"), [("cma", CMAClassifier), ("ncc", NaiveCredalClassifier)]
)
def test_the_packages_estimators_pass(algorithm, estimator):
    make = partial(estimator, categorical_features="all", non_mar=None)
    [outcome] = assert_conforms(make, algorithm).outcomes
    assert outcome.answered == outcome.cases > 200


class Exact:
    """CMA with ε = 0.1 and s = 1, which it cannot be told."""

    route = cma

    def fit(self, X, y):
        self.network = learn([(*row, c) for row, c in zip(X.tolist(), y.tolist(), strict=True)])

    def predict_set(self, X):
        return [self.route.predict_set(self.network, row, 0.1) for row in X.tolist()]


def test_a_class_is_given_tables_that_suit_its_fixed_settings():
    assert examine(Exact, "cma", epsilon=0.1, random=6).passed
    report = examine(Exact, "cma", random=6)
    assert report.mistakes == ["ε fixed at 0.1"] and "epsilon 1e-05 and strength 1" in str(report)


def test_a_classs_mistake_is_named():
    class Wrong(Exact):
        route = MISTAKES["OneEndpoint"]

    report = examine(Wrong, "cma", epsilon=0.1, random=6)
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


PROGRAM = """
import csv, sys
from credalnb.exact import count, naive_credal

train, test = ([[c or None for c in row] for row in csv.reader(open(f))][1:] for f in sys.argv[1:3])
counts = count(train)
print("Welcome")
for row in test:
    print(naive_credal.predict_set(counts, row, sys.argv[3]))
"""


@posix
def test_a_command_is_launched_once_for_each_table(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(PROGRAM)
    mine, log = shlex.join([sys.executable, str(tmp_path / "mine.py")]), tmp_path / "log"
    command = f"echo >> {shlex.quote(str(log))}; {mine} {{train.csv}} {{test.csv}} {{strength}}"
    assert main(["verify", "--algorithm", "ncc", "--command", command, "--random", "6"]) == 0
    assert len(log.read_text()) == 6
    assert int(capsys.readouterr().out.split("cases answered")[0].split()[-1]) > 60


@posix
@pytest.mark.parametrize("format", ["arff", "csv"])
def test_the_files_hold_the_table(format, tmp_path):
    rows = [[0, -1], [1, 2], [1, 0], [0, 1]]
    request = {"n_classes": 2, "n_states": [2, 3], "rows": rows, "labels": [1, 0, 0, 1]}
    copy = f"cp {{train.{format}}} {{test.{format}}} {shlex.quote(str(tmp_path))}"
    assert FileCommand(copy, 60, ["ncc"], 0.1, 1).classify(request, [[1, -1]]) is None
    X, y = read_table(tmp_path / f"train.{format}")
    assert X["f1"].isna().tolist() == [True, False, False, False] and X["f1"][1] == "s2"
    assert y.tolist() == ["c1", "c0", "c0", "c1"]
    last = (tmp_path / f"test.{format}").read_text().splitlines()[-1]
    assert last == {"arff": "s1,?,?", "csv": "s1,"}[format]


@posix
@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("echo c0; : {train.csv} {test.csv}", 1, "printed 1 sets for"),
        ("echo oops >&2; exit 3; : {train.csv} {test.csv}", 1, "oops"),
        (": {train.csv} {test.csv}", 1, "nothing was answered"),
        ("./absent {train.arff} {test.arff}", 2, "could not be run"),
        (": {train} {test}", 2, "{train.arff} and {test.arff}"),
        (": {train.arff} {test.csv}", 2, "{train.arff} and {test.arff}"),
    ],
)
def test_faults_of_a_command_are_named(command, code, cause, capsys):
    assert main(["verify", "--algorithm", "ncc", "--command", command, "--random", "1"]) == code
    assert cause in "".join(capsys.readouterr())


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
