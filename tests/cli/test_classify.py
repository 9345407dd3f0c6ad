import csv
import io

import pandas as pd
import pytest

from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.extensions import corner_search
from tests.cli.running import run, write_rows


@pytest.fixture
def emails(tmp_path):
    train = write_rows(tmp_path / "train.csv", EMAIL_COLUMNS, EMAILS)
    new = write_rows(tmp_path / "new.csv", ["Signed", "OFFER"], [["no", "No"], [], ["no", "yes"]])
    return "classify", train, new


def test_answers_are_the_worked_values(emails, capsys):
    first, second = run(capsys, *emails, "--epsilon", 0.1, "--format", "json").json
    assert (first["row"], first["set"], first["best_guess"]) == (2, ["ham"], "ham")
    assert (second["row"], second["set"], second["best_guess"]) == (4, ["ham", "spam"], "spam")
    assert second["probability"]["ham"] == pytest.approx(967 / 2578)
    assert second["lower"]["ham"] == pytest.approx(463 / (463 + 1331))
    assert second["upper"]["ham"] == pytest.approx(5503 / (5503 + 4131))


def test_the_table_shows_the_best_guess_and_csv_every_class(emails, capsys):
    assert run(capsys, *emails, "--epsilon", 0.1).out.splitlines()[::3] == [
        "row  set          best_guess  probability  lower  upper",
        "  4  {ham, spam}  spam              0.625  0.429  0.742",
    ]
    _, row = csv.DictReader(io.StringIO(run(capsys, *emails, "--epsilon", 0.1, "--format=csv").out))
    assert float(row["lower(ham)"]) == pytest.approx(463 / (463 + 1331))
    assert float(row["probability(spam)"]) == pytest.approx(1611 / 2578)


def test_a_precise_model_gives_one_class_and_no_bounds(emails, capsys):
    _, row = run(capsys, *emails, "--model", "bma", "--format", "json").json
    assert row["set"] == ["spam"]
    assert "lower" not in row


def test_identifiers_and_labels_are_carried_as_typed_and_not_learnt_from(emails, tmp_path, capsys):
    label = {"ham": "007", "spam": "=7"}
    rows = [(f"0{n}", *row[:-1], label[row[-1]]) for n, row in enumerate(EMAILS)]
    path = write_rows(tmp_path / "named.csv", ["key", *EMAIL_COLUMNS], rows)
    named = run(capsys, "classify", path, path, "--id", "key", "--format", "json").json
    plain = run(capsys, *emails, "--format", "json").json
    assert (named[4]["id"], named[4]["actual"], named[0]["set"]) == ("04", "=7", ["007"])
    assert named[4]["probability"]["007"] == plain[1]["probability"]["ham"]
    assert ",'=7," in run(capsys, "classify", path, path, "--id", "key", "--format", "csv").out
    assert "no column 'key'" in run(capsys, "classify", path, emails[2], "--id", "key").err


def test_unseen_categories_are_counted_aloud(emails, capsys):
    write_rows(emails[2], EMAIL_COLUMNS[:2], [["maybe", "no"]] * 2)
    assert "'offer': 2 cells with a category unseen" in run(capsys, *emails).err


def test_both_tables_may_be_sheets_of_one_workbook(emails, tmp_path, capsys):
    book = tmp_path / "book.xlsx"
    frame = pd.DataFrame(EMAILS, columns=EMAIL_COLUMNS)
    with pd.ExcelWriter(book) as writer:
        frame.to_excel(writer, sheet_name="past", index=False)
        frame.iloc[4:5, :2].to_excel(writer, sheet_name="today", index=False)
    both = ("classify", book, book, "--sheet", "past", "--format", "json")
    assert [row["best_guess"] for row in run(capsys, *both, "--new-sheet", "today").json] == [
        "spam"
    ]
    assert "--new-sheet" in run(capsys, *both).error


@pytest.mark.parametrize("model", ["cma", "ncc"])
def test_a_cell_missing_not_at_random_widens_the_set(model, emails, capsys):
    write_rows(emails[1], EMAIL_COLUMNS, EMAILS * 5)
    write_rows(emails[2], EMAIL_COLUMNS[:2], [["?", "no"]])
    chosen = (*emails, "--model", model, "--format", "json")
    [at_random] = run(capsys, *chosen).json
    [not_at_random] = run(capsys, *chosen, "--non-mar", "offer").json
    assert not_at_random["set"] == ["ham", "spam"]
    assert not_at_random["lower"]["ham"] < at_random["lower"]["ham"]


def test_a_feature_that_took_the_safe_bound_is_named(emails, capsys):
    gaps = [(state, "no", c) for state in "abcdef" + "?" * 40 for c in ("ham", "spam")]
    write_rows(emails[1], EMAIL_COLUMNS, gaps)
    assert "cells of 'offer': a safe bound" in run(capsys, *emails, "--non-mar", "all").err


def test_the_critical_log_odds_of_each_row(emails, capsys):
    _, row = run(capsys, *emails, "--critical", "--format", "json").json
    assert row["critical_log_odds"] == pytest.approx(-1.2685, abs=1e-4)


