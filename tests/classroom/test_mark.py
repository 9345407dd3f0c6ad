"""`credalnb mark` gives each file the marks that its answers earn, whatever else the file holds.

The quick tests use the marker's own Python. The slow ones repeat them in the sandbox.
"""

import csv
import io
import json
import os
import subprocess
import sys

import pytest

from credalnb.classroom.notebooks import notebook
from credalnb.classroom.submissions import questions
from credalnb.cli import main
from credalnb.course.chapters import chapter_files
from tests.classroom.handed_in import (
    ASK,
    CAUTIOUS,
    ESTIMATE,
    MENDED,
    RIGHT,
    chapter_with,
    export_of,
    markdown_cell,
    marks_of,
    notebook_of,
)

in_both_pythons = pytest.mark.parametrize(
    "own_python",
    [pytest.param(True, id="own"), pytest.param(False, id="sandbox", marks=pytest.mark.slow)],
)

# The cells of a notebook, and the mark that they earn on exercise 1.1, whose answer is 1/3.
NOTEBOOKS = {
    "right": ([f"answer = 1 / 3\n{ASK}"], "right"),
    "wrong": ([f"answer = 1 / 4\n{ASK}"], "wrong"),
    "blank": ([f"answer = ...\n{ASK}"], "blank"),
    "keywords": (
        [f"import credalnb\ncredalnb.course.check(name='{ESTIMATE}', answer=1 / 3)"],
        "right",
    ),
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
    "stale_value": (["answer = 1 / 3", f"answer = 1 / 0\n{ASK}"], "wrong"),
    "asks": ([f"answer = float(input())\n{ASK}"], "unmarked"),
    "exits": ([f"answer = exit()\n{ASK}"], "wrong"),
    "dies": ([f"import os\nos._exit(0)\n{ASK}"], "unmarked"),
    "chatty": ([f"print('x' * 10**7)\nanswer = 1 / 3\n{ASK}"], "right"),
    "writes": ([f"open('litter', 'w').close()\nanswer = 1 / 3\n{ASK}"], "right"),
    "shared_list": (["a = [0]\nb = a", "b[0] = 1 / 3", f"answer = a[0]\n{ASK}"], "right"),
    "spoilt_list": (["a = [1 / 3]\nb = a", "b[0] = 0", f"answer = a[0]\n{ASK}"], "wrong"),
    "popped": (["x = [1 / 3, 1]", "last = x.pop()", f"answer = x[-1]\n{ASK}"], "right"),
    "greek": ([f"print('ε ✓ \\ud800')\n{RIGHT}"], "right"),
    "annotated": ([f"def f(x: Tuple) -> List[int]: pass\n{RIGHT}"], "right"),
    "timed_value": ([f"answer = %time 1 / 3\n{ASK}"], "right"),
    "timed_inside": (
        [f"def f(n):\n    x = %time 1 / n\n    return x\nanswer = f(3)\n{ASK}"],
        "right",
    ),
    "prompts": ([f">>> answer = 1 / 3\n>>> {ASK}"], "right"),
    "indented": ([f"    answer = 1 / 3\n    {ASK}"], "right"),
    "last_value": (["1 / 3", f"answer = _\n{ASK}"], "right"),
    "disabled": (["answer = 1 / 3", "%%script false\nanswer = 1", ASK], "right"),
    "shell_aside": ([f"here = !pwd\n{RIGHT}"], "right"),
    "shell_needed": (["answer = 1 / 3", "answer = !echo 1", ASK], "unmarked"),
    "shell_cell": ([f"%%bash\n{ASK}"], "unmarked"),
    "own_script": (["%run helpers.py", f"answer = third()\n{ASK}"], "unmarked"),
    "library_aside": ([f"import absent\nabsent.plot()\n{RIGHT}"], "right"),
    "library_needed": (
        ["import absent", f"answer = 1 / 3\nanswer = absent.f()\n{ASK}"],
        "unmarked",
    ),
    "library_elsewhere": (["import absent", f"answer = 1\n{ASK}"], "wrong"),
    "misspelt_import": ([f"import credalnb.absent\n{RIGHT}"], "wrong"),
    "history": ([f"answer = Out[12]\n{ASK}"], "unmarked"),
    "awaits": ([f"answer = await third()\n{ASK}"], "unmarked"),
    "own_file": ([f"answer = float(open('mine.txt').read())\n{ASK}"], "unmarked"),
}


