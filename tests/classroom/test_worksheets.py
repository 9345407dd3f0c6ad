"""The printed worksheets and their key."""

import re

import pytest
from bs4 import BeautifulSoup

from credalnb.classroom.homework import read_homework
from credalnb.classroom.worksheets import deal, printed_sheets
from docs.tools.browser import chromium
from tests.cli.running import run


def written(tmp_path):
    paths = tmp_path / "sheets/worksheets.html", tmp_path / "sheets-solutions/answer_key.html"
    return [path.read_text(encoding="utf-8") for path in paths]


def test_the_key_solves_the_sheets_and_only_the_key_shows_the_seed(tmp_path, capsys):
    assert run(capsys, "worksheets", tmp_path / "sheets", "-n", 3).code == 0
    sheets, key = written(tmp_path)
    seed = re.search(r"--seed (\d+)", key)[1]
    assert seed not in sheets
    dealt = deal(read_homework("worksheet").drills, 3, int(seed))
    pages, entries = (BeautifulSoup(html, "html.parser")("article") for html in (sheets, key))
    for sheet, page, entry in zip(dealt, pages, entries, strict=True):
        for _, problem in sheet:
            assert problem.question in str(page) and problem.solution in str(entry)
            assert problem.solution not in sheets
        assert len(page.select(".box")) == sum(len(problem.labels) for _, problem in sheet)


def test_sheets_differ_and_a_larger_class_gets_the_same_and_then_more():
    def records(students, seed):
        sheets = deal(read_homework("worksheet").drills, students, seed)
        return [tuple(problem.record for _, problem in sheet) for sheet in sheets]

    assert len(set(records(80, 3))) == 80
    assert records(2, 3) == records(5, 3)[:2] != records(2, 4)


def test_a_key_is_replaced_only_on_request(tmp_path, capsys):
    command = ["worksheets", tmp_path / "sheets", "-n", 2]
    assert run(capsys, *command, "--seed", 1).code == run(capsys, *command, "--seed", 1).code == 0
    first = written(tmp_path)
    assert "--overwrite" in run(capsys, *command).error
    assert written(tmp_path) == first
    assert run(capsys, *command, "--overwrite").code == 0
    assert written(tmp_path) != first


def test_a_homework_chooses_the_drills_and_its_title_stays_text(tmp_path, capsys):
    homework = tmp_path / "week.toml"
    homework.write_text('title = "<u>1"\n[points]\n"1.1" = 1\n', encoding="utf-8")
    command = ["worksheets", tmp_path / "sheets", "-n", 1, "--homework", homework]
    assert "sets no drill" in run(capsys, *command).error
    homework.write_text('title = "<u>1"\n[points]\n"drill.costs" = 1\n', encoding="utf-8")
    assert run(capsys, *command).code == 0
    for html in written(tmp_path):
        assert "A set under costs" in html and "<u>1" not in html


@pytest.mark.parametrize("students", ["0", "1001", "many"])
def test_a_bad_class_size_writes_nothing(tmp_path, capsys, students):
    assert run(capsys, "worksheets", tmp_path / "sheets", "-n", students).code == 2
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
def test_the_default_sheet_prints_on_one_page(program):
    with chromium(program("chromium")) as browser:
        page = browser.new_page()
        page.set_content(printed_sheets("Title", deal(read_homework("worksheet").drills, 4, 0)))
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4
