"""What every file format is read into: named columns of cells, and the rows' numbers."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from credalnb.categories import MISSING, Matcher, visible
from credalnb.errors import InputError
from credalnb.wording import counted, listed, option, quoted, suggestion

# Row r holds values[codes[r]], so each distinct cell is examined once.
Text: TypeAlias = tuple[np.ndarray, list[str]]

CHOICES = {"decimal": (".", ","), "dates": ("dmy", "mdy")}


@dataclass(frozen=True)
class Options:
    """What the user has said about a table: the arguments of `read_table` and `load_table`.

    For rows to classify, `expected` has each feature's comparable name, and its categories.
    """

    target: str | None = None
    id: str | None = None
    ignore: Iterable[str] = ()
    categorical: Iterable[str] = ()
    numeric: Iterable[str] = ()
    sheet: str | int | None = None
    encoding: str | None = None
    header: bool | None = None
    decimal: str | None = None
    dates: str | None = None
    keep_unlabelled: bool = False
    optional_id: bool = False
    keep_unused_classes: bool = True
    expected: Mapping[str, Collection[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, (one, other) in CHOICES.items():
            if (value := getattr(self, name)) not in (None, one, other):
                raise InputError(f"{option(name)} must be {one!r} or {other!r}, not {value!r}")


def wrong_width(place: str, n: int, width: int, fix: str) -> InputError:
    return InputError(f"{place} has {counted(n, 'cell')} but the header has {width}; {fix}")


def cell_text(cell: Any) -> str:
    """A cell's value as text that loses nothing."""
    if not isinstance(cell, float):
        return visible(str(cell)).strip()
    text = str(cell).removesuffix(".0")
    # 1.234 could pass for 1234 beside text with decimal commas.
    return f"{text}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


def cell_value(cell: Any) -> str | None:
    """What a CSV or spreadsheet cell says; None if it is empty or `?`."""
    text = cell_text(cell)
    return None if text in ("", "?") else text


def text_of(cells: Any, value: Callable[[Any], str | None] = cell_value) -> Text:
    """The codes and the distinct values of cells. `value` says what one cell means."""
    codes, distinct = pd.factorize(cells)
    return recoded(codes, [value(cell) for cell in distinct.tolist()])


def recoded(codes: np.ndarray, values: Sequence[str | None]) -> Text:
    """The same cells, with equal values merged and None made missing."""
    code_of: dict[str, int] = {}
    merged = [MISSING if v is None else code_of.setdefault(v, len(code_of)) for v in values]
    return np.array([*merged, MISSING], np.int32).take(codes), list(code_of)


@dataclass(frozen=True)
class Column:
    """A column before it has a type or a role.

    Attributes:
        name: The name in the header.
        rows: Each cell's row, as a spreadsheet numbers them.
        read_text: Gives the cells as typed. Bare numbers are read as text only if that is needed.
        numbers: The cells as floats, if the format's own parser could read them all.
        declared: What the file says that it holds: "numbers", "text", or a list of categories.
    """

    name: str
    rows: np.ndarray
    read_text: Callable[[], Text]
    numbers: np.ndarray | None = None
    declared: str | list[str] | None = None

    @cached_property
    def text(self) -> Text:
        return self.read_text()

    @property
    def values(self) -> list[str]:
        return self.text[1]

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows hold each value."""
        codes, values = self.text
        return np.bincount(codes[codes != MISSING], minlength=len(values))

    @cached_property
    def filled(self) -> np.ndarray:
        """Which rows have a value."""
        return self.text[0] != MISSING if self.numbers is None else ~np.isnan(self.numbers)

    def spread(self, per_value: np.ndarray, missing: Any) -> np.ndarray:
        """Give each row the result that was worked out for its value."""
        return np.append(per_value, np.array([missing], per_value.dtype)).take(self.text[0])

    def holds(self, values: Iterable[str]) -> np.ndarray:
        """Which rows hold one of these values."""
        wanted = set(values)
        return self.spread(np.array([value in wanted for value in self.values], bool), False)

    def cell(self, i: int) -> str:
        """Cell i as typed; a missing one is the empty string."""
        return "" if (code := self.text[0][i]) == MISSING else self.values[code]

    def as_typed(self) -> pd.Series:
        """Every `cell`."""
        return pd.Series(self.spread(np.array(self.values, dtype=object), ""), name=self.name)

    def locate(self, values: Iterable[str]) -> str:
        """Say where the column first holds one of these values."""
        i = int(np.argmax(self.holds(values)))
        return f"column {quoted(self.name)} has {quoted(self.cell(i))} in row {self.rows[i]}"

    def take(self, keep: np.ndarray) -> "Column":
        """Only the rows marked in `keep`, and the values that they hold."""

        def read_text() -> Text:
            codes, kept = pd.factorize(self.text[0][keep])
            return recoded(codes, [None if k == MISSING else self.values[k] for k in kept])

        numbers = None if self.numbers is None else self.numbers[keep]
        return replace(self, rows=self.rows[keep], read_text=read_text, numbers=numbers)


def column_of(name: str, rows: np.ndarray, cells: Any, declared: Any = None) -> Column:
    """A column of Python's values: text, numbers, dates. An empty cell is the empty string."""
    cells = np.asarray(cells, dtype=object)
    are_numbers = infer_dtype(cells[cells != ""]) in ("floating", "integer", "mixed-integer-float")
    numbers = np.where(cells == "", np.nan, cells).astype(float) if are_numbers else None
    return Column(name, rows, partial(text_of, cells), numbers, declared)


@dataclass(frozen=True)
class Grid:
    """A table before its columns have types or roles.

    Attributes:
        columns: The columns, in the file's order.
        decimal: The decimal mark that the user gave, or that the first rows prove.
        usual_decimal: The decimal mark of the format, if it has one.
        origin: The encoding, the sheet and the header's row, where they are not the usual ones.
        remarks: What was left out on the way, or is in doubt.
        given_decimal: The decimal mark that the user gave.
    """

    columns: list[Column]
    decimal: str | None = None
    usual_decimal: str | None = "."
    origin: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    given_decimal: str | None = None

    @property
    def rows(self) -> np.ndarray:
        return self.columns[0].rows

    @cached_property
    def names(self) -> Matcher:
        return Matcher(column.name for column in self.columns)

    def get(self, name: str) -> Column | None:
        """The column of that name, in any case."""
        (j,) = self.names.codes([name])
        return None if j == MISSING else self.columns[j]

    def find(self, name: str, argument: str) -> Column:
        """The column that an option names."""
        if column := self.get(name):
            return column
        names = [column.name for column in self.columns]
        raise InputError(
            f"{option(argument)} names no column: there is no {quoted(name)}"
            f"{suggestion(name, names)}; choose from {listed(names, 20)}"
        )

    def take(self, keep: np.ndarray) -> "Grid":
        """Only the rows marked in `keep`."""
        return self if keep.all() else replace(self, columns=[c.take(keep) for c in self.columns])
