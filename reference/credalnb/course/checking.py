"""Exercises that mark themselves: say whether an answer is right, and help without telling."""

import html
import inspect
import pkgutil
import reprlib
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal

from credalnb.course import exercises
from credalnb.course.answers import AS_TYPED, PairOrDecimal, is_blank, same, wrong_shape
from credalnb.course.call_tracing import TooManySteps, traced_calls
from credalnb.course.crashes import describe_crash
from credalnb.errors import InputError
from credalnb.wording import encodable, shortened

TWO_DIGITS, NEARLY, THREE_DIGITS, ROUNDING_ERROR = 0.05, 0.01, 0.005, 1e-9
MORE_DIGITS = "Keep more digits: three significant ones, or an exact Fraction."
WRONG_IMPLEMENTATIONS = "credalnb.conformance"  # no answer may call them
CHAPTERS = [module.name for module in pkgutil.iter_modules(exercises.__path__)]
OPENINGS = {
    "right": "✓ Correct.",
    "wrong": "✗ Not yet.",
    "blank": "Not answered yet.",
    "unmarked": "This could not be marked.",
}
COLOURS = {"right": "#1a9c76", "wrong": "#dc4c5a", "blank": "#858c96", "unmarked": "#d08a1d"}

State = Literal["right", "wrong", "blank", "unmarked"]


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` found. It is true if the answer is right.

    `error` is what the student's function raised, if it did.
    """

    state: State
    feedback: str = ""
    error: BaseException | None = field(default=None, compare=False)

    @property
    def correct(self) -> bool:
        """Is the answer right?"""
        return self.state == "right"

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"{OPENINGS[self.state]} {self.feedback}".strip()

    def __str__(self) -> str:
        return encodable(repr(self))

    def _repr_html_(self) -> str:
        colour = COLOURS[self.state]
        look = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em; white-space: pre-wrap"
        return f'<div data-verdict="{self.state}" style="{look}">{html.escape(repr(self))}</div>'


@dataclass
class AnswerKey:
    """How to mark one exercise. The exercise's function fills it in.

    Attributes:
        answer: The right answer, computed by the package. With `cases`, a function.
        mistakes: Plausible wrong answers, each with the feedback that it earns.
        nudge: The feedback for any other wrong answer.
        cases: Tuples of arguments on which the student's function must agree with `answer`.
        accept: For a question with many right answers, the test; `answer` is then one of them.
        tolerance: How far off a float may be, as a share. The default admits three
            significant digits of a value, and only rounding error in a function.
        forbidden: Full names of functions or modules that the student's function may not call,
            even indirectly, such as "credalnb.exact.cma.undominated".
        max_steps: How many lines of Python it may run on all the cases together, for a question
            that rules out the slow way.
        find_fault: A further test of the function. It returns what is wrong, if anything.
    """

    answer: Any = None
    mistakes: list[tuple[Any, str]] = field(default_factory=list)
    nudge: str = "Open the hint, and go through your steps again."
    cases: list[tuple[Any, ...]] = field(default_factory=list)
    accept: Callable[[Any], Any] | None = None
    tolerance: float | None = None
    forbidden: Sequence[str] = ()
    max_steps: int | None = None
    find_fault: Callable[[Any], str] | None = None

    def wrong(self, mistake: Any, feedback: str) -> None:
        """Add a plausible wrong answer."""
        self.mistakes.append((mistake, feedback))

    def symbols(self, names: str, positive: bool | None = True) -> Any:
        """The symbols of a formula. sympy is slow to load, so other exercises go without it."""
        import sympy

        return sympy.symbols(names, positive=positive)

    def mark(self, given: Any) -> Verdict:
        """Mark an answer. No answer, however odd, raises."""
        if given is None or is_blank(given):
            return Verdict("blank", "Fill in each blank, and check again.")
        try:
            return self.mark_function(given) if self.cases else self.mark_value(given)
        except NotImplementedError:
            return self.mark(...)
        except TooManySteps:
            return Verdict("wrong", "It takes too many steps. The question asks for a faster way.")
        except (Exception, SystemExit) as error:
            return Verdict("wrong", describe_crash(error), error)

    def mark_value(self, given: Any) -> Verdict:
        """Mark a number, a word, a formula or a collection of them."""
        if isinstance(given, PairOrDecimal):
            given = given.read_as(self.answer)
        if self.accept(given) if self.accept else self.same(given, self.answer):
            return Verdict("right")
        mistakes = [feedback for wrong, feedback in self.mistakes if self.same(given, wrong)]
        is_known_mistake = any(same(given, wrong, ROUNDING_ERROR) for wrong, _ in self.mistakes)
        if same(given, self.answer, AS_TYPED) and not is_known_mistake:
            # A wrong method may round alike: many give 0.3 where 1/3 is right.
            is_clear = same(given, self.answer, TWO_DIGITS) and not mistakes
            opening = "Right so far." if is_clear else "These digits cannot show that it is right."
            return Verdict("wrong", f"{opening} {MORE_DIGITS}")
        if mistakes:
            return Verdict("wrong", mistakes[0])
        if not self.accept and same(given, self.answer, NEARLY):
            return Verdict("wrong", f"Close. {MORE_DIGITS}")
        return Verdict("wrong", wrong_shape(given, self.answer) or self.nudge)

    def mark_function(self, given: Any) -> Verdict:
        """Mark a function by what it returns on the cases, and by what it calls."""
        if not callable(given):
            return Verdict("wrong", "Pass the function itself, with no brackets after its name.")
        with traced_calls(self.max_steps) as called:
            results = self.run(given)
        if all(result is None or is_blank(result) for result in results):
            return Verdict("blank", "Your function returns nothing so far.")
        trials = zip(self.cases, results, self.run(self.answer), strict=True)
        failures = [(case, got) for case, got, expected in trials if not self.same(got, expected)]
        for mistake, feedback in self.mistakes:
            if failures and self.same(results, self.run(mistake)):
                return Verdict("wrong", feedback)
        if self.find_fault and (fault := self.find_fault(given)):
            return Verdict("wrong", fault)
        if failures:
            case, got = failures[0]
            return Verdict(
                "wrong", f"On {shown(case)} it returns {reprlib.repr(got)}. {self.nudge}"
            )
        for name in called:  # right results count only if the student's own code worked them out
            if name.startswith(f"{WRONG_IMPLEMENTATIONS}."):
                return Verdict("wrong", "It calls the suspect. Write the steps yourself.")
            if any(f"{name}.".startswith(f"{forbidden}.") for forbidden in self.forbidden):
                return Verdict("wrong", f"It calls {name}. Write the steps yourself.")
        return Verdict("right")

    def run(self, function: Callable[..., Any]) -> list[Any]:
        """Call a function on copies of the cases, so that it cannot spoil the next attempt."""
        return [call_on(function, case) for case in self.cases]

    def same(self, given: Any, expected: Any) -> bool:
        """Compare within this exercise's tolerance."""
        default = ROUNDING_ERROR if self.cases else THREE_DIGITS
        return same(given, expected, self.tolerance or default)


def call_on(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    """Call a function on a copy of a case. If it crashes, a note on the error names the case."""
    try:
        return function(*deepcopy(case))
    except Exception as error:
        error.add_note(f"It was called on {shown(case, whole=True)}.")
        raise


def shown(case: tuple[Any, ...], whole: bool = False) -> str:
    """The arguments of a call, in brackets."""
    parts = (shortened(repr(part), 400) if whole else reprlib.repr(part) for part in case)
    return f"({', '.join(parts)})"


def exercises_of(chapter: str) -> dict[str, Callable[[AnswerKey], None]]:
    """The public functions that a chapter's module defines, each as "<chapter>.<function>"."""
    module = import_module(f"{exercises.__name__}.{chapter}")
    return {
        f"{chapter}.{name}": function
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }


@cache
def answer_key(name: str) -> AnswerKey:
    """Work out an exercise's key. No other exercise's is computed."""
    chapter, key = name.partition(".")[0], AnswerKey()
    of_chapter = exercises_of(chapter) if chapter in CHAPTERS else {}
    if name not in of_chapter:
        raise InputError(f"there is no exercise {name!r}; keep the name that the notebook gave")
    of_chapter[name](key)
    return key


# While a judge runs a cell, it takes the calls to `check`, wherever in the cell they are.
JUDGE: ContextVar[Callable[[str, Any], Verdict] | None] = ContextVar("judge", default=None)


def check(name: str, answer: Any) -> Verdict:
    """Mark your answer to an exercise. Put the call last in its cell, to see the verdict."""
    judge = JUDGE.get()
    return judge(name, answer) if judge else answer_key(name).mark(answer)
