"""Read a sheet of an Excel workbook."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from credalnb.data.grid import Grid, fold
from credalnb.data.header import Expected, filled
from credalnb.data.layout import find_table
from credalnb.errors import InputError
from credalnb.wording import listed, quoted


def read_xlsx(content: bytes, sheet: str | int | None, expected: Expected) -> Grid:
    """Find the table on the named sheet, or on the only sheet that has one."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, on styles that it drops
            sheets = open_sheets(content, formulas=False)
            name = choose_sheet(sheets, sheet)
            grid = find_table(records(sheets[name], content), expected, padded=True)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook raises whatever its zip or XML reader does
        raise InputError(
            "the file is not an xlsx workbook, or is damaged; save it as xlsx or CSV"
        ) from error
    origin = filter(None, [f"sheet {quoted(name)}" if len(sheets) > 1 else "", grid.origin])
    return replace(grid, decimal=".", origin=", ".join(origin))


def open_sheets(content: bytes, formulas: bool) -> dict[str, Any]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size, which would cut rows off
    return {sheet.title: sheet for sheet in book.worksheets}


def choose_sheet(sheets: dict[str, Any], wanted: str | int | None) -> str:
    """The sheet with that name or number, or the only visible one with a table on it."""
    if wanted is not None:
        choices = {str(i): name for i, name in enumerate(sheets, 1)} | {fold(n): n for n in sheets}
        if name := choices.get(fold(str(wanted))):
            return name
        raise InputError(
            f"--sheet: no sheet is {quoted(str(wanted))}; choose from {listed(sheets)}"
        )
    visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
    tables = [name for name in visible if len(visible) == 1 or has_table(sheets[name])]
    if len(tables) > 1:
        raise InputError(f"the sheets {listed(tables)} each hold a table; choose with --sheet")
    return (tables or visible)[0]


def has_table(sheet: Any) -> bool:
    """Whether two rows have two cells each, which a cover or a page of notes does not."""
    wide = (row for row in sheet.rows if len(filled([*map(cell_text, row)])) > 1)
    return bool(next(wide, None) and next(wide, None))


def records(sheet: Any, content: bytes) -> Iterator[list[str]]:
    """The text of every row, with each formula's last result."""
    from openpyxl.cell.read_only import EMPTY_CELL

    valueless = set()  # cells that are stored, yet empty: only formatted, or never calculated
    for row in sheet.rows:
        for cell in row:
            if cell.value is None and cell is not EMPTY_CELL and cell.data_type == "n":
                valueless.add((cell.row, cell.column))
        yield [*map(cell_text, row)]
    if valueless:
        check_calculated(open_sheets(content, formulas=True)[sheet.title], valueless)


def check_calculated(sheet: Any, valueless: set[tuple[int, int]]) -> None:
    """A formula written by a program has no result yet, and must not pass for a missing cell."""
    for row in sheet.iter_rows(min_row=min(valueless)[0], max_row=max(valueless)[0]):
        for cell in row:
            if cell.data_type == "f" and (cell.row, cell.column) in valueless:
                raise InputError(
                    f"cell {cell.coordinate} holds a formula that was never calculated; "
                    "open the workbook in a spreadsheet program and save it again"
                )


def cell_text(cell: Any) -> str:
    """The cell's value as text that loses nothing."""
    match cell.value:
        case None:
            return ""
        case str(text):
            return "" if text == "#N/A" else text
        case bool(truth):
            return "TRUE" if truth else "FALSE"
        case int(number) | float(number) if number % 1 == 0 and abs(number) < 1e16:
            shown = cell.number_format  # the format 000 shows 7 as 007
            return str(int(number)).zfill(len(shown) if re.fullmatch("0+", shown) else 0)
        case float(number) if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", str(number)):
            return f"{number}0"  # 1.234 could pass for 1234 beside text with decimal commas
        case datetime.datetime() as moment:
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        case value:
            return str(value)
