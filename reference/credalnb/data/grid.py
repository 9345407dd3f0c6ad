"""What every file format is read into: named columns of text, and the rows' numbers."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, islice

import numpy as np
import pandas as pd

from credalnb.errors import InputError
from credalnb.wording import listed, quoted, suggestion

MISSING = -1  # the code of a missing cell, as in pandas
END = "\0"  # ends each cell of a packed column; no text file holds it
UNSEEN = str.maketrans("\u00a0\u202f", "  ", "\u200b\ufeff")  # no-break and zero-width spaces


def tidy(cell: str) -> str:
    """The cell without the spaces round it, or any difference that no one could see."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).translate(UNSEEN)
    return cell.strip()


def fold(text: str) -> str:
    """The form in which names and categories are compared: case, width and spacing do not count."""
    return " ".join(unicodedata.normalize("NFKC", tidy(text)).casefold().split())


def cell_value(cell: str) -> str | None:
    """What a CSV or spreadsheet cell says; None if it is empty or `?`."""
    text = tidy(cell)
    return None if text in ("", "?") else text


def pack(cells: Iterable[str]) -> str:
    """One string for many cells, which takes a fraction of the memory of a list."""
    return END.join([*cells, ""])


def pack_columns(rows: Iterable[Sequence[str]], width: int) -> list[str]:
    """Turn rows into packed columns, in batches small enough for the processor's cache."""
    pieces: list[list[str]] = [[] for _ in range(width)]
    remaining = iter(rows)
    while batch := [*islice(remaining, 256)]:
        for column, cells in zip(pieces, zip(*batch, strict=True), strict=True):
            column.append(END.join(cells) + END)
    return ["".join(column) for column in pieces]


@dataclass(frozen=True)
class Column:
    """A column of text. Row r holds `values[codes[r]]`, so each distinct cell is examined once."""

    name: str
    packed: str = field(repr=False)
    value: Callable[[str], str | None] = cell_value  # what a cell says, or None if missing
    levels: Sequence[str] | None = None  # the categories, if the file declares them
    numeric: bool | None = None  # whether it holds numbers, if the file declares that

    def cells(self) -> list[str]:
        """Every cell, untidied."""
        return self.packed.split(END)[:-1]

    def head(self) -> list[str]:
        """The first few hundred cells, untidied."""
        return self.packed[:2000].split(END)[:-1]

    @cached_property
    def _encoded(self) -> tuple[np.ndarray, list[str]]:
        codes, distinct = pd.factorize(np.array(self.cells(), dtype=object))
        merged, values = pd.factorize(np.array([*map(self.value, distinct)], dtype=object))
        return merged.astype(np.int32)[codes], values.tolist()

    @property
    def codes(self) -> np.ndarray:
        return self._encoded[0]

    @property
    def values(self) -> list[str]:
        return self._encoded[1]

    @cached_property
    def counts(self) -> np.ndarray:
        """How many rows hold each value."""
        return np.bincount(self.codes + 1, minlength=len(self.values) + 1)[1:]

    def spread(self, per_value: Sequence | np.ndarray, missing: object) -> np.ndarray:
        """Give each row the result that was worked out for its value."""
        return np.append(per_value, np.array([missing]))[self.codes]

    def take(self, keep: np.ndarray) -> "Column":
        """Only the rows marked in `keep`."""
        if keep.all():
            return self
        return replace(self, packed=pack(compress(self.cells(), keep.tolist())))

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
        return replace(self, columns=[c.take(keep) for c in self.columns], rows=self.rows[keep])

    def locate(self, column: Column, value: int) -> str:
        """Say where a column first holds one of its values."""
        row = self.rows[np.argmax(column.codes == value)]
        return f"column {quoted(column.name)} has {quoted(column.values[value])} in row {row}"
