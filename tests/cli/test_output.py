import csv
import io
import json

import numpy as np
import pandas as pd
import pytest

from credalnb.cli.output import show, show_json, to_csv, to_text


def read_csv(text):
    return list(csv.reader(io.StringIO(text)))


def test_text_goes_left_and_numbers_right_whatever_the_width_of_a_character():
    table = {"name": ["日本語", "[red]x"], "n": [1, 200], "p": [0.5, None], "set": [("a", "b"), ()]}
    assert to_text(table, digits=2).splitlines() == [
        "name      n     p  set",
        "------  ---  ----  ------",
        "日本語    1  0.50  {a, b}",
        "[red]x  200  n.a.  {}",
    ]


def test_a_long_cell_is_printed_whole():
    assert "x" * 500 in to_text({"name": ["x" * 500]})


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_no_format_passes_a_terminal_escape(format, capsys):
    show({"\x1b[1m": ["\x1b[31mred\x07", "\x9b2J\r", "\u202eabc", ("\x1b[0m",)]}, format)
    assert all(line.isprintable() for line in capsys.readouterr().out.split("\n"))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\n=1"])
def test_a_formula_stays_text_in_csv(text):
    assert read_csv(to_csv({text: [text]})) == [["'" + text]] * 2


@pytest.mark.parametrize("text", ["007", "-1", "+", "-", "-1.5e3", 'say "no", then\ngo', "é"])
def test_other_text_is_unchanged_in_csv(text):
    assert read_csv(to_csv({"cell": [text]})) == [["cell"], [text]]


def test_a_frame_keeps_its_types_and_all_its_digits(capsys):
    frame = pd.DataFrame(
        {"n": pd.array([1, None]), "p": [1 / 3, np.nan], "c": pd.Categorical(["007", None])}
    )
    show(frame, "json")
    assert json.loads(capsys.readouterr().out) == [
        {"n": 1, "p": 1 / 3, "c": "007"},
        {"n": None, "p": None, "c": None},
    ]
    assert read_csv(to_csv(frame))[1:] == [["1", repr(1 / 3), "007"], ["", "", ""]]


def test_long_columns_of_numbers_read_back_exactly(capsys):
    floats = np.random.default_rng(0).normal(size=(2, 2500)) ** 31
    table = {"n": np.arange(2500), "p": floats[0], "100%": floats[1]}
    expected = pd.DataFrame(table)
    assert pd.read_csv(io.StringIO(to_csv(table))).equals(expected)
    show(table, "json")
    assert pd.DataFrame(json.loads(capsys.readouterr().out)).equals(expected)


def test_json_is_strict(capsys):
    show_json({"D": np.array([-np.inf, np.nan, 1]), "n": np.int64(3), "ok": np.True_})
    assert json.loads(capsys.readouterr().out) == {"D": ["-inf", None, 1], "n": 3, "ok": True}
    show_json([{"D": -np.inf}, np.int64(3), 0.5])
    assert json.loads(capsys.readouterr().out) == [{"D": "-inf"}, 3, 0.5]


@pytest.mark.parametrize("format", ["table", "csv", "json"])
def test_a_list_of_rows_prints_as_its_columns_do(format, capsys):
    show({"n": [1, 2], "set": [("a",), ()]}, format)
    expected = capsys.readouterr().out
    show([{"n": 1, "set": ("a",)}, {"n": 2, "set": ()}], format)
    assert capsys.readouterr().out == expected
