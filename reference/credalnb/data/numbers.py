"""Numbers as people write them: 1,234.5 or 1.234,5 or 1 234,5; 12%; $5; (7) for -7."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import orjson

from credalnb.data.grid import END, pack

# These mean "missing" among numbers. Among words, they are categories like any other.
NO_NUMBER = frozenset(
    ["na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "none", "null", "\\n", "-", "–", "—", "."]
)
BLANKS = dict.fromkeys(["", "?", "NA", "N/A", "NULL", "None", *NO_NUMBER], "nan")
CURRENCY = re.compile(r"[$€£¥₹]\s*|\s+(?=[$€£¥₹%])")
LOOKALIKES = str.maketrans("−–－．，％", "---.,%")
NUMERALS = str.maketrans("", "", f"0123456789.eE+-{END}")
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
    if not text.isascii():
        text = text.translate(LOOKALIKES)
    text = CURRENCY.sub("", text)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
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
    """`to_number` for many texts."""
    numbers = plain_numbers(pack(texts), decimal)
    return np.array([to_number(t, decimal) for t in texts]) if numbers is None else numbers


def plain_numbers(packed: str, decimal: str) -> np.ndarray | None:
    """The usual case, in bulk: every cell is a bare number or blank. Else None."""
    if "_" in packed or (decimal == "," and "." in packed):  # `float` would take 1_0 and 1.234
        return None
    packed = packed.replace(decimal, ".")
    if packed[:-1] and not packed.translate(NUMERALS):
        with suppress(orjson.JSONDecodeError):  # several times faster, but it takes no .5 or blank
            return np.array(orjson.loads(f"[{packed[:-1].replace(END, ',')}]"), dtype=float)
    cells = packed.split(END)[:-1]
    for spelt in (cells, map(BLANKS.get, cells, cells)):
        with suppress(ValueError):
            numbers = np.fromiter(map(float, spelt), float, len(cells))
            return None if np.isinf(numbers).any() else numbers
    return None
