import csv
import io
import json
from typing import get_args

import numpy as np
import openpyxl
import pytest

from credalnb import CMAClassifier, load_dataset
from credalnb.active import STRATEGIES, query
from credalnb.cli import main
from credalnb.cli.commands.query import StrategyName

X, Y = load_dataset("iris")
PARTLY = Y.where(np.arange(150) % 4 == 0)
TABLE = X.assign(plant=[f"P{i}" for i in range(150)], species=PARTLY)


@pytest.fixture
def run(capsys, tmp_path):
    def run(text, *options):
        path = tmp_path / "table.csv"
        path.write_bytes(text.encode())
        code = main(["query", str(path), *options])
        assert path.read_bytes() == text.encode()
        return code, *capsys.readouterr()

    return run


def test_the_command_offers_every_strategy():
    assert get_args(StrategyName) == STRATEGIES


@pytest.mark.parametrize("strategy", [None, *STRATEGIES])
def test_it_lists_the_rows_that_python_does(run, strategy):
    options = ["--strategy", strategy] if strategy else []
    _, out, err = run(TABLE.to_csv(index=False), "--id", "plant", "--format", "json", *options)
    expected = query(X, PARTLY, **{"strategy": strategy} if strategy else {})
    result = json.loads(out)
    assert [row["row"] for row in result["rows"]] == (expected.rows + 2).tolist()
    assert [row["id"] for row in result["rows"]] == [f"P{i}" for i in expected.rows]
    assert [float(row["score"]) for row in result["rows"]] == pytest.approx(expected.scores)
    assert (result["unlabelled"], result["tied_share"]) == (112, expected.tied_share)
    assert f"{expected.n_tied} of 112 unlabelled rows ({expected.tied_share:.0%}) tie" in err


def test_the_models_options_and_the_seed_reach_the_scores(run):
    options = "--ignore plant --model cma --epsilon 0.2 --strategy credal-committee --seed 4 -n 30"
    _, out, _ = run(TABLE.to_csv(index=False), *options.split(), "--format", "csv")
    expected = query(X, PARTLY, 30, "credal-committee", CMAClassifier(epsilon=0.2), seed=4)
    assert [int(row["row"]) - 2 for row in csv.DictReader(io.StringIO(out))] == [*expected.rows]


def test_row_numbers_are_the_spreadsheets_despite_a_title_and_blank_rows(capsys, tmp_path):
    book = openpyxl.Workbook()
    rows = [["Inbox"], [], ["mail", "offer", "class"], ["m1", "no", "ham"], [], ["m2", "yes"]]
    for row in [*rows, ["m3", "yes", "spam"], ["m4", "no", "?"]]:
        book.active.append(row)
    book.save(tmp_path / "inbox.xlsx")
    assert main(["query", str(tmp_path / "inbox.xlsx"), "--id", "mail", "--format", "json"]) == 0
    listed = {row["row"]: row["id"] for row in json.loads(capsys.readouterr().out)["rows"]}
    assert listed == {6: "m2", 8: "m4"}
    assert all(book.active.cell(row, 1).value == name for row, name in listed.items())


def test_a_cold_start_says_that_the_seed_chose(run):
    blank = X.assign(species=None).to_csv(index=False)
    code, out, err = run(blank, "--classes", "a,b", "--classes", "c", "-n", "3")
    assert (code, len(out.splitlines())) == (0, 2 + 3)
    assert "0 labels so far (0 'a', 0 'b', 0 'c')" in err
    assert "150 of 150 unlabelled rows (100%)" in err and "the seed chose" in err


def test_classes_are_matched_in_any_case_and_may_be_quoted(run):
    _, _, err = run("offer,class\nno,Ham\nyes,\n", "--classes", ' ham, "spam, bulk",')
    assert "1 label so far (1 'Ham', 0 'spam, bulk')" in err


def test_without_an_identifier_the_first_cells_are_shown(run):
    _, out, _ = run("row,score,class\na,1,x\nb,2,y\nc,1234567.25,\n")
    assert out.splitlines()[0].split() == ["row", "score", "row", "score"]
    assert out.splitlines()[2].split()[::2] == ["4", "c"] and out.endswith("1234567.25\n")


@pytest.mark.parametrize("format", ["table", "csv"])
def test_an_identifier_stays_text(run, format):
    text = "name,offer,class\na,no,ham\nb,yes,spam\n=1+1\x1b[31m,no,\n"
    _, out, _ = run(text, "--id", "name", "--format", format)
    assert "\x1b" not in out and ",=" not in out and "=1+1" in out


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        (",,", "", "column 'class' has no class so far"),
        ("ham,,", "--classes HAM", "only one class, 'ham'"),
        ("ham,spam,ham", "", "every row"),
        ("ham,spam,", "-n 0", "-n"),
        ("ham,spam,", "--strategy margin", "credal-committee"),
        ("ham,spam,", "--strategy credal-committee --model bma", "needs a credal model"),
        ("ham,spam,", "--cost spam=5", "--cost has no effect"),
        ("ham,spam,", "--strategy committee --contamination 0.5", "no effect"),
        ("ham,spam,", "--strategy random --committee-size 5", "no effect"),
        ("ham,spam,", "--strategy uncertainty --model cma --epsilon 0.1", "no effect"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(run, labels, options, message):
    text = "offer,class\n" + "".join(f"no,{label}\n" for label in labels.split(","))
    code, out, err = run(text, *options.split())
    assert (code, out) == (2, "")
    assert message in err.splitlines()[-1]


def test_ties_say_what_ordered_them(run):
    _, out, err = run("f,g,class\nu,p,a\nv,q,b\nu,r,\nw,r,\n", "-n", "1")
    assert "2 of 2 unlabelled rows (100%)" in err and "less certain best guess goes first" in err
    assert out.splitlines()[2].split()[0] == "5"


def test_a_file_with_no_header_keeps_its_unlabelled_rows(run):
    _, _, err = run(X.assign(y=Y.where(X.index % 5 > 0)).to_csv(index=False, header=False))
    assert "120 labels so far" in err and "of 30 unlabelled rows" in err


def test_a_last_row_with_only_an_id_is_kept(run):
    text = "name,depth,class\nPlot 1,3,a\nPlot 2,9,b\nPlot 3,4,\nPlot 4,,\n"
    assert "Plot 4" in run(text, "--id", "name")[1]


def test_classes_that_are_numbers_match_however_they_are_spelt(run):
    _, _, err = run("f,class\nu,1.0\nv,\n", "--classes", "0,1")
    assert "(1 '1.0', 0 '0')" in err
