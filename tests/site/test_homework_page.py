"""Students do a homework in Chromium, and their files become marks in the platforms' lists."""

import csv
import json
from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from credalnb.cli import main
from credalnb.course.drills import DRILLS, homework_seed
from docs.tools.browser import inspect, visit
from tests.classroom.platforms import canvas, canvas_marks, moodle, moodle_marks
from tests.site.student import (
    ON_A_PHONE,
    RIGHT,
    another_tab,
    answer_cell,
    choose_to_import,
    download,
    fill,
    press,
    press_run,
    result,
    write,
)

HOMEWORK = """title = "Week 1"

[points]
"1.1" = 1
"drill.estimate" = 2
"drill.least_ratio" = 4.5
"""
SET = ["drill.estimate", "drill.least_ratio"]
SAVE = "Save the file to hand in"


@pytest.fixture
def homework(tmp_path):
    (path := tmp_path / "week1.toml").write_text(HOMEWORK, encoding="utf-8")
    return str(path)


@pytest.fixture
def link(homework, served, capsys):
    assert main(["homework", homework, "--site", served]) == 0
    return capsys.readouterr().out.strip()


@contextmanager
def signed_in(browser, link, student, **options):
    with visit(browser, link, **options) as (page, faults):
        page.get_by_label("Your id").fill(student)
        press(page, "Start")
        page.locator(".points").wait_for()
        yield page
        assert inspect(page) + faults == []


def problem(name, student):
    return DRILLS[name].draw(homework_seed("Week 1", student))


def drill_cell(page, name):
    return page.locator(".drill-cell").nth(SET.index(name))


def answer(page, name, values_of):
    fill(drill_cell(page, name), problem(name, values_of).answers)
    return press_run(drill_cell(page, name))[0]


def has_points(page, points):
    expect(page.locator(".points")).to_have_text(f"Points so far: {points} of 7.5")


def text_of(html):
    return BeautifulSoup(html, "html.parser").text


def test_three_students_get_their_marks_in_both_platforms_lists(
    browser, link, homework, tmp_path, capsys
):
    files = {}

    def hand_in(page, student):
        path = download(page, SAVE, tmp_path)
        files[student] = {path.name: path.read_bytes()}

    with signed_in(browser, link, " S001 ") as page:  # does it all
        assert [answer(page, name, "s001") for name in SET] == ["right", "right"]
        page.get_by_role("link", name="exercise 1.1").click()
        expect(page.get_by_role("heading", name="Exercise 1.1")).to_be_in_viewport()
        fill(answer_cell(page, 1), ["1/3"])
        assert press_run(answer_cell(page, 1)) == RIGHT
        write(answer_cell(page, 2), "not_set = True")
        page.get_by_role("link", name="Week 1").click()
        has_points(page, 7.5)
        hand_in(page, "s001")

    with signed_in(browser, link, "s002", **ON_A_PHONE) as page:  # does the drills
        for name in SET:
            own = problem(name, "s002")
            expect(drill_cell(page, name).locator(".question")).to_have_text(text_of(own.question))
            fill(drill_cell(page, name), ["123/7"] * len(own.labels))
            drill_cell(page, name).locator(".run").tap()
            assert result(drill_cell(page, name))[0] == "wrong"
            assert answer(page, name, "s002") == "right"
            assert text_of(own.solution) not in page.text_content("html")
        has_points(page, 6.5)
        hand_in(page, "s002")

    with signed_in(browser, link, "s003") as page:  # types a neighbour's values
        assert [answer(page, name, "s001") for name in SET] == ["wrong", "wrong"]
        tab = another_tab(page, page.get_by_role("link", name="exercise 1.1").get_attribute("href"))
        fill(answer_cell(tab, 1), ["1/3"])
        assert press_run(answer_cell(tab, 1)) == RIGHT
        has_points(page, 1)
        hand_in(page, "s003")

    [content] = map(json.loads, files["s001"].values())
    assert list(content["answers"]) == ["one_prior.estimate"]
    assert content["homework"]["drills"][SET[0]]["problem"] == problem(SET[0], "s001").record
    for platform, marks_in in (moodle, moodle_marks), (canvas, canvas_marks):
        (folder := tmp_path / platform.__name__).mkdir()
        archive, grades = platform(folder, files | {"s004": {}}, maximum=7.5)
        options = ["--homework", homework, "--list", grades, "--out", folder / "marked"]
        assert main(["mark", str(archive), *map(str, options), "--format", "csv"]) == 0
        rows = csv.DictReader(capsys.readouterr().out.splitlines())
        assert [(row["points"], row["out_of"]) for row in rows][:3] == [
            (points, "7.5") for points in ("7.5", "6.5", "1")
        ]
        marks = marks_in(folder / "marked" / grades.name)
        assert marks == {"s001": 7.5, "s002": 6.5, "s003": 1, "s004": None}


def test_work_is_kept_for_each_id_and_goes_on_at_another_computer(browser, link, tmp_path):
    def change_id(student):
        press(page, "Change")
        page.get_by_label("Your id").fill(student)
        press(page, "Start")

    with signed_in(browser, link, "s001") as page:
        assert answer(page, SET[0], "s001") == "right"
        change_id("<b>s002</b>")
        has_points(page, 0)
        page.get_by_text("Your id: <b>s002</b>").wait_for()
        change_id("S 001")
        has_points(page, 2)
        file = download(page, SAVE, tmp_path)
        drill_cell(page, SET[1]).get_by_role("textbox").first.fill("1")
        page.get_by_text("Save it again").wait_for()
        page.goto(link.partition("#")[0])
        page.get_by_role("link", name="Week 1").click()
        has_points(page, 2)
    with visit(browser, link) as (page, faults):
        choose_to_import(page, file)
        has_points(page, 2)
        page.get_by_text("Imported: 1 new").wait_for()
        assert result(drill_cell(page, SET[0])) == RIGHT and faults == []


def test_every_drill_fits_a_phone_and_takes_its_answer(browser, served):
    link = f"{served}homework.html#version=1&title=Week+1&" + "&".join(f"{n}=1" for n in DRILLS)
    with signed_in(browser, link, "s001", **ON_A_PHONE) as page:
        for name, cell in zip(DRILLS, page.locator(".drill-cell").all(), strict=True):
            fill(cell, problem(name, "s001").answers)
            assert press_run(cell) == RIGHT, name


def test_a_bad_link_is_named(browser, served):
    causes = {
        "version=2&title=A&drill.estimate=1": "later release",
        "version=1&title=A": "cut short",
        "version=1&title=A&drill.estimate=1&drill.lea": "cut short",
        "version=1&title=A&gone.now=1": "no exercise gone.now",
        "version=1&title=<i>A</i>&drill.gone=1": "no drill.gone",
    }
    for address, cause in causes.items():
        with visit(browser, f"{served}homework.html#{address}") as (page, faults):
            if "drill.gone" in address:
                page.get_by_role("heading", name="<i>A</i>").wait_for()
                page.get_by_label("Your id").fill("s001")
                press(page, "Start")
            page.get_by_role("alert").get_by_text(cause).wait_for()
            assert faults == []
