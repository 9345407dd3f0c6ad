"""A student's page of feedback. Whatever a student or the lecturer wrote is escaped."""

from html import escape

from credalnb.classroom.homework import Homework, Task, as_number
from credalnb.classroom.pages import document
from credalnb.classroom.scoring import Result, Score
from credalnb.classroom.submissions import questions
from credalnb.course.drills import DRILLS

VERDICTS = {"right": "✓ Right", "wrong": "✗ Wrong", "blank": "Not answered", "unmarked": "Unmarked"}
NOT_FINAL = "<p>That is not final. Your lecturer decides on the answers that are unmarked.</p>"


def feedback_page(homework: Homework, score: Score) -> str:
    """The points, and for each problem the answer, the verdict and how to do better."""
    name, title = escape(score.member.name), escape(homework.title)
    points = f"{as_number(score.points())} out of {as_number(homework.out_of)}"
    parts = [
        f"<h1>{title}</h1>",
        f'<p class="text"><bdi>{name}</bdi>: <b>{points}</b></p>',
        "" if score.is_final else NOT_FINAL,
        *(section(task, result) for task, result in score.results.items()),
    ]
    return document(f"{homework.title}: feedback", "\n".join(parts))


def section(task: Task, result: Result) -> str:
    """One problem. A drill that is not right comes with its worked solution."""
    mark, problem, values = result
    heading = task.title
    if task.name not in DRILLS:  # the student knows its number, whatever the lecturer called it
        heading = f"Exercise {questions()[task.name].number}: {heading}"
    earned = {"right": as_number(task.points), "unmarked": "?"}.get(mark.state, 0)
    parts = [f"<h2>{escape(heading)} <small>{earned} of {as_number(task.points)}</small></h2>"]
    if problem:
        parts.append(problem.question)
        for label, value in zip(problem.labels, values, strict=True):
            if value.strip():
                parts.append(f'<p>{label}: <b class="text">{escape(value)}</b></p>')
    if mark.code:
        parts.append(f"<pre>{escape(mark.code)}</pre>")
    advice = "" if mark.state == "blank" else escape(mark.feedback)
    verdict = VERDICTS[mark.state] + (":" if mark.state == "unmarked" else ".")
    parts.append(f'<p class="text"><b class="{mark.state}">{verdict}</b> {advice}</p>')
    if problem and mark.state != "right":
        parts.append(f"<p><i>Solution</i></p>{problem.solution}")
    return f'<section class="problem">{"".join(parts)}</section>'
