"""Check X, y and the weights without changing what their cells hold."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Number
from typing import Any, TypeAlias

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.utils import check_array, column_or_1d

from credalnb.categories import MISSING
from credalnb.errors import MAX_CLASSES, InputError
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.wording import option

FrameOrArray: TypeAlias = pd.DataFrame | NDArray[Any]

MAX_WEIGHT = 1e12  # beyond this, rounding swamps the Bayes factors


def as_table(X: Any) -> FrameOrArray:
    """A table with named columns as a DataFrame, and any other as a 2-D array of the same cells."""
    if not isinstance(X, pd.DataFrame | np.ndarray):
        X = _as_pandas(X)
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


def _as_pandas(X: Any) -> Any:
    """A polars or Arrow table, column by column, since `to_pandas` would need pyarrow."""
    if hasattr(X, "__arrow_c_array__") and hasattr(X, "column_names"):  # a RecordBatch
        X = nw.from_arrow(X, backend="pyarrow")
    table = nw.from_native(X, eager_only=True, pass_through=True)
    if not isinstance(table, nw.DataFrame):
        return X
    columns = {}
    for column in table.iter_columns():
        cells = column.to_numpy()
        if column.dtype in (nw.Enum, nw.Categorical):
            cells = pd.Categorical(column.to_list(), getattr(column.dtype, "categories", None))
        # Left to itself, pandas would copy text into a string type of its own.
        columns[column.name] = pd.Series(cells, dtype=object if cells.dtype == object else None)
    return pd.DataFrame(columns, copy=False)


def one_row_table(row: Any, names: Sequence[Hashable]) -> pd.DataFrame:
    """A row as a table. Cells that come with names are put in the order of `names`."""
    if isinstance(row, dict | pd.Series):
        if lacking := [name for name in names if name not in row]:
            raise InputError(f"the row lacks {lacking[0]!r}; give None for a missing cell")
        row = [row[name] for name in names]
    cells = np.atleast_2d(np.array(row, dtype=object))
    if cells.shape[1:] != (len(names),):
        raise InputError(f"the row needs {len(names)} cells, not {cells.shape[-1]}")
    return pd.DataFrame(cells, columns=names, dtype=object)


def column_names(X: FrameOrArray) -> Sequence[Hashable]:
    """A DataFrame's column labels, or an array's column numbers."""
    return X.columns.tolist() if isinstance(X, pd.DataFrame) else range(X.shape[1])


def columns_of(X: FrameOrArray) -> Iterable[Any]:
    """Each column as a numpy array or, if numpy lacks its type, a pandas array."""
    if isinstance(X, np.ndarray):
        return X.T
    return (c.to_numpy() if isinstance(c.dtype, np.dtype) else c.array for _, c in X.items())


def number_array(X: FrameOrArray) -> NDArray[Any] | None:
    """X as one array, if its columns share a type of number that fits in int64 or float64."""
    dtype, *others = set(X.dtypes) if isinstance(X, pd.DataFrame) else [X.dtype]
    plain = isinstance(dtype, np.dtype) and dtype.kind in "biuf" and dtype != np.uint64
    return np.asarray(X) if plain and not others else None


def take_rows(X: FrameOrArray, rows: Any) -> FrameOrArray:
    """Rows by position."""
    return X.iloc[rows] if isinstance(X, pd.DataFrame) else X[rows]


@dataclass(frozen=True)
class TrainingSet:
    """Checked training rows. Those of weight 0 are gone."""

    X: FrameOrArray
    labels: Ints  # positions in `classes`
    classes: NDArray[Any]  # sorted
    class_names: list[Any]  # what parameters call them, which differs if y is renumbered
    may_be_renumbered: bool  # whether y might be renumbered, with nothing to tell by
    weights: Floats | None


def training_set(
    X: FrameOrArray,
    y: Any,
    sample_weight: Any,
    declared: Iterable[Any] = (),
    scale_shares: bool = True,
) -> TrainingSet:
    """Check y and the weights against X, and number the classes."""
    if y is None:
        raise InputError("fitting requires y to be passed, but the target y is None")
    y = _as_labels(y)
    if len(y) != len(X):
        raise InputError(f"X has {len(X)} rows but y has {len(y)}")
    weights = None if sample_weight is None else _as_weights(sample_weight, len(X))
    if weights is not None and scale_shares:
        weights = _scale_shares(weights)
    declared = list(dict.fromkeys(declared))
    in_doubt = may_be_renumbered(y, declared)  # rows of weight 0 were numbered too
    if weights is not None and not weights.all():
        present = np.flatnonzero(weights)
        X, y, weights = take_rows(X, present), y[present], weights[present]
    renumbered = is_renumbered(y, declared)
    labels, classes = number_labels(y, range(len(declared)) if renumbered else declared)
    if n_missing := np.count_nonzero(labels == MISSING):
        raise InputError(f"y is missing (NaN) in {n_missing} of {len(y)} rows; leave them out")
    # scikit-learn numbers the classes in sorted order. Any other order may mean another numbering.
    named = renumbered and len(declared) == len(classes) and declared == sorted(declared)
    names = declared if named else label_list(classes)
    return TrainingSet(X, labels, classes, names, in_doubt and not renumbered, weights)


def is_renumbered(y: Any, declared: list[Any]) -> bool:
    """Whether y holds 0, 1, 2... in place of the declared text, as `cross_val_predict` makes it."""
    if not (declared and y.dtype.kind in "biuf" and all(isinstance(c, str) for c in declared)):
        return False
    numbers = {*pd.unique(y), *range(len(declared))}
    return numbers == set(range(len(numbers)))


def may_be_renumbered(y: Any, declared: list[Any]) -> bool:
    """Whether y is 0, 1, 2..., as an ensemble makes any labels, and `declared` leaves that open."""
    if y.dtype.kind not in "iuf":
        return False
    seen = set(pd.unique(y))
    could_be_the_labels = len(declared) >= len(seen) and not seen <= set(declared)
    return seen == set(range(len(seen))) and (not declared or could_be_the_labels)


def number_labels(y: Any, declared: Iterable[Any]) -> tuple[Ints, NDArray[Any]]:
    """Each label's position among the sorted classes or else `MISSING`, and those classes."""
    codes, seen = pd.factorize(y)
    labels = label_list(seen := np.asarray(seen))
    dtype = y.dtype if isinstance(y, np.ndarray) else seen.dtype
    classes = sorted_classes([*labels, *declared], dtype)
    position = {label: c for c, label in enumerate(label_list(classes))}
    return np.array([*(position[label] for label in labels), MISSING])[codes], classes


