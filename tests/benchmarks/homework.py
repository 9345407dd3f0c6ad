"""A large class's drills, from the platform's zip to its filled list and the pages of feedback."""

import tempfile
from functools import partial
from pathlib import Path

from credalnb.classroom.homework import read_homework
from tests.benchmarks.commands import in_empty_folder
from tests.benchmarks.harness import Race
from tests.classroom import platforms


def marking_drills():
    """Marking a homework"""
    homework = read_homework("class-2")
    drills = [drill.name for drill in homework.drills]
    students = {
        f"s{n}": {"work.json": platforms.export(homework.title, f"s{n}", drills, f"s{n - n % 2}")}
        for n in range(1000)
    }
    with tempfile.TemporaryDirectory() as folder:
        work, grades = platforms.moodle(Path(folder), students)
        options = ["--homework", "class-2", "--list", grades, "--out", "marked"]
        job = partial(in_empty_folder, "mark", work, *options)
        yield Race("`mark --homework`", f"1,000 students, {len(drills)} drills", job, headline=True)
