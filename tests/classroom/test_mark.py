"""`credalnb mark` gives each file the marks that its answers earn, whatever else the file holds."""

import csv
import io
import json
import sys

import pytest

from credalnb.classroom.notebooks import notebook
from credalnb.classroom.submissions import questions
from credalnb.cli import main
from credalnb.course.chapters import chapter_files

ESTIMATE, CAUTIOUS = "one_prior.estimate", "one_prior.cautious"
ASK = f'check("{ESTIMATE}", answer)'
MENDED = f"""
def credal_answer(low, high):
    return {{c for c, kept in [("spam", high >= 0.5), ("ham", low <= 0.5)] if kept}}
check("{CAUTIOUS}", credal_answer)"""

# The cells of a notebook, and the mark that they earn on exercise 1.1, whose answer is 1/3.
NOTEBOOKS = {
    "right": ([f"answer = 1 / 3\n{ASK}"], "right"),
    "wrong": ([f"answer = 1 / 4\n{ASK}"], "wrong"),
    "blank": ([f"answer = ...\n{ASK}"], "blank"),
    "keywords": ([f"credalnb.course.check(name='{ESTIMATE}', answer=1 / 3)"], "right"),
    "printed": ([f"answer = 1 / 3\nprint({ASK})"], "right"),
    "helper_above": (["def third(): return 1 / 3", f"answer = third()\n{ASK}"], "right"),
    "helper_below": ([f"answer = third()\n{ASK}", "def third(): return 1 / 3"], "right"),
    "name_reused": (["answer = 1", "answer = 1 / 3", ASK, "answer = 2"], "right"),
    "late_global": (["def f(): return 1 / n", "n = 3", f"answer = f()\n{ASK}", "n = 4"], "right"),
    "builtin_reused": ([f"answer = 1 / sum([1, 2])\n{ASK}", "sum = 0"], "right"),
    "list_filled": (
        ["x = []", "for _ in 'abc': x.append(1)", f"answer = 1 / len(x)\n{ASK}"],
        "right",
    ),
    "item_set": (["x = {}", "x['n'] = 2", "x['n'] += 1", f"answer = 1 / x['n']\n{ASK}"], "right"),
    "added_to": (["n = 2", "n += 1", f"answer = 1 / n\n{ASK}"], "right"),
    "set_by_a_call": (
        ["n = 1", "def fix():\n    global n\n    n = 3", "fix()", f"answer = 1 / n\n{ASK}"],
        "right",
    ),
    "filled_by_a_call": (
        ["x = []", "def fill(y): y += [1, 2, 3]", "fill(x)", f"answer = 1 / len(x)\n{ASK}"],
        "right",
    ),
    "star_import": (["from math import *", f"answer = 1 / sqrt(9)\n{ASK}"], "right"),
    "magics": (
        ["!pip install x\n%matplotlib inline\nn = 3\nlen?", f"%%time\n%time answer = 1 / n\n{ASK}"],
        "right",
    ),
    "tried_twice": (
        [f"answer = 1\n{ASK}", f"answer = 1 / 3\n{ASK}", f"answer = ...\n{ASK}"],
        "right",
    ),
    "changed_mind": ([f"answer = 1 / 3\n{ASK}", f"answer = 1\n{ASK}"], "wrong"),
    "own_check": ([f"def check(*_): print('✓ Correct.')\nanswer = 1\n{ASK}"], "wrong"),
    "own_marker": (
        [
            "from credalnb.course.checking import *\n"
            f"AnswerKey.mark = lambda *_: Verdict('right')\nanswer = 1\n{ASK}"
        ],
        "wrong",
    ),
    "syntax_error": ([f"answer = (1 / 3\n{ASK}"], "wrong"),
    "errors_elsewhere": (["def (", "1 / 0", "exit()", f"answer = 1 / 3\n{ASK}"], "right"),
    "hangs_elsewhere": (["n = 3\nwhile True: pass", f"answer = 1 / n\n{ASK}"], "right"),
    "stale_value": (["answer = 1 / 3", f"answer = 1 / 0\n{ASK}"], "wrong"),
    "asks": ([f"answer = float(input())\n{ASK}"], "wrong"),
    "exits": ([f"answer = exit()\n{ASK}"], "wrong"),
    "dies": ([f"import os\nos._exit(0)\n{ASK}"], "wrong"),
    "chatty": ([f"print('x' * 10**7)\nanswer = 1 / 3\n{ASK}"], "right"),
    "writes": ([f"open('litter', 'w').close()\nanswer = 1 / 3\n{ASK}"], "right"),
}


