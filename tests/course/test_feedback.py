"""Feedback says where an answer went wrong."""

from functools import cache

import pytest

from credalnb.classroom.submissions import questions
from credalnb.course.chapters import chapter_files, read_chapter
from credalnb.course.exercises.capstone import BY_ROWS, LAST_STATE
from credalnb.course.judging import Judge


def verdict_on(name, code):
    judge = Judge({name: questions()[name].starters})
    for cell in questions()[name].given:
        judge.run(cell)
    judge.run(code, [name])
    return judge.verdict(name)


@cache
def capstone_solutions():
    [path] = [path for path in chapter_files() if "capstone" in path.stem]
    return {n: c.text for c in read_chapter(path) if "solution" in c.tags for n in c.checked}


def capstone_feedback(name, old, new):
    solution = capstone_solutions()[name]
    assert old in solution
    verdict = verdict_on(name, solution.replace(old, new))
    assert verdict.state == "wrong"
    return verdict.feedback


def test_a_crash_in_a_function_names_the_line_and_the_input():
    code = """from fractions import Fraction
def gap(x):
    return Fraction(1, round(10 * x) - 4)
def credal_answer(low, high):
    return gap(low)"""
    assert verdict_on("one_prior.cautious", code).feedback.splitlines() == [
        "ZeroDivisionError: Fraction(1, 0)",
        "In line 3: return Fraction(1, round(10 * x) - 4)",
        "It was called on (0.4, 0.8).",
    ]


def test_a_syntax_error_names_its_line():
    feedback = verdict_on("one_prior.estimate", "n = 3\nif n\n    answer = 1 / n").feedback
    assert feedback == "SyntaxError: expected ':'\nIn line 2: if n"


def test_a_library_that_a_function_lacks_is_not_its_fault():
    verdict = verdict_on("one_prior.cautious", "def credal_answer(*_):\n    import absent")
    assert verdict.state == "unmarked" and "absent" in verdict.feedback


def test_an_empty_field_is_not_told_of_dots():
    verdict = verdict_on("one_prior.estimate", questions()["one_prior.estimate"].starters[0])
    assert verdict.state == "blank" and "..." not in verdict.feedback


def test_the_capstones_example_is_there_to_try():
    code = capstone_solutions()["capstone.estimates"]
    assert verdict_on("capstone.estimates", f"EMAIL_CASE['counts']\n{code}")


@pytest.mark.parametrize("name", ["capstone.posterior", "capstone.dominance", "capstone.whole"])
def test_a_missing_cell_read_as_the_last_state(name):
    assert capstone_feedback(name, "if k == -1:", "if False:") == LAST_STATE


def test_rows_read_for_columns():
    assert capstone_feedback("capstone.whole", "any(D[a, b]", "any(D[b, a]") == BY_ROWS


def test_a_crash_on_one_of_the_kits_cases_shows_the_case():
    feedback = capstone_feedback("capstone.whole", "continue", "1 / 0")
    assert "In line" in feedback and "'instance': [" in feedback


@pytest.mark.parametrize(
    ("old", "new"),
    [("likelihood(pooled, s)", "likelihood(pooled, alpha)"), ("> 1e-9", "> 0.1")],
)
def test_the_kits_report_follows_a_line_that_names_the_mistake(old, new):
    first, _, report = capstone_feedback("capstone.whole", old, new).partition("\n")
    assert "Vectors version" in report and "Vectors version" not in first
