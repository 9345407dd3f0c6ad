"""Deal each student a sheet of drills with numbers of their own, and lay out the sheets and key."""

from collections.abc import Sequence
from html import escape

from credalnb.classroom.pages import document
from credalnb.course.drills import Drill, Problem

Sheet = list[tuple[Drill, Problem]]


def deal(drills: Sequence[Drill], students: int, seed: int) -> list[Sheet]:
    """The sheets. With the same seed, a larger class gets the same ones and then more."""
    return [
        [(drill, drill.draw(f"worksheet\n{seed}\n{number}")) for drill in drills]
        for number in range(students)
    ]


def question(number: int, drill: Drill, problem: Problem) -> str:
    """A problem, its method, and a box for each answer."""
    boxes = "".join(f'<span>{label} <span class="box"></span></span>' for label in problem.labels)
    return f"""<section class="problem"><h2>{number}. {drill.title}</h2>
{problem.question}<p class="method">{escape(drill.method)}</p>
<div class="fields">{boxes}</div></section>"""


def solution(number: int, drill: Drill, problem: Problem) -> str:
    """A problem's answers, and how to reach them."""
    answers = "; ".join(problem.answers)
    return f"""<section class="problem"><h2>{number}. {drill.title} <b>{answers}</b></h2>
{problem.solution}</section>"""


def printed_sheets(title: str, sheets: Sequence[Sheet]) -> str:
    """All the sheets, each starting a page. They do not show the seed, which gives the key."""
    parts = []
    for number, sheet in enumerate(sheets, 1):
        heading = f"<h1>{escape(title)} <small>Sheet {number}. Name: {'_' * 28}</small></h1>"
        problems = "\n".join(question(n, *drawn) for n, drawn in enumerate(sheet, 1))
        parts.append(f'<article class="sheet">{heading}\n{problems}</article>')
    return document(title, "\n".join(parts))


def printed_key(title: str, sheets: Sequence[Sheet], seed: int) -> str:
    """The worked solutions of all the sheets."""
    parts = [f"<h1>{escape(title)} <small>Answer key for --seed {seed}</small></h1>"]
    for number, sheet in enumerate(sheets, 1):
        problems = "\n".join(solution(n, *drawn) for n, drawn in enumerate(sheet, 1))
        parts.append(f'<article class="key"><h1>Sheet {number}</h1>\n{problems}</article>')
    return document("Answer key", "\n".join(parts))
