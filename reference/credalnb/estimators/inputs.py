"""Check X, y and the weights without changing what their cells hold."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_array, column_or_1d

from credalnb.errors import MAX_CLASSES, InputError
from credalnb.vectorized.arrays import Floats, Ints

Table: TypeAlias = pd.DataFrame | NDArray[Any]

MAX_WEIGHT = 1e12  # beyond this, rounding swamps the Bayes factors


def as_table(X: Any) -> Table:
    """A DataFrame as it is, and anything else as a 2-D array whose numbers stay numbers."""
    if isinstance(X, pd.DataFrame):
        if X.empty:
            raise InputError(f"X needs at least one row and one column, but has shape {X.shape}")
        return X
    if isinstance(X, np.ndarray) and X.ndim == 2 and X.size and X.dtype.kind in "biuf":
        if type(X) is np.ndarray:
            return X
        if isinstance(X, np.ma.MaskedArray):
            return np.ma.filled(X.astype(float), np.nan)
    array = check_array(X, dtype=None, ensure_all_finite=False)
    if array.dtype.kind in "US" and not isinstance(X, np.ndarray):
        return np.array(X, dtype=object)  # numpy had turned the numbers and NaNs into text
    return array


def column_names(X: Table) -> Sequence[Hashable]:
    """A DataFrame's column labels, or an array's column numbers."""
    return X.columns.tolist() if isinstance(X, pd.DataFrame) else range(X.shape[1])


def columns_of(X: Table) -> Iterable[Any]:
    """Each column as a numpy or pandas array."""
    return (column.array for _, column in X.items()) if isinstance(X, pd.DataFrame) else X.T


def take_rows(X: Table, rows: Any) -> Table:
    """Rows by position."""
    return X.iloc[rows] if isinstance(X, pd.DataFrame) else X[rows]


@dataclass(frozen=True)
class TrainingSet:
    """Checked training rows. Those of weight 0 are gone."""

    X: Table
    labels: Ints  # positions in `classes`
    classes: NDArray[Any]  # sorted
    weights: Floats | None


def training_set(X: Table, y: Any, sample_weight: Any, declared: Iterable[Any] = ()) -> TrainingSet:
    """Check y and the weights against X, and number the classes."""
    if y is None:
        raise InputError("fitting requires y to be passed, but the target y is None")
    y = _as_labels(y)
    if len(y) != len(X):
        raise InputError(f"X has {len(X)} rows but y has {len(y)}")
    weights = None if sample_weight is None else _as_weights(sample_weight, len(X))
    if weights is not None and not weights.all():
        present = np.flatnonzero(weights)
        X, y, weights = take_rows(X, present), y[present], weights[present]

    codes, seen = pd.factorize(y)
    if n_missing := np.count_nonzero(codes < 0):
        raise InputError(
            f"y is missing (NaN) in {n_missing} of {len(y)} rows; leave those rows out"
        )
    labels = seen.tolist()
    classes = sorted_classes([*labels, *declared], text_type=str if y.dtype.kind == "U" else object)
    position = {label: c for c, label in enumerate(classes.tolist())}
    return TrainingSet(X, np.array([position[label] for label in labels])[codes], classes, weights)


def _as_labels(y: Any) -> Any:
    if isinstance(y, pd.Series):
        return y.array
    if isinstance(y, np.ndarray) and y.ndim == 1:
        return y
    labels = column_or_1d(y, warn=True)
    if labels.dtype.kind == "U" and isinstance(y, list | tuple):
        return np.array(y, dtype=object).ravel()  # so that a NaN among words is still missing
    return labels


def _as_weights(sample_weight: Any, n_rows: int) -> Floats:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape not in {(), (n_rows,)}:
        raise InputError(f"sample_weight needs shape ({n_rows},), not {weights.shape}")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise InputError("sample_weight counts rows, so it must be finite and not negative")
    if not weights.any():
        raise InputError("every sample weight is zero; at least one must be above zero")
    if weights.max() > MAX_WEIGHT:
        raise InputError(f"sample_weight counts rows, and the limit for one is {MAX_WEIGHT:g}")
    return np.broadcast_to(weights, n_rows)


def sorted_classes(labels: list[Any], text_type: type = object) -> NDArray[Any]:
    """The distinct labels in order, if they can be classes."""
    distinct = dict.fromkeys(labels)
    for label in distinct:
        if isinstance(label, float | np.floating) and not float(label).is_integer():
            raise InputError(
                f"Unknown label type: y is continuous (it holds {label}); "
                "group its values into classes, or give them as text"
            )
    if len(distinct) > MAX_CLASSES:
        raise InputError(f"y has {len(distinct)} classes, and the limit is {MAX_CLASSES}")
    try:
        ordered = sorted(distinct)
    except TypeError:
        kinds = " and ".join(sorted({type(label).__name__ for label in distinct}))
        raise InputError(f"the class labels mix {kinds}; give them all one type") from None
    return np.array(ordered, dtype=text_type if isinstance(ordered[0], str) else None)
