"""Print results as an aligned table, JSON or CSV.

A table is a DataFrame, a mapping from each heading to its column, or a list of rows as
dictionaries. A cell is text, a number, None or NaN for "not available", or a tuple for a set of
classes. In JSON, a column may itself be a mapping of columns, and then each cell is an object.
"""

import io
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import compress, groupby
from typing import Any, Literal, TypeAlias

from credalnb.wording import printable

Format: TypeAlias = Literal["table", "json", "csv"]
Columns: TypeAlias = Mapping[str, Any]

BLOCK = 1000  # numbers that are written at once
FORMULA = re.compile(r"\s*[=+\-@]")
NO_FORMULA = re.compile(r"[+-](\d*[.,]?\d+([eE][+-]?\d+)?)?")  # a signed number, or a sign alone


def say(text: str = "") -> None:
    """Print lines of prose that belong to the result."""
    print(printable_lines(text), flush=True)


def show(table: Columns | list[dict[str, Any]], format: Format = "table", digits: int = 3) -> None:
    """Print a table whole. Only the readable format rounds, to `digits` decimals."""
    if isinstance(table, list):
        table = {name: [row[name] for row in table] for name in table[0]}
    if format == "json":
        print("[", ",\n".join(json_objects(table)), "]", sep="\n", flush=True)
    elif format == "csv":
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8")  # a file must not depend on the console
        print(to_csv(table), end="", flush=True)
    else:
        print(to_text(table, digits), flush=True)


def show_json(value: Any) -> None:
    """Print strict JSON: an object indented, a list with one item to a line."""
    if isinstance(value, list):
        print("[", ",\n".join(json_line(item) for item in value), "]", sep="\n", flush=True)
    else:
        print(json.dumps(plain(value), indent=2), flush=True)


def as_tuples(sets: Any, classes: list[str]) -> list[tuple[str, ...]]:
    """The classes in each row's set. Few sets differ, so each is made once, from its bytes."""
    members = cache(lambda row: tuple(compress(classes, row)))
    return [members(row.tobytes()) for row in sets]


def printable_lines(text: str) -> str:
    return "\n".join(printable(line) for line in text.split("\n"))


def spell(cell: Any) -> str:
    """A cell as text. A set of classes is written in braces."""
    return "{" + ", ".join(map(str, cell)) + "}" if isinstance(cell, tuple) else str(cell)


def cells(column: Any) -> list[Any]:
    """A column as Python values, with None for each that is not available."""
    if hasattr(column, "to_numpy"):
        column = column.astype(object).where(column.notna(), None)
    values = column.tolist() if hasattr(column, "tolist") else column
    return [None if cell != cell else cell for cell in values]  # only NaN differs from itself


def spell_all(column: list[Any], write: Callable[[Any], str]) -> list[str]:
    """Write each cell. Labels and sets repeat, so each of them is written once."""
    write_once = cache(write)
    return [write_once(cell) if isinstance(cell, (str, tuple)) else write(cell) for cell in column]


def spell_in_full(column: Any, write: Callable[[Any], str]) -> Iterator[str]:
    """Write each cell for a program. orjson writes finite numbers ten times as fast as `str`."""
    is_array = type(column).__name__ == "ndarray" and column.dtype.kind in "if"
    if is_array and math.isfinite(abs(column).max(initial=0)):
        import orjson

        for start in range(0, len(column), BLOCK):
            numbers = column[start : start + BLOCK].tolist()
            yield from orjson.dumps(numbers).decode().strip("[]").split(",")
    else:
        yield from spell_all(cells(column), write)


def plain(value: Any) -> Any:
    """The same value in JSON's own types. NaN becomes null, and an infinity a string."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def json_line(value: Any) -> str:
    return json.dumps(plain(value))


def json_objects(table: Columns) -> Iterable[str]:
    """Each row as a JSON object."""
    columns = [
        json_objects(column) if isinstance(column, dict) else spell_in_full(column, json_line)
        for _, column in table.items()
    ]
    members = (json.dumps(str(name)).replace("%", "%%") + ": %s" for name in table)
    template = "{" + ", ".join(members) + "}"
    return (template % row for row in zip(*columns, strict=True))


def csv_cell(cell: Any) -> str:
    """A cell that no spreadsheet takes for a formula."""
    if isinstance(cell, float | None):
        return "" if cell is None else str(cell)
    raw = spell(cell)
    text = printable_lines(raw)
    if FORMULA.match(raw) and not NO_FORMULA.fullmatch(raw):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if any(c in text for c in ',"\n') else text


def is_finite_floats(column: Any) -> bool:
    is_array = type(column).__name__ == "ndarray" and column.dtype == float
    return is_array and math.isfinite(abs(column).max(initial=0))


def csv_floats(columns: list[Any]) -> Iterator[str]:
    """Each row's part of these columns, with its commas. That saves a Python step for each cell."""
    import numpy as np
    import orjson

    for start in range(0, len(columns[0]), BLOCK):
        block = np.column_stack([column[start : start + BLOCK] for column in columns])
        rows = orjson.dumps(block, option=orjson.OPT_SERIALIZE_NUMPY).decode()  # [[1,2],[3,4]]
        yield from rows.strip("[]").split("],[")


def to_csv(table: Columns) -> str:
    """A table as CSV, with its numbers in full."""
    parts = []
    for are_floats, group in groupby((table[name] for name in table), key=is_finite_floats):
        columns = list(group)
        if are_floats:
            parts.append(csv_floats(columns))
        else:
            parts += [spell_in_full(column, csv_cell) for column in columns]
    rows = zip(*parts, strict=True)
    header = ",".join(csv_cell(name) for name in table) + "\n"
    return header + "".join(",".join(row) + "\n" for row in rows)


def to_text(table: Columns, digits: int = 3) -> str:
    """A table in aligned columns. Nothing is cut short, however narrow the terminal."""
    columns = [align(str(name), cells(table[name]), digits) for name in table]
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def align(heading: str, column: list[Any], digits: int) -> list[str]:
    """A heading, a rule and the cells, all of one width: numbers to the right, text to the left."""
    from rich.cells import cell_len

    def write(cell: Any) -> str:
        if isinstance(cell, float):
            return f"{cell:.{digits}f}"
        return "n.a." if cell is None else printable(spell(cell))

    texts = [printable(heading), *spell_all(column, write)]
    widths = {text: len(text) if text.isascii() else cell_len(text) for text in set(texts)}
    width = max(widths.values())
    are_numbers = all(issubclass(kind, int | float | None) for kind in set(map(type, column)))
    pad = str.rjust if are_numbers else str.ljust
    padded = {text: pad(text, width + len(text) - shown) for text, shown in widths.items()}
    return [padded[texts[0]], "-" * width, *(padded[text] for text in texts[1:])]
