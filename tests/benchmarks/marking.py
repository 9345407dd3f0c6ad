"""Marking a class's homework."""

import json
import tempfile
from functools import partial
from pathlib import Path

from credalnb.classroom.notebooks import notebook
from credalnb.course.chapters import chapter_files
from tests.benchmarks.commands import PROGRAM, run
from tests.benchmarks.harness import Race

STUDENTS = 100


def write_class(folder, chapter, students):
    """Solved notebooks in which no two students' code is the same, so that all of it runs."""
    solved = notebook(chapter, solutions=True)
    for student in range(students):
        made, is_solution = json.loads(solved), False
        for cell in made["cells"]:
            text = "".join(cell["source"])
            if is_solution and cell["cell_type"] == "code" and "check(" in text:
                cell["source"], is_solution = f"student = {student}\n{text}", False
            is_solution |= text == "#### Solution"
        Path(folder, f"{student}.ipynb").write_text(json.dumps(made))


def marking():
    """Marking collected notebooks"""
    with tempfile.TemporaryDirectory() as folder:
        write_class(folder, chapter_files()[0], STUDENTS)
        size = f"{STUDENTS} solved notebooks of chapter 1"
        yield Race("`mark`", size, partial(run, folder, PROGRAM, "mark", "."))
