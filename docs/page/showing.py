"""What a cell shows, as HTML in the classes that the built page uses."""

import html
import pprint
import re
from traceback import TracebackException
from typing import Any

EXTENSIONS = ["tables", "fenced_code", "pymdownx.arithmatex"]
PLACE = re.compile(r"<(this cell|an earlier cell|the edited source)(:\d+)?>")
MOST_CHARACTERS, MOST_PLACES = 20_000, 4


def text_html(text: str, kind: str = "text") -> str:
    if len(text) > MOST_CHARACTERS:
        text = f"{text[:MOST_CHARACTERS]}\n[and more]"
    return text and f'<div class="output {kind}"><pre>{html.escape(text.rstrip())}</pre></div>'


def value_html(value: Any) -> str:
    """A value in its richest form, as in a notebook."""
    if value is None:
        return ""
    forms = dir(type(value))
    if "_repr_html_" in forms:
        return f'<div class="output">{value._repr_html_()}</div>'
    if "_repr_markdown_" in forms:
        from markdown import markdown

        settings = {"pymdownx.arithmatex": {"generic": True}}
        rich = markdown(value._repr_markdown_(), extensions=EXTENSIONS, extension_configs=settings)
        return f'<div class="output rich">{rich}</div>'
    if "_repr_latex_" in forms:
        return f'<div class="output rich">{html.escape(value._repr_latex_())}</div>'
    return text_html(pprint.pformat(value, sort_dicts=False))


def error_html(error: BaseException) -> str:
    """The lines of the reader's own code that led to an error, and then the error."""
    if type(error).__name__ == "InputError":
        return text_html(str(error), "text error")
    report = TracebackException.from_exception(error)
    places = [(frame.filename, frame.lineno, frame.line) for frame in report.stack]
    message = "".join(report.format_exception_only())
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, (error.text or "").strip()))
        message = f"{type(error).__name__}: {error.msg}"
    lines = [
        f"In {place[1]}, line {number}:\n    {line}"
        for file, number, line in dict.fromkeys(places)
        if (place := PLACE.fullmatch(file))
    ]
    message = re.sub(r"\A(\w+\.)+", "", message)  # ProofError, without the name of its module
    return text_html("\n".join([*lines[-MOST_PLACES:], message]), "text error")
