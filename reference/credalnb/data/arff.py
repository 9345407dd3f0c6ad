"""Read Weka's ARFF format: declared attributes, then one line for each row."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from credalnb.categories import visible
from credalnb.data.grid import Column, Grid, recoded, text_of, wrong_width
from credalnb.errors import InputError
from credalnb.wording import listed, quoted

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
TYPE = re.compile(r"\{|(numeric|real|integer|string|date)\b", re.IGNORECASE)
WEIGHT = re.compile(r"(\}|^\w.*)\s*\{[^{}'\"]*\}$")  # braces after the type
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*+")
TOKEN = re.compile(rf"{QUOTED}|[^\s,]+")  # Weka splits at spaces as it does at commas
PLAIN = re.compile(r"""(?:'[^',\\]*+'|[^'"])*+""")  # no quote hides a comma
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
JAVA_DATE_FIELDS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"},
    **{"dd": "%d", "d": "%d", "EEEE": "%A", "EEE": "%a", "HH": "%H", "H": "%H", "hh": "%I"},
    **{"h": "%I", "a": "%p", "mm": "%M", "ss": "%S", "SSS": "%f", "Z": "%z", "XXX": "%z"},
}


def read_arff(text: str) -> Grid:
    """Read the declarations and the rows. Row numbers are line numbers."""
    lines = content_lines(text)
    attributes = read_header(lines)
    rows = {number: split_row(number, line, len(attributes)) for number, line in lines}
    if not rows:
        raise InputError("the file has no rows after @data; add a line for each case")
    numbers, columns = np.array(list(rows)), np.array(list(rows.values()), dtype=object).T
    pairs = zip(attributes, columns, strict=True)
    return Grid([to_column(name, kind, numbers, cells) for (name, kind), cells in pairs], ".")


def to_column(name: str, kind: str, rows: np.ndarray, cells: np.ndarray) -> Column:
    """The cells as the type that was declared for them."""
    column = Column(name, rows, partial(text_of, cells, cell_value), declared="numbers")
    if kind.startswith("{"):
        levels = list(dict.fromkeys(unquote(cell) for cell in split(kind[1:-1]) if cell.strip()))
        column = replace(column, declared=levels)
        check_values(column, set(column.values).difference(levels), f"only {listed(levels)}")
    elif kind.lower().startswith("string"):
        return replace(column, declared="text")
    elif kind.lower().startswith("date"):
        return with_iso_dates(column, unquote(kind[len("date") :]) or "yyyy-MM-dd'T'HH:mm:ss")
    else:
        with suppress(ValueError):  # then it is read as text, which finds the cell at fault
            numbers = np.where(cells == "?", np.nan, cells).astype(float)
            return column if np.isinf(numbers).any() else replace(column, numbers=numbers)
    return column


def check_values(column: Column, wrong: Collection[str], declared: str) -> None:
    if wrong:
        fix = "correct the cell, or the @attribute line"
        raise InputError(f"{column.locate(wrong)} but declares {declared}; {fix}")


def with_iso_dates(column: Column, java_format: str) -> Column:
    """Spell the dates year first, so that they are read as those of any other file."""
    fields = re.findall(r"'([^']*)'|(([A-Za-z])\3*|.)", java_format)
    form = "".join(text or JAVA_DATE_FIELDS.get(field, field) for text, field, _ in fields)
    values = pd.Index(column.values, object)
    try:
        dates = pd.to_datetime(values, format=form, errors="coerce", utc=True).tz_localize(None)
    except (ValueError, re.error):
        raise InputError(f"cannot read dates like {quoted(java_format)}; use yyyy-MM-dd") from None
    check_values(column, values[dates.isna()].tolist(), f"dates like {quoted(java_format)}")
    if "%y" in form:
        check_values(column, values[dates.year >= 2030].tolist(), "yy, which may be 19yy or 20yy")
    iso = [date.isoformat() for date in dates]
    return replace(column, read_text=partial(recoded, column.text[0], iso))


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number and text, without comments and blank lines."""
    for number, line in enumerate(text.split("\n"), 1):
        if "%" in line and (code := BEFORE_COMMENT.match(line)):
            line = code[0]
        if line := line.strip():
            yield number, line


def read_header(lines: Iterator[tuple[int, str]]) -> list[tuple[str, str]]:
    """The name and the type of each attribute, up to the line @data."""
    attributes: list[tuple[str, str]] = []
    for number, line in lines:
        if line.lower() == "@data" and attributes:
            return attributes
        if match := ATTRIBUTE.fullmatch(line):
            if not TYPE.match(kind := match[2]):
                fix = "use numeric, string, date or {a, b}"
                raise InputError(f"line {number} declares the type {quoted(kind)}; {fix}")
            while kind.startswith("{") and not kind.endswith("}"):  # the list runs on
                if (more := next(lines, (0, "@"))[1]).startswith("@"):
                    raise InputError(f"line {number} opens a list that never ends; add its }}")
                kind += " " + more
            if WEIGHT.search(kind):
                raise InputError(f"line {number}: attribute weights are not read; delete this one")
            attributes.append((unquote(match[1]), kind))
        elif not line.lower().startswith(("@relation", "#")):
            raise InputError(
                f"line {number}, {quoted(line)}, comes before @data but declares nothing; "
                "write it as @attribute NAME TYPE, or start it with %"
            )
    raise InputError("the ARFF file has no @data line; put one between the attributes and the rows")


def split(line: str) -> list[str]:
    """The cells of a line, still in their quotes."""
    return line.split(",") if "," in line and PLAIN.fullmatch(line) else TOKEN.findall(line)


def split_row(number: int, line: str, width: int) -> list[str]:
    if line.startswith("{") or line.endswith("}"):
        fix = "write every cell out, without braces"
        raise InputError(f"line {number} is a sparse or weighted row, which cannot be read; {fix}")
    cells = split(line)
    if len(cells) != width:
        cells = TOKEN.findall(line)
    if len(cells) != width:
        fix = "give each attribute one cell, ? if it is unknown"
        raise wrong_width(f"line {number}", len(cells), width, fix)
    return cells


def unquote(cell: str) -> str:
    text = visible(cell).strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), text[1:-1])
    return text


def cell_value(cell: str) -> str | None:
    """Only a bare ? is missing; in quotes it is a category."""
    return None if cell.strip() in ("", "?") else unquote(cell)
