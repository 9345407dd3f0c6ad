"""Hold a number quoted in prose to the value that the code computes."""

from decimal import Decimal
from fractions import Fraction
from typing import Any


def quoted(text: str, value: Any) -> None:
    """Fail unless `value` is what the prose says: a fraction exactly, a decimal to its last digit.

    Examples:
        >>> quoted("37.5%", 967 / 2578)
        >>> quoted("2/3", 0.6)
        Traceback (most recent call last):
        AssertionError: the text says 2/3, but the value is 0.6
    """
    number = text.replace(",", "").replace("−", "-").replace("\\", "").removesuffix("%")
    scale = 100 if text.endswith("%") else 1
    if "/" in number:
        rounding = abs(float(value)) * 1e-12
    else:
        rounding = 0.5000001 * 10.0 ** int(Decimal(number).as_tuple().exponent)
    if not abs(Fraction(number) - scale * float(value)) <= rounding:
        raise AssertionError(f"the text says {text}, but the value is {value}")
