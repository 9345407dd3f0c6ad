"""The options that pick the rows to explain: from a file, or typed in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from credalnb.cli.messages import remark
from credalnb.cli.models import find_feature
from credalnb.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from credalnb.data import NewRows, Table

MAX_ROWS = 100


@dataclass(frozen=True)
class Chosen:
    """The rows, what to call each (its number and identifier), and the table to learn from."""

    X: "pd.DataFrame"
    labels: list[dict[str, Any]]
    training: "Table"


@dataclass(frozen=True)
class RowChoice:
    """At most one way to name a row."""

    row: Annotated[
        int | None, Option(metavar="N", help="The row with this number in a spreadsheet.")
    ] = None
    row_id: Annotated[
        str | None, Option(metavar="TEXT", help="The row with this text in the --id column.")
    ] = None
    cell: Annotated[
        list[str] | None, Option(metavar="NAME=VALUE", help="A cell of a typed row. Repeatable.")
    ] = None

    def check(self, new: str | None) -> None:
        """Refuse, before any file is read, a choice that names no row or names it twice."""
        ways = sum(way is not None for way in (self.row, self.row_id, self.cell))
        if ways > 1 or (self.cell and new):
            raise InputError("name the row in one way: --row, --row-id, or --cell without NEW")
        if not ways and not new:
            raise InputError("name the row to explain: with --row, --row-id, --cell or a file NEW")

    def take(self, table: "Table", new: "NewRows | None") -> Chosen:
        """The chosen rows. One that comes from the training table is taken out of it."""
        if self.cell:
            return Chosen(typed_row(self.cell, table), [{}], table)
        source = new or table
        found = self.find(source, "" if new else "; if it has no class, give the file again as NEW")
        labels: list[dict[str, Any]] = [{"row": int(source.rows[i])} for i in found]
        if source.ids is not None:
            labels = [
                label | {"id": source.ids.iloc[i]} for label, i in zip(labels, found, strict=True)
            ]
        if new is None:
            others = table.rows != table.rows[found[0]]
            remark(f"row {labels[0]['row']} is left out of the training")
            table = replace(table, X=table.X[others], y=table.y[others])
        return Chosen(source.X.iloc[found], labels, table)

    def find(self, source: "Table | NewRows", hint: str) -> list[int]:
        """The positions of the chosen rows. `hint` ends the complaint if there are none."""
        numbers = source.rows.tolist()
        if self.row_id is not None:
            if source.ids is None:
                raise InputError("--row-id needs a column of identifiers; name it with --id")
            found = (source.ids == self.row_id.strip()).to_numpy().nonzero()[0].tolist()
            if not found:
                raise InputError(f"0 rows have the id {self.row_id!r}{hint}")
            if len(found) > 1:
                raise InputError(f"{len(found):,} rows have the id {self.row_id!r}; use --row")
            return found
        if self.row is not None:
            if self.row not in numbers:
                raise InputError(
                    f"row {self.row} is not among the rows read, which a spreadsheet numbers "
                    f"{numbers[0]} to {numbers[-1]}{hint}"
                )
            return [numbers.index(self.row)]
        if len(numbers) > MAX_ROWS:
            raise InputError(
                f"explain takes at most {MAX_ROWS} rows, not {len(numbers):,}; choose one with "
                "--row, or rank them all with classify --critical"
            )
        return list(range(len(numbers)))


def typed_row(cells: list[str], table: "Table") -> "pd.DataFrame":
    """One row from each NAME=VALUE, read as a file's cells would be."""
    import pandas as pd

    from credalnb.data import match_rows

    names, given = table.X.columns.tolist(), {}
    for text in cells:
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--cell takes the form age=young, not {text!r}")
        if (feature := find_feature(name, names, "--cell")) in given:
            raise InputError(f"--cell sets {feature!r} twice; give it one value")
        given[feature] = value
    row = match_rows(pd.DataFrame([[given.get(name) for name in names]], columns=names), table)
    for line in row.remarks:
        remark(f"--cell: {line}")
    return row.X