def states(marks):
    return {name: mark.state for name, mark in marks.items()}


@pytest.fixture
def marked(tmp_path, capfd):
    """Put files in `tmp_path` and mark it. Return the CSV's rows by student, and the remarks."""

    def run(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
        assert main(["mark", str(tmp_path), "--format", "csv", "--own-python"]) == 0
        out, err = capfd.readouterr()
        return {row["student"]: row for row in csv.DictReader(io.StringIO(out))}, err

    return run


@in_both_pythons
def test_notebooks_as_students_leave_them(tmp_path, monkeypatch, own_python):
    monkeypatch.chdir(tmp_path)
    files = [notebook_of(cells) for cells, _ in NOTEBOOKS.values()]
    marks = dict(zip(NOTEBOOKS, marks_of(*files, own_python=own_python, jobs=2), strict=True))
    expected = {student: state for student, (_, state) in NOTEBOOKS.items()}
    assert {student: own[ESTIMATE].state for student, own in marks.items()} == expected
    assert "the module absent" in marks["library_needed"][ESTIMATE].feedback
    assert not list(tmp_path.iterdir())


@in_both_pythons
def test_an_endless_loop_costs_only_its_own_answer(own_python):
    cells = [
        f"half = 0.5\nanswer = 1 / 3\nwhile True: print('x' * 1000)\n{ASK}",
        MENDED.replace("0.5", "half"),
    ]
    [marks] = marks_of(notebook_of(cells), time_limit=0.5, own_python=own_python)
    assert states(marks) == {ESTIMATE: "wrong", CAUTIOUS: "right"}
    assert marks[ESTIMATE].feedback == "It did not finish in 0.5 seconds."


@pytest.mark.slow
@pytest.mark.parametrize("own_python", [True, False])
@pytest.mark.parametrize(
    ("endless", "state"),
    [
        ("sum(range(10**9)) + sum(range(10**9))", "wrong"),
        ("while True:\n        try: 1 / 0\n        except BaseException: pass", "wrong"),
        ("x = []\n    while True: x.append(bytearray(b'x') * 10**8)", "unmarked"),
    ],
)
def test_an_export_whose_function_never_ends(endless, state, own_python, monkeypatch):
    monkeypatch.setattr("credalnb.classroom.interpreter.MOST_BYTES", 2**30)
    winners = f"def winners(mail, priors):\n    {endless}"
    export = export_of({ESTIMATE: RIGHT, "one_prior.answers": winners, CAUTIOUS: MENDED})
    [marks] = marks_of(export, time_limit=2 if state == "wrong" else 60, own_python=own_python)
    assert list(states(marks).values()) == ["right", state, "right"]


def test_an_endless_loop_with_no_call_to_check():
    export = export_of({ESTIMATE: "answer = 0\nwhile True: answer += 1"})
    assert marks_of(export, time_limit=0.2, own_python=True)[0][ESTIMATE].state == "wrong"


def test_waiting_is_not_work(monkeypatch):
    dozes, sleeps = (notebook_of([f"import time\ntime.sleep({n})\n{RIGHT}"]) for n in (1, 3600))
    assert marks_of(dozes, time_limit=0.2, own_python=True)[0][ESTIMATE].state == "right"
    monkeypatch.setattr("credalnb.classroom.interpreter.WAITING_SECONDS", 0)
    [marks] = marks_of(sleeps, time_limit=0.2, own_python=True)
    assert marks[ESTIMATE].state == "unmarked" and "still waiting" in marks[ESTIMATE].feedback


def test_what_students_do_to_a_chapters_notebook():
    starter = questions()[ESTIMATE].starters[0]
    cases = {
        "unchecked": (["answer = 1 / 3"], "right"),
        "emptied": ([""], "blank"),
        "deleted": ([], "blank"),
        "beside_the_starter": (["answer = 1 / 3", starter], "right"),
        "scratch": ([starter, "theta = 1 / 3"], "unmarked"),
        "own_heading": ([starter, markdown_cell("## My answer"), "answer = 1 / 3"], "right"),
        "own_solution": ([starter, markdown_cell("#### Solution\n1/3")], "unmarked"),
        "import_needed": ([starter, "import absent\nanswer = absent.third"], "unmarked"),
        "unnamed": (["1 / 3"], "unmarked"),
        "as_markdown": ([markdown_cell(RIGHT)], "unmarked"),
        "in_words": ([starter, markdown_cell("One third.")], "unmarked"),
        "under_a_title": (
            ["answer = 1", markdown_cell("# 1. Count"), "answer = 1 / 3", ASK],
            "right",
        ),
        "with_a_note": ([RIGHT, markdown_cell("One third.")], "right"),
    }
    files = [chapter_with({ESTIMATE: cells}) for cells, _ in cases.values()]
    windows_lines = files[0].replace(rb"\n", rb"\r\n")
    *marks, from_windows = marks_of(*files, windows_lines, own_python=True)
    assert [own[ESTIMATE].state for own in marks] == [state for _, state in cases.values()]
    assert from_windows == marks[0]
    assert all(own[CAUTIOUS].state == "blank" for own in marks)


def test_a_bug_that_was_handed_out_is_blank_until_it_is_changed():
    starter = questions()[CAUTIOUS].starters[0]
    edits = f"# why?\n{starter}", starter.replace("0.5", "0.6")
    marks = marks_of(*(chapter_with({CAUTIOUS: [code]}) for code in edits), own_python=True)
    assert [own[CAUTIOUS].state for own in marks] == ["blank", "wrong"]


def test_the_chapters_text_runs_only_for_an_answer_that_needs_it(tmp_path):
    def with_text(answer):
        trace = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
        text = [markdown_cell("# 1. A chapter"), f"third = 1 / 3\n{trace}", "third = 0\nfigure(1)"]
        cells = [*text, markdown_cell("## Exercises"), f"answer = {answer}\n{ASK}"]
        return marks_of(notebook_of(cells), own_python=True)[0][ESTIMATE].state

    assert (with_text("1 / 3"), with_text("thrid")) == ("right", "wrong")
    assert not (tmp_path / "ran").exists()
    assert with_text("third") == "right" and (tmp_path / "ran").exists()


def test_only_the_exercises_that_were_set_are_judged():
    endless = MENDED.replace("    return", "    while True: pass\n    return")
    [marks] = marks_of(notebook_of([endless, RIGHT]), exercises=[ESTIMATE], own_python=True)
    assert states(marks) == {ESTIMATE: "right"}


@in_both_pythons
def test_the_pages_newer_syntax_is_never_wrong(own_python):
    [marks] = marks_of(export_of({ESTIMATE: f'f"{{"a"}}"\n{RIGHT}'}), own_python=own_python)
    is_too_old = own_python and sys.version_info < (3, 12)
    assert marks[ESTIMATE].state == ("unmarked" if is_too_old else "right")


@pytest.mark.slow
def test_the_shared_cases(shared, capsys):
    assert main(["mark", str(shared / "cases" / "marking"), "--format", "json"]) == 0
    rows = json.loads(capsys.readouterr().out)["students"]
    found = {r["student"]: (r["wrong"], r["unmarked"]) for r in rows if not r["right"]}
    assert found == {"alias_wrong_right": (1, 0), "as_markdown": (0, 1)}
    assert sum(row["wrong"] + row["unmarked"] for row in rows) == 2 < len(rows)


def test_untouched_notebooks_are_blank_and_need_no_sandbox(monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    marks = marks_of(*(notebook(path).encode() for path in chapter_files()[:3]))
    assert {mark.state for own in marks for mark in own.values()} == {"blank"}


@pytest.mark.parametrize("tool", ["deno", "psutil"])
def test_one_line_says_what_to_install(tool, tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, tool, None)
    (tmp_path / "s001.ipynb").write_bytes(notebook_of([RIGHT]))
    assert main(["mark", str(tmp_path), "--jobs", "1"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "[teach]" in line


def test_an_export_is_marked_on_the_chapters_that_it_touches(marked):
    link = 'check("dash_cooper.link", 16 / 79)'
    first = export_of({ESTIMATE: f"answer = 1\n{ASK}", CAUTIOUS: MENDED, "one_prior.extra": "1"})
    second = export_of({CAUTIOUS: MENDED, "dash_cooper.link": link}, version=2)
    rows, remarks = marked({"s1.json": first, "s2.json": second})
    in_chapter = [question.chapter for question in questions().values()].count
    counts = {s: [int(row[k]) for k in ("right", "wrong", "blank")] for s, row in rows.items()}
    assert counts == {
        "s1": [1, 1, in_chapter("1") - 2],
        "s2": [2, 0, in_chapter("1") + in_chapter("4") - 2],
    }
    assert (rows["s1"]["dash_cooper.link"], rows["s2"]["dash_cooper.link"]) == ("", "right")
    assert "s1.json: this release has no exercise 'one_prior.extra'" in remarks


def test_files_as_they_arrive(marked):
    names = "week 1/Zoë.ipynb", "=1+1.ipynb", "renamed.txt", ".ipynb_checkpoints/old.ipynb"
    broken = {"empty": b"", "cut": b'{"cells": [', "list": b"[1]", "odd": b'{"cells": [1]}'}
    broken["other_course"] = notebook_of(["print(1)"])
    broken["future"] = export_of({ESTIMATE: ASK}, version=3)
    files = {f"{student}.ipynb": content for student, content in broken.items()}
    rows, remarks = marked(files | dict.fromkeys(names, notebook_of([RIGHT])) | {"a.pdf": b"\xff"})
    assert {s for s, row in rows.items() if row["right"] == "1"} == {"Zoë", "'=1+1", "renamed"}
    assert {s for s, row in rows.items() if row["problem"] and row["unmarked"] == "1"} == {*broken}
    assert rows["Zoë"]["file"] == "week 1/Zoë.ipynb"
    assert "'a.pdf'" in remarks and "Could not mark cut.ipynb" in remarks


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_name_in_latin_1(marked):
    rows, _ = marked({os.fsdecode(b"Zo\xeb.ipynb"): notebook_of([RIGHT])})
    assert rows[r"Zo\xeb"]["right"] == "1"


def test_a_module_in_the_students_folder_is_not_run(tmp_path):
    for name in "fractions", "json", "dataclasses":
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    (tmp_path / "s001.ipynb").write_bytes(notebook_of([RIGHT]))
    command = [sys.executable, "-m", "credalnb", "mark", ".", "--own-python", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(done.stdout)["students"][0]["right"] == 1


def test_every_format_has_the_mistakes_and_the_reasons(tmp_path, capsys):
    for student, answer in enumerate(["0.9", "1 / 4", "0.25", "!echo 1"]):
        (tmp_path / f"{student}.ipynb").write_bytes(notebook_of([f"answer = {answer}\n{ASK}"]))
    printed = {}
    for format in "json", "table", "csv":
        assert main(["mark", str(tmp_path), "--own-python", "--format", format]) == 0
        printed[format] = capsys.readouterr().out
        assert "1.1: It needs a shell." in printed[format]
    first, second = json.loads(printed["json"])["mistakes"]
    assert (first["students"], first["number"]) == (2, "1.1")
    assert "plain frequency" in first["mistake"] and second["mistake"] == "They answered 0.9."
    assert f"2 × 1.1 {ESTIMATE}: That is the plain frequency" in printed["table"]


def test_a_folder_with_nothing_to_mark(tmp_path, capsys):
    assert main(["mark", str(tmp_path)]) == main(["mark", str(tmp_path / "absent")]) == 2
    assert "holds no notebook" in capsys.readouterr().err
