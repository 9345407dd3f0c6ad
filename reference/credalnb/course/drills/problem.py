"""What a drill is, what it draws, and how the typed answers are marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations
from math import isclose
from typing import Any

from credalnb.course.checking import AnswerKey, Verdict
from credalnb.course.drills.dice import Dice
from credalnb.course.drills.writing import spelled
from credalnb.course.typed import typed
from credalnb.errors import InputError

LARGEST_TERM = 999  # above or below the line of an answer
CLOSE = 0.0201  # as a share; it is no small fraction, so rounding never decides the comparison


@dataclass
class Problem:
    """One draw of a drill.

    Attributes:
        numbers: What was drawn. A handed-in file records it, as `record` spells it.
        question: HTML that needs no script and no style, as the labels and the solution are.
        labels: What each field asks for.
        keys: How each field is marked.
        solution: The worked solution.
    """

    numbers: dict[str, Any]
    question: str
    labels: list[str] = field(default_factory=list)
    keys: list[AnswerKey] = field(default_factory=list)
    solution: str = ""

    def ask(self, label: str, answer: Any) -> AnswerKey:
        """Add a field. Its usual mistakes go into the key that is returned."""
        self.labels.append(label)
        self.keys.append(AnswerKey(answer))
        return self.keys[-1]

    @property
    def answers(self) -> list[str]:
        """The right answers, as a student may type them."""
        return [spelled(key.answer) for key in self.keys]

    @property
    def record(self) -> str:
        """The numbers as one line, by which to tell whether two draws are the same problem."""
        return "; ".join(f"{name} = {spelled(value)}" for name, value in self.numbers.items())

    def is_fair(self) -> bool:
        """Is every answer small enough for a pencil? Can it and its mistakes all be told apart?"""
        for key in self.keys:
            values = [key.answer, *(mistake for mistake, _ in key.mistakes)]
            if not is_small(key.answer) or any(
                are_close(*pair) for pair in combinations(values, 2)
            ):
                return False
        return True

    def mark(self, values: Sequence[str]) -> Verdict:
        """Mark what was typed into the fields. It is right only if they all are."""
        if not any(value.strip() for value in values):
            return Verdict("blank", "Type your answer first.")
        for number, (key, value) in enumerate(zip(self.keys, values, strict=True), 1):
            verdict = mark_field(key, value)
            if not verdict:
                place = f"Part {number}: " if len(values) > 1 else ""
                return Verdict("wrong", place + verdict.feedback)
        return Verdict("right")


@dataclass(frozen=True)
class Drill:
    """A kind of problem. `chapter` is the number that readers see, such as "2" or "5b"."""

    name: str
    chapter: str
    title: str
    function: Callable[[Dice], Problem]

    @property
    def method(self) -> str:
        """The function's docstring: what a student needs to know, in plain text."""
        return " ".join(str(self.function.__doc__).split())

    def draw(self, seed: str | int) -> Problem:
        """The first fair problem that the seed gives."""
        dice = Dice(f"{self.name}\n{seed}")
        problem = self.function(dice)
        while not problem.is_fair():
            problem = self.function(dice)
        for key in problem.keys:
            key.nudge = self.method
        return problem


DRILLS: dict[str, Drill] = {}


def drill(chapter: str, title: str) -> Callable[[Callable[[Dice], Problem]], Drill]:
    """Make a function a drill of a chapter. Its name in a homework is "drill.<function>".

    Its docstring is printed on worksheets, and is the feedback for a mistake that it does not know.
    """

    def register(function: Callable[[Dice], Problem]) -> Drill:
        name = f"drill.{function.__name__}"
        DRILLS[name] = Drill(name, chapter, title, function)
        return DRILLS[name]

    return register


def mark_field(key: AnswerKey, value: str) -> Verdict:
    """Read one field, and judge it as an exercise's answer is judged."""
    if not value.strip():
        return Verdict("blank", "It is not answered yet.")
    try:
        return key.mark(typed(value, {}))
    except InputError as error:
        return Verdict("wrong", str(error))


def is_small(answer: Any) -> bool:
    """Only a fraction can be too large."""
    if isinstance(answer, Fraction):
        return max(abs(answer.numerator), answer.denominator) <= LARGEST_TERM
    return True


def are_close(first: Any, second: Any) -> bool:
    """Could a rounded one be taken for the other?"""
    if isinstance(first, Fraction | float):
        return isclose(first, second, rel_tol=CLOSE)
    return bool(first == second)
