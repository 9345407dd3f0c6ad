"""Marking a class's notebooks, beside the nbgrader program that $NBGRADER names.

Its folder must be on the PATH, and its Python must have ipykernel and credalnb. It gets the same
answers, without the chapter's text, which `mark` does not run either.
"""

import os
import re
import tempfile
from functools import partial
from pathlib import Path

import nbformat

from credalnb.classroom.notebooks import notebook
from credalnb.course.chapters import chapter_files
from tests.benchmarks.commands import PROGRAM, run
from tests.benchmarks.harness import Race


def solved_exercises(chapter):
    """A chapter's exercises with their solutions, as an assignment with a test for each."""
    solved = nbformat.reads(notebook(chapter, solutions=True), 4)
    start = next(i for i, cell in enumerate(solved.cells) if "## Exercises" in cell.source)
    cells, seen = [], set()
    for cell in solved.cells[start:]:
        call = re.search(r'^check\("(.*?)".*\Z', cell.source, re.M)
        if call and call[1] not in seen:
            seen.add(call[1])  # the answer cell, whose symbols the solution uses
            cells.append(nbformat.v4.new_code_cell(cell.source[: call.start()]))
        elif call:
            cells.append(graded(cell.source[: call.start()], f"answer{len(cells)}", solution=True))
            cells.append(graded(f"assert {call[0]}", f"test{len(cells)}", grade=True, points=1))
        else:
            cells.append(cell)
    return nbformat.v4.new_notebook(cells=cells, metadata=solved.metadata)


def graded(code, name, **kind):
    plain = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(code, metadata={"nbgrader": plain | kind | {"grade_id": name}})


def write_class(folder, chapter, students):
    """In nbgrader's layout, which `mark` reads too."""
    handed_in = [f"submitted/s{number:03}" for number in range(students)]
    exercises = solved_exercises(chapter)
    for place in "source", *handed_in:
        Path(folder, place, "week").mkdir(parents=True)
        nbformat.write(exercises, Path(folder, place, "week", "work.ipynb"))


def races(number, students, headline=False):
    [chapter] = [path for path in chapter_files() if path.stem.startswith(f"{number:02}_")]
    with tempfile.TemporaryDirectory() as folder:
        write_class(folder, chapter, students)
        ours, peer = partial(run, folder, PROGRAM, "mark", "submitted"), None
        if nbgrader := os.environ.get("NBGRADER"):
            run(folder, nbgrader, "generate_assignment", "week")
            peer = partial(run, folder, nbgrader, "autograde", "week", "--force")
        size = f"{students} solved notebooks of chapter {number}"
        yield Race("`mark`", size, ours, "nbgrader", peer, headline)


def marking():
    """Marking collected notebooks"""
    yield from races(1, 6, headline=True)


def whole_class():
    """Marking a whole class"""
    yield from races(1, 100)
    yield from races(6, 100)  # its proof needs sympy
