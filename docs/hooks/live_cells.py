"""Decide which cells of a chapter a reader can run in the page, and describe them for it."""

import ast
import re
from collections import Counter
from pathlib import Path
from zlib import crc32

from credalnb.course.chapters import Cell, chapter_number, read_chapter

LAST_LIVE_CHAPTER = 6  # the later ones need libraries that a browser lacks
EXERCISES = re.compile(r"^## Exercises$", re.MULTILINE)
HEADING = re.compile(r"### Exercise (\S+): (.*)")
LISTING = re.compile(r"source\([^()]*\)")


def live_cells(path: Path, cells: list[Cell]) -> dict[int, dict]:
    """By index, each cell that takes part. assets/live/chapter.js reads these.

    A cell runs `after` the plain cells before it in its section, which is the text or the
    exercises. A solution also runs after the earlier cells of its own exercise.
    """
    all_live = int(path.name[:2]) <= LAST_LIVE_CHAPTER
    section, plain, found = "text", [], {}
    names = Counter()
    for index, cell in enumerate(cells):
        if not cell.is_code and EXERCISES.search(cell.text):
            section, plain = "exercises", []
        role = role_of(cell, section)
        if not role or (section == "text" and not all_live):
            continue
        runnable = [i for i in found if found[i]["role"] != "figure"]
        own = [i for i in runnable if role == "solution" and cells[i].exercise == cell.exercise]
        found[index] = {
            "index": index,
            "role": role,
            "section": section,
            "code": cell.text,
            "after": sorted({*plain, *own}),
            "editable": role == "answer" or (all_live and role != "figure"),
        }
        if role == "plain":
            plain.append(index)
        if role == "answer":
            question = next(other for other in cells if other.exercise == cell.exercise)
            found[index] |= {
                "name": "".join(cell.checked[-1:]),
                "number": f"{chapter_number(path)}.{cell.exercise}",
                "around": None if "*Code · " in question.text else around_blanks(cell.text),
            }
        else:  # named by its code, so that a saved edit never lands in another cell
            name = f"{path.stem}.{crc32(cell.text.encode())}"
            found[index]["name"] = name + "+" * names[name]  # two cells may hold the same code
            names[name] += 1
    return found


def exercise_list(paths: list[Path]) -> dict[str, dict[str, str]]:
    """The exercises of some chapters by name, for assets/live/exercises.js."""
    found = {}
    for path in paths:
        for cell in read_chapter(path):
            if heading := HEADING.match(cell.text):
                number, title = heading.groups()
            elif "answer" in cell.tags:
                [name] = cell.checked
                href = f"learn/{path.stem}.html#{name}"
                found[name] = {"number": number, "title": title, "href": href}
    return found


def role_of(cell: Cell, section: str) -> str | None:
    """None for text, claims, and a listing inside an exercise. A figure is never run again."""
    if not cell.is_code or "claims" in cell.tags:
        return None
    if LISTING.fullmatch(cell.text):
        return "listing" if section == "text" else None
    if re.search(r"^figure\(", cell.text, re.MULTILINE):
        return "figure"
    return min(cell.tags & {"answer", "solution"}, default="plain")


def around_blanks(code: str) -> list[str] | None:
    """The code between the `...` of an answer that is a value. Each `...` becomes a field."""
    nodes = list(ast.walk(ast.parse(code)))
    blanks = [node for node in nodes if isinstance(node, ast.Constant) and node.value is ...]
    if not blanks or any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in nodes):
        return None
    lines = code.encode().splitlines(keepends=True)  # the tree counts columns in bytes
    for blank in blanks:
        line = lines[blank.lineno - 1]
        lines[blank.lineno - 1] = (
            line[: blank.col_offset] + b"\0\0\0" + line[blank.end_col_offset :]
        )
    return b"".join(lines).decode().split("\0\0\0")


def listed_source(outputs: list) -> dict:
    """The code that a `source(...)` cell shows, and the modules that it is from."""
    heading, code, _ = outputs[-1].data["text/markdown"].split("````")
    return {"code": code.removeprefix("python\n").rstrip(), "modules": heading.split("`")[1::2]}
