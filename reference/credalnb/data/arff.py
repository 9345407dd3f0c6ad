"""Read Weka's ARFF format: declared attributes, then one line for each row."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from credalnb.categories import visible
from credalnb.data.grid import Column, Grid, recoded, text_of
from credalnb.errors import InputError
from credalnb.wording import counted, listed, quoted

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*+")
CELL = re.compile(rf"(?:^|,)\s*+({QUOTED}(?=\s*(?:,|$))|[^,]*)")
TOKEN = re.compile(rf"{QUOTED}|[^\s,]+")  # Weka splits at spaces as it does at commas
PLAIN = re.compile(r"""(?:'[^',\\]*+'|[^'"])*+""")  # no quote hides a comma
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
JAVA_DATE_FIELDS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"},
    **{"dd": "%d", "d": "%d", "EEEE": "%A", "EEE": "%a", "HH": "%H", "H": "%H", "hh": "%I"},
    **{"h": "%I", "a": "%p", "mm": "%M", "ss": "%S", "SSS": "%f", "Z": "%z", "XXX": "%z"},
}


@dataclass(frozen=True)
class Attribute:
    """A declaration. `declared` is as in `Column`; `date_format` is in Java's notation."""

    name: str
    declared: str | list[str]
    date_format: str | None = None


def is_arff(text: str) -> bool:
    """Whether the first line that is no comment starts a declaration."""
    return bool(re.match(r"(?:\s|[%#][^\r\n]*+)*+@(relation|attribute)\s", text, re.IGNORECASE))


def read_arff(text: str) -> Grid:
    """Read the declarations and the rows. Row numbers are line numbers."""
    lines = content_lines(text)
    attributes = read_header(lines)
    rows = {number: split_row(number, line, len(attributes)) for number, line in lines}
    if not rows:
        raise InputError("the file has no rows after @data; add a line for each case")
    numbers, cells = np.array(list(rows)), np.array(list(rows.values()), dtype=object)
    pairs = zip(attributes, cells.T, strict=True)
    return Grid([to_column(attribute, numbers, column) for attribute, column in pairs], ".")


def to_column(attribute: Attribute, rows: np.ndarray, cells: np.ndarray) -> Column:
    declared = attribute.declared
    column = Column(attribute.name, rows, partial(text_of, cells, cell_value), declared=declared)
    if isinstance(declared, list):
        if extra := set(column.values).difference(declared):
            raise InputError(
                f"{column.locate(extra)} but declares only {listed(declared)}; "
                "correct the cell, or add it to the @attribute line"
            )
    elif attribute.date_format:
        return with_iso_dates(column, attribute.date_format)
    elif declared == "numbers":
        with suppress(ValueError):  # then it is read as text, which finds the cell at fault
            numbers = np.array([np.nan if cell == "?" else float(cell) for cell in cells.tolist()])
            return column if np.isinf(numbers).any() else replace(column, numbers=numbers)
    return column


def with_iso_dates(column: Column, java_format: str) -> Column:
    """Spell the dates year first, so that they are read as those of any other file."""
    fields = re.findall(r"'([^']*)'|(([A-Za-z])\3*|.)", java_format)
    form = "".join(text or JAVA_DATE_FIELDS.get(field, field) for text, field, _ in fields)
    dates = pd.to_datetime(pd.Index(column.values, object), format=form, errors="coerce", utc=True)
    if wrong := [value for value, date in zip(column.values, dates, strict=True) if pd.isna(date)]:
        raise InputError(
            f"{column.locate(wrong)} but declares dates like {quoted(java_format)}; "
            "correct the cell, or the @attribute line"
        )
    spelt = [date.isoformat() for date in dates.tz_localize(None)]
    return replace(column, read_text=partial(recoded, column.codes, spelt))


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number and text, without comments and blank lines."""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if "%" in line and (code := BEFORE_COMMENT.match(line)):
            line = code[0]
        if line := line.strip():
            yield number, line


def read_header(lines: Iterator[tuple[int, str]]) -> list[Attribute]:
    """The declarations, up to the line @data."""
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower() == "@data" and attributes:
            return attributes
        if match := ATTRIBUTE.fullmatch(line):
            kind = match[2]
            while kind.startswith("{") and not kind.endswith("}"):  # the list runs on
                if (more := next(lines, (0, "@"))[1]).startswith("@"):
                    raise InputError(f"line {number} opens a list that never ends; add its }}")
                kind += " " + more
            attributes.append(read_attribute(number, unquote(match[1]), kind))
        elif not line.lower().startswith(("@relation", "#")):
            raise InputError(
                f"line {number}, {quoted(line)}, comes before @data but declares nothing; "
                "write it as @attribute NAME TYPE, or start it with %"
            )
    raise InputError("the ARFF file has no @data line; put one between the attributes and the rows")


def read_attribute(number: int, name: str, kind: str) -> Attribute:
    if kind.startswith("{"):
        cells = split(kind[1:-1])
        cells = cells if len(cells) > 1 else TOKEN.findall(kind[1:-1])
        return Attribute(name, list(dict.fromkeys(unquote(c) for c in cells if c.strip())))
    if match := re.match(r"date\b(.*)", kind, re.IGNORECASE):
        return Attribute(name, "numbers", unquote(match[1]) or "yyyy-MM-dd'T'HH:mm:ss")
    if re.match(r"(numeric|real|integer|string)\b", kind, re.IGNORECASE):
        return Attribute(name, "text" if kind.lower().startswith("string") else "numbers")
    raise InputError(
        f"line {number} declares the type {quoted(kind)}; use numeric, string, date or {{a, b}}"
    )


def split(line: str) -> list[str]:
    """The cells of a line, still in their quotes."""
    is_plain = ("'" not in line and '"' not in line) or PLAIN.fullmatch(line)
    return line.split(",") if is_plain else CELL.findall(line)


def split_row(number: int, line: str, width: int) -> list[str]:
    if line.startswith("{") or line.endswith("}"):
        raise InputError(
            f"line {number} is a sparse or weighted row, which cannot be read; "
            "write every cell out, without braces"
        )
    cells = split(line if "," in line else line.replace("\t", ","))
    if len(cells) == width + 1 and not cells[-1]:  # a trailing comma
        cells.pop()
    if len(cells) != width:
        cells = TOKEN.findall(line)
    if len(cells) != width:
        raise InputError(
            f"line {number} has {counted(len(cells), 'cell')} but the header declares {width}; "
            "give each attribute one cell, ? if it is unknown"
        )
    return cells


def unquote(cell: str) -> str:
    text = visible(cell).strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), text[1:-1])
    return text


def cell_value(cell: str) -> str | None:
    """Only a bare ? is missing; in quotes it is a category."""
    return None if cell.strip() in ("", "?") else unquote(cell)
