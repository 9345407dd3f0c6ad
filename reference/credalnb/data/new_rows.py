"""Read the rows to classify the way that their training table was read."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from credalnb.data.columns import blank_missing
from credalnb.data.files import FilePath, naming, read_grid
from credalnb.data.grid import END, MISSING, Column, Grid, fold, pack
from credalnb.data.marks import NumberReader, decimal_mark
from credalnb.data.numbers import to_number
from credalnb.data.percents import check_percents, with_percent
from credalnb.data.table import Table
from credalnb.errors import InputError
from credalnb.wording import counted, first_few, listed, quoted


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
    decimal: str | None = None,
) -> NewRows:
    """Read rows to classify. Columns are matched by name, in any order and any case.

    Args:
        path: A CSV, TSV, ARFF or xlsx file. The class is optional; other columns are passed over.
        training: The table that the model learnt from.
        id: A column that names the rows, if the training table has no identifier.
        sheet: As in `read_table`.
        decimal: As in `read_table`.
    """
    expected = {fold(name): getattr(t, "categories", ()) for name, t in training.X.dtypes.items()}
    with naming(path):
        grid = read_grid(path, sheet, expected)
        return match_grid(grid, training, decimal, id)


def match_rows(cells: pd.DataFrame, training: Table) -> NewRows:
    """Like `read_new_rows`, for cells that are already in a DataFrame."""
    text = cells.astype(object).where(cells.notna(), "").map(lambda c: str(c).replace(END, ""))
    columns = [Column(str(name), pack(column)) for name, column in text.items()]
    return match_grid(Grid(columns, np.arange(1, len(cells) + 1), decimal="."), training, None)


def match_grid(grid: Grid, training: Table, decimal: str | None, id: str | None = None) -> NewRows:
    if training.ids is not None:
        identifier = grid.get(training.ids.name)
    else:
        identifier = None if id is None else grid.find(id, "--id")
    like_training = training.decimal if grid.decimal in (None, training.decimal) else None
    reader = NumberReader(grid, decimal_mark(grid, decimal, otherwise=like_training))
    features, unseen, remarks = {}, {}, []
    for name, column in match_columns(grid, training).items():
        trained = training.X[name]
        if not isinstance(trained.dtype, pd.CategoricalDtype):
            features[name] = match_numbers(column, reader, trained, name in training.percents)
            continue
        codes = match_levels(column.values, trained.dtype.categories.tolist())
        features[name] = pd.Categorical.from_codes(
            column.spread(codes, MISSING), dtype=trained.dtype
        )
        if len(unknown := np.flatnonzero(codes == MISSING)):
            unseen[name] = int(column.counts[unknown].sum())
            remarks.append(
                f"column {quoted(name)}: {counted(unseen[name], 'cell')} with a category unseen "
                f"in training ({listed((column.values[k] for k in unknown), 4)}), read as missing"
            )
    label = grid.get(training.y.name)
    y = match_classes(label, training.classes) if label else None
    ids = identifier.text() if identifier else None
    X = pd.DataFrame(features)
    remarks = grid.remarks + first_few(remarks, most=100)
    if len(empty := grid.rows[X.isna().to_numpy().all(axis=1)]):
        remarks.append(f"{counted(len(empty), 'row')} with no known feature, first row {empty[0]}")
    return NewRows(X, y, ids, grid.rows, unseen, remarks)


def match_columns(grid: Grid, training: Table) -> dict[str, Column]:
    """The grid's column for each feature. If training has both x and X, neither is the other."""
    names = dict.fromkeys(training.X.columns)
    found = {n: c for n in names if (c := grid.get(n)) and (c.name == n or c.name not in names)}
    if absent := [name for name in names if name not in found]:
        raise InputError(
            f"the new rows lack {counted(len(absent), 'column')} of the training table, "
            f"{listed(absent)}; add what is lacking (cells may be empty), or use --ignore"
        )
    return found


def match_numbers(
    column: Column, reader: NumberReader, trained: pd.Series, in_percent: bool
) -> np.ndarray:
    """The new rows' numbers, which must be on the scale of the training column."""
    if trained.isna().all():  # then its type is unknown, and of no use
        return np.full(len(reader.grid.rows), np.nan)
    numbers = reader.numbers(column)
    if in_percent or column.name in reader.percents:
        has_sign = np.append(np.full(len(trained), in_percent), with_percent(column))
        check_percents(column.name, np.append(trained, numbers), has_sign)
    return numbers


def meaning(text: str) -> str | float:
    """What a category means, however it is spelt: Sunny is sunny, and 2.0 and 02 are 2."""
    number = to_number(text, "," if "," in text else ".")
    return number if abs(number) < 1e15 else fold(text)  # longer codes lose digits as floats


def match_levels(values: list[str], levels: list[str]) -> np.ndarray:
    """Each value's position among the levels: that of its own spelling, or of its only like."""
    exact = {level: k for k, level in enumerate(levels)}
    alike: dict[str | float, int] = {}
    if not exact.keys() >= set(values):
        for k, key in enumerate(map(meaning, levels)):
            alike[key] = MISSING if key in alike else k
    codes = [exact[v] if v in exact else alike.get(meaning(v), MISSING) for v in values]
    return np.array(codes, dtype=int)


def match_classes(column: Column, classes: list[str]) -> pd.Series:
    """The new rows' classes. One that training lacks is kept, after the others."""
    column = blank_missing(column)
    codes = match_levels(column.values, classes)
    extra = np.flatnonzero(codes == MISSING)
    codes[extra] = len(classes) + np.arange(len(extra))
    levels = classes + [column.values[k] for k in extra]
    return pd.Series(
        pd.Categorical.from_codes(column.spread(codes, MISSING), levels), name=column.name
    )
