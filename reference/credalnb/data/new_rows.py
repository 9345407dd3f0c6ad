"""Read the rows to classify the way that their training table was read."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, Matcher, fold
from credalnb.data import columns
from credalnb.data.files import FilePath, naming, read_grid
from credalnb.data.grid import Column, Grid, Options, column_of
from credalnb.data.spellings import is_sign, to_durations
from credalnb.data.table import Style, Table
from credalnb.errors import InputError
from credalnb.wording import counted, first_few, listed, option, quoted


@dataclass(frozen=True)
class NewRows:
    """Rows with the columns and types of a training table.

    Attributes:
        X: The features, shape (rows, N). A category unseen in training is missing.
        y: The classes, spelt as in training, if the rows have that column.
        ids: The identifiers as typed, if the rows have the identifier column.
        rows: Each row's number in a spreadsheet (for ARFF, its line).
        unseen: For each column with unseen categories, how many cells hold one.
        remarks: What the user should know, one line each.
    """

    X: pd.DataFrame
    y: pd.Series | None
    ids: pd.Series | None
    rows: np.ndarray
    unseen: dict[str, int]
    remarks: list[str]


def read_new_rows(
    path: FilePath,
    training: Table,
    *,
    id: str | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    dates: str | None = None,
) -> NewRows:
    """Read rows to classify. Columns are matched by name, in any order and any case.

    The other options are those of `read_table`.

    Args:
        path: The file. The class is optional; other columns are passed over.
        training: The table that the model learnt from.
        id: A column that names the rows, if the training table has no identifier.
    """
    expected = {fold(name): getattr(t, "categories", ()) for name, t in training.X.dtypes.items()}
    with naming(path):
        given = Options(sheet=sheet, encoding=encoding, decimal=decimal, dates=dates)
        grid = read_grid(path, replace(given, expected=expected))
        if grid.decimal is None and grid.usual_decimal in (None, training.decimal):
            grid = replace(grid, decimal=training.decimal)
        return match_grid(grid, training, id, dates)


def match_rows(cells: pd.DataFrame, training: Table) -> NewRows:
    """Like `read_new_rows`, for cells that are already in a DataFrame."""
    text = cells.astype(object).where(cells.notna(), "").map(str)
    rows = np.arange(1, len(cells) + 1)
    return match_grid(Grid([column_of(str(n), rows, c) for n, c in text.items()]), training)


def match_grid(
    grid: Grid, training: Table, id: str | None = None, date_order: str | None = None
) -> NewRows:
    if training.ids is not None:
        identifier = grid.get(training.ids.name)
    else:
        identifier = None if id is None else grid.find(id, "id")
    features: dict[str, Any] = {}
    unseen, remarks = {}, []
    for name, column in match_columns(grid, training).items():
        trained = training.X[name]
        if not isinstance(trained.dtype, pd.CategoricalDtype):
            style = training.styles[name]
            features[name] = match_numbers(column, grid, trained.to_numpy(), style, date_order)
            continue
        codes = Matcher(trained.dtype.categories).codes(column.values)
        features[name] = columns.categorical(column, codes, trained.dtype)
        if unknown := [v for v, code in zip(column.values, codes, strict=True) if code == MISSING]:
            unseen[name] = int(column.holds(unknown).sum())
            remarks.append(
                f"column {quoted(name)}: {counted(unseen[name], 'cell')} with a category unseen "
                f"in training ({listed(unknown, 4)}), read as missing"
            )
    label = grid.get(training.y.name)
    y = match_classes(label, training.classes) if label else None
    ids = identifier.as_typed() if identifier else None
    remarks = grid.remarks + first_few(remarks, most=100)
    if len(empty := grid.rows[np.all([pd.isna(cells) for cells in features.values()], axis=0)]):
        remarks.append(f"{counted(len(empty), 'row')} with no known feature, first row {empty[0]}")
    return NewRows(pd.DataFrame(features, copy=False), y, ids, grid.rows, unseen, remarks)


def match_columns(grid: Grid, training: Table) -> dict[str, Column]:
    """The grid's column for each feature. If training has both x and X, neither is the other."""
    names = dict.fromkeys(training.X.columns)
    found = {n: c for n in names if (c := grid.get(n)) and (c.name == n or c.name not in names)}
    if absent := [name for name in names if name not in found]:
        raise InputError(
            f"the new rows lack {counted(len(absent), 'column')} of the training table, "
            f"{listed(absent)}; add what is lacking (cells may be empty), "
            f"or use {option('ignore')}"
        )
    return found


def match_numbers(
    column: Column, grid: Grid, trained: np.ndarray, style: Style, date_order: str | None
) -> np.ndarray:
    """The new rows' numbers, dates or durations, on the scale of the training column."""
    if np.isnan(trained).all():  # then its type is unknown, and of no use
        return np.full(len(grid.rows), np.nan)
    if trained.dtype.kind == "M":
        return columns.to_numeric(columns.read_dates(column, date_order or style.setting))
    if trained.dtype.kind == "m":
        has_seconds = bool((trained % np.timedelta64(1, "m") > np.timedelta64(0, "s")).any())
        return columns.to_numeric(columns.Reading(column, to_durations(column.values, has_seconds)))
    if column.numbers is not None and style == Style():
        return column.numbers
    if style.doubtful_mark:  # the guess changes no answer only if these numbers are alike
        alone = columns.read_numbers(column, Grid([column], None, None))
        is_alike = alone.setting == style.doubtful_mark and alone.only_unit_in_doubt
        if not is_alike and (abs(alone.numbers) > 0).any():
            raise InputError(
                f"column {quoted(column.name)} has only numbers like 1{style.doubtful_mark}234 in "
                f"training, whose mark may stand for decimals or thousands; say which with "
                f"{option('decimal', '.')} or {option('decimal', ',')}"
            )
        grid = replace(grid, decimal=style.setting)
    reading = columns.read_numbers(column, grid)
    numbers = columns.to_numeric(reading)
    if style.unit:  # a bare number is in the unit of training, but 60 is not 60%
        units = {style.unit: style.unit, **reading.units}
        largest_bare = reading.largest_bare if is_sign(style.unit) else 0
        columns.check_one_scale(column.name, units, largest_bare)
    else:
        columns.check_one_scale(column.name, reading.units, np.nanmax(abs(trained)))
    return numbers


def match_classes(column: Column, classes: list[str]) -> pd.Series:
    """The new rows' classes. One that training lacks is kept, after the others."""
    column = columns.without_na_codes(column)
    codes = np.array(Matcher(classes).codes(column.values), int)
    extra = list(compress(column.values, codes == MISSING))
    codes[codes == MISSING] = len(classes) + np.arange(len(extra))
    labels = columns.categorical(column, codes.tolist(), pd.CategoricalDtype(classes + extra))
    return pd.Series(labels, name=column.name)
