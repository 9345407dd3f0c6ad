"""The options of every command that reads a table."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option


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
        Option(metavar="COLUMN", help="A column whose numbers are codes, or 'all'. Repeatable."),
    ] = None
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="The sheet to read from an xlsx file.")
    ] = None
