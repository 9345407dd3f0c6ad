"""Find the answers in a file that a student handed in: a notebook, or an export from the site."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from credalnb.classroom.slicing import needed, statements
from credalnb.course.chapters import CHECK, chapter_files, chapter_number, read_chapter
from credalnb.errors import InputError

EXPORT_FORMAT, EXPORT_VERSION = "credalnb-answers", 1
HEADING = re.compile(r"^### Exercise \w+\.\d+: (.*)", re.M)
# Answer cells as earlier releases handed them out, where they differ from today's.
EARLIER_STARTERS = Path(__file__).with_name("earlier_starters.json")


@dataclass(frozen=True)
class Question:
    """An exercise as the course asks it. `given` is the code that runs before its answer cell."""

    chapter: str
    number: str
    title: str
    given: tuple[str, ...]
    starters: list[str]


@dataclass(frozen=True)
class Attempt:
    """One try at an exercise. The last statement of `program` calls `check`."""

    name: str
    program: tuple[str, ...]


@cache
def questions() -> dict[str, Question]:
    """Every exercise by name, in the order of the course."""
    found, earlier = {}, json.loads(EARLIER_STARTERS.read_bytes())
    for path in chapter_files():
        chapter, title = chapter_number(path), ""
        given: list[str] = []
        for cell in read_chapter(path):
            if not cell.is_code and re.search("^## Exercises", cell.text, re.M):
                given = []
            elif heading := HEADING.match(cell.text):
                title = heading[1]
            elif cell.is_code and cell.tags <= {"folded"}:
                given.append(cell.text)
            elif "answer" in cell.tags:
                [name] = cell.checked
                number, starters = f"{chapter}.{cell.exercise}", [cell.text, *earlier.get(name, [])]
                found[name] = Question(chapter, number, title, tuple(given), starters)
    return found


def read_submission(path: Path) -> dict[str, list[Attempt]]:
    """The attempts at each exercise that the file was set. Its saved outputs are never read."""
    try:
        content = json.loads(path.read_bytes())
        found = from_notebook(content["cells"]) if "cells" in content else from_export(content)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError("it is not a whole notebook, nor an export from the site") from error
    if not found:
        raise InputError("it holds no exercise of this course")
    return found


def from_export(content: dict[str, Any]) -> dict[str, list[Attempt]]:
    """An export leaves out the exercises that the student did not touch."""
    if (content["format"], content["format_version"]) != (EXPORT_FORMAT, EXPORT_VERSION):
        raise InputError(f"it is not in version {EXPORT_VERSION} of the format {EXPORT_FORMAT}")
    if unknown := content["answers"].keys() - questions().keys():
        raise InputError(f"this release has no exercise {min(unknown)!r}")
    chapters = {questions()[name].chapter for name in content["answers"]}
    answered = {name: attempts(name, [a["code"]], [0]) for name, a in content["answers"].items()}
    return {
        name: answered.get(name, []) for name, q in questions().items() if q.chapter in chapters
    }


def from_notebook(cells: list[dict[str, Any]]) -> dict[str, list[Attempt]]:
    """An answer is found by its call to `check` or, if that was deleted, by its heading."""
    by_title = {question.title: name for name, question in questions().items()}
    code: list[str] = []
    sections: dict[str | None, list[int]] = {}  # the code cells under each exercise's heading
    section: list[int] = []
    for cell in cells:
        text = "".join(cell["source"])
        if cell["cell_type"] == "code":
            section.append(len(code))
            code.append(text)
        elif heading := HEADING.search(text):
            section = sections.setdefault(by_title.get(heading[1]), [])
    named = {name for text in code for name in CHECK.findall(text)}
    return {
        name: attempts(name, code, sections.get(name, []))
        for name in questions()
        if name in named or name in sections
    }


def attempts(name: str, code: list[str], section: list[int]) -> list[Attempt]:
    """One attempt for each call to `check`, but none in a cell that is as it was handed out.

    If no cell calls `check`, the call is put back at the end of the cells in `section`.
    """
    question, cells = questions()[name], [statements(text) for text in code]
    starters = [statements(text) for text in question.starters]
    if not any(name in CHECK.findall(s.source) for cell in cells for s in cell):
        for index in [index for index in section if cells[index]][-1:]:
            cells[index] = [*cells[index], starters[0][-1]]
    found = []
    for index, cell in enumerate(cells):
        for count, statement in enumerate(cell, 1):
            if name in CHECK.findall(statement.source) and cell not in starters:
                found.append(Attempt(name, (*question.given, *needed(cells, index, count))))
    return found
