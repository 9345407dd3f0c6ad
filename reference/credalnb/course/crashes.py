"""Say what went wrong in a student's code, and on which of their own lines."""

import linecache
from traceback import walk_tb

from credalnb.errors import InputError
from credalnb.wording import shortened


def describe_crash(error: BaseException) -> str:
    """The error on one line, then the student's line that led to it, then the error's notes."""
    if isinstance(error, InputError):
        return str(error)
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    lines = [shortened(f"{type(error).__name__}: {message}".removesuffix(": "), 300)]
    if place := own_line(error):
        number, text = place
        lines.append(f"In line {number}: {shortened(text.strip(), 200)}".removesuffix(": "))
    return "\n".join([*lines, *getattr(error, "__notes__", [])])


def own_line(error: BaseException) -> tuple[int | None, str] | None:
    """The number and the text of the last line of a cell that the error passed through."""
    if isinstance(error, SyntaxError):
        return error.lineno, error.text or ""
    for frame, number in reversed(list(walk_tb(error.__traceback__))):
        if frame.f_globals.get("__name__") == "__main__":
            return number, linecache.getline(frame.f_code.co_filename, number)
    return None