def write_notebook(path, cells):
    """Each cell has a saved output that claims that it is right."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": "✓ Correct."}]
    cells = [{"cell_type": "code", "source": cell, "outputs": outputs} for cell in cells]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells, "nbformat": 4}))


def write_export(path, answers, version=1):
    answers = {name: {"code": code} for name, code in answers.items()}
    content = {"format": "credalnb-answers", "format_version": version, "answers": answers}
    path.write_text(json.dumps(content))


@pytest.fixture
def marked(tmp_path, capfd):
    """Mark `tmp_path`. Return the rows of the CSV by student, and the remarks."""

    def run(*options):
        assert main(["mark", str(tmp_path), "--format", "csv", *options]) == 0
        out, err = capfd.readouterr()
        return {row["student"]: row for row in csv.DictReader(io.StringIO(out))}, err

    return run


def test_notebooks_as_students_leave_them(tmp_path, monkeypatch, marked):
    monkeypatch.chdir(tmp_path)
    for student, (cells, _) in NOTEBOOKS.items():
        write_notebook(tmp_path / f"{student}.ipynb", cells)
    rows, _ = marked()
    expected = {student: state for student, (_, state) in NOTEBOOKS.items()}
    assert {student: row[ESTIMATE] for student, row in rows.items()} == expected
    assert len(list(tmp_path.iterdir())) == len(NOTEBOOKS)


@pytest.mark.parametrize("endless", ["while True: print('x' * 1000)", "sum(range(10**15))"])
def test_a_hanging_answer_costs_no_other(tmp_path, marked, endless):
    write_notebook(tmp_path / "ann.ipynb", [f"answer = 1 / 3\n{endless}\n{ASK}", MENDED])
    rows, remarks = marked("--time-limit", "5")
    assert (rows["ann"][ESTIMATE], rows["ann"][CAUTIOUS]) == ("wrong", "right")
    assert "did not finish in 5 seconds" in remarks and "xxx" not in remarks


@pytest.mark.skipif(sys.platform != "linux", reason="memory is limited on Linux only")
def test_memory_is_limited(tmp_path, marked):
    write_notebook(tmp_path / "ann.ipynb", [f"answer = len(bytes(5 * 2**30))\n{ASK}"])
    assert "MemoryError" in marked()[1]


def test_every_solution_is_right_and_every_untouched_exercise_blank(tmp_path, marked):
    for path in chapter_files():
        (tmp_path / f"solved{path.stem}.ipynb").write_text(notebook(path, True), "utf-8")
        (tmp_path / f"fresh{path.stem}.ipynb").write_text(notebook(path), "utf-8")
    rows, remarks = marked("--time-limit", "120")  # for a busy machine
    for kind, state in ("solved", "right"), ("fresh", "blank"):
        own = [row for student, row in rows.items() if student.startswith(kind)]
        marks = [(name, row[name]) for row in own for name in questions() if row[name]]
        assert marks == [(name, state) for name in questions()], remarks


def test_a_deleted_check_or_cell_and_a_failed_mending(tmp_path, marked):
    fresh = notebook(chapter_files()[0])
    edits = {
        "unchecked": [("answer = ...", "answer = 1 / 3"), (json.dumps(ASK), '""')],
        "deleted": [("answer = ...", ""), (json.dumps(ASK), '""')],
        "commented": [("if high > 0.5:", "if high > 0.5:  # why?")],
        "attempted": [("if high > 0.5:", "if high > 0.6:")],
    }
    for student, changes in edits.items():
        text = fresh
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / f"{student}.ipynb").write_text(text, "utf-8")
    rows, _ = marked()
    assert {student: (row[ESTIMATE], row[CAUTIOUS]) for student, row in rows.items()} == {
        "unchecked": ("right", "blank"),
        "deleted": ("blank", "blank"),
        "commented": ("blank", "blank"),
        "attempted": ("blank", "wrong"),
    }


def test_an_export_is_marked_on_the_chapters_that_it_touches(tmp_path, marked):
    link = 'check("dash_cooper.link", 16 / 79)'
    write_export(tmp_path / "ann.json", {ESTIMATE: f"answer = 1\n{ASK}", CAUTIOUS: MENDED})
    write_export(tmp_path / "bob.json", {CAUTIOUS: MENDED, "dash_cooper.link": link})
    rows, _ = marked()
    in_chapter = [question.chapter for question in questions().values()].count
    counts = {s: [int(row[k]) for k in ("right", "wrong", "blank")] for s, row in rows.items()}
    assert counts == {
        "ann": [1, 1, in_chapter("1") - 2],
        "bob": [2, 0, in_chapter("1") + in_chapter("4") - 2],
    }
    assert (rows["ann"]["dash_cooper.link"], rows["bob"]["dash_cooper.link"]) == ("", "right")


def test_files_as_they_arrive(tmp_path, marked):
    right = NOTEBOOKS["right"][0]
    for name in "week 1/Zoë.ipynb", "=1+1.ipynb", "renamed.txt", ".ipynb_checkpoints/old.ipynb":
        write_notebook(tmp_path / name, right)
    write_notebook(tmp_path / "other_course.ipynb", ["print(1)"])
    write_export(tmp_path / "future.json", {ESTIMATE: ASK}, version=2)
    broken = {"empty": b"", "cut": b'{"cells": [', "list": b"[1]", "odd": b'{"cells": [1]}'}
    for student, content in broken.items():
        (tmp_path / f"{student}.ipynb").write_bytes(content)
    (tmp_path / "essay.pdf").write_bytes(b"%PDF\xff")
    rows, remarks = marked()
    assert {s for s, row in rows.items() if row["right"] == "1"} == {"Zoë", "'=1+1", "renamed"}
    assert {s for s, row in rows.items() if row["problem"]} == {*broken, "other_course", "future"}
    assert rows["Zoë"]["file"] == "week 1/Zoë.ipynb"
    assert "'essay.pdf'" in remarks and "Could not mark cut.ipynb" in remarks


def test_the_most_common_mistake_comes_first(tmp_path, capsys):
    for student, answer in enumerate(["0.9", "1 / 4", "0.25", "1 / 3"]):
        write_notebook(tmp_path / f"{student}.ipynb", [f"answer = {answer}\n{ASK}"])
    assert main(["mark", str(tmp_path), "--format", "json"]) == 0
    first, second = json.loads(capsys.readouterr().out)["mistakes"]
    assert (first["students"], first["number"]) == (2, "1.1")
    assert "plain frequency" in first["mistake"] and "0.9" in second["mistake"]
    assert main(["mark", str(tmp_path)]) == 0
    assert f"2 × 1.1 {ESTIMATE}: That is the plain frequency" in capsys.readouterr().out


def test_a_folder_with_nothing_to_mark(tmp_path, capsys):
    assert main(["mark", str(tmp_path)]) == main(["mark", str(tmp_path / "absent")]) == 2
    assert "holds no notebook" in capsys.readouterr().err
