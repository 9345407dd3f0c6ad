"""The cells that a page runs, tried without a browser."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from credalnb.course.chapters import chapter_files
from docs.hooks.live_cells import around_blanks
from docs.page.cells import run


@pytest.mark.parametrize("path", chapter_files(), ids=lambda path: path.stem)
def test_a_chapter_runs_with_what_a_browser_has(path, pytestconfig):
    command = [sys.executable, "-m", "tests.site.page_runs", path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    if done.returncode:
        pytest.fail(done.stderr, pytrace=False)


def shown(*arguments):
    result = run(*arguments)
    return result["state"], BeautifulSoup(result["html"], "html.parser").get_text()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            "def f():\n    return 1 / 0\nf()",
            "In this cell, line 2:\n    return 1 / 0\nZeroDivision",
        ),
        ("x = 1\nif x\n    pass", "In this cell, line 2:\n    if x\nSyntaxError: expected ':'"),
        ("import absent", "needs the module absent"),
        ("print('<b>')\nraise SystemExit", "<b>In this cell, line 2"),
    ],
)
def test_an_error_names_the_readers_own_line(code, message):
    state, text = shown(code)
    assert state == "error" and message in text and "cells.py" not in text


def test_an_earlier_cell_prints_nothing_but_its_error_is_shown():
    assert shown("x", ["x = 2\nprint(x)\n1 / 0"]) == (None, "2")
    assert shown("x", ["x = y"])[1].startswith("In an earlier cell, line 1:\n    x = y")


def test_much_output_is_cut_short():
    _, text = shown("for n in range(100_000): print(n)")
    assert len(text) < 21_000 and text.endswith("[and more]")


def test_an_edited_listing_reaches_its_importers_for_one_run():
    code = "from credalnb.exact import cma\ncma.factor(0.5, 1, 3, 1)"
    edit = {"code": "def mixture(*_):\n    return 1", "modules": ["credalnb.exact.dash_cooper"]}
    assert shown(code, [], [edit]) == (None, "1.0")
    assert shown(code) == (None, "2.0")
    shown("from credalnb.exact import cma\ncma.factor = None", [], [])
    assert shown(code) == (None, "2.0")


def test_each_blank_of_a_value_is_a_field():
    assert around_blanks("θ, b = ..., [...]  # or ...") == ["θ, b = ", ", [", "]  # or ..."]
    assert around_blanks("def f():\n    return ...") is None
