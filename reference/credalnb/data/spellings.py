"""Numbers and dates as people write them: 1.234,5; (7) for -7; 12%; $5; 83 kg; <5; 31/01/2024."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

FEW = 10  # more distinct numbers than this are measurements, not codes
# A missing cell in any column, as in R and pandas. Case counts: Na is sodium.
NA = frozenset(
    ["NA", "na", "N/A", "n/a", "n.a.", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N", "."]
)
BLANKS = ["", "?", *NA]
# These are missing too, in any case, but only in a column that cannot be categories.
NO_NUMBER = frozenset(["none", "-", "–", "—", "#na", *map(str.lower, NA)])
CURRENCY = "[$€£¥₹₩₽₺₪₫฿]"
POWER = "k|M|(?i:b|bn|mn|mio|mrd|thousand|[mb]illion|lakh|crore)"
MULTIPLIER = re.compile(rf"[%‰]|percent|pct|{CURRENCY}?({POWER})|{CURRENCY}m")  # units that scale
LOOKALIKES = str.maketrans("−–－．，％＜＞\u2009", "---.,%<> ")
BOUND_SIGNS = tuple("<>≤≥＜＞")
BOUNDS = {"<": -1, ">": 1}  # which way a value lies from its bound; <=5 and ≤5 are 5
QUANTITY = re.compile(
    rf"""(?P<bound>[<>]=?|[≤≥])?\ *
    (?P<bracket>\()?(?P<sign>[-+])?(?P<currency>[A-Z]{{0,2}}{CURRENCY})?\ *
    (?P<digits>[-+]?[.,]?\d[\d.,'’ ]*?(?:[eE][-+]?\d{{1,3}})?)\ *
    (?P<unit>%|{CURRENCY}|(?:[°℃℉‰]|[^\W\d_])(?:[/%]|[^\W\d_]|(?<=m)[23]){{0,11}})?
    (?(bracket)\)|(?P<minus>-)?)""",
    re.VERBOSE,
)


def digits_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}" if thousands == "," else grouped
    return re.compile(rf"([-+]?)(\d*|{grouped}|{in_lakhs})(?:[{decimal}](\d*))?(?:[eE]([-+]?\d+))?")


DIGITS = {".": digits_pattern(".", ","), ",": digits_pattern(",", ".")}
BARE = {mark: re.compile(rf"-?(?:0|[1-9]\d*)(?:[{mark}]\d+)?(?:[eE][-+]?\d\d?)?") for mark in ".,"}


class Quantity(NamedTuple):
    """A cell as a number, NaN if it is none; and its unit, % or currency."""

    number: float
    unit: str = ""


def to_quantity(text: str, decimal: str) -> Quantity:
    """What the text spells with this decimal mark."""
    if len(text) < 30 and BARE[decimal].fullmatch(text):  # the usual case, and five times as fast
        return Quantity(float(text.replace(",", ".")))
    match = QUANTITY.fullmatch(text.translate(LOOKALIKES)) if len(text) < 400 else None
    digits = match and DIGITS[decimal].fullmatch(match["digits"])
    if not (match and digits):
        return Quantity(math.nan)
    sign, whole, fraction, power = digits.groups("")
    unit = (match["currency"] or "") + (match["unit"] or "")
    exponent = int(power or 0) - 2 * (unit == "%")
    number = float(f"0{''.join(filter(str.isdigit, whole))}.{fraction}0e{exponent}")
    if match["bracket"] or "-" in (sign, match["sign"], match["minus"]):
        number = -number
    number += BOUNDS.get(match["bound"], 0) * 1e-9 * (abs(number) or 1)
    if len(unit) > 2:
        unit = unit.removesuffix("s")  # 1 day, 2 days
    unit = re.sub("(?!^M).", lambda letter: letter[0].lower(), unit)  # Kg is kg, but MW is not mW
    return Quantity(number, unit) if math.isfinite(number) else Quantity(math.nan)


def is_sign(unit: str) -> bool:
    """Whether a unit is none, % or a currency, and so cannot be part of a word such as 5more."""
    return unit in ("", "%") or bool(re.search(f"{CURRENCY}$", unit))


def any_quantity(text: str) -> Quantity:
    """What the text spells with a decimal point or, failing that, a decimal comma."""
    quantity = to_quantity(text, ".")
    return to_quantity(text, ",") if math.isnan(quantity.number) else quantity


def is_number(text: str) -> bool:
    """Whether the text is a number under either decimal mark, with no word or bound."""
    number, unit = any_quantity(text)
    return not math.isnan(number) and is_sign(unit) and not text.startswith(BOUND_SIGNS)


def proven_decimal(columns: Iterable[Sequence[str]]) -> str | None:
    """The one decimal mark that these columns need: 1.5 needs the point, and 1.234 neither."""
    needed = set()
    for cells in columns:
        marked = [cell for cell in cells if "." in cell or "," in cell][:10]
        point, comma = (sum(not math.isnan(to_quantity(c, m).number) for c in marked) for m in ".,")
        if point != comma and 2 * max(point, comma) > len(marked):
            needed.add("." if point > comma else ",")
    return needed.pop() if len(needed) == 1 else None


MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
TIME = r"(?:(?:T|,? +)\d\d?:\d\d.{0,24})?"
YEAR_FIRST_OR_NAMED = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|\d\d?\.?[- ]{MONTH}\.?[- ]\d\d(?:\d\d)?|"
    rf"{MONTH}\.? \d\d?,? \d{{4}}){TIME}|(?:19|20)\d\d-(?:0[1-9]|1[0-2])|{MONTH}\.? \d{{4}}",
    re.IGNORECASE,
)
YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|(?<=/)\d\d)({TIME})")
SHORT_YEAR = re.compile(r"^(\d\d?\.?[-/ ]\w+\.?[-/ ])(\d\d)\b")
# Spreadsheets and POSIX agree on the century of a two-digit year only from here to there.
CLEAR_YEARS = np.datetime64("1969-01-01"), np.datetime64("2030-01-01")
# 45:10 may be in hours or in minutes, so it does not mix with 1:02:03.
DURATION_UNITS = {"h:m": re.compile(r"\d+:\d\d"), "h:m:s": re.compile(r"\d+:\d\d:(?!00$)[\d.]+")}
DURATION = re.compile(
    r"(?:(\d{1,5}) days?,? )?(\d{1,5}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?: ?([AP])M)?",
    re.IGNORECASE,
)


def is_moment(text: str) -> bool:
    """Whether the text has the form of a date, a time or a duration."""
    return any(form.fullmatch(text) for form in (YEAR_FIRST_OR_NAMED, YEAR_LAST, DURATION))


def to_dates(texts: Sequence[str], order: str) -> np.ndarray:
    """Each text as a date in UTC, or NaT. `order`, "dmy" or "mdy", reads 01/02/2024."""

    def year_first(text: str) -> str | None:
        if not (YEAR_LAST.fullmatch(text) or YEAR_FIRST_OR_NAMED.fullmatch(text)):
            return None
        text = re.sub("(GMT|UTC)(?=[-+])", "", text)  # pandas would take GMT+2 for -02:00
        text = SHORT_YEAR.sub(lambda m: m[1] + ("19" if m[2] >= "69" else "20") + m[2], text)
        if not (match := YEAR_LAST.fullmatch(text)):
            return text
        day, _, month, year, time = match.groups()
        if order == "mdy":
            day, month = month, day
        return f"{year}-{month:0>2}-{day:0>2}{time}" if int(month) <= 12 else None

    iso = pd.Index([year_first(text) for text in texts], dtype=object)
    dates = pd.to_datetime(iso, format="mixed", errors="coerce", utc=True)
    return dates.tz_localize(None).to_numpy("datetime64[us]")


def to_durations(texts: Sequence[str]) -> np.ndarray:
    """Each text as a duration, or NaT. A time of day is the time since midnight."""

    def seconds(match: re.Match[str] | None) -> float:
        if not match:
            return math.nan
        days, hours, minutes, rest = (float(part or 0) for part in match.groups()[:4])
        if match[5]:
            hours = hours % 12 + 12 * (match[5].upper() == "P")
        return 60 * (60 * (24 * days + hours) + minutes) + rest

    lengths = [seconds(DURATION.fullmatch(text)) for text in texts]
    return pd.to_timedelta(lengths, "s").to_numpy("timedelta64[us]")
