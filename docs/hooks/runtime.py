"""Give the site the package's Python runtime, and the editor that docs/runtime/ pins.

A page asks for them with `<div data-live="assets/its_module.js"></div>`.
"""

import json
import logging
import re
from pathlib import Path

from live_cells import exercise_list
from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

import credalnb
from credalnb.classroom.runtime import cached, deno, python_runtime, run_in, source_archive
from credalnb.course.chapters import chapter_files
from credalnb.errors import InputError

log = logging.getLogger("mkdocs.hooks.runtime")

DOCS = Path(__file__).resolve().parents[1]

MARK = re.compile(r'<div data-live="([^"]+)"></div>')
NOT_BUILT = """<p class="not-live">To run Python in this page, build the site again
while connected to the internet.</p>"""
# assets/live/start.js hides this, or puts another cause in its place.
NOT_STARTED = """<p class="not-live">To run Python in this page, the browser must allow JavaScript,
and the server must send <code>.js</code> files with the type <code>text/javascript</code>.</p>"""


def on_files(files, config):
    """Add the runtime. Without it the site is still whole, but nothing in it runs."""
    try:
        folders = python_runtime(log.info), cached("editor", DOCS / "runtime", bundle_editor)
    except InputError as error:
        log.info("The pages will not run Python: %s", error)
        return
    for path in (path for folder in folders for path in folder.iterdir()):
        files.append(File.generated(config, f"assets/runtime/{path.name}", abs_src_path=str(path)))
    own_code = source_archive(Path(credalnb.__file__).parent, DOCS / "page")
    files.append(File.generated(config, "assets/runtime/credalnb.zip", content=own_code))
    included = {file.src_uri for file in files.documentation_pages()}
    chapters = [path for path in chapter_files() if f"learn/{path.name}" in included]
    exercises = f"export default {json.dumps(exercise_list(chapters))};"
    files.append(File.generated(config, "assets/live/exercise_list.js", content=exercises))


def on_page_content(html, page, config, files):
    """Load the page's module, or say in one line why not."""
    if not files.get_file_from_path("assets/runtime/credalnb.zip"):
        return MARK.sub(NOT_BUILT, html)
    if not (mark := MARK.search(html)):
        return html
    start, module = (get_relative_url(url, page.url) for url in ("assets/live/start.js", mark[1]))
    script = f'<script src="{start}" data-module="{module}"></script>'
    return html[: mark.start()] + script + MARK.sub(NOT_STARTED, html[mark.start() :])


def bundle_editor(scratch: Path) -> None:
    log.info("Fetching the editor for the live pages (once)")
    run_in(scratch, deno(), "install", "--frozen")
    options = ["--minify", "--platform=browser", "--output=made/editor.js"]
    run_in(scratch, deno(), "bundle", *options, "editor.js")