def require_two(classes: NDArray[Any]) -> None:
    """Refuse fewer than two classes."""
    if len(classes) < 2:
        found = f"only one class, {label_list(classes)[0]!r}," if len(classes) else "no class"
        raise InputError(f"{found} is known; label more rows, or name all with {option('classes')}")


def label_list(labels: NDArray[Any]) -> list[Any]:
    """The labels as Python's or pandas' objects. numpy's `tolist` turns dates into integers."""
    return (pd.Index(labels) if labels.dtype.kind in "Mm" else labels).tolist()


def _as_labels(y: Any) -> Any:
    if isinstance(y, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return pd.Series(y).array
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


def _scale_shares(weights: Floats) -> Floats:
    """The weights as row counts. Those that sum to 1 are shares, and get a mean of 1."""
    if abs(weights.sum() - 1) > 1e-6:
        return weights
    relative = weights / weights.max()  # so that equal shares become exactly 1
    return relative * (np.count_nonzero(weights) / relative.sum())


def sorted_classes(labels: list[Any], dtype: Any = object) -> NDArray[Any]:
    """The distinct labels in order, if they can be classes. They get `dtype` if it holds them."""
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
    classes, dtype = np.fromiter(ordered, object), np.dtype(dtype)
    with suppress(OverflowError, TypeError, ValueError):  # a declared label may not fit
        typed = classes.astype(dtype.kind if dtype.kind in "US" else dtype)
        if typed.dtype != object and label_list(typed) == ordered:
            return typed
    # scikit-learn's scorers refuse numbers that are held as objects.
    return np.array(ordered) if all(isinstance(c, Number | np.bool_) for c in ordered) else classes
