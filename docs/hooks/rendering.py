"""Make all that the site takes from one chapter. Each call needs a process of its own."""

import html
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from chapter_page import as_script, page_markdown
from live_cells import listed_source, live_cells
from nbconvert.filters import markdown2html
from rules import faults
from running import run
from themes import in_both_themes

from credalnb.classroom.notebooks import notebook
from credalnb.course.chapters import read_chapter


def render_chapter(path: Path) -> dict:
    """Its page's Markdown, the HTML for each cell's slot, its script, notebooks and faults."""
    name, cells = f"learn/{path.name}", read_chapter(path)
    outputs = run(name, cells)
    live = live_cells(path, cells)
    for index, cell in live.items():
        if cell["role"] == "listing":
            cell |= listed_source(outputs[index])
    return {
        "markdown": page_markdown(path.stem, cells, live),
        "outputs": ["".join(map(output_html, shown)) for shown in outputs],
        "script": as_script(live),
        "notebook": notebook(path),
        "solutions": notebook(path, solutions=True),
        "faults": list(faults(cells, outputs)),
    }


def output_html(output: dict) -> str:
    """One output in its richest form, as Jupyter shows it."""
    data = output.get("data") or {"text/plain": output["text"]}
    if "text/html" in data:
        rich = data["text/html"]
    elif "text/markdown" in data:
        rich = markdown2html(data["text/markdown"])
    elif "text/latex" in data:
        rich = html.escape(data["text/latex"], quote=False)
    else:
        text = html.escape(data["text/plain"], quote=False)
        return f'<div class="output text">\n<pre>{text}</pre>\n</div>'
    return f'<div class="output rich">\n{in_site_classes(rich)}\n</div>'


def in_site_classes(rich: str) -> str:
    """Leave the look of tables, listings and figures to the theme."""
    output = BeautifulSoup(rich, "html.parser")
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
    return str(output).strip()
