"""The sheets differ, can be worked by the formulas printed on them, and print one to a page."""

import re
from fractions import Fraction
from itertools import islice
from math import factorial, prod

import pytest
from bs4 import BeautifulSoup

from credalnb.classroom.printing import printed_key, printed_sheets
from credalnb.classroom.worksheets import deal
from credalnb.cli import main
from credalnb.cli.commands.worksheets import MAX_STUDENTS
from docs.tools.browser import chromium


def worksheets(students, seed):
    return list(islice(deal(seed), students))


@pytest.fixture(scope="module")
def sheets():
    return worksheets(MAX_STUDENTS, seed=3)


def cells(table):
    return [[td.get_text(" ") for td in tr("td")] for tr in table("tr")[1:]]


def feature_by_hand(column, classes, state):
    """Steps 1 to 3, as the sheet words them."""
    spam, ham = (
        [k for k, c in zip(column, classes, strict=True) if c == j] for j in ("spam", "ham")
    )
    linked = [Fraction(rows.count(state) + 1, len(rows) + 2) for rows in (spam, ham)]
    isolated = Fraction(column.count(state) + 2, len(column) + 4)

    def likelihood(rows, extra):
        u, v = rows.count("yes") + extra, rows.count("no") + extra
        return Fraction(factorial(u) * factorial(v), factorial(u + v + 1))

    m_linked, m_isolated = likelihood(spam, 0) * likelihood(ham, 0), 6 * likelihood(column, 1)
    bayes = m_linked / m_isolated
    odds = [bayes * p / (1 - p) for p in (Fraction(n, 4) for n in (1, 2, 3))]
    factors = [(isolated + q * linked[0]) / (isolated + q * linked[1]) for q in odds]
    return [*linked, isolated, m_linked, m_isolated, bayes, *factors]


def test_the_printed_formulas_on_the_printed_table_give_the_printed_key(sheets):
    pages, key = (
        BeautifulSoup(printed(sheets[::5], 3), "html.parser")("section")
        for printed in (printed_sheets, printed_key)
    )
    assert len(pages) == MAX_STUDENTS / 5
    for page, entry in zip(pages, key, strict=True):
        *columns, classes = cells(page.table)
        mail = re.findall(r"= (yes|no)", page.b.text)
        features = [feature_by_hand(c, classes, k) for c, k in zip(columns, mail, strict=True)]
        assert cells(entry.table) == [list(map(str, row)) for row in features]

        start = Fraction(classes.count("spam") + 2, classes.count("ham") + 2)
        flat = start * prod(row[-2] for row in features)
        least, greatest = (start * prod(end(row[-3:]) for row in features) for end in (min, max))
        [[*ratios, guess, answer]] = cells(entry("table")[1])
        assert [Fraction(text.split()[0]) for text in ratios] == [start, flat, least, greatest]
        assert guess == ("spam" if flat > 1 else "ham")
        assert answer == ("{spam}" if least > 1 else "{ham}" if greatest < 1 else "{ham, spam}")


def test_all_differ_and_the_first_hundred_are_easy(sheets):
    assert len({(tuple(sorted(sheet.rows)), sheet.mail) for sheet in sheets}) == MAX_STUDENTS
    assert max(sheet.largest_term() for sheet in sheets[:100]) < 100
    assert len({tuple(sheet.answer) for sheet in sheets[:30]}) == 3


def test_the_seed_decides(sheets):
    assert worksheets(2, seed=3) == sheets[:2] != worksheets(2, seed=4)


def test_each_sheet_prints_on_one_page(sheets, program):
    with chromium(program("chromium")) as browser:
        page = browser.new_page()
        page.set_content(printed_sheets(sheets[:4], 3))
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 4


def test_the_command_repeats_but_never_replaces_a_key(tmp_path, capsys):
    shared, key = tmp_path / "sheets", tmp_path / "sheets-solutions" / "answer_key.html"
    command = ["worksheets", str(shared), "-n", "2"]
    assert main(command) == main(command) == 0
    first_key = key.read_bytes()
    (shared / "worksheets.html").unlink()
    assert main([*command, "--seed", "1"]) == 2
    assert "choose another folder" in capsys.readouterr().err
    assert key.read_bytes() == first_key
    assert not any(shared.iterdir())


def test_a_key_left_in_the_shared_folder_is_pointed_out_and_kept(tmp_path, capsys):
    (shared := tmp_path / "sheets").mkdir()
    (shared / "answer_key.html").write_text("last year's")
    assert main(["worksheets", str(shared), "-n", "1"]) == 0
    assert "move it out" in capsys.readouterr().err
    assert (shared / "answer_key.html").read_text() == "last year's"


@pytest.mark.parametrize("students", ["0", "301", "many"])
def test_a_bad_class_size_writes_nothing(tmp_path, students):
    assert main(["worksheets", str(tmp_path), "-n", students]) == 2
    assert not any(tmp_path.iterdir())
