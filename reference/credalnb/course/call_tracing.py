"""Trace a student's function, to see that it keeps to what the question demands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


class TooManySteps(BaseException):
    """Not an `Exception`, so that the student's own `except Exception` does not swallow it."""


@contextmanager
def traced_calls(max_steps: int | None) -> Iterator[dict[str, None]]:
    """List the full name of each function that the block calls, under any alias.

    With `max_steps`, stop the block once it has run that many lines, in whatever function.
    """
    called: dict[str, None] = {}  # a set that keeps the order
    steps = 0

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        if event == "call":
            called[f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}"] = None
        elif max_steps and (steps := steps + 1) > max_steps:
            raise TooManySteps
        return trace if max_steps else None

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        yield called
    finally:
        sys.settrace(previous)
