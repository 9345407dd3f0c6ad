"""Read a file that a student handed in: a notebook, or an export from the site. Nothing is run."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from credalnb.course.chapters import CHECK, Cell, chapter_files, chapter_number, read_chapter
from credalnb.errors import InputError
from credalnb.wording import listed

EXPORT_FORMAT, EXPORT_VERSIONS = "credalnb-answers", (1, 2)
CHAPTER_HEADING = re.compile(r"^# \d+[a-z]?\. ", re.M)
EXERCISES_HEADING = re.compile(r"^## Exercises", re.M)
HEADING = re.compile(r"^### Exercise \w+\.\d+: (.*)", re.M)
# The titles and the cells that earlier releases handed out, where they differ from today's.
EARLIER_STARTERS = Path(__file__).with_name("earlier_starters.json")


@dataclass(frozen=True)
class Question:
    """An exercise as the course asks it. `given` is the code that runs before its answer cell.

    `starters` are that cell as it is handed out, today's first.
    """

    chapter: str
    number: str
    title: str
    given: tuple[str, ...]
    starters: list[str]
    earlier_titles: list[str]


class CodeCell(NamedTuple):
    """A cell, and the exercises that it answers. `in_text`: it is not among the exercises."""

    code: str
    exercises: tuple[str, ...] = ()
    in_text: bool = False


@dataclass
class Submission:
    """What one file holds.

    Attributes:
        file: Its name.
        problem: Why it cannot be read at all, if so.
        remarks: What else the lecturer should know.
        export: The whole content of an export. Empty for a notebook.
        exercises: The exercises that it holds, answered or not.
        programs: Cells that run in order: all of a notebook's, or one answer of an export.
        in_markdown: The exercises under which the student wrote a cell that is not code.
    """

    file: str
    problem: str = ""
    remarks: list[str] = field(default_factory=list)
    export: dict[str, Any] = field(default_factory=dict)
    exercises: list[str] = field(default_factory=list)
    programs: list[list[CodeCell]] = field(default_factory=list)
    in_markdown: dict[str, str] = field(default_factory=dict)


@cache
def chapters() -> dict[str, list[Cell]]:
    """The cells of each chapter, by its number."""
    return {chapter_number(path): read_chapter(path) for path in chapter_files()}


@cache
def section_headings() -> set[str]:
    """The chapters' own headings, which end an exercise. A student's own heading does not."""
    texts = (cell.text for cells in chapters().values() for cell in cells if not cell.is_code)
    return {text.partition("\n")[0] for text in texts if text.startswith("## ")}


@cache
def handed_out() -> set[str]:
    """The code cells among the exercises that are ours, of this release or an earlier one."""
    earlier = json.loads(EARLIER_STARTERS.read_bytes()).values()
    cells = {cell for old in earlier for cell in old.get("given", [])}
    return cells.union(*((*q.starters, *q.given) for q in questions().values()))


@cache
def questions() -> dict[str, Question]:
    """Every exercise by name, in the order of the course."""
    found, earlier = {}, json.loads(EARLIER_STARTERS.read_bytes())
    for chapter, cells in chapters().items():
        title = ""
        given: list[str] = []
        for cell in cells:
            if not cell.is_code and EXERCISES_HEADING.search(cell.text):
                given = []
            elif heading := HEADING.match(cell.text):
                title = heading[1]
            elif cell.is_code and cell.tags <= {"folded"}:
                given.append(cell.text)
            elif "answer" in cell.tags:
                [name] = cell.checked
                old = {"starters": [], "titles": []} | earlier.get(name, {})
                number, starters = f"{chapter}.{cell.exercise}", [cell.text, *old["starters"]]
                found[name] = Question(chapter, number, title, (*given,), starters, old["titles"])
    return found


def read_submission(file: str, content: bytes) -> Submission:
    """Read a file's content. Its saved outputs and verdicts are never looked at."""
    try:
        value = json.loads(content)
        return from_notebook(file, value["cells"]) if "cells" in value else from_export(file, value)
    except InputError as error:
        return Submission(file, str(error))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return Submission(file, "it is not a whole notebook, nor an export from the site")


def from_export(file: str, export: dict[str, Any]) -> Submission:
    """Each answer runs by itself, as it does in the page."""
    if export["format"] != EXPORT_FORMAT or export["format_version"] not in EXPORT_VERSIONS:
        raise InputError(f"this release cannot read its version of the format {EXPORT_FORMAT}")
    answers = {name: unix_text(answer["code"]) for name, answer in export["answers"].items()}
    names = [name for name in questions() if name in answers] if answers else []
    programs = [[CodeCell(answers[name], (name,))] for name in names]
    remarks = unknown_exercises(set(answers))
    return Submission(file, "", remarks, export, names, programs)


def from_notebook(file: str, cells: list[dict[str, Any]]) -> Submission:
    """A cell answers the exercises that it checks, or else the one under whose heading it is."""
    by_title = {t: name for name, q in questions().items() for t in (q.title, *q.earlier_titles)}
    program: list[CodeCell] = []
    mentioned: set[str] = set()
    in_markdown: dict[str, str] = {}
    section: list[str] = []  # the exercise that we are in, if any
    chapter_start, in_solution = 0, False
    for cell in cells:
        text = unix_text("".join(cell["source"]))
        checked = CHECK.findall(text)
        if cell["cell_type"] == "code":
            program.append(CodeCell(text, tuple(checked or section)))
        elif heading := HEADING.search(text):
            title = heading[1].strip()
            section = [by_title[title]] if title in by_title else []
            chapter_start, in_solution = len(program), False
        elif EXERCISES_HEADING.search(text):
            section, above = [], program[chapter_start:]
            program[chapter_start:] = [c._replace(in_text=not c.exercises) for c in above]
        elif CHAPTER_HEADING.search(text):
            section, chapter_start = [], len(program)
        elif text.partition("\n")[0] in section_headings():
            section = []
        elif text == "#### Solution":
            in_solution = True
        elif text.strip() and not (in_solution or text.startswith("<details>")):
            in_markdown |= dict.fromkeys(checked or section, text)
        mentioned.update(checked + section)
    names = [name for name in questions() if name in mentioned]
    if not names:
        raise InputError("it holds no exercise of this course")
    return Submission(file, "", unknown_exercises(mentioned), {}, names, [program], in_markdown)


def unix_text(text: str) -> str:
    return text.replace("\r\n", "\n")


def unknown_exercises(names: set[str]) -> list[str]:
    """A remark on the exercises of another course or release, if there are any."""
    unknown = sorted(name for name in names if name not in questions())
    return [f"this release has no exercise {listed(unknown)}"] if unknown else []
