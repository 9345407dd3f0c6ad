"""The options of every command that reads a table."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from credalnb.cli.messages import remark
from credalnb.wording import listed, options_as_flags

if TYPE_CHECKING:
    from credalnb.data import NewRows, Table

NewSheetOption = Annotated[
    str | None, Option(metavar="NAME", help="The sheet that holds the new rows in a workbook.")
]


@dataclass(frozen=True)
class TableOptions:
    """Which columns play which part."""

    target: Annotated[
        str | None, Option(metavar="COLUMN", help="The class column.  [default: the last]")
    ] = None
    id: Annotated[
        str | None, Option(metavar="COLUMN", help="A column that names the rows; not learnt from.")
    ] = None
    ignore: Annotated[
        list[str] | None, Option(metavar="COLUMN", help="A column to leave out. Repeatable.")
    ] = None
    categorical: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="A column of categories, whatever it holds. Repeatable."),
    ] = None
    numeric: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="A column to cut into bins by MDL, or 'all'. Repeatable."),
    ] = None
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="The sheet to read from a workbook.")
    ] = None
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="Such as cp1251, if not UTF-8, UTF-16 or cp1252.")
    ] = None
    header: Annotated[
        bool | None, Option(help="Whether the first row holds names, if that is in doubt.")
    ] = None
    decimal: Annotated[
        str | None, Option(metavar="MARK", help="'.' or ',' if a number like 1,234 is ambiguous.")
    ] = None
    dates: Annotated[
        str | None, Option(metavar="ORDER", help="dmy or mdy if a date like 1/2/2024 is ambiguous.")
    ] = None

    def read(self, source: str, keep_unlabelled: bool = False, **options: Any) -> "Table":
        """Load a file or a named data set, as `load_table` does, and say how it was read.

        A class that is declared but never occurs is kept only in a pool, unless `options` say so.
        """
        from credalnb.data import load_table

        options = {"keep_unused_classes": keep_unlabelled, **options}
        with without_library_output(source):
            table = load_table(source, keep_unlabelled=keep_unlabelled, **options, **asdict(self))
        for line in (table.description, *table.remarks):
            remark(f"{table.name}: {line}")
        return table

    def read_new(self, path: str, training: "Table", sheet: str | None = None) -> "NewRows":
        """Load rows to classify. `sheet` is the value of a `NewSheetOption`."""
        from credalnb.data import read_new_rows

        shared = {name: getattr(self, name) for name in ("id", "encoding", "decimal", "dates")}
        with options_as_flags(sheet="new-sheet"), without_library_output(path):
            new = read_new_rows(path, training, sheet=sheet, **shared)
        for line in new.remarks:
            remark(f"{path}: {line}")
        if training.ids is not None and new.ids is None:
            remark(f"{path}: no column {training.ids.name!r}, so the rows go by their numbers")
        return new


@contextmanager
def without_library_output(path: str) -> Iterator[None]:
    """While a file is read, drop what goes to standard error: calamine prints Rust's tracebacks."""
    saved = os.dup(2)
    try:
        if os.path.exists(path):  # noqa: PTH110 (a named data set may report its download)
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def remark_on_bins(table: "Table", fitted: Any) -> None:
    """Finish the account of the columns: what the estimator made of those that hold numbers."""
    fates: dict[str, list[str]] = {}
    for column in fitted.encoder_.columns:
        if not hasattr(column, "cuts") or (
            column.n_states < 2 and table.X[column.name].nunique() < 2
        ):
            continue  # the table's description has the categories and the constants
        if column.n_states < 2:
            fate = "unused, as no cut tells the classes apart"
        elif column.values is None:
            fate = f"cut into {column.n_states} bins"
        else:
            fate = "few values, each a category"
        fates.setdefault(fate, []).append(column.name)
    if account := [f"{fate}: {listed(names, len(names))}" for fate, names in sorted(fates.items())]:
        remark(f"{table.name}: {'; '.join(account)}")
