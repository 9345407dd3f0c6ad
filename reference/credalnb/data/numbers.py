"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5; 12%; $5; (7) for -7."""

import math
import re
from collections.abc import Sequence

import numpy as np

# These mean "missing" among numbers. Among words, they are categories like any other.
NO_NUMBER = frozenset(
    ["na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "none", "null", "\\n", "-", "–", "—", "."]
)
CURRENCY = re.compile(r"[$€£¥₹]\s*|\s+(?=[$€£¥₹%])")
SPACES = r"\s'’"


def _spelling(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}{SPACES}]\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}" if thousands == "," else grouped
    return re.compile(
        rf"(?P<sign>[-+]?)(?=[{decimal}]?\d)(?P<whole>\d*|{grouped}|{in_lakhs})"
        rf"(?:[{decimal}](?P<part>\d*))?(?:[eE](?P<power>[-+]?\d{{1,3}}))?(?P<percent>%?)"
    )


SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}


def to_number(text: str, decimal: str) -> float:
    """The finite number that the text spells with this decimal mark, or NaN."""
    text = CURRENCY.sub("", text).replace("−", "-")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    if not (match := SPELLINGS[decimal].fullmatch(text)):
        return math.nan
    whole = "".join(filter(str.isdigit, match["whole"]))
    power = int(match["power"] or 0) - 2 * len(match["percent"])
    number = float(f"{match['sign']}0{whole}.{match['part'] or 0}e{power}")
    return number if math.isfinite(number) else math.nan


def is_number(text: str) -> bool:
    """Whether the text is a number under either decimal mark."""
    return any(not math.isnan(to_number(text, decimal)) for decimal in SPELLINGS)


def to_numbers(texts: Sequence[str], decimal: str) -> np.ndarray:
    """`to_number` for many texts; quick when they are all plain numbers."""
    joined = "".join(texts)
    if "_" not in joined and (decimal == "." or "." not in joined):  # float() takes 1_0 and 1.5
        plain = texts if decimal == "." else [text.replace(",", ".") for text in texts]
        try:
            numbers = np.fromiter(map(float, plain), float, len(texts))
            return np.where(np.isfinite(numbers), numbers, np.nan)
        except ValueError:
            pass
    return np.array([to_number(text, decimal) for text in texts], dtype=float)
