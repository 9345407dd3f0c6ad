"""`credalnb reproduce`, with two generated data sets in place of the paper's files."""

import json
from pathlib import Path

import pytest

import credalnb.data
from credalnb.cli import main
from credalnb.experiments.reproduction import STUDIES, stored

QUICK = ["reproduce", "--data", "contact-lenses", "--runs", "2", "--jobs", "1"]
OUTPUT = Path("credalnb-results")


@pytest.fixture(autouse=True)
def loaded(tmp_path, monkeypatch):
    """Work in an empty folder, download nothing, and list the data sets that were loaded."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CREDALNB_DATA", str(tmp_path / "nowhere"))
    names, real = [], credalnb.data.load_paper_dataset

    def load(name):
        names.append(name)
        offline = name in ("contact-lenses", "iris")
        return credalnb.data.load_dataset(name) if offline else real(name)

    monkeypatch.setattr(credalnb.data, "load_paper_dataset", load)
    return names


def test_table_1_is_printed_beside_the_paper_and_written(capsys):
    assert main(QUICK) == 0
    out, err = capsys.readouterr()
    assert "(87.3)" in out and "(22.2)" in out
    assert "table1.json" in err
    assert sorted(path.name for path in OUTPUT.iterdir()) == ["table1.json", "table1.png"]
    assert json.loads((OUTPUT / "table1.json").read_text())["runs"] == 2


def test_all_runs_every_study_and_loads_each_data_set_once(loaded):
    assert main([*QUICK, "all", "--data", "Contact_Lenses,iris", "--no-plots"]) == 0
    assert loaded == ["contact-lenses", "iris"]
    assert [path.suffix for path in OUTPUT.iterdir()] == [".json"] * len(STUDIES)


def test_json_and_csv_hold_only_the_rows(capsys):
    main([*QUICK, "--no-plots", "--format", "json"])
    (row,) = json.loads(capsys.readouterr().out)
    main([*QUICK, "--no-plots", "--format", "csv", "--overwrite"])
    header, line = capsys.readouterr().out.splitlines()
    assert header.split(",") == list(row)
    assert line.startswith(f"contact-lenses,3,{row['accuracy']},")


def test_the_stored_results_need_no_data(loaded, capsys):
    assert main(["reproduce", "all", "--stored", "--no-plots"]) == 0
    assert "upper end 1" in capsys.readouterr().out
    assert (OUTPUT / "sets.json").read_text() == stored("sets").to_json()
    assert not loaded


@pytest.mark.parametrize(
    "name, content",
    [
        ("table1.json", b'{"mine": 1}'),
        ("table1.json", stored("table1").to_json().replace("{", '{"note": "keep",').encode()),
        ("table1.png", b"\x89PNG mine"),
    ],
    ids=["other JSON", "annotated results", "other picture"],
)
def test_a_file_that_exists_stops_the_command_before_any_work(name, content, loaded, capsys):
    OUTPUT.mkdir()
    (OUTPUT / name).write_bytes(content)
    assert main(QUICK) == 2
    assert name in capsys.readouterr().err
    assert [path.read_bytes() for path in OUTPUT.iterdir()] == [content]
    assert not loaded


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["tabel1"], "did you mean 'table1'"),
        (["--data", "votes"], "did you mean 'vote'"),
        (["--data", "vote"], "CREDALNB_DATA"),
        (["all", "--format", "csv"], "one study"),
        (["--stored"], "leave out --data"),
        (["--seed", "-1"], "--seed"),
        (["--output", "a-file/results"], "a-file is not a folder"),
    ],
)
def test_bad_arguments_get_one_line_and_write_nothing(arguments, message, capsys):
    Path("a-file").touch()
    assert main([*QUICK, *arguments]) == 2
    out, err = capsys.readouterr()
    assert not out and message in err and err.count("\n") == 1
    assert not OUTPUT.exists()
