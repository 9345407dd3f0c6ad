"""What every file format is read into: named columns of cells, and the rows' numbers."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from credalnb.categories import MISSING, fold, visible
from credalnb.errors import InputError
from credalnb.wording import listed, option, quoted, suggestion

# Row r holds values[codes[r]], so each distinct cell is examined once.
Text: TypeAlias = tuple[np.ndarray, list[str]]

CHOICES = {"decimal": (".", ","), "dates": ("dmy", "mdy")}


@dataclass(frozen=True)
class Options:
    """What the user has said about a table: the arguments of `read_table` and `load_table`.

    For rows to classify, `expected` has each feature's folded name, and its categories.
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
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise InputError(
                    f"{option(name)} must be {choices[0]!r} or {choices[1]!r}, not {value!r}"
                )
        try:
            b"text".decode(self.encoding or "utf-8", "ignore")
        except (LookupError, ValueError):
            raise InputError(
                f"{option('encoding', self.encoding)} names no encoding; "
                "some are utf-8, cp1250, cp1251, gbk and shift_jis"
            ) from None


def cell_value(cell: str) -> str | None:
    """What a CSV or spreadsheet cell says; None if it is empty or `?`."""
    text = visible(cell).strip()
    return None if text in ("", "?") else text


def text_of(cells: Any, value: Callable[[Any], str | None] = cell_value) -> Text:
    """The codes and the distinct values of cells. `value` says what one cell means."""
    codes, distinct = pd.factorize(np.asarray(cells, dtype=object))
    return recoded(codes, [value(cell) for cell in distinct])


def recoded(codes: np.ndarray, values: Sequence[str | None]) -> Text:
    """The same cells, with equal values merged and None made missing."""
    merged, distinct = pd.factorize(np.array(values, dtype=object))
    return np.append(merged, MISSING).astype(np.int32).take(codes), distinct.tolist()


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
    def _text(self) -> Text:
        return self.read_text()

    @property
    def codes(self) -> np.ndarray:
        return self._text[0]

    @property
    def values(self) -> list[str]:
        return self._text[1]

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows hold each value."""
        return np.bincount(self.codes[self.codes != MISSING], minlength=len(self.values))

    @cached_property
    def filled(self) -> np.ndarray:
        """Which rows have a value."""
        return self.codes != MISSING if self.numbers is None else ~np.isnan(self.numbers)

    @property
    def alone(self) -> np.ndarray:
        """Which rows hold a value that no other row does."""
        return self.spread(self.counts == 1, False)

    def spread(self, per_value: Any, missing: Any) -> np.ndarray:
        """Give each row the result that was worked out for its value."""
        per_value = np.asarray(per_value)
        return np.append(per_value, np.array([missing], per_value.dtype)).take(self.codes)

    def holds(self, values: Iterable[str]) -> np.ndarray:
        """Which rows hold one of these values."""
        wanted = set(values)
        return self.spread(np.array([value in wanted for value in self.values], bool), False)

    def locate(self, values: Iterable[str]) -> str:
        """Say where the column first holds one of these values."""
        i = int(np.argmax(self.holds(values)))
        return f"column {quoted(self.name)} has {quoted(self.cell(i))} in row {self.rows[i]}"

    def take(self, keep: np.ndarray) -> "Column":
        """Only the rows marked in `keep`."""

        def read_text() -> Text:
            codes = self.codes[keep]
            occurs = np.bincount(codes[codes != MISSING], minlength=len(self.values))
            pairs = zip(self.values, occurs, strict=True)
            return recoded(codes, [value if n else None for value, n in pairs])

        if keep.all():
            return self
        numbers = None if self.numbers is None else self.numbers[keep]
        return replace(self, rows=self.rows[keep], read_text=read_text, numbers=numbers)

    def cell(self, i: int) -> str:
        """Cell i as text."""
        return "" if self.codes[i] == MISSING else self.values[self.codes[i]]

    def as_typed(self) -> pd.Series:
        """The cells as text; a missing one is the empty string."""
        return pd.Series(self.spread(np.array(self.values, dtype=object), ""), name=self.name)


@dataclass(frozen=True)
class Grid:
    """A table before its columns have types or roles.

    Attributes:
        columns: The columns, in the file's order.
        decimal: The decimal mark that the user gave, or that the first rows prove.
        usual_decimal: The decimal mark of the format, if it has one.
        origin: Where in the file the table was found, unless at the top.
        remarks: What was left out on the way.
    """

    columns: list[Column]
    decimal: str | None = None
    usual_decimal: str | None = "."
    origin: str = ""
    remarks: list[str] = field(default_factory=list)

    @property
    def rows(self) -> np.ndarray:
        return self.columns[0].rows

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        """Each column under its own name and, where that singles it out, its folded name."""
        folded: dict[str, list[Column]] = {}
        for column in self.columns:
            folded.setdefault(fold(column.name), []).append(column)
        unique = {name: same[0] for name, same in folded.items() if len(same) == 1}
        return unique | {column.name: column for column in self.columns}

    def get(self, name: str) -> Column | None:
        """The column of that name, in any case."""
        return self._by_name.get(name) or self._by_name.get(fold(name))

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
        return replace(self, columns=[column.take(keep) for column in self.columns])