@pytest.fixture
def lenses(tmp_path):
    header = ["age", "spectacle-prescrip", "astigmatism", "tear-prod-rate"]
    rows = [["young", "?", "?", "?"], ["young", "myope", "no", "normal"]]
    return "classify", "contact-lenses", write_rows(tmp_path / "new.csv", header, rows)


def test_bounds_are_exact_unless_the_output_says_otherwise(lenses, capsys):
    default = run(capsys, *lenses, "--format=json")
    assert default.json == run(capsys, *lenses, "--format=json", "--exact-bounds").json
    assert "outer" not in default.out + default.err
    outer = run(capsys, *lenses, "--format=json", "--outer-bounds").json
    assert default.json[1]["upper"]["none"] < outer[1]["upper"]["none"] - 0.1
    for option in ("--outer-bounds", "--model=ncc", "--non-mar=all"):
        result = run(capsys, *lenses, option)
        assert [line.split()[-1] for line in result.out.splitlines()[2:]] == ["outer"] * 2
        assert "may be wider" in result.err


def test_rows_past_the_budget_are_named_as_the_output_numbers_them(lenses, capsys, monkeypatch):
    monkeypatch.setattr(corner_search, "BUDGET", 1)
    result = run(capsys, *lenses, "--format=json")
    unfinished = [row["row"] for row in result.json if row["bounds"] == "outer"]
    assert 3 in unfinished
    assert f"({', '.join(map(str, unfinished))}); there, the bounds may be wider" in result.err


def test_a_new_code_is_an_unseen_category(tmp_path, capsys):
    wards = [[1, "a"], [2, "a"], [3, "b"]] * 20
    train = write_rows(tmp_path / "train.csv", ["ward", "class"], wards)
    new = write_rows(tmp_path / "new.csv", ["ward"], [[99], [99], [3]])
    result = run(capsys, "classify", train, new, "--format=json")
    assert [row["set"] for row in result.json] == [["a"], ["a"], ["b"]]
    assert result.err.count("column 'ward' has 99 (2 cells)") == 1


@pytest.mark.parametrize("option", ["--critical", "--exact-bounds"])
@pytest.mark.parametrize("clash", ["--model=ncc", "--non-mar=all"])
def test_the_extensions_need_cma_without_non_mar(emails, capsys, option, clash):
    assert "needs --model cma without" in run(capsys, *emails, option, clash).error


def test_only_the_new_rows_need_the_identifier(emails, tmp_path, capsys):
    write_rows(tmp_path / "new.csv", ["Name", "offer", "signed"], [["007", "yes", "no"]])
    [answer] = run(capsys, *emails, "--id", "name", "--format", "json").json
    assert answer["id"] == "007"
    assert answer["probability"]["ham"] == pytest.approx(967 / 2578)
    explained = run(capsys, "explain", *emails[1:], "--id", "name", "--row-id", "007")
    assert "== row 2, id 007 ==" in explained.out
    assert "choose from 'Name'" in run(capsys, *emails, "--id", "nane").error


def test_every_column_is_accounted_for(tmp_path, capsys):
    header = ["key", "case id", "word", "code", "signal", "noise", "same", "skip", "class"]
    rows = [
        [f"k{i}", i, "uv"[i % 2], i % 3, i + 0.5, i * 7 % 20 + 0.5, 1, i, "ab"[i // 20]]
        for i in range(40)
    ]
    table = write_rows(tmp_path / "t.csv", header, rows)
    command = "classify", table, table, "--id", "key", "--ignore", "skip"
    account = run(capsys, *command).err
    for part in [
        "class 'class'",
        "id 'key'",
        "left out column 'case id'",
        "categorical ('word')",
        "each a category: 'code'",
        "cut into 2 bins: 'signal'",
        "no cut tells the classes apart: 'noise'",
        "unused, constant: 'same'",
        "ignored: 'skip'",
    ]:
        assert part in account
    for choice in ["code", "all"]:
        assert "apart: 'code', 'noise'" in run(capsys, *command, "--numeric", choice).err


def test_a_declared_class_that_never_occurs_is_no_answer(tmp_path, capsys):
    (path := tmp_path / "t.arff").write_text(
        "@attribute a {u,v}\n@attribute c {x,y,z}\n@data\nu,x\nv,y"
    )
    outcome = run(capsys, "classify", path, path, "--format", "json")
    assert list(outcome.json[0]["probability"]) == ["x", "y"]
    assert "left out: 1 declared class never occurs: 'z'" in outcome.err


def test_a_feature_that_non_mar_cannot_protect_is_named(tmp_path, capsys):
    rows = [["x", "u", "a"], ["", "v", "b"]] * 3
    table = write_rows(tmp_path / "t.csv", ["ticked", "kind", "class"], rows)
    outcome = run(capsys, "classify", table, table, "--non-mar", "all")
    assert "--non-mar does nothing for 'ticked':" in outcome.err
