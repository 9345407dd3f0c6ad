"""Work through a chapter's page as a student does."""

import ast
from collections.abc import Mapping, Set
from contextlib import contextmanager, redirect_stdout

from playwright.sync_api import expect

from credalnb.course.answers import is_collection, plain
from credalnb.course.chapters import read_chapter
from credalnb.course.checking import answer_key
from docs.hooks.live_cells import live_cells
from docs.tools.browser import PATIENCE, PHONE, visit

expect.set_options(timeout=PATIENCE)

FINISHED = ':not([data-state="running"])'
RIGHT = "right", "✓ Correct."
ON_A_PHONE = {"viewport": PHONE, "has_touch": True, "is_mobile": True}


@contextmanager
def opened(browser, site, stem="01_one_prior", **options):
    """A chapter in a fresh browser. It may raise no script error, and ask for nothing outside."""
    with visit(browser, f"{site}learn/{stem}.html", **options) as (page, faults):
        page.locator("article.is-live").wait_for()
        yield page
        assert faults == []


def another_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    tab.locator("article.is-live").wait_for()
    return tab


def progress(page):
    return page.locator("p.progress a").first.inner_text()


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def download(page, button, folder):
    """The file that a button saves."""
    with page.expect_download() as saving:
        press(page, button)
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def export(page, name, folder):
    page.get_by_label("type your name").fill(name)
    return download(page, "Export answers", folder)


def choose_to_import(page, path):
    with page.expect_file_chooser() as choosing:
        press(page, "Import answers")
    choosing.value.set_files(path)


def cell_of(page, cell):
    return page.locator(f'.cell[data-index="{cell["index"]}"]')


def answer_cell(page, number):
    """Counting from 1."""
    return page.locator(".answer-cell").nth(number - 1)


def write(cell, code):
    """Replace the code in a cell's editor."""
    cell.locator(".run").wait_for()
    if (edit := cell.get_by_role("button", name="Edit")).is_visible():
        edit.click()
    cell.get_by_role("textbox").press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def fill(cell, texts):
    cell.locator(".run").wait_for()
    for field, text in zip(cell.get_by_role("textbox").all(), texts, strict=True):
        field.fill(text)


def result(cell):
    """Wait for the run to end. Its state, and the text that it shows."""
    cell.and_(cell.page.locator(FINISHED)).wait_for()
    return cell.get_attribute("data-state"), cell.locator(".result").inner_text().strip()


def press_run(cell):
    cell.locator(".run").click()
    return result(cell)


def on_paper(value):
    """A value as a student would type it: 1/3, p^2, {ham, spam}."""
    value = plain(value)
    if isinstance(value, Mapping):
        return repr(value)
    if is_collection(value):
        items = ", ".join(map(on_paper, value))
        return f"{{{items}}}" if isinstance(value, Set) else f"[{items}]"
    return str(value).replace("**", "^")


def field_texts(value, fields):
    value = plain(value)
    parts = [value] if fields == 1 else value.values() if isinstance(value, Mapping) else value
    return [on_paper(part) for part in parts]


def attempts(path):
    """For each exercise: its cell, then a known mistake with its feedback, then the solution.

    An attempt is the texts of the fields, or the code for the editor.
    """
    cells = read_chapter(path)
    live = live_cells(path, cells)
    for cell in (cell for cell in live.values() if cell["role"] == "answer"):
        name, exercise = cell["name"], cells[cell["index"]].exercise
        *_, solution = (
            c for i, c in live.items() if cells[i].exercise == exercise and cells[i].checked
        )
        codes = [live[index]["code"] for index in [*solution["after"], solution["index"]]]
        mistake, feedback = answer_key(name).mistakes[0]
        if cell["around"]:
            fields = len(cell["around"]) - 1
            right, wrong = field_texts(checked_value(codes), fields), field_texts(mistake, fields)
        else:
            right = "\n\n".join(codes[len(cell["after"]) :])
            wrong = (
                "from credalnb.course.checking import answer_key\n"
                f"check({name!r}, answer_key({name!r}).mistakes[0][0])"
            )
        yield cell, wrong, feedback, right


def checked_value(codes):
    """What the last of some cells passes to `check`."""
    *statements, last = ast.parse("\n".join(codes)).body
    names = {}
    with redirect_stdout(None):
        exec(ast.unparse(ast.Module(statements, [])), names)
    return eval(ast.unparse(last.value.args[1]), names)


def attempt(page, cell, answer):
    (fill if cell["around"] else write)(cell_of(page, cell), answer)
    return press_run(cell_of(page, cell))
