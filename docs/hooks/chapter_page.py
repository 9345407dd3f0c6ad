"""Lay out a chapter's cells as Markdown, with a slot for what each cell shows."""

import json
import sys
import tomllib
from html import escape
from itertools import groupby
from pathlib import Path

from live_cells import EXERCISES, LISTING

from credalnb.course.chapters import Cell, chapter_number
from credalnb.course.drills import DRILLS

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from page.drills import practice

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
    "project"
]
WHEEL = f"credalnb-{PROJECT['version']}-py3-none-any.whl"  # hooks/package_file.py makes it
LIVE = '<div data-live="assets/live/chapter.js"></div>\n\n<p class="progress"></p>'
NOTEBOOK = """\
[Notebook](../notebooks/{stem}.ipynb)
[Notebook with solutions](../notebooks/solutions/{stem}.ipynb)
{{ .downloads }}

??? notebook "How to run this chapter as a notebook"
    You need Python 3.11 or later. Save the notebook above and
    [the package](../notebooks/{wheel}), which is not on PyPI, in one folder. There, run:

    ```sh
    pip install {wheel} jupyterlab
    jupyter lab {stem}.ipynb
    ```

    Then choose *Run All Cells*."""
ABOUT_EDITING = """\
You can edit and run the code on this page, the package's source too. *Reset* takes an edit back.
{ .if-live }"""
ABOUT_ANSWERS = """\
Answer on this page, and press *Check*. Type a number as `3/8`, or as a decimal with three
significant digits; a formula as `2*p*(1 - p)^2`; and a set as `{ham, spam}`. In code, write
`Fraction(3, 8)` for an exact number. Your work stays in this browser.
{ .if-live }"""
ABOUT_DRILLS = """\
## Drills

Work these with a pencil. *Another* gives fresh numbers, as often as you like.
{ .if-live }"""


def page_markdown(stem: str, cells: list[Cell], live: dict[int, dict]) -> str:
    """The cells in order, with hints and solutions folded, and the notebooks under the title."""
    shown = [(index, cell) for index, cell in enumerate(cells) if "claims" not in cell.tags]
    names = {cell.exercise: cell.checked[-1] for cell in cells if "answer" in cell.tags}
    parts, hand_in_at = [], 0
    for (exercise, tags), group in groupby(shown, lambda item: part_of(item[1])):
        text = "\n\n".join(cell_markdown(index, cell, live.get(index)) for index, cell in group)
        if exercise in names:  # before its heading, a place for other pages to link to
            text = f'<div id="{names.pop(exercise)}"></div>\n\n{text}'
        parts.append(fold(min(tags), min(tags).capitalize(), text) if tags else text)
        hand_in_at = len(parts) if exercise else hand_in_at
    parts.insert(
        hand_in_at or len(parts), f'{drills_markdown(stem)}\n\n<div class="hand-in"></div>'
    )
    title, _, text = "\n\n".join(parts).partition("\n")
    text = EXERCISES.sub(lambda heading: f"{heading[0]}\n\n{LIVE}\n\n{ABOUT_ANSWERS}\n", text)
    can_edit = any(cell["section"] == "text" for cell in live.values())
    opening = [
        title,
        NOTEBOOK.format(stem=stem, wheel=WHEEL),
        LIVE,
        ABOUT_EDITING if can_edit else "",
    ]
    return "\n\n".join([*opening, text])


def drills_markdown(stem: str) -> str:
    """The drills that name this chapter, each with its first problem."""
    parts = []
    for drill in DRILLS.values():
        if drill.chapter == chapter_number(Path(stem)):
            problem = practice(drill.name, 1)
            asked = "".join(f"<li>{label}</li>" for label in problem["labels"])
            parts.append(f"""### {drill.title} {{ #{drill.name} }}

<div class="drill" data-problem="{escape(json.dumps(problem))}">
<div class="question">{problem["question"]}<ul>{asked}</ul></div>
<details class="hint"><summary>Hint</summary><p>{escape(drill.method)}</p></details>
<details class="solution"><summary>Solution</summary><div>{problem["solution"]}</div></details>
</div>""")
    opening = '<div class="on-site" markdown="1">'
    return "\n\n".join([opening, ABOUT_DRILLS, *parts, "</div>"]) if parts else ""


def part_of(cell: Cell) -> tuple[int, frozenset[str]]:
    return cell.exercise, cell.tags & {"hint", "solution"}


def cell_markdown(index: int, cell: Cell, live: dict | None) -> str:
    """Text as it is; code as a listing, and then the slot for what it shows."""
    if not cell.is_code:
        return cell.text
    code, slot = f"````python\n{cell.text}\n````", f'<div data-cell="{index}"></div>'
    if "folded" in cell.tags:
        code = fold("code", "Show the code", code)
    if LISTING.fullmatch(cell.text):
        text = slot
    elif "answer" in cell.tags:
        text = code
    else:
        text = f'{code}\n\n<div class="built">{slot}</div>'
    if not live:
        return text
    opening = f'<div class="cell {live["role"]}-cell" data-index="{index}" markdown="1">'
    return f"{opening}\n\n{text}\n\n</div>"


def fold(kind: str, title: str, text: str) -> str:
    """Markdown that stays hidden until its title is clicked."""
    opening = f'<details class="{kind}" markdown="1">\n<summary>{title}</summary>'
    return f"{opening}\n\n{text}\n\n</details>"


def as_script(live: dict[int, dict]) -> str:
    """The live cells, for assets/live/chapter.js."""
    data = json.dumps(list(live.values())).replace("<", r"\u003c")
    return f'<script type="application/json" id="live-cells">{data}</script>'
