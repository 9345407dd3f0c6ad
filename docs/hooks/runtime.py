"""Give the site the package's Python runtime, and the editor that docs/runtime/ pins.

A page asks for them with `<div data-live="assets/its_module.js"></div>`.
"""

import logging
import re
from pathlib import Path

from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

import credalnb
from credalnb.classroom.runtime import cached, deno, python_runtime, run_in, source_archive
from credalnb.errors import InputError

log = logging.getLogger("mkdocs.hooks.runtime")

DOCS = Path(__file__).resolve().parents[1]

MARK = re.compile(r'<div data-live="([^"]+)"></div>')
NOT_BUILT = """<p class="not-live">To run Python in this page, build the site again
while connected to the internet.</p>"""
# A browser loads neither modules nor WebAssembly from a folder.
LOADER = """<p class="not-live" hidden>To run Python in this page, start
<code>python -m http.server</code> in the site's folder, and open <code>localhost:8000</code>.</p>
<script>
if (location.protocol === "file:") document.currentScript.previousElementSibling.hidden = false;
else addEventListener("DOMContentLoaded", () => import("./%s"));
</script>"""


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


def on_page_content(html, page, config, files):
    """Load the page's module, or say in one line why not."""
    if not files.get_file_from_path("assets/runtime/credalnb.zip"):
        return MARK.sub(NOT_BUILT, html)
    return MARK.sub(lambda mark: LOADER % get_relative_url(mark[1], page.url), html)


def bundle_editor(scratch: Path) -> None:
    log.info("Fetching the editor for the live pages (once)")
    run_in(scratch, deno(), "install", "--frozen")
    options = ["--minify", "--platform=browser", "--output=made/editor.js"]
    run_in(scratch, deno(), "bundle", *options, "editor.js")
