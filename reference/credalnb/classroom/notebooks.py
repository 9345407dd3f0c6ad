"""Make student and solution notebooks from a chapter, in Markdown that plain Jupyter renders."""

import re
import textwrap
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from credalnb.course.chapters import STEM, read_chapter

ADMONITION = re.compile(r'^(!!!|\?\?\?\+?) (\w+)(?: "(.*)")?\n((?:(?: {4}.*)?(?:\n|\Z))+)', re.M)
CODE_OR_MATHS = r"```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]*\$"
WORDS = r"(?:\$[^$]*\$|[^\[\]$])+"  # a link's text has brackets only within maths
LINK = re.compile(
    rf"{CODE_OR_MATHS}|\[(?P<words>{WORDS})\](?:\((?P<target>[^)\s]+)\)|\[[\w.]*\])", re.S
)
ATTRIBUTES = re.compile(r" *\{(?::| [#.])[^{}]*\}$", re.M)
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SETTING_UP = """\
> **To run this notebook** you need Python 3.11 or later, with the package `credalnb`, which is not
> on PyPI. On this chapter's page of the course's site, open *How to run this chapter as a notebook*
> and download the package. Install that file with `pip install FILE.whl jupyterlab`, or run
> `pip install . jupyterlab` in a copy of the source. Then start `jupyter lab`, open this notebook
> and choose *Run All Cells*."""


def collapsible(title: str, text: str) -> str:
    """Text that stays hidden until its title is clicked."""
    return f"<details>\n<summary>{title}</summary>\n\n{text}\n\n</details>"


def plain_admonition(match: re.Match[str]) -> str:
    """A box becomes a quotation, and a folded box stays folded."""
    marker, kind, title, body = match.groups()
    title, body = title or kind.capitalize(), textwrap.dedent(body).strip()
    if marker != "!!!":
        return collapsible(title, body) + "\n\n"
    return textwrap.indent(f"**{title}**\n\n{body}", "> ", lambda _: True) + "\n\n"


def plain_link(match: re.Match[str]) -> str:
    """Point a link at the neighbouring notebook, or name the page if it needs the site."""
    words, target = match["words"], match["target"] or ""
    if words is None or "://" in target:
        return match[0]
    if chapter := re.fullmatch(rf"(?:\.\./learn/)?({STEM})\.py(#.*)?", target):
        return f"[{words}]({chapter[1]}.ipynb)"
    if page := re.fullmatch(r"(?:\.\./)?(.*)\.md(#.*)?", target):
        return f"{words} (site page `{page[1]}`)"
    return words


def plain_markdown(text: str) -> str:
    """Rewrite what only MkDocs understands."""
    text = LINK.sub(plain_link, ATTRIBUTES.sub("", text))
    return ADMONITION.sub(plain_admonition, text).strip()


def notebook(path: Path, solutions: bool = False) -> str:
    """The text of a chapter's .ipynb file."""
    made, solved = [new_markdown_cell(SETTING_UP)], set()
    for cell in read_chapter(path):
        if "claims" in cell.tags or ("solution" in cell.tags and not solutions):
            continue
        if "solution" in cell.tags and cell.exercise not in solved:
            solved.add(cell.exercise)
            made.append(new_markdown_cell("#### Solution"))
        if cell.is_code:
            collapsed = {"jupyter": {"source_hidden": True}} if "folded" in cell.tags else {}
            made.append(new_code_cell(cell.text, metadata=collapsed))
        else:
            text = plain_markdown(cell.text)
            made.append(
                new_markdown_cell(collapsible("Hint", text) if "hint" in cell.tags else text)
            )
    for index, made_cell in enumerate(made):
        made_cell.id = f"cell-{index}"  # not random, so that an untouched copy can be recognized
    return nbformat.writes(new_notebook(cells=made, metadata={"kernelspec": KERNEL})) + "\n"
