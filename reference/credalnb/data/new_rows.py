"""Read the rows to classify the way that their training table was read."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, Matcher, comparable
from credalnb.data import columns
from credalnb.data.files import FilePath, naming, read_grid
from credalnb.data.grid import Column, Grid, Options, column_of
from credalnb.data.layout import MADE_NAME
from credalnb.data.spellings import MULTIPLIER
from credalnb.data.table import Table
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
    types = training.X.dtypes.items()
    expected = {comparable(name): getattr(dtype, "categories", ()) for name, dtype in types}
    given = Options(sheet=sheet, encoding=encoding, decimal=decimal, dates=dates, expected=expected)
    with naming(path):
        grid = read_grid(path, given)
        # Training's decimal mark may settle 1,234 or cast doubt on it, but never makes thousands.
        if grid.decimal not in (None, decimal, training.decimal):
            grid = replace(grid, decimal=None, usual_decimal=grid.decimal)
        elif len(grid.columns) == 1 or (training.decimal == "," and not grid.usual_decimal):
            grid = replace(grid, usual_decimal=training.decimal)
        elif training.decimal == "," and grid.usual_decimal == "." and not grid.decimal:
            as_text = [replace(column, numbers=None) for column in grid.columns]
            grid = replace(grid, columns=as_text, usual_decimal=None)
        return match_grid(grid, training, id, dates)


def match_rows(cells: pd.DataFrame, training: Table) -> NewRows:
    """Like `read_new_rows`, for cells that are already in a DataFrame."""
    text = cells.astype(object).where(cells.notna(), "").map(str)
    rows = np.arange(1, len(cells) + 1)
    return match_grid(Grid([column_of(str(n), rows, c) for n, c in text.items()]), training)


def match_grid(
    grid: Grid, training: Table, id: str | None = None, date_order: str | None = None
) -> NewRows:
    identifier = None if training.ids is None else grid.get(training.ids.name)
    if training.ids is None and id is not None:
        identifier = grid.find(id, "id")
    features: dict[str, Any] = {}
    unseen, remarks = {}, []
    for name, column in match_columns(grid, training).items():
        trained = training.X[name]
        if not isinstance(trained.dtype, pd.CategoricalDtype):
            style = training.styles[name]
            features[name] = match_numbers(column, grid, trained.to_numpy(), style, date_order)
            continue
        levels = trained.dtype.categories.tolist()
        column = columns.without_na(column, levels)
        features[name] = columns.to_categories(column, levels)
        if unknown := unknown_values(column, levels):
            unseen[name] = int(column.holds(unknown).sum())
            remarks.append(
                f"column {quoted(name)}: {counted(unseen[name], 'cell')} with a category unseen "
                f"in training ({listed(unknown, 4)}), read as missing"
            )
    label = grid.get(training.y.name)
    y = match_classes(label, training.classes) if label else None
    ids = identifier.as_typed() if identifier else None
    encoding = [note for note in grid.origin if note.startswith("read as")]
    remarks = encoding + grid.remarks + first_few(remarks, most=100)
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
    column: Column, grid: Grid, trained: np.ndarray, style: str | None, date_order: str | None
) -> np.ndarray:
    """The new rows' numbers, dates or durations, on the scale of the training column."""
    if np.isnan(trained).all():  # then its type is unknown, and of no use
        return np.full(len(grid.rows), np.nan)
    if trained.dtype.kind == "f" and column.numbers is not None and not style:
        return column.numbers
    column = columns.without_na(column)
    if trained.dtype.kind == "M":
        return columns.to_numeric(columns.read_dates(column, date_order or style), trained)
    is_duration = trained.dtype.kind == "m"
    reading = columns.read_durations(column) if is_duration else columns.read_numbers(column, grid)
    numbers = columns.to_numeric(reading)
    if style:  # a bare number is in the unit of training, but 60 is not 60% or 60k
        bare = reading.bare if MULTIPLIER.fullmatch(style) else None
        columns.check_one_scale(column.name, {style: style, **reading.units}, bare)
    elif not is_duration:
        columns.check_one_scale(column.name, reading.units, f"{np.nanmax(trained):g}")
    return numbers


def match_classes(column: Column, classes: list[str]) -> pd.Series:
    """The new rows' classes. One that training lacks is kept, after the others."""
    column = columns.without_na(column, classes)
    if (extra := unknown_values(column, classes)) and MADE_NAME.fullmatch(column.name):
        raise InputError(
            f"the new rows go by position, but {column.locate(extra)}, which is no class; "
            "give them the training table's columns in its order, or give both tables a header"
        )
    return pd.Series(columns.to_categories(column, classes + extra), name=column.name)


def unknown_values(column: Column, levels: list[str]) -> list[str]:
    codes = Matcher(levels).codes(column.values)
    return [value for value, code in zip(column.values, codes, strict=True) if code == MISSING]
