"""Keep `classes=` and `costs=` true when scikit-learn renumbers the classes.

Its ensembles and `cross_val_predict` fit a clone on an array of 0, 1, 2... in place of the sorted
labels, and do not say so. A clone that gets such an array therefore needs every class named: only
then can it tell which class a label means.
"""

from typing import Any

import numpy as np
import pandas as pd

from credalnb.errors import InputError
from credalnb.estimators.costs import read_costs
from credalnb.estimators.inputs import label_list, sorted_classes


def for_clone(y: Any, declared: list[Any], costs: Any) -> tuple[list[Any], Any]:
    """The declared classes and the costs in terms of y, or an error if they have two readings."""
    if not (isinstance(y, np.ndarray) and y.dtype.kind == "i"):
        return declared, costs
    numbers, names = set(pd.unique(y.ravel()).tolist()), label_list(sorted_classes(declared))
    if numbers <= set(names):
        return declared, costs
    doubt = "scikit-learn may have renumbered the classes 0, 1, 2..., so"
    if numbers <= set(range(len(names))):
        if not isinstance(names[0], str):
            raise InputError(
                f"{doubt} classes={names} is ambiguous; leave it out, or list all of y"
            )
        if costs is not None and len(names) - 1 not in numbers:
            raise InputError(f"{doubt} costs= is ambiguous; give every class in classes= a row")
        return list(range(len(names))), read_costs(costs, names).matrix
    if numbers == set(range(len(numbers))) and hasattr(costs, "keys") and numbers - {*costs.keys()}:
        raise InputError(
            f"{doubt} the labels in costs= are ambiguous; "
            "give a list or a matrix, in the sorted order of the classes"
        )
    return declared, costs
