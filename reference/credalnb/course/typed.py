"""Read what a student types into a field of the site, as it would be meant on paper."""

import ast
import math
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from numbers import Rational
from typing import Any

from credalnb.categories import TRUTH
from credalnb.course.answers import PairOrDecimal
from credalnb.errors import InputError
from credalnb.wording import shortened

SIGNS = {"^": "**", "×": "*", "·": "*", "÷": "/", ";": ",", "∅": "{}"}
EPSILONS = {"ε": "epsilon", "ϵ": "epsilon"}
# As phones, word processors and East Asian keyboards write them. NFKC would turn p² into p2.
PLAIN = str.maketrans("“”‘’\xa0\u202f\u3000−", "\"\"''   -")
PLAIN |= {0xFF01 + offset: ord("!") + offset for offset in range(94)}  # full-width ASCII
ADVICE = "Write a number as 3/8 or 0.375, and a formula as 2*p*(1 - p)^2, with every * in it."
MOST_CHARACTERS, MOST_BITS, LARGEST_COUNT = 1000, 10_000, 1000

CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf}
FUNCTIONS: dict[str, Any] = {
    function.__name__: function
    for function in (Fraction, abs, max, min, math.ceil, math.floor, math.log2, math.log10)
}
COUNTING: dict[str, Any] = {"comb": math.comb, "factorial": math.factorial}  # these can be slow
OF_SYMBOLS_TOO = {"ln": "log", "log": "log", "exp": "exp", "sqrt": "sqrt"}


def typed(text: str, names: dict[str, Any]) -> Any:
    """A Python expression, in which 1/3 is exact, ^ is a power, and a word needs no quotes.

    `names` are those of the cell that the field is in, and there any Python may be typed. With no
    names, only arithmetic of a bounded size is read, so a stranger's text needs no sandbox.

    Examples:
        >>> typed("(1/2)^2 + 1/12", {}), typed("[ham, true, 25%]", {})
        (Fraction(1, 3), ['ham', True, 0.25])
    """
    shown = f"“{shortened(text)}”"
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{shown} is too long for an answer.")
    text = text.translate(PLAIN).strip()
    if pair := PairOrDecimal.read(text):
        return pair
    source = text.translate(str.maketrans(SIGNS | EPSILONS))
    source = re.sub(r"([\d.]+) ?%(?! ?[\w(])", r"(\1 / 100.0)", source)
    try:
        return value_of(ast.parse(source, mode="eval").body, names)
    except ZeroDivisionError:
        raise InputError(f"{shown} divides by zero.") from None
    except OverflowError:
        raise InputError(f"{shown} has a number that is too large.") from None
    except NameError as error:
        raise InputError(f"Cannot work out {shown}: {undefined(error.name, names)}") from None
    except (ArithmeticError, ValueError, AttributeError, LookupError) as error:
        raise InputError(f"Cannot work out {shown}: {error}.") from None
    except (SyntaxError, TypeError, RecursionError, MemoryError):
        raise InputError(f"Cannot read {shown}. {ADVICE}") from None


def undefined(name: str | None, names: dict[str, Any]) -> str:
    """What to write in place of a name that the question does not give."""
    if symbols := [word for word, value in names.items() if is_formula(value)]:
        return f"{name} is not one of this question's symbols, which are {', '.join(symbols)}."
    return f"put a number in place of {name}."


def value_of(node: ast.expr, names: dict[str, Any]) -> Any:
    """A word, a list, a set, or else a number or a formula."""
    match node:
        case ast.Name(word) if word != "epsilon" and not is_formula(names.get(word)):
            return TRUTH.get(word.lower(), word)
        case ast.Constant(str() | bool() as word):
            return word
        case ast.List(items) | ast.Tuple(items):
            return [value_of(item, names) for item in items]
        case ast.Set(items):
            return {value_of(item, names) for item in items}
        case ast.Dict([], []):
            return set()
    return number_of(node, names)


def number_of(node: ast.expr, names: dict[str, Any]) -> Any:
    """Work out arithmetic. No step may give a number that would make the next one slow."""
    match node:
        case ast.Constant(int() | float() as result):
            if result == math.inf:
                raise OverflowError
        case ast.Name(word):
            if word not in names and word not in CONSTANTS:
                raise NameError(name=word)
            result = names[word] if word in names else CONSTANTS[word]
        case ast.UnaryOp(sign, operand) if type(sign) in OPERATORS:
            result = OPERATORS[type(sign)](number_of(operand, names))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATORS:
            result = OPERATORS[type(sign)](number_of(left, names), number_of(right, names))
        case ast.Call(ast.Name(word), items, []) if word in FUNCTIONS | COUNTING | OF_SYMBOLS_TOO:
            result = called(word, [number_of(item, names) for item in items])
        case _ if names:
            return eval(ast.unparse(node), {**vars(math), **FUNCTIONS, **names})
        case _:
            raise SyntaxError
    if bits(result) > MOST_BITS:
        raise OverflowError
    return result


def called(name: str, arguments: list[Any]) -> Any:
    """The value of one of the functions that a field knows."""
    if name in OF_SYMBOLS_TOO:
        library = import_module("sympy") if any(map(is_formula, arguments)) else math
        return getattr(library, OF_SYMBOLS_TOO[name])(*arguments)
    if name in COUNTING and max(arguments, default=0) > LARGEST_COUNT:
        raise OverflowError
    return (FUNCTIONS | COUNTING)[name](*arguments)


def is_formula(value: Any) -> bool:
    return hasattr(type(value), "free_symbols")


def bits(number: Any) -> int:
    """The size of an exact number. Floats and formulas do not grow."""
    if not isinstance(number, Rational):
        return 0
    return max(int(number.numerator).bit_length(), int(number.denominator).bit_length())


def divide(a: Any, b: Any) -> Any:
    return Fraction(1) * a / b


def power(base: Any, exponent: Any) -> Any:
    if bits(exponent) and bits(base) * abs(exponent) > 2 * MOST_BITS:
        raise OverflowError
    return base**exponent


OPERATORS: dict[type, Callable[..., Any]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: divide,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: power,
}
