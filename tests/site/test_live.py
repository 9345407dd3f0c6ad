"""Chapters run Python in Chromium, served from a sub-path."""

import csv
import re
from functools import partial

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from credalnb.cli import main
from credalnb.course.chapters import chapter_files, chapter_number, read_chapter
from credalnb.course.drills import DRILLS
from docs.hooks.live_cells import LAST_LIVE_CHAPTER, live_cells
from docs.tools.browser import inspect, visit
from tests.site.student import (
    ON_A_PHONE,
    RIGHT,
    answer_cell,
    attempt,
    attempts,
    cell_of,
    export,
    fill,
    opened,
    press,
    press_run,
    progress,
    result,
    write,
)


@pytest.fixture
def chapter(browser, served):
    return partial(opened, browser, served)


def first_editor(page):
    return page.locator(".answer-cell:not(:has(.fields))").first


def is_stale(cell):
    faded = cell.locator(".built, .result").evaluate_all(
        "parts => parts.every((part) => getComputedStyle(part).opacity < 0.5)"
    )
    assert cell.get_by_text("Out of date").is_visible() == faded
    return faded


@pytest.mark.parametrize("path", chapter_files(), ids=lambda path: path.stem)
def test_every_exercise_takes_its_solution_and_names_a_mistake(chapter, path):
    with chapter(path.stem) as page:
        exercises = list(attempts(path))
        for cell, wrong, feedback, right in exercises:
            assert attempt(page, cell, wrong) == ("wrong", f"✗ Not yet. {feedback}"), wrong
            state, shown = attempt(page, cell, right)
            assert state == "right", (right, shown)
        assert progress(page) == f"{len(exercises)} of {len(exercises)} exercises right"
        drills = [drill for drill in DRILLS.values() if drill.chapter == chapter_number(path)]
        for drill, cell in zip(drills, page.locator(".drill-cell").all(), strict=True):
            fill(cell, drill.draw(1).answers)
            assert press_run(cell) == RIGHT, drill.name
        if int(path.name[:2]) <= LAST_LIVE_CHAPTER:
            every_cell_shows_what_it_was_built_with(page, path)


def every_cell_shows_what_it_was_built_with(page, path):
    def content(part):
        page.evaluate("async () => { await MathJax.typesetPromise(); }")
        return "".join(part.text_content().split())

    inspect(page)  # unfolds
    for cell in live_cells(path, read_chapter(path)).values():
        if cell["role"] == "plain":
            root = cell_of(page, cell)
            state, shown = press_run(root)
            assert state == "done", shown
            if built := content(root.locator(".built")):
                assert content(root.locator(".result")) == built
    assert inspect(page) == []


def test_a_broken_least_factor_fails_its_proof_and_spoils_no_exercise(chapter):
    [path] = (path for path in chapter_files() if path.stem == "06_closed_form")
    with chapter(path.stem) as page:
        listing = page.locator(".listing-cell", has_text="def least_factor")
        listing = page.locator(f'.cell[data-index="{listing.get_attribute("data-index")}"]')
        proof = page.locator(".plain-cell", has_text="proofs.minimum_is_at_the_chosen_endpoint")
        assert page.locator(".stale").count() == 0
        source = listing.locator("pre code").text_content()
        write(
            listing, f"{source}\n\ndef least_factor(*rhos):\n    return factor(rhos[3], *rhos[:3])"
        )
        assert is_stale(proof) and is_stale(page.locator(".figure-cell").first)
        listing.locator(".run").click()
        state, shown = result(proof)
        assert state == "error" and "ProofError" in shown and "does not follow" in shown
        assert not is_stale(proof)
        for cell, _, _, right in attempts(path):
            assert attempt(page, cell, right)[0] == "right"
        page.reload()
        listing.locator(".run").wait_for()
        assert is_stale(proof)
        assert press_run(proof)[0] == "error"
        press(listing, "Reset")
        assert page.locator(".stale").count() == 0 and proof.locator(".built").is_visible()
        assert press_run(proof)[0] == "done"


def test_nothing_loads_until_the_reader_asks_and_work_survives_a_reload(chapter):
    with chapter() as page:
        fill(answer_cell(page, 1), ["1/3"])
        assert press_run(answer_cell(page, 1)) == RIGHT
        write(first_editor(page), "draft = '<b>'")
        requests = []
        page.context.on("request", lambda request: requests.append(request.url))
        page.reload(wait_until="networkidle")
        assert requests and not re.search("/runtime/|/worker.js", " ".join(requests))
        assert answer_cell(page, 1).get_by_role("textbox").input_value() == "1/3"
        assert result(answer_cell(page, 1)) == RIGHT
        assert first_editor(page).locator("pre code").inner_text() == "draft = '<b>'"
        assert progress(page).startswith("1 of")
        assert page.locator(".md-nav a[data-progress^='1/']").count() == 1
        fill(answer_cell(page, 1), ["1/4"])
        assert progress(page).startswith("0 of")


