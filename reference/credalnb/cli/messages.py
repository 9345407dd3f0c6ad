"""Remarks, warnings and progress. All go to standard error, so that results can be piped."""

import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from shutil import get_terminal_size

from credalnb.wording import printable


def remark(text: str, wrap: bool = True) -> None:
    """Tell the user something that is not a result."""
    line = printable(text)
    if wrap and sys.stderr.isatty():
        width = get_terminal_size().columns
        line = textwrap.fill(line, width, subsequent_indent="  ", break_on_hyphens=False)
    print(line, file=sys.stderr)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Show each Python warning once, as a remark without its source line."""
    warn_once = cache(lambda text: remark(f"warning: {text}"))
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: warn_once(str(message))
        yield


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[..., None]]:
    """Show a bar, if someone is watching. Call the yielded function after a step, or `n` steps."""
    if not sys.stderr.isatty():
        yield lambda n=1: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(description)), total=total)
        yield lambda n=1: bar.advance(task, n)
