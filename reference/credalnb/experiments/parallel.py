"""Run tasks through joblib, and hand over their results in order as they arrive."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from signal import SIG_IGN, SIGINT, signal
from threading import current_thread, main_thread
from typing import Any, TypeAlias

from joblib.parallel import LokyBackend, Parallel, get_active_backend

OnTask: TypeAlias = Callable[[], object] | None  # is called after each task


def in_parallel(tasks: Iterable[Any], jobs: int | None, on_task: OnTask) -> Iterator[Any]:
    """The results of `joblib.delayed` tasks. `jobs=None` follows `joblib.parallel_config`."""
    backend, _ = get_active_backend()
    return_as = "generator" if backend.supports_return_generator else "list"
    with ExitStack() as afterwards:
        if isinstance(backend, LokyBackend) and current_thread() is main_thread():
            handler = signal(SIGINT, SIG_IGN)  # workers ignore Ctrl-C; the parent stops them
            afterwards.callback(signal, SIGINT, handler)
        results = Parallel(jobs, return_as=return_as)(tasks)  # a generator comes back at once
    for result in results:
        yield result
        if on_task:
            on_task()
