"""Tables and source listings that look the same on the site and in a notebook."""

import inspect
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from credalnb.wording import encodable


@dataclass(frozen=True, repr=False)
class Markdown:
    """Text that a notebook renders."""

    text: str

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text

    def __str__(self) -> str:
        return encodable(self.text)


def source(*definitions: Any) -> Markdown:
    """List functions or classes as the installed package defines them."""
    modules = dict.fromkeys(f"`{d.__module__}`" for d in definitions)
    code = "\n\n".join(textwrap.dedent(inspect.getsource(d)) for d in definitions)
    return Markdown(f"Source, from {' and '.join(modules)}:\n\n````python\n{code}````")


def table(rows: Iterable[Any], columns: Sequence[str] = (), digits: int = 3) -> Markdown:
    """Lay out rows, which are sequences (then name the `columns`) or dictionaries.

    Fractions stay exact, floats get `digits` decimals, and text may hold `$maths$`.

    Examples:
        >>> table([("ham", 2 / 3)], ["class", "share"])
        | class | share |
        | :-- | --: |
        | ham | 0.667 |
    """
    rows = list(rows)
    names = list(columns or rows[0])
    cells = [[row[name] for name in names] if isinstance(row, Mapping) else row for row in rows]
    rules = [
        ":--" if any(isinstance(cell, str | list | set | bool) for cell in column) else "--:"
        for _, *column in zip(names, *cells, strict=True)
    ]
    lines = ([cell_text(cell, digits) for cell in row] for row in [names, rules, *cells])
    return Markdown("\n".join(f"| {' | '.join(line)} |" for line in lines))


def cell_text(cell: Any, digits: int) -> str:
    """One cell of a table. A list or a set is a set of classes."""
    if isinstance(cell, list | set):
        return "{" + ", ".join(sorted(cell_text(item, digits) for item in cell)) + "}"
    if isinstance(cell, float):
        rounds_to_zero = 0 < abs(cell) < 10**-digits / 2
        return f"{cell:.1e}" if rounds_to_zero else f"{cell:.{digits}f}"
    text = "" if cell is None else str(cell)
    # A bar would end the cell, and is spelt one way in maths and another in text.
    text = re.sub(r"\$[^$]*\$", lambda maths: maths[0].replace("|", r"\vert "), text)
    return text.replace("|", "&#124;")
