"""What every file format is read into: named columns of text, and the rows' numbers."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from credalnb.data.wording import listed, quoted, suggestion
from credalnb.errors import InputError

MISSING = -1  # the code of a missing cell, as in pandas


def tidy(cell: str) -> str:
    """The cell without the spaces round it, and with accents in their usual encoding."""
    return cell.strip() if cell.isascii() else unicodedata.normalize("NFC", cell).strip()


def fold(text: str) -> str:
    """The form in which two names or categories are compared: case and spacing do not count."""
    return " ".join(tidy(text).casefold().split())


def cell_value(cell: str) -> str | None:
    """What a CSV or spreadsheet cell says; None if it is empty or `?`."""
    text = tidy(cell)
    return None if text in ("", "?") else text


@dataclass(frozen=True)
class Column:
    """Row r holds `values[codes[r]]`, so that each distinct text is examined only once."""

    name: str
    codes: np.ndarray
    values: list[str]
    levels: Sequence[str] | None = None  # the categories, if the file declares them
    numeric: bool = False  # whether the file declares numbers

    @classmethod
    def of(
        cls, name: str, cells: np.ndarray, value: Callable[[str], str | None] = cell_value
    ) -> "Column":
        """Encode an object array of raw cells."""
        codes, distinct = pd.factorize(cells)
        merged, values = pd.factorize(np.array([*map(value, distinct)], dtype=object))
        return cls(name, merged.astype(np.int32)[codes], values.tolist())

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows hold each value."""
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    def spread(self, per_value: Sequence | np.ndarray, missing: object) -> np.ndarray:
        """Give each row the result that was worked out for its value."""
        return np.append(per_value, np.array([missing]))[self.codes]

    def take(self, keep: np.ndarray) -> "Column":
        """Only the rows marked in `keep`, and only the values that they hold."""
        codes, used = pd.factorize(np.append(MISSING, self.codes[keep]))
        return replace(self, codes=codes[1:] - 1, values=[self.values[k] for k in used[1:]])

    def text(self) -> pd.Series:
        """The cells as typed; a missing one is the empty string."""
        return pd.Series(self.spread(np.array(self.values, dtype=object), ""), name=self.name)


@dataclass(frozen=True)
class Grid:
    """A table before its columns have types or roles."""

    columns: list[Column]
    rows: np.ndarray  # as a spreadsheet numbers them
    decimal: str | None = None  # the decimal mark, if the format has a usual one
    origin: str = ""  # where in the file the table was found, unless at the top
    remarks: list[str] = field(default_factory=list)

    @cached_property
    def by_name(self) -> dict[str, Column]:
        """Each column under its own name and, where that singles it out, its folded name."""
        folded: dict[str, list[Column]] = {}
        for column in self.columns:
            folded.setdefault(fold(column.name), []).append(column)
        unique = {name: same[0] for name, same in folded.items() if len(same) == 1}
        return unique | {column.name: column for column in self.columns}

    def get(self, name: str) -> Column | None:
        """The column of that name, in any case."""
        return self.by_name.get(name) or self.by_name.get(fold(name))

    def find(self, name: str, option: str) -> Column:
        """The column that an option names."""
        if column := self.get(name):
            return column
        names = [column.name for column in self.columns]
        raise InputError(
            f"{option}: there is no column {quoted(name)}{suggestion(name, names)}; "
            f"choose from {listed(names, 20)}"
        )

    def take(self, keep: np.ndarray) -> "Grid":
        """Only the rows marked in `keep`."""
        if keep.all():
            return self
        return replace(self, columns=[c.take(keep) for c in self.columns], rows=self.rows[keep])

    def locate(self, column: Column, value: int) -> str:
        """Say where a column first holds one of its values."""
        row = self.rows[np.argmax(column.codes == value)]
        return f"column {quoted(column.name)} has {quoted(column.values[value])} in row {row}"
