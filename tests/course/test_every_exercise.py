"""Hold every exercise of every chapter to one standard."""

import pkgutil
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from credalnb.classroom.submissions import questions
from credalnb.course import Verdict, check
from credalnb.course.chapters import chapter_files, read_chapter
from credalnb.course.checking import CHAPTERS, answer_key, exercises_of
from credalnb.course.judging import Judge


def each_exercise(chapter):
    return [(name, answer_key(name)) for name in exercises_of(chapter)]


@pytest.mark.parametrize("path", chapter_files(), ids=lambda path: path.stem)
def test_the_chapters_solutions_are_right_and_its_answer_cells_are_not(path):
    """A solution is worked out in the chapter, and its key by the package: they must agree."""
    cells = [cell for cell in read_chapter(path) if cell.is_code]
    for starter in (cell for cell in cells if "answer" in cell.tags):
        [name] = starter.checked
        own = [cell for cell in cells if cell.exercise == starter.exercise]
        judge = Judge({name: [starter.text]})
        for code in questions()[name].given:
            judge.run(code)
        judge.run(starter.text, [name])
        assert judge.verdict(name).state == "blank", name
        for solution in (cell for cell in own if cell.tags - {"folded"} == {"solution"}):
            assert judge.run(solution.text, [name]).error is None, name
        assert judge.verdict(name) == Verdict("right"), name


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_mistake_fails_with_its_own_feedback(chapter):
    for name, exercise in each_exercise(chapter):
        assert exercise.mistakes, f"{name} lists no plausible mistake"
        for mistake, feedback in exercise.mistakes:
            verdict = replace(exercise, max_steps=None).mark(mistake)
            assert (verdict.state, verdict.feedback) == ("wrong", feedback), name


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_constant_passes_for_a_function(chapter):
    for name, exercise in each_exercise(chapter):
        for result in exercise.run(exercise.answer):
            assert not check(name, lambda *_, result=result: result).correct, name


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_what_is_forbidden_exists_under_that_name(chapter):
    for _, exercise in each_exercise(chapter):
        for name in exercise.forbidden:
            found = pkgutil.resolve_name(name)
            assert name == (
                f"{found.__module__}.{found.__qualname__}" if callable(found) else found.__name__
            )


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_no_feedback_spells_out_a_fraction_that_is_the_answer(chapter):
    for name, exercise in each_exercise(chapter):
        feedback = " ".join([exercise.nudge, *(text for _, text in exercise.mistakes)])
        assert str(exercise.answer) not in re.findall(r"\d+/\d+", feedback), name


def test_the_chapters_ask_each_exercise_once():
    answers = [c for path in chapter_files() for c in read_chapter(path) if "answer" in c.tags]
    asked = [name for cell in answers for name in cell.checked]
    assert sorted(asked) == sorted(name for c in CHAPTERS for name in exercises_of(c))


def test_only_the_exercises_that_need_sympy_load_it():
    modules = ", ".join(f"credalnb.course.exercises.{chapter}" for chapter in CHAPTERS)
    script = f"import sys, {modules}; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
