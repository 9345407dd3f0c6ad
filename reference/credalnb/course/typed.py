"""Read what a student types into a field of the site, as it would be meant on paper."""

import ast
import math
import re
from fractions import Fraction
from importlib import import_module
from typing import Any

from credalnb.categories import TRUTH
from credalnb.errors import InputError

SIGNS = str.maketrans({"^": "**", "−": "-", "×": "*", "·": "*", "÷": "/", "ε": "epsilon"})
ONE = ast.parse("Fraction(1)", mode="eval").body
ADVICE = "Write a number as 3/8 or 0.375, and a formula as 2*p*(1 - p)^2, with every * in it."


def typed(text: str, names: dict[str, Any]) -> Any:
    """A Python expression, in which 1/3 is exact, ^ is a power, and a word needs no quotes.

    Examples:
        >>> typed("(1/2)^2 + 1/12", {}), typed("[ham, true, 25%]", {})
        (Fraction(1, 3), ['ham', True, 0.25])
    """
    symbols = {word for word in names if hasattr(names[word], "free_symbols")}
    source = re.sub(r"([\d.]+) ?%(?! ?[\w(])", r"(\1 / 100.0)", text.strip().translate(SIGNS))
    library = import_module("sympy") if symbols & set(re.findall(r"\w+", source)) else math
    functions = {"ln": library.log, "log": library.log, "exp": library.exp, "sqrt": library.sqrt}
    known = {**vars(math), **names, **functions, "Fraction": Fraction}

    def value(node: ast.expr) -> Any:
        match node:
            case ast.Name(word) if word not in symbols:
                return TRUTH.get(word.lower(), word)
            case ast.List(items) | ast.Tuple(items):
                return [value(item) for item in items]
            case ast.Set(items):
                return {value(item) for item in items}
        for part in ast.walk(node):  # a / b becomes Fraction(1) * a / b, which is exact
            if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Div):
                part.left = ast.BinOp(ONE, ast.Mult(), part.left)
        return eval(ast.unparse(node), known)

    try:
        return value(ast.parse(source, mode="eval").body)
    except ZeroDivisionError:
        raise InputError(f"“{text}” divides by zero.") from None
    except (NameError, ArithmeticError, ValueError) as error:
        raise InputError(f"Cannot work out “{text}”: {error}.") from None
    except (SyntaxError, TypeError):
        raise InputError(f"Cannot read “{text}”. {ADVICE}") from None
