"""Drills: pencil problems with fresh numbers, for the chapters, homework and worksheets.

They need only the standard library and `credalnb.exact`. A seed gives the same problem in every
Python and every release, since a student's homework is drawn again when it is marked.

Examples:
    >>> problem = DRILLS["drill.estimate"].draw(homework_seed("Week 1", "s001"))
    >>> problem.mark(problem.answers)
    ✓ Correct.
"""

import unicodedata
from importlib import import_module

from credalnb.course.drills.problem import DRILLS, Drill, Problem

__all__ = ["DRILLS", "Drill", "Problem", "homework_seed", "plain_id"]

for topic in "learning", "averaging", "dominance", "cuts", "naive_credal", "decisions":
    import_module(f"{__name__}.{topic}")  # each adds its drills to DRILLS


def plain_id(student: str) -> str:
    """An id without what differs from one typing of it to the next: case, width and spaces."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


def homework_seed(title: str, student: str) -> str:
    """The seed of all a student's drills in one homework."""
    return f"homework\n{plain_id(title)}\n{plain_id(student)}"
