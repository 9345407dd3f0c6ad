"""What the copy button takes from a session runs when it is pasted."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from docs.hooks.copying import statements
from docs.tools.browser import visit

DOCS = Path(__file__).parents[2] / "docs"
SESSION = re.compile(r"^ *```(console|pycon)|^::: ", re.MULTILINE)  # the API's are in docstrings
PAGES = [
    path.relative_to(DOCS).with_suffix(".html").as_posix()
    for path in sorted(DOCS.rglob("*.md"))
    if SESSION.search(path.read_text(encoding="utf-8"))
]
INTERPRETER = """
import code, sys
class Strict(code.InteractiveConsole):
    def showtraceback(self, *_, **__): raise
    showsyntaxerror = showtraceback
for session in sys.stdin.read().split("\\0"):
    console = Strict()
    for line in session.split("\\n"):
        console.push(line)
"""


def run(command, folder, **options):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options |= {"cwd": folder, "env": os.environ | {"PATH": path}}
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def paste(sessions, folder):
    return run([sys.executable, "-c", INTERPRETER], folder, input="\0".join(sessions))


def test_the_pages_that_are_run_are_those_with_a_session(site):
    copied = [path for path in site.rglob("*.html") if b"<code data-copy=" in path.read_bytes()]
    assert {path.relative_to(site).as_posix() for path in copied} == set(PAGES)


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_sessions_run_as_copied(site, name, tmp_path):
    """In the page's order, in a folder that holds the files which it shows or links to."""
    page = BeautifulSoup((site / name).read_bytes(), "html.parser")
    for title in page.select(".highlight > .filename"):
        (tmp_path / title.text).write_text(title.parent.code.text, encoding="utf-8")
    for link in page.select("a[download]"):
        shutil.copy((site / name).parent / link["href"], tmp_path)
    sessions = {}  # an entry of the API stands alone; the rest of a page is one session
    for listing in page.select("[data-copy]"):
        assert listing["data-copy"].strip(), listing.text
        if listing.text.startswith("$"):
            done = run(["bash", "-c", listing["data-copy"]], tmp_path)
            assert done.returncode == ("FAIL" in listing.text), listing["data-copy"] + done.stderr
        else:
            entry = id(listing.find_parent(class_="doc-object"))
            sessions[entry] = f"{sessions.get(entry, '')}{listing['data-copy']}\n"
    if sessions:
        done = paste(sessions.values(), tmp_path)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("sessions", [["1 / 0\n"], [">>> 1\n"], ["a = 1\n", "a\n"]])
def test_a_session_that_cannot_be_pasted_fails(sessions, tmp_path):
    assert paste(sessions, tmp_path).returncode == 1


def test_the_button_copies_no_prompt_and_no_output(served, browser):
    options = {"permissions": ["clipboard-read", "clipboard-write"]}
    with visit(browser, f"{served}use/your_table.html", **options) as (page, _):
        block = page.locator(".highlight", has_text="$ credalnb classify").first
        command = block.locator("code").inner_text().splitlines()[0].removeprefix("$ ")
        block.locator("[data-clipboard-target]").click()
        assert page.evaluate("navigator.clipboard.readText()") == command


def test_a_block_ends_with_a_blank_line_and_what_raises_is_left_out():
    session = (
        ">>> for n in 1, 2:\n...     print(n)\n1\n2\n"
        ">>> 1 / 0\nTraceback (most recent call last):\nZeroDivisionError: division by zero\n"
        ">>> n\n2\n"
    )
    assert statements(session) == "for n in 1, 2:\n    print(n)\n\nn\n"
