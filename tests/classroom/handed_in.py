"""Make the files that students hand in, and mark them."""

import json

from credalnb.classroom.marking import mark_submissions
from credalnb.classroom.notebooks import notebook
from credalnb.classroom.submissions import questions, read_submission
from credalnb.course.chapters import chapter_files, chapter_number

ESTIMATE, CAUTIOUS = "one_prior.estimate", "one_prior.cautious"
ASK = f'check("{ESTIMATE}", answer)'
RIGHT = f"answer = 1 / 3\n{ASK}"
MENDED = f"""
def credal_answer(low, high):
    return {{c for c, kept in [("spam", high >= 0.5), ("ham", low <= 0.5)] if kept}}
check("{CAUTIOUS}", credal_answer)"""


def code_cell(code):
    """Its saved output claims that it is right."""
    outputs = [{"output_type": "stream", "name": "stdout", "text": "✓ Correct."}]
    return {"cell_type": "code", "source": code, "outputs": outputs}


def markdown_cell(text):
    return {"cell_type": "markdown", "source": text}


def notebook_of(cells):
    """A notebook of nothing but these cells. Text is a code cell."""
    cells = [code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4}).encode()


def chapter_with(answers):
    """A chapter's notebook, with a list of cells in place of some exercises' answer cells."""
    [chapter] = {questions()[name].chapter for name in answers}
    [path] = [path for path in chapter_files() if chapter_number(path) == chapter]
    instead = {questions()[name].starters[0]: cells for name, cells in answers.items()}
    cells = json.loads(notebook(path))["cells"]
    return notebook_of(new for old in cells for new in instead.get("".join(old["source"]), [old]))


def export_of(answers, version=1):
    answers = {name: {"code": code} for name, code in answers.items()}
    content = {"format": "credalnb-answers", "format_version": version, "answers": answers}
    return json.dumps(content).encode()


def marks_of(*files, **options):
    """The marks of each file, from its content."""
    submissions = [read_submission(str(number), file) for number, file in enumerate(files)]
    assert [submission.problem for submission in submissions] == [""] * len(files)
    return list(mark_submissions(submissions, **options))
