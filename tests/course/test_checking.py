"""`check` accepts an answer however it is reasonably typed, and never raises on a wrong one."""

import sys
from fractions import Fraction
from unittest.mock import ANY

import numpy as np
import pandas as pd
import pytest
import sympy

from credalnb.course.checking import AnswerKey, check
from credalnb.errors import InputError
from credalnb.exact import cma, dash_cooper, learn
from credalnb.examples import EMAILS

THIRD = Fraction(1, 3)
p, positive_p = sympy.Symbol("p"), sympy.Symbol("p", positive=True)


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (THIRD, [THIRD, 0.333, "1/3", np.float32(1 / 3), sympy.Rational(1, 3)], [0.3, "a third"]),
        (THIRD, [sympy.Float(0.3333)], [Fraction(333, 1000), [THIRD], float("nan"), p, True]),
        (1024, [1024, 1024.0, np.int64(1024)], [1023, 1023.0, 1025.0]),
        (1e-30, [1.001e-30], [0, 1e-29]),
        (-np.inf, [float("-inf")], [np.inf, -1e300]),
        (True, [True, np.True_], [False, "no"]),
        ("spam", ["spam", " Spam"], ["ham", 1]),
        (
            {"a", "b"},
            [["b", "a"], ("a", "b"), np.array(["a", "b"])],
            ["ab", {"a"}, {"a", "b", "c"}],
        ),
        (["ham"], [{"ham"}, ("ham",)], [[], ["ham", "spam"]]),
        ([1, 2], [np.array([1, 2]), pd.Series([1, 2])], [[2, 1], [1], [1, 2, 3], 1]),
        ({"a": THIRD}, [{"a": 0.333}, pd.Series({"a": 1 / 3})], [{"b": THIRD}, [THIRD]]),
        (1 / (1 + positive_p), [1 - p / (1 + p)], [1 / p, 0.5, "1/(1+p)", [p]]),
    ],
)
def test_values(expected, right, wrong):
    key = AnswerKey(expected, mistakes=[])
    assert [key.mark(answer).state for answer in right] == ["right"] * len(right)
    assert [key.mark(answer).state for answer in wrong] == ["wrong"] * len(wrong)


@pytest.mark.parametrize("blank", [..., None, [1, ...], {"a": ...}])
def test_a_blank_is_not_called_wrong(blank):
    assert AnswerKey([1, 2], mistakes=[]).mark(blank).state == "blank"


def test_feedback_for_a_near_miss_and_for_the_wrong_kind_of_thing():
    key = AnswerKey(THIRD, mistakes=[], nudge="Think.")
    assert "more digits" in key.mark(0.331).feedback
    assert "single value" in key.mark([1, 2]).feedback
    assert key.mark(0.9).feedback == "Think."


@pytest.mark.parametrize("given", [0.20, "0.20", np.float64(0.2)])
def test_a_value_that_is_right_to_its_digits_is_not_called_a_wrong_method(given):
    feedback = check("dash_cooper.link", given).feedback
    assert feedback.startswith("Right so far") and "three significant" in feedback
    assert check("dash_cooper.link", 0.203)


def test_a_rounding_that_is_a_known_mistake_gets_that_mistakes_feedback():
    key = AnswerKey([Fraction(1, 11)], mistakes=[([0.1], "Odds."), ([0.0902], "Other.")])
    assert key.mark([0.1]).feedback == "Odds."
    assert key.mark([0.09]).feedback.startswith("These digits cannot show")
    assert key.mark([0.0]).feedback == key.nudge


def test_one_digit_that_a_wrong_method_gives_is_not_called_right():
    assert "s = 1" in check("one_prior.estimate", 0.3).feedback
    assert "Right" not in AnswerKey(THIRD).mark(0.3).feedback
    assert AnswerKey(THIRD).mark(0.33).feedback.startswith("Right so far")


def test_the_suspect_may_not_be_called_under_any_name():
    from credalnb.course.exercises.dash_cooper import suspect

    alias = suspect.posterior
    verdict = check("dash_cooper.imitation", lambda *case: alias(*case)["spam"])
    assert verdict.feedback.startswith("It calls the suspect")
    assert check(
        "dash_cooper.imitation", lambda n, m, p: dash_cooper.posterior(n, m, 1 - p)["spam"]
    )


@pytest.mark.parametrize("name", ["credalnb.exact.cma", "credalnb.exact.cma.undominated"])
def test_a_forbidden_call_is_seen_at_any_depth(name):
    cases = [(learn(EMAILS), ("yes", "yes"), 0.4)]
    assert not AnswerKey(cma.predict_set, [], cases=cases, forbidden=[name]).mark(cma.predict_set)
    assert AnswerKey(cma.predict_set, [], cases=cases, forbidden=[name[:-1]]).mark(cma.predict_set)


def test_the_slow_way_is_stopped():
    key = AnswerKey(lambda n: n, [], cases=[(10**15,)], max_steps=1000)
    tracer = sys.gettrace()
    assert "too many steps" in key.mark(lambda n: sum(1 for _ in range(n))).feedback
    assert key.mark(lambda n: n)
    assert sys.gettrace() is tracer


def test_an_answer_that_equals_everything_or_exits_is_wrong():
    assert not AnswerKey(THIRD, []).mark(ANY)
    assert "SystemExit" in AnswerKey(abs, [], cases=[(1,)]).mark(sys.exit).feedback


def test_functions():
    key = AnswerKey(sum, cases=[([1, 2],), ([30, 47],)], mistakes=[(max, "Add them.")])
    assert key.mark(lambda numbers: numbers.pop() + numbers.pop())
    assert key.mark(sum), "the last attempt emptied its arguments"
    assert key.mark(lambda numbers: numbers[1]).feedback == "Add them."
    assert "ZeroDivisionError" in key.mark(lambda _: 1 / 0).feedback
    assert "function itself" in key.mark(3).feedback
    feedback = key.mark(lambda _: 3).feedback
    assert "[30, 47]" in feedback and "77" not in feedback


def test_a_verdict_shows_the_students_text_as_text():
    verdict = AnswerKey(str, cases=[(1,)], mistakes=[]).mark(lambda _: "<b>")
    assert "&lt;b&gt;" in verdict._repr_html_()


@pytest.mark.parametrize(
    "name", ["one_prior.absent", "absent.estimate", "", "criteria._maximal", "mdl.log"]
)
def test_an_unknown_exercise(name):
    with pytest.raises(InputError, match="no exercise"):
        check(name, 1)
