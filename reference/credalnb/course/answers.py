"""Decide whether a student's answer is the expected one, however it was reasonably typed."""

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from fractions import Fraction
from math import isclose
from numbers import Rational, Real
from typing import Any

AS_TYPED = None  # as a tolerance: a float must be right to as many decimals as it has


class PairOrDecimal(list[int]):
    """What was typed as 0,25: two whole numbers or one decimal, whichever the question asks for."""

    text: str

    @classmethod
    def read(cls, text: str) -> "PairOrDecimal | None":
        """None for any other text."""
        if not (parts := re.fullmatch(r"(-?\d+),(\d+) ?%?", text)):
            return None
        pair = cls(map(int, parts.groups()))
        pair.text = text
        return pair

    def read_as(self, expected: Any) -> Any:
        """The reading that is of the same kind as the expected answer."""
        if is_collection(expected):
            return list(self)
        if isinstance(expected, int) and re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", self.text):
            return int(self.text.replace(",", ""))  # a count has thousands, and no decimals
        return float(self.text.replace(",", ".").replace(" ", "").replace("%", "e-2"))


def plain(answer: Any, keyed: bool = True) -> Any:
    """Arrays and numpy scalars as lists and numbers; a Series as a dictionary, if `keyed`."""
    if keyed and hasattr(answer, "to_dict"):
        return answer.to_dict()
    return answer.tolist() if hasattr(answer, "tolist") else answer


def is_collection(answer: Any) -> bool:
    """A list, tuple, set or dictionary, but not text."""
    return isinstance(answer, Iterable) and not isinstance(answer, str | bytes)


def is_blank(answer: Any) -> bool:
    """Is `...` still there, as the answer or in a part of it?"""
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | set):
        return any(map(is_blank, answer))
    return answer is ...


def wrong_shape(given: Any, expected: Any) -> str:
    """Say so if the answer is not even the kind of thing that was asked for."""
    given = plain(given)
    if isinstance(expected, list) and not is_collection(given):
        return "The answer is a list of values."
    if is_collection(given) and not is_collection(expected):
        return "The answer is a single value. Within a formula, write decimals with a point."
    return ""


def same(given: Any, expected: Any, tolerance: float | None) -> bool:
    """Compare part by part. Fractions must be equal; a float may be off by a share `tolerance`."""
    expected = plain(expected)
    if isinstance(given, PairOrDecimal):
        given = given.read_as(expected)
    given = plain(given, keyed=isinstance(expected, Mapping))
    if isinstance(expected, Mapping):
        if not isinstance(given, Mapping) or given.keys() != expected.keys():
            return False
        return all(same(given[key], expected[key], tolerance) for key in expected)
    if isinstance(expected, Set):
        items = list(given) if is_collection(given) else [given]
        return all(any(same(a, b, tolerance) for b in expected) for a in items) and all(
            any(same(a, b, tolerance) for a in items) for b in expected
        )
    if is_collection(expected):
        if not is_collection(given) or isinstance(given, Mapping):
            return False
        items = sorted(given, key=str) if isinstance(given, Set) else list(given)
        pairs = zip(items, expected, strict=False)
        return len(items) == len(expected) and all(same(a, b, tolerance) for a, b in pairs)
    return not is_collection(given) and same_scalar(given, expected, tolerance)


def same_scalar(given: Any, expected: Any, tolerance: float | None) -> bool:
    """Compare two words, truth values, numbers or formulas."""
    if isinstance(expected, str):
        return isinstance(given, str) and given.strip().casefold() == expected.casefold()
    if isinstance(expected, bool) or isinstance(given, bool) or expected is None or given is None:
        return bool(given == expected)
    if isinstance(given, str | Decimal):
        given = read_number(str(given))
    if isinstance(given, Rational) and isinstance(expected, Rational):
        return bool(given == expected)
    if isinstance(given, Real) and isinstance(expected, Real):
        tolerance = 1e-9 if isinstance(expected, int) else tolerance  # a count is not rounded
        if tolerance is AS_TYPED:
            return is_rounding(float(given), float(expected))
        return isclose(given, expected, rel_tol=tolerance, abs_tol=0 if expected else 1e-12)
    if hasattr(given, "free_symbols") or hasattr(expected, "free_symbols"):
        return same_formula(given, expected)
    return isinstance(given, type(expected)) and bool(given == expected)


def is_rounding(given: float, expected: float) -> bool:
    """Is `given` the expected value, rounded to fewer digits? 0.2 is for 0.2025, and 0 never is."""
    roundings = (float(f"{expected:.{digits}g}") for digits in range(1, 18))
    return given in roundings


def read_number(text: str) -> Any:
    """Read "3/8" exactly and "0.375" as a float. Other text stays as it is."""
    try:
        return Fraction(text) if "/" in text else float(text)
    except (ValueError, ZeroDivisionError):
        return text


def same_formula(given: Any, expected: Any) -> bool:
    """Are two sympy expressions equal? Symbols with the same name are the same symbol."""
    import sympy

    try:
        given, expected = sympy.sympify(given, strict=True), sympy.sympify(expected, strict=True)
        by_name = {symbol.name: symbol for symbol in expected.free_symbols}
        given = given.subs({s: by_name.get(s.name, s) for s in given.free_symbols})
        if given == expected:
            return True
        if differ_at_a_point(given, expected):  # far quicker than to fail to simplify
            return False
        return bool(sympy.simplify(sympy.nsimplify(given, rational=True) - expected) == 0)
    except (sympy.SympifyError, TypeError):
        return False


def differ_at_a_point(a: Any, b: Any) -> bool:
    """Do two formulas clearly differ where each symbol is some number between 0 and 1?"""
    symbols = sorted(a.free_symbols | b.free_symbols, key=str)
    point = {symbol: 1 / (index + 2.137) for index, symbol in enumerate(symbols)}
    try:
        x, y = complex(a.evalf(subs=point)), complex(b.evalf(subs=point))
    except (TypeError, AttributeError):  # it is no number, even there
        return False
    return abs(x - y) > 1e-6 * (1 + abs(y))
