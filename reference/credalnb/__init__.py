"""Credal model averaging and the naive credal classifier."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from credalnb.data import load_dataset, read_table
    from credalnb.estimators import (
        BMAClassifier,
        CMAClassifier,
        MDLDiscretizer,
        NaiveBayesClassifier,
        NaiveCredalClassifier,
    )

__all__ = [
    "BMAClassifier",
    "CMAClassifier",
    "MDLDiscretizer",
    "NaiveBayesClassifier",
    "NaiveCredalClassifier",
    "load_dataset",
    "read_table",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `credalnb.exact` and `--help` load no heavy library."""
    if name not in __all__:
        raise AttributeError(f"module 'credalnb' has no attribute {name!r}")
    home = "estimators" if name[0].isupper() else "data"
    return getattr(import_module(f"credalnb.{home}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
