"""Put users' text, and the names of options, into one-line messages."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from typing import Any

# None in Python. At the command line, the flags that are not named after their argument.
FLAGS: ContextVar[Mapping[str, str] | None] = ContextVar("flags", default=None)
# Control characters, line separators, marks that reorder the text around them, and lone surrogates.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def option(name: str, value: Any = None) -> str:
    """An option as its user types it: a keyword argument in Python, a flag in a command.

    Examples:
        >>> print(option("prior_strength"), option("decimal", ","))
        prior_strength= decimal=','
        >>> with options_as_flags():
        ...     print(option("prior_strength"), option("decimal", ","))
        --prior-strength --decimal ,
    """
    flags = FLAGS.get()
    if flags is None:
        return f"{name}=" if value is None else f"{name}={value!r}"
    flag = flags.get(name, name.replace("_", "-"))
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    return f"--{flag}" if value is None else f"--{flag} {value}"


@contextmanager
def options_as_flags(**renamed: str) -> Iterator[None]:
    """Make `option` name flags. `sheet="new-sheet"` says that --new-sheet sets `sheet`."""
    token = FLAGS.set({**(FLAGS.get() or {}), **renamed})
    try:
        yield
    finally:
        FLAGS.reset(token)


def printable(text: str) -> str:
    r"""Spell out the characters that a terminal would act on.

    Examples:
        >>> print(printable("\x1b[31mred\n"))
        \x1b[31mred\n
    """
    return CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def encodable(text: str) -> str:
    """Spell out the characters that `print` would refuse, as it does ε in a pipe on Windows."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


def shortened(text: str, width: int = 100) -> str:
    """The text, or as much of its start as fits the width."""
    return text if len(text) <= width else text[: width - 3] + "..."


def quoted(text: str) -> str:
    """The text in quotes, cut short, with line breaks and terminal escapes made harmless."""
    return repr(shortened(text, 40))


def listed(
    texts: Iterable[Any], most: int = 8, show: Callable[[Any], str] = quoted, last: str = ", "
) -> str:
    """The first few texts, quoted unless told otherwise, and a count of the rest.

    Examples:
        >>> print(listed("abc", last=" or "), listed("abc", most=2, show=str), sep="; ")
        'a', 'b' or 'c'; a, b and 1 more
    """
    texts = list(texts)
    shown = [show(text) for text in texts[:most]]
    if len(texts) > most:
        shown.append(f"{len(texts) - most:,} more")
        last = " and " if last == ", " else last
    return ", ".join([*shown[:-2], last.join(shown[-2:])])


def first_few(remarks: list[str], most: int = 12) -> list[str]:
    """Keep a table of thousands of columns from burying the results in remarks."""
    if len(remarks) <= most + 1:
        return remarks
    return [*remarks[:most], f"and {len(remarks) - most:,} more remarks like these"]


def counted(n: int, noun: str) -> str:
    """A count with its noun: 1 row, 2 rows."""
    return f"{n:,} {noun}" + ("" if n == 1 else "s")


def suggestion(wrong: str, choices: Iterable[str]) -> str:
    """Name the closest choice, if one is close."""
    close = get_close_matches(wrong, list(choices), n=1)
    return f" (did you mean {quoted(close[0])}?)" if close else ""
