"""Draw and mark the drills, for assets/live/drills.js and homework.js."""

from typing import Any

from credalnb.course.drills import DRILLS, homework_seed
from credalnb.errors import InputError


def practice(name: str, seed: int) -> dict[str, Any]:
    """A problem for a chapter, with its worked solution."""
    return posed(name, seed) | {"solution": DRILLS[name].draw(seed).solution}


def homework(title: str, student: str, names: list[str]) -> dict[str, dict[str, Any]]:
    """A student's own problems, by name. Their solutions never reach the page."""
    if unknown := [name for name in names if name not in DRILLS]:
        raise InputError(f"This site has no {unknown[0]}. Ask your lecturer for the link.")
    return {name: posed(name, homework_seed(title, student)) for name in names}


def posed(name: str, seed: str | int) -> dict[str, Any]:
    """What a student sees of a problem, and its record for the file that they hand in."""
    drill = DRILLS[name]
    problem = drill.draw(seed)
    return {
        "name": name,
        "title": drill.title,
        "method": drill.method,
        "seed": seed,
        "question": problem.question,
        "labels": problem.labels,
        "record": problem.record,
    }


def mark(name: str, seed: str | int, values: list[str]) -> dict[str, str]:
    """The verdict that `credalnb mark` will give."""
    verdict = DRILLS[name].draw(seed).mark(values)
    return {"html": verdict._repr_html_(), "state": verdict.state, "said": repr(verdict)}
