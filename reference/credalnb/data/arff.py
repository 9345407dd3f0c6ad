"""Read Weka's ARFF format: declared attributes, then one line for each row."""

import re
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from credalnb.data.grid import Column, Grid, pack_columns, tidy
from credalnb.errors import InputError
from credalnb.wording import counted, listed, quoted

Attribute: TypeAlias = tuple[str, list[str] | None, bool]

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
BEFORE_COMMENT = re.compile(rf"(?:{QUOTED}|[^%])*+")
CELL = re.compile(rf"(?:^|,)\s*+({QUOTED}(?=\s*(?:,|$))|[^,]*)")
PLAIN = re.compile(r"""(?:'[^',\\]*+'|[^'"])*+""")  # no quote hides a comma
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def is_arff(text: str) -> bool:
    """Whether the first line that is no comment starts a declaration."""
    return bool(re.match(r"(?:\s|[%#][^\r\n]*+)*+@(relation|attribute)\s", text, re.IGNORECASE))


def read_arff(text: str) -> Grid:
    """Read the declarations and the rows. Row numbers are line numbers."""
    lines = content_lines(text)
    attributes = read_header(lines)
    numbered = [*lines]
    if not numbered:
        raise InputError("the file has no rows after @data; add a line for each case")
    rows = (split_row(number, line, len(attributes)) for number, line in numbered)
    columns = [
        Column(name, packed, cell_value, levels, numeric)
        for (name, levels, numeric), packed in zip(
            attributes, pack_columns(rows, len(attributes)), strict=True
        )
    ]
    grid = Grid(columns, np.array([number for number, _ in numbered]), decimal=".")
    check_declared(grid)
    return grid


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number and text, without comments and blank lines."""
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if "%" in line and (code := BEFORE_COMMENT.match(line)):
            line = code[0]
        if line := line.strip():
            yield number, line


def read_header(lines: Iterator[tuple[int, str]]) -> list[Attribute]:
    """Each attribute's name, its declared categories, and whether it is numeric."""
    attributes: list[Attribute] = []
    for number, line in lines:
        if line.lower() == "@data" and attributes:
            return attributes
        if match := ATTRIBUTE.fullmatch(line):
            kind = match[2]
            while kind.startswith("{") and not kind.endswith("}"):  # the list runs on
                if (more := next(lines, (0, "@"))[1]).startswith("@"):
                    raise InputError(f"line {number} opens a list that never ends; add its }}")
                kind += more
            attributes.append((unquote(match[1]), *read_type(number, kind)))
        elif not line.lower().startswith(("@relation", "#")):
            raise InputError(
                f"line {number}, {quoted(line)}, comes before @data but declares nothing; "
                "write it as @attribute NAME TYPE, or start it with %"
            )
    raise InputError("the ARFF file has no @data line; put one between the attributes and the rows")


def read_type(number: int, kind: str) -> tuple[list[str] | None, bool]:
    if kind.startswith("{"):
        return [*dict.fromkeys(unquote(cell) for cell in split(kind[1:-1]) if cell.strip())], False
    if re.match(r"(numeric|real|integer|string|date)\b", kind, re.IGNORECASE):
        return None, not kind.lower().startswith(("string", "date"))
    raise InputError(
        f"line {number} declares the type {quoted(kind)}; use numeric, string, date or {{a, b}}"
    )


def split(line: str) -> list[str]:
    """The cells of a line, still in their quotes."""
    return line.split(",") if PLAIN.fullmatch(line) else CELL.findall(line)


def split_row(number: int, line: str, width: int) -> list[str]:
    if line.startswith("{") or line.endswith("}"):
        raise InputError(
            f"line {number} is a sparse or weighted row, which cannot be read; "
            "write every cell out, without braces"
        )
    cells = split(line if "," in line else line.replace("\t", ","))
    if len(cells) > width and not cells[-1]:  # a trailing comma
        cells.pop()
    if len(cells) != width:
        raise InputError(
            f"line {number} has {counted(len(cells), 'cell')} but the header declares {width}; "
            "give each attribute one cell, ? if it is unknown"
        )
    return cells


def unquote(cell: str) -> str:
    text = tidy(cell)
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), text[1:-1])
    return text


def cell_value(cell: str) -> str | None:
    """Only a bare ? is missing; in quotes it is a category."""
    return None if cell.strip() in ("", "?") else unquote(cell)


def check_declared(grid: Grid) -> None:
    for column in grid.columns:
        if column.levels is not None and (extra := set(column.values) - set(column.levels)):
            first = next(k for k, value in enumerate(column.values) if value in extra)
            raise InputError(
                f"{grid.locate(column, first)} but declares only {listed(column.levels)}; "
                "correct the cell, or add it to the @attribute line"
            )
