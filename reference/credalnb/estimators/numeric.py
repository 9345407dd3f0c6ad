"""Read a column as floats. Dates, times and durations become seconds."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from credalnb.errors import InputError
from credalnb.vectorized.arrays import Floats

NUMBERS, DATES, DURATIONS = "numbers", "dates", "durations"
KINDS = {  # of what pandas infers that a column holds
    **dict.fromkeys(["integer", "integer-na", "floating", "mixed-integer-float"], NUMBERS),
    "decimal": NUMBERS,
    **dict.fromkeys(["date", "datetime", "datetime64", "period"], DATES),
    **dict.fromkeys(["time", "timedelta", "timedelta64"], DURATIONS),  # a time is since midnight
}
EPOCH = pd.Timestamp("1970-01-01")
SECONDS_RANGE = -62_135_596_800, 253_402_214_400  # 0001-01-01 and 9999-12-31
FEW_VALUES = 10


def number_kind(values: Any) -> str | None:
    """Whether a column holds numbers, dates or durations. None if it is empty or holds others."""
    inferred = infer_dtype(values)
    if inferred.startswith(("mixed", "unknown")):  # perhaps only for a NaT, or an Arrow type
        inferred = infer_dtype(np.asarray(values[pd.notna(values)]))
    kind = KINDS.get(inferred)
    return None if kind and pd.isna(values[0]) and pd.isna(values).all() else kind


def are_long_codes(values: Any) -> bool:
    """Whether a column has a few whole numbers that floats cannot tell apart."""
    if values.dtype.kind not in "iu" or len(pd.unique(values[:50])) > FEW_VALUES + 1:
        return False
    distinct = [int(value) for value in pd.unique(values) if pd.notna(value)]
    return len(set(map(float, distinct))) < len(distinct) <= FEW_VALUES


def as_numbers(values: Any, name: Hashable, kind: str = NUMBERS) -> Floats:
    """A column of this kind as floats, with NaN where it is missing. Text may spell its values."""
    if (found := number_kind(values)) not in (kind, None):
        raise InputError(f"column {name!r} held {kind} in training, but now holds {found}")
    try:
        if kind != NUMBERS:
            return _seconds(pd.Series(values), kind)
        if values.dtype.kind not in "biuf":
            values = np.where(pd.isna(values), np.nan, np.asarray(values, dtype=object))
        return np.ascontiguousarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        cause = str(error).partition(". You might")[0]  # pandas goes on about its own arguments
        raise InputError(f"column {name!r} is read as {kind}, but: {cause}") from None


def _seconds(cells: pd.Series, kind: str) -> Floats:
    """A date with no time zone is taken as UTC."""
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.start_time
    if not isinstance(cells.dtype, np.dtype | pd.DatetimeTZDtype):
        cells = cells.astype(object).where(cells.notna(), None)
    if kind == DATES:
        spans = pd.to_datetime(cells, utc=True, format="ISO8601").dt.tz_localize(None) - EPOCH
    else:  # pandas reads a time of day only as text
        spans = pd.to_timedelta(cells if cells.dtype.kind == "m" else cells.map(str, "ignore"))
    return spans.dt.total_seconds().to_numpy()


def as_kind(numbers: Floats, kind: str) -> list[Any]:
    """Undo `as_numbers`. No date is infinite, so the first and the last one stand in."""
    if kind == NUMBERS:
        return numbers.tolist()
    spans = pd.Index((numbers.clip(*SECONDS_RANGE) * 1e6).round().astype("timedelta64[us]"))
    return (spans + EPOCH if kind == DATES else spans).tolist()


def few_values(
    numbers: Any, weights: Floats | None = None, distinct: list[Any] | None = None
) -> Floats | None:
    """A column's distinct values in ascending order, if they are few enough to be codes.

    Few is two or fewer, or up to ten whole numbers with at least twice as many observed rows.
    Give `distinct` if the values are known already.

    Examples:
        >>> few_values(np.array([3.0, 1, 2, 1, 2, 3]))
        array([1., 2., 3.])
        >>> few_values(np.array([3.0, 1, 2, 1, 2, np.nan])) is None
        True
    """
    if distinct is None and len(pd.unique(numbers[:50])) > FEW_VALUES + 1:  # NaN may be one
        return None
    values = np.array(pd.unique(numbers) if distinct is None else distinct, dtype=float)
    values = np.sort(values[~np.isnan(values)])
    if len(values) <= 2:
        return values
    observed = pd.notna(numbers)
    n_rows = np.count_nonzero(observed) if weights is None else weights[observed].sum()
    like_codes = len(values) <= min(FEW_VALUES, n_rows / 2) and (values == values.round()).all()
    return values if like_codes else None
