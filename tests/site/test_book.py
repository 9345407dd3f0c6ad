"""The book is made from the site's pages, and loses nothing of them."""

import re
import subprocess
import sys

import pytest

from credalnb.course.chapters import chapter_files, chapter_number, read_chapter

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def book(site, tmp_path_factory, pytestconfig):
    pytest.importorskip("typst")
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    command = [sys.executable, "docs/book/make.py", "--site", site, "--output", path]
    subprocess.run(command, cwd=pytestconfig.rootpath, check=True)
    return path


@pytest.fixture(scope="module")
def text(book, program):
    command = [program("pdftotext"), "-layout", book, "-"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def test_the_book_is_small_enough_to_commit(book):
    assert book.stat().st_size < 6e6


def test_every_exercise_has_its_hint_and_its_solution_at_the_back(text):
    chapters, hints, solutions = re.split(r"\f\s*(?:Hints|Solutions)\n\s*(?=1\.1: )", text)
    for path in chapter_files():
        for exercise in {cell.exercise for cell in read_chapter(path)} - {0}:
            number = f"{chapter_number(path)}.{exercise}: "
            assert f"Exercise {number}" in chapters
            assert number in hints
            assert number in solutions
    assert "Odds of 1 to 9" in solutions
    assert "Odds of 1 to 9" not in chapters


def test_no_tex_and_nothing_of_the_browser_is_left(text):
    assert re.findall(r"\\[a-z]{3,}|\$\$|Show the code|press Check|¶", text) == []
