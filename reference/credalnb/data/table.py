"""Give a grid's columns their roles: the class, an identifier, features, or left out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from credalnb.data import columns
from credalnb.data.classes import check_classes, class_column
from credalnb.data.grid import Column, Grid, Options
from credalnb.data.spellings import FEW, NA
from credalnb.errors import InputError
from credalnb.wording import counted, first_few, listed, option, quoted

# id, Patient ID, patientId, id_cliente, Patient ID no.; but not acid, or ID type
ID_NAME = re.compile(r"(?i:(^|[\W\d_])id( ?#| (no|nr|num|number|code)\b|$)|^id[_.-])|[a-z]I[dD]$")
SERIAL = re.compile(r"-?\d+([.,]0)?|\D*")  # 1.100 and $5 are amounts; NA is missing
MIN_SERIAL = 10  # cells
NAMES_SHOWN = 60  # of the features in use; every unused column is named
KINDS = {"f": "numeric", "M": "of dates", "m": "of durations", "O": "categorical"}


@dataclass(frozen=True)
class Table:
    """A training table, with what a program needs in order to talk about it.

    Attributes:
        name: The file's name, or the data set's.
        X: The features, shape (n, N): floats, dates, durations or Categoricals.
        y: The class labels as typed, a Categorical of shape (n,).
        ids: The identifier column as typed, if one was named.
        rows: Each row's number in a spreadsheet (for ARFF, its line), shape (n,).
        description: One line on how the columns were read.
        remarks: What the user should know, one line each.
        decimal: The decimal mark, if the table or its format shows one.
        styles: Each feature's unit or order of day and month, if it has one.
        numeric_features: The features that `numeric` named, for the classifiers' argument.
        found_ids: The columns that were left out because they are named as identifiers.
    """

    name: str
    X: pd.DataFrame
    y: pd.Series
    ids: pd.Series | None
    rows: np.ndarray
    description: str
    remarks: list[str]
    decimal: str | None = None
    styles: dict[str, str | None] = field(default_factory=dict)
    numeric_features: list[str] | str | None = None
    found_ids: list[pd.Series] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        """The classes that the file declares, in its order, or else those that occur, sorted."""
        return self.y.cat.categories.tolist()


class NoFeature(Exception):
    """A column is an identifier or free text. The message says how that shows."""


def make_table(name: str, grid: Grid, options: Options) -> Table:
    """Turn a grid into a table."""
    has_id = options.id is not None and (grid.get(str(options.id)) or not options.optional_id)
    ids = named(grid, "id", [str(options.id)] if has_id else [])
    ignored = named(grid, "ignore", options.ignore)
    categorical = named(grid, "categorical", options.categorical)
    numeric = named(grid, "numeric", options.numeric)
    cut_all = "all" in numeric and not grid.get("all")
    if both := [name for name in numeric if name in categorical]:
        pair = f"{option('categorical')} and {option('numeric')}"
        raise InputError(f"{quoted(both[0])} is in both {pair}; keep one")

    label = typed_label = class_column(grid, options.target, ids + ignored)
    if label.name not in categorical:
        label = columns.without_na(label)
    remarks = list(grid.remarks)
    if not options.keep_unlabelled and len(rows := grid.rows[~label.filled]):
        where = f"row {rows[0]}" if len(rows) == 1 else f"the first is row {rows[0]}"
        remarks.append(f"left out {counted(len(rows), 'row')} with no class ({where})")
        grid, label = grid.take(label.filled), label.take(label.filled)
    remarks += check_classes(label, grid, options, is_forced=label.name in categorical)
    y = pd.Series(columns.to_categories(label), name=label.name)
    if not options.keep_unused_classes:
        y = y.cat.remove_unused_categories()

    features, styles, found_ids = {}, {}, []
    doubts: list[str] = []
    roles = dict.fromkeys(categorical, "categorical") | dict.fromkeys(numeric, "numeric")
    set_aside = {label.name, *ids, *ignored}
    for column in (column for column in grid.columns if column.name not in set_aside):
        try:
            features[column.name], styles[column.name] = read_feature(
                column, grid, roles.get(column.name), options.dates, doubts
            )
        except NoFeature as reason:
            remarks.append(
                f"left out column {quoted(column.name)}, {reason}; to learn from it, "
                f"name it in {option('categorical')} or {option('numeric')}"
            )
            found_ids += [column.as_typed()] if ID_NAME.search(column.name) else []
    if not features:
        raise InputError(f"no feature is left: {remarks[-1]}")
    worded = [c for c in grid.columns if isinstance(features.get(c.name), pd.Categorical)]
    remarks += na_remarks([c for c in [typed_label, *worded] if c.name not in categorical])

    return Table(
        name,
        pd.DataFrame(features, copy=False),
        y,
        grid.find(ids[0], "id").as_typed() if ids else None,
        grid.rows,
        describe(features, y, grid.origin, {"id": ids, "ignored:": ignored}),
        remarks + first_few(doubts),
        grid.decimal or grid.usual_decimal,
        styles,
        "all" if cut_all else [name for name in numeric if name in features] or None,
        found_ids,
    )


def named(grid: Grid, argument: str, names: Iterable[str] | None) -> list[str]:
    """The columns that an option names, as the file spells them. `numeric` may name "all"."""
    if names is None:
        return []
    listed_names = [names] if isinstance(names, str) else names
    kept = ["all"] if argument == "numeric" and not grid.get("all") else []
    found = (name if name in kept else grid.find(str(name), argument).name for name in listed_names)
    return list(dict.fromkeys(found))


def read_feature(
    column: Column, grid: Grid, role: str | None, date_order: str | None, remarks: list[str]
) -> tuple[Any, str | None]:
    """A column's cells, in the role that the user gave it or else as what it holds."""
    if role == "categorical" or (not role and isinstance(column.declared, list)):
        return columns.to_categories(column), None
    if not role and ID_NAME.search(column.name):
        raise NoFeature("whose name says that it is an identifier")
    numbers, style = column.numbers, None
    if numbers is None:
        reading = columns.read_values(columns.without_na(column), grid, date_order)
        if not (role or columns.is_numeric(reading)):
            return read_categories(reading, remarks), style
        numbers = columns.to_numeric(reading)
        style = reading.setting if numbers.dtype.kind == "M" else next(iter(reading.units), None)
    if not role:
        check_not_serial(column, numbers)
    return numbers, style


