"""Read `costs=`."""

from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, Matcher
from credalnb.errors import InputError
from credalnb.estimators.inputs import as_table
from credalnb.vectorized.arrays import Floats
from credalnb.vectorized.costs import Costs
from credalnb.wording import listed

MAX_COST = 1e100  # so that no sum of costs overflows


def read_costs(costs: Any, classes: list[Any], may_be_renumbered: bool = False) -> Costs:
    """Costs from None, one cost per true class, or a matrix L[true, answer]."""
    n = len(classes)
    if costs is None:
        return Costs.of_classes(np.ones(n))
    if hasattr(costs, "columns"):
        costs = labelled_matrix(as_table(costs), classes)
    elif hasattr(costs, "items"):  # a dict or a Series
        positions = class_positions(list(costs.keys()), classes)
        given = {c: cost for c, (_, cost) in zip(positions, costs.items(), strict=True)}
        costs = [given.get(c, 1) for c in range(n)]
        if may_be_renumbered and 0 < len(given) < n:
            every_class = ", ".join(f"{c}: {cost}" for c, cost in enumerate(costs))
            raise InputError(
                "y holds 0, 1..., which scikit-learn's ensembles put in place of any labels, so "
                f"costs must name every class: write {{{every_class}}} if these are your labels, "
                "or else list the costs in the sorted order of your labels"
            )
    values = as_costs(costs, (n,), (n, n))
    if values.ndim == 2:
        return Costs.of_matrix(values)
    if values.min() <= 0:
        raise InputError(f"the cost of missing {classes[values.argmin()]!r} must be above 0")
    return Costs.of_classes(values)


def labelled_matrix(table: pd.DataFrame, classes: list[Any]) -> Floats:
    """The matrix in the order of the classes. Rows with no labels are in their columns' order."""
    answers = class_positions(table.columns.tolist(), classes)
    unlabelled = isinstance(table.index, pd.RangeIndex) and set(table.index) != set(classes)
    truths = answers if unlabelled else class_positions(table.index.tolist(), classes)
    matrix = np.empty((len(classes), len(classes)))
    matrix[np.ix_(truths, answers)] = as_costs(table, matrix.shape)
    return matrix


def class_positions(labels: list[Any], classes: list[Any]) -> list[int]:
    """The class that each label means."""
    positions = Matcher(classes).codes(labels)
    if MISSING in positions:
        raise InputError(
            f"costs names {labels[positions.index(MISSING)]!r}, but the classes are "
            f"{listed(classes, show=repr)}; if y may lack a class, list every class in classes=; "
            "if an ensemble renumbers y, list the costs, in sorted order of the labels"
        )
    if len(set(positions)) < len(positions):
        raise InputError(f"costs names a class twice among {listed(labels, show=repr)}; keep one")
    return positions


def as_costs(costs: Any, *shapes: tuple[int, ...]) -> Floats:
    """The costs as floats of one of these shapes."""
    try:
        values = np.array(costs, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError("costs must hold numbers, as in {'sick': 5} or [[0, 1], [5, 0]]") from None
    if values.shape not in shapes:
        raise InputError(f"costs needs shape {' or '.join(map(str, shapes))}, not {values.shape}")
    if not (np.abs(values) <= MAX_COST).all():
        raise InputError(f"each cost must be a finite number of at most {MAX_COST:g}")
    return values
