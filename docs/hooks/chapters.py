"""Turn each chapter into a page: MkDocs renders its text, and mkdocs-jupyter its outputs.

Left alone, mkdocs-jupyter would render the text too, with no boxes and with links unchecked.
"""

import logging
import os
import re
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup, Tag
from chapter_page import as_script, page_markdown
from live_cells import listed_source, live_cells
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File
from nbformat.v4 import new_code_cell, new_notebook
from rules import faults
from running import run
from themes import in_both_themes

from credalnb.classroom.notebooks import notebook
from credalnb.course.chapters import Cell, chapter_files, read_chapter

log = logging.getLogger("mkdocs.hooks.chapters")

SLOT = re.compile(r'<div data-cell="(\d+)"></div>')

# By page: its cells with the job that runs them, and then the HTML of each cell's outputs
# with the script that describes its live cells.
jobs: dict[str, tuple[list[Cell], Future]] = {}
rendered: dict[str, tuple[list[str], str]] = {}


def on_config(config):
    """List the chapters under Learn."""
    for section in config.nav:
        if section == {"Learn": []}:
            section["Learn"] = [f"learn/{path.name}" for path in chapter_files()]


@event_priority(-50)  # after mkdocs-jupyter has made pages of the chapters
def on_files(files, config):
    """Start every chapter running, and add its notebooks to the site."""
    jobs.clear()
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    for file in files.documentation_pages():
        # The plugin's wrapper forgets that its file is excluded, as it is from a preview.
        if file.src_uri.endswith(".py") and file.file.inclusion.is_included():
            path = Path(file.abs_src_path)
            cells = read_chapter(path)
            jobs[file.src_uri] = cells, pool.submit(run, file.src_uri, cells)
            for folder, solutions in ("notebooks", False), ("notebooks/solutions", True):
                name = f"{folder}/{path.stem}.ipynb"
                files.append(File.generated(config, name, content=notebook(path, solutions)))
    pool.shutdown(wait=False)


def on_build_error(error):
    """Do not keep an author waiting for the other chapters."""
    for _, job in jobs.values():
        job.cancel()


def on_page_markdown(markdown, page, config, files):
    """Replace a chapter's source by Markdown, with a slot for each cell's outputs."""
    name = page.file.src_uri
    if name not in jobs:
        return markdown
    cells, job = jobs[name]
    outputs = job.result()
    for fault in faults(cells, outputs):
        log.warning("%s: %s", name, fault)
    live = live_cells(Path(name), cells)
    for index, cell in live.items():
        if cell["role"] == "listing":
            cell |= listed_source(outputs[index])
    rendered[name] = render_outputs(outputs, page, config, files), as_script(live)
    del page.render  # the plugin's method; MkDocs' own now takes over
    return page_markdown(Path(name).stem, cells, live)


def on_page_content(html, page, config, files):
    """Fill the slots."""
    if page.file.src_uri not in rendered:
        return html
    outputs, script = rendered.pop(page.file.src_uri)
    return SLOT.sub(lambda slot: outputs[int(slot[1])], html) + script


def render_outputs(outputs: list[list], page, config, files) -> list[str]:
    """Have mkdocs-jupyter render the outputs, and take them out of its page."""
    cells = [new_code_cell("pass", outputs=shown) for shown in outputs if shown]
    chapter = page.file.abs_src_path
    with tempfile.TemporaryDirectory() as folder:
        page.file.abs_src_path = str(Path(folder, "outputs.ipynb"))
        nbformat.write(new_notebook(cells=cells), page.file.abs_src_path)
        page.render(config, files)
    page.file.abs_src_path = chapter
    areas = iter(BeautifulSoup(page.content, "html.parser").find_all(class_="jp-OutputArea"))
    return [
        "".join(map(output_html, next(areas).select(".jp-OutputArea-output"))) if shown else ""
        for shown in outputs
    ]


def output_html(output) -> str:
    """One output, in the site's own classes."""
    for style in output.select("style"):
        style.decompose()
    for table in output.select("table"):
        table.attrs = {}  # the theme styles only tables without a class
    for listing in output.select("div[class*=highlight]"):
        listing["class"] = "highlight"
        listing.pre.name = "code"
        listing.code.wrap(Tag(name="pre"))
    for image in output.select("figure.plot img"):
        in_both_themes(image)
    kind = "text" if "jp-RenderedText" in output["class"] else "rich"
    return f'<div class="output {kind}">{output.decode_contents()}</div>'
