"""The pieces of a drill's text: plain HTML, which reads the same on the site and on paper."""

from collections.abc import Iterable, Sequence
from typing import Any

LINKED, ISOLATED = "<sup>C</sup>", "<sup>∅</sup>"


def spelled(value: Any) -> str:
    """A value as a student would write it.

    Examples:
        >>> from fractions import Fraction
        >>> spelled([Fraction(6, 8), 2 / 3, {"work", "home"}])
        '[3/4, 0.6667, {home, work}]'
    """
    if isinstance(value, set):
        return "{" + ", ".join(sorted(value)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(spelled(item) for item in value) + "]"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def times(factors: Iterable[Any]) -> str:
    """A product, written out."""
    return " × ".join(spelled(factor) for factor in factors)


def paragraphs(*texts: str) -> str:
    """Each text as a paragraph, unless it is a table."""
    return "".join(text if text.startswith("<table") else f"<p>{text}</p>" for text in texts)


def grid(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A table. Each row starts with its name."""
    lines = ["".join(f'<th scope="col">{heading}</th>' for heading in headings)]
    for name, *cells in rows:
        lines.append(
            f'<th scope="row">{name}</th>' + "".join(f"<td>{spelled(c)}</td>" for c in cells)
        )
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"
