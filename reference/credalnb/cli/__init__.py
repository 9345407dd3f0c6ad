"""The `credalnb` command. Results go to standard output, everything else to standard error."""

import atexit
import errno
import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

import typer

from credalnb.cli.app import build_app
from credalnb.cli.messages import plain_warnings, remark
from credalnb.errors import InputError
from credalnb.wording import options_as_flags

BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code. Bad input gets one line, not a traceback."""
    if arguments is None:  # our own process: most objects are imports, and never become garbage
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    try:
        with whole_output(), plain_warnings(), options_as_flags(categorical_features="categorical"):
            app = build_app(only=arguments[0])
            return app(arguments, prog_name="credalnb", standalone_mode=False) or 0
    except (InputError, OSError, MemoryError, typer.TyperException) as error:
        if is_closed_pipe(error):  # as after `| head`
            return 1
        remark(f"error: {describe(error)}", wrap=False)
        return BAD_INPUT
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED


@contextmanager
def whole_output() -> Iterator[None]:
    """Raise an error unless all that is printed gets written.

    With PYTHONUNBUFFERED, Python's own stream drops the rest of a partial write. A buffer does not.
    """
    stream = sys.__stdout__
    if stream is not sys.stdout or stream is None:  # the caller has redirected it
        yield
        return
    with (
        open(stream.fileno(), "w", -1, stream.encoding, "backslashreplace", closefd=False) as out,
        redirect_stdout(out),
    ):
        yield


def is_closed_pipe(error: Exception) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


def describe(error: Exception) -> str:
    """The cause of an error and, for a mistyped command line, where to look."""
    if isinstance(error, typer.TyperException):
        command = getattr(getattr(error, "ctx", None), "command_path", "credalnb")
        message = error.format_message().replace("Value error, ", "")
        return f"{' '.join(message.split())} (see: {command} --help)"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, MemoryError):
        return "out of memory; use fewer rows, runs or jobs"
    return str(error)