def test_an_edit_makes_stale_the_cells_that_run_after_it(chapter):
    with chapter() as page:
        cells = page.locator(".plain-cell:not(:has(details.code)):has(.built .output)")
        first, second, third = cells.all()[:3]
        write(second, "print('edited')")
        assert [is_stale(cell) for cell in (first, second, third)] == [False, True, True]
        assert press_run(second) == ("done", "edited") and not is_stale(second)
        write(second, "print('again')")
        assert is_stale(second)


def test_long_output_leaves_the_verdict_in_view(chapter):
    with chapter(**ON_A_PHONE) as page:
        cell = first_editor(page)
        starter = cell.locator("pre code").text_content()
        write(cell, f"for n in range(100_000): print(n)\n{starter.replace('...', '0.5')}")
        assert press_run(cell)[0] == "wrong"
        top, verdict = (cell.locator(part).bounding_box() for part in (".run", "[data-verdict]"))
        assert verdict["y"] + verdict["height"] - top["y"] < page.viewport_size["height"]


def test_a_drill_gives_another_problem_and_keeps_the_work_on_each(chapter):
    drill = DRILLS["drill.estimate"]
    [path] = (path for path in chapter_files() if chapter_number(path) == drill.chapter)

    def shows(seed):
        question = BeautifulSoup(drill.draw(seed).question, "html.parser")
        expect(cell.locator(".question")).to_have_text(question.text)

    with chapter(path.stem) as page:
        place = page.locator(f'[id="{drill.name}"] + .drill')
        cell = place.locator(".cell")
        for seed in 1, 2, 3:
            shows(seed)
            problem = drill.draw(seed)
            assert not place.locator("details.solution > div").is_visible()
            fill(cell, ["7/5"] * len(problem.labels))
            assert press_run(cell)[0] == "wrong"
            place.get_by_text("Solution", exact=True).click()
            solution = BeautifulSoup(problem.solution, "html.parser").text
            expect(place.locator("details.solution > div")).to_have_text(solution)
            fill(cell, problem.answers)
            assert press_run(cell) == RIGHT
            press(cell, "Another")
        shows(4)
        page.reload()
        shows(4)
        press(cell, "Previous")
        shows(3)
        assert result(cell) == RIGHT
        assert inspect(page) == []


def test_an_endless_loop_can_be_stopped(chapter):
    with chapter() as page:
        fill(answer_cell(page, 1), ["1/3"])
        assert press_run(answer_cell(page, 1)) == RIGHT
        cell = first_editor(page)
        write(cell, "while True: print('more')")
        cell.locator(".run").click()
        cell.get_by_role("button", name="Stop").click()
        assert result(cell) == ("stopped", "Stopped.")
        write(cell, "def f(): f()\nf()")
        assert "RecursionError" in press_run(cell)[1]
        assert press_run(answer_cell(page, 1)) == RIGHT


def test_the_keyboard_is_enough(chapter):
    with chapter() as page:
        answer_cell(page, 1).get_by_role("textbox").focus()
        page.keyboard.type("1/3\n")
        assert result(answer_cell(page, 1)) == RIGHT
        cell = first_editor(page)
        cell.locator(".run").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        cell.locator(".cm-focused").wait_for()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type("for n in 'ps':\nprint(n)")  # it indents, and these keys are the theme's
        page.keyboard.press("Shift+Enter")
        assert result(cell)[1].startswith("p\ns")
        page.keyboard.press("Escape")
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.textContent") == "Check"


def test_a_phone_is_enough(chapter):
    with chapter(**ON_A_PHONE) as page:
        cell = first_editor(page)
        cell.locator("pre code").tap()
        cell.locator(".cm-focused").wait_for()
        write(cell, f"{'long_' * 30}name")
        cell.locator(".run").tap()
        assert "NameError" in result(cell)[1]
        assert inspect(page) == []


def test_mark_reads_the_export_of_several_chapters(chapter, tmp_path, capsys):
    with chapter() as page:
        fill(answer_cell(page, 1), ["1/3"])
        page.goto(page.url.replace("01_one_prior", "06_closed_form"))
        fill(answer_cell(page, 2), ["1/7"])
        export(page, "Élève 1", tmp_path)
    assert main(["mark", str(tmp_path), "--format", "csv"]) == 0
    [row] = csv.DictReader(capsys.readouterr().out.splitlines())
    assert (row["student"], row["right"], row["wrong"]) == ("Élève 1", "1", "1")


def test_from_a_folder_a_chapter_says_how_to_run_it(site, browser):
    with visit(browser, site / "learn/01_one_prior.html") as (page, faults):
        assert "http.server" in page.locator(".not-live:visible").first.inner_text()
        assert page.locator(".run, .if-live:visible").count() == 0
        assert "answer = ..." in answer_cell(page, 1).inner_text()
        assert faults == []
