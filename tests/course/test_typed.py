"""What a student types into a field means what it would on paper."""

from fractions import Fraction

import pytest
import sympy

from credalnb.course.checking import AnswerKey, check
from credalnb.course.typed import typed
from credalnb.errors import InputError

p, epsilon = sympy.symbols("p epsilon")
NAMES = {"p": p, "epsilon": epsilon, "spam": 3}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 1/3 ", Fraction(1, 3)),
        ("(2 + 1/9) / (4 + 1/3)", Fraction(19, 39)),
        ("Fraction(2, 6)", Fraction(1, 3)),
        ("−1 ÷ 2^2", Fraction(-1, 4)),
        ("0.25", 0.25),
        ("12.5 %", 0.125),
        ("7 % 4", 3),
        ("log2(8)", 3.0),
        ("spam", "spam"),
        ("False", False),
        ("{ham, 'spam'}", {"ham", "spam"}),
        ("ham, 1/2", ["ham", Fraction(1, 2)]),
        ("p", p),
        ("1/3 * p^2 / ε", p**2 / epsilon / 3),
        ("ln(p)", sympy.log(p)),
        ("{Home; work}", {"Home", "work"}),
        ("{}", set()),
        ("{“home”, ‘work’}", {"home", "work"}),
        ("６\xa0／\xa0４０", Fraction(3, 20)),
        ("comb(5, 2) * spam", 30),
        ("round(sum([0.5, 0.25]), 1)", 0.8),
    ],
)
def test_a_value(text, value):
    read = typed(text, NAMES)
    assert read == value and type(read) is type(value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2p", r"every \*"),
        ("p(1 - p)", r"every \*"),
        ("(1", "Cannot read"),
        ("1/0", "divides by zero"),
        ("p * q", "symbols, which are p, epsilon"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(InputError, match=message):
        typed(text, NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0,333", Fraction(1, 3)),
        ("0,05", 0.05),
        ("−1,5", -1.5),
        ("33,3 %", Fraction(1, 3)),
        ("1,024", 1024),
        ("1,024", 1.024),
        ("2,4", {2, 4}),
    ],
)
def test_a_comma_is_read_as_the_question_asks(text, expected):
    assert AnswerKey(expected).mark(typed(text, {}))
    assert AnswerKey([expected]).mark([typed(text, {})])
    assert not AnswerKey(expected).mark(typed(text.replace(",", "1,"), {}))


def test_a_decimal_comma_where_many_answers_are_right():
    assert check("one_prior.tipping_point", typed("0,055", {}))


def test_epsilon_is_the_value_that_the_cell_gives_it():
    names = {"epsilon": Fraction(1, 10)}
    assert check("closed_form.corner", [typed(text, names) for text in ("ε", "1-ε", "epsilon")])
    with pytest.raises(InputError, match="put a number in place of epsilon"):
        typed("1-ε", {})


@pytest.mark.parametrize(
    "text",
    [
        *("9^9^9", "factorial(10^9)", "comb(10^9, 10^8)", "1e999999999", "2^9999 * 2^9999"),
        *("(" * 400 + "1" + ")" * 400, "-" * 999 + "1", "1" * 5000, "'a' * 10^9", "[1] * 10^9"),
        *("__import__('os')", "(1).real", "print(1)", "[x for x in (1, 2)]", "lambda: 1", "\0"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_with_no_names_only_small_arithmetic_is_read(text):
    with pytest.raises(InputError):
        typed(text, {})