def read_categories(reading: columns.Reading, remarks: list[str]) -> pd.Categorical:
    """The categories of a column that is not numeric, with remarks if some may be slips."""
    column, counts = reading.column, reading.counts
    if columns.is_free_text(column):
        raise NoFeature("which is free text or names the rows")
    columns.check_no_sheet_errors(column)
    remarks += columns.spelling_remarks(column)
    may_be_numbers = len(counts) > FEW or counts.sum() > 0.95 * column.counts.sum()
    has_strays = reading.unread and len(counts) and (may_be_numbers or not reading.words)
    if has_strays and not column.declared:
        remarks.append(f"{column.locate(reading.unread)}, so its numbers were read as categories")
    return columns.to_categories(column)


def na_remarks(worded: list[Column]) -> list[str]:
    """Count the NA among categories, where it may stand for North America or Namibia."""
    found = [column for column in worded if columns.without_na(column) is not column]
    words = sorted({value for column in found for value in NA.intersection(column.values)})
    cells = [f"{counted(c.holds(NA).sum(), 'cell')} of {quoted(c.name)}" for c in found]
    fix = f"if it is a category, name the column in {option('categorical')}"
    return [f"read {listed(words)} as missing in {listed(cells, show=str)}; {fix}"] if found else []


def check_not_serial(column: Column, numbers: np.ndarray) -> None:
    """Whole numbers that only rise or fall may number the rows, and give a sorted class away."""
    if numbers.dtype.kind != "f" or (numbers[:MIN_SERIAL] % 1 > 0).any():
        return
    if column.numbers is None and not all(SERIAL.fullmatch(v) for v in column.values[:MIN_SERIAL]):
        return
    known = ~np.isnan(numbers)
    steps = np.diff(numbers[known])
    in_order = (steps > 0).all() or (steps < 0).all()
    if known.sum() < MIN_SERIAL or not in_order or (numbers % 1 > 0).any():
        return
    per_row = steps / np.diff(column.rows[known])  # a row with no class leaves a gap
    if np.ptp(steps) == 0 or np.ptp(per_row) == 0:
        raise NoFeature("which numbers the rows in order")
    raise InputError(
        f"the rows are sorted by column {quoted(column.name)}: is it an identifier or a feature? "
        f"Name it in {option('id')} or {option('ignore')}, or else in {option('numeric')}"
    )


def describe(
    features: dict[str, Any], y: pd.Series, origin: list[str], unused: dict[str, list[str]]
) -> str:
    """One line that gives the role of every column but those that a remark leaves out."""
    names: dict[str, list[str]] = {kind: [] for kind in (*KINDS, "constant")}
    n_missing = 0
    for name, cells in features.items():
        values = cells.codes if isinstance(cells, pd.Categorical) else cells
        known = values[~missing] if (missing := pd.isna(cells)).any() else values
        n_missing += len(values) - len(known)
        names["constant" if (known == known[:1]).all() else cells.dtype.kind].append(name)
    in_use = [
        f"{len(names[kind]):,} {word} ({listed(names[kind], NAMES_SHOWN)})"
        for kind, word in KINDS.items()
        if names[kind]
    ]
    unused = {**unused, "unused, constant:": names["constant"]}
    parts = [
        counted(len(y), "row") + (f" ({', '.join(origin)})" if origin else ""),
        f"class {quoted(y.name)} with {counted(len(y.cat.categories), 'value')}",
        f"features: {', '.join(in_use) or 'none'}",
        *(f"{role} {listed(names, len(names))}" for role, names in unused.items() if names),
        *([counted(n_missing, "missing cell")] if n_missing else []),
    ]
    return "; ".join(parts)
