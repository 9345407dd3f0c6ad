"""Credal model averaging (Corani and Zaffalon 2008) and the naive credal classifier.

Data goes one way, through one of each:

    file → DataFrame → integer codes → counts → tables → D → sets → report

D[a, b] is the least log P(a | row)/P(b | row) over a set of priors. If it is above 0, class a
dominates class b, and the answer is the set of classes that no other dominates.

| folder | job |
|---|---|
| `exact` | The paper, line by line, in fractions. Read this first. |
| `proofs` | Theorems about `exact`, proved by running it on symbols. |
| `vectorized` | The same formulas in floats, for whole arrays: from codes to sets. |
| `extensions` | Beyond the papers: explanations, exact bounds, expert priors, missing cells. |
| `data` | From a file to a DataFrame, and the named data sets. |
| `estimators` | From a DataFrame to codes, and the scikit-learn classifiers. |
| `active` | Active learning: which rows to label next. |
| `experiments`, `results` | Scores, cross-validation and the studies; their stored results. |
| `plots` | The figures. |
| `conformance` | Test vectors, and the check of another program against them. |
| `course` | What the chapters use: exercises, their checks, and display. |
| `classroom` | Running a class: notebooks, worksheets, homework, marking and the gradebook. |
| `cli` | The `credalnb` command. |
"""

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
    if name in ("load_dataset", "read_table"):
        return getattr(import_module("credalnb.data"), name)
    if name in __all__:
        return getattr(import_module("credalnb.estimators"), name)
    raise AttributeError(f"module 'credalnb' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
