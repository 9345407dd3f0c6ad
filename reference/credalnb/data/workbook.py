"""Read a sheet of an xlsx, xlsb, xls or ods workbook."""

import io
import zipfile
from collections.abc import Iterable
from xml.etree.ElementTree import ParseError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)
from xlrd import XLRDError

from credalnb.categories import comparable
from credalnb.data import sheet_parts
from credalnb.data.grid import Grid, Options, cell_text, column_of
from credalnb.data.layout import TOP, find_body, find_header
from credalnb.data.sheet_parts import Place, Range
from credalnb.data.spellings import proven_decimal
from credalnb.errors import InputError
from credalnb.wording import listed, option, quoted


def read_workbook(content: bytes, options: Options) -> Grid:
    """Find the table on the named sheet, or on the only sheet that has one."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        name = choose_sheet(book, options.sheet)
        cells, merged = read_sheet(book, name, content)
    except PasswordError:
        raise InputError("the workbook has a password; save a copy without it") from None
    except (CalamineError, zipfile.BadZipFile, KeyError, ParseError, XLRDError) as error:
        raise InputError(
            f"the file is no workbook, or is damaged ({str(error)[:150]!r}); save it as xlsx or CSV"
        ) from None
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # calamine's, which cannot be imported
            raise
        raise InputError(
            f"a cell cannot be read ({str(error)[:150]!r}); correct any date or duration that "
            "shows as ####, or save the sheet as CSV"
        ) from None
    origin = [f"sheet {quoted(name)}"] if len(book.sheet_names) > 1 else []
    return find_table(cells, merged, origin, options)


def read_sheet(book: CalamineWorkbook, name: str, content: bytes) -> tuple[np.ndarray, list[Range]]:
    """The cells of a sheet, and its merged ranges."""
    is_ods = b"opendocument" in content[:200]
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    if not content.startswith(b"PK"):
        return to_cells(sheet, sheet_parts.xls_percentages(content, name)), sheet.merged_cell_ranges
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if is_ods:
            merged, percentages = sheet_parts.ods_parts(archive, name)
            return to_cells(sheet, percentages), merged
        if "xl/workbook.xml" in archive.namelist():  # xlsb has none
            sheet_parts.check_calculated(archive, name)
        percentages = list(sheet_parts.xlsx_percentages(archive, name))
        return to_cells(sheet, percentages), sheet.merged_cell_ranges


def choose_sheet(book: CalamineWorkbook, wanted: str | int | None) -> str:
    """The sheet with that name or number, or the only visible one with a table on it."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None:
        choices = {str(i): name for i, name in enumerate(names, 1)}
        choices |= {comparable(name): name for name in names}
        if name := choices.get(comparable(str(wanted))):
            return name
        raise InputError(f"{option('sheet', wanted)} names no sheet; choose from {listed(names)}")
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    tables = [name for name in visible if len(visible) == 1 or has_table(book, name)]
    if len(tables) > 1:
        raise InputError(
            f"the sheets {listed(tables)} each hold a table; choose with {option('sheet')}"
        )
    if not visible:
        raise InputError(f"the workbook shows no sheet of cells; name one with {option('sheet')}")
    return (tables or visible)[0]


def has_table(book: CalamineWorkbook, name: str) -> bool:
    """Whether two rows have two cells each, which a cover or a page of notes does not."""
    rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(nrows=TOP)
    return sum(len(row) - row.count("") > 1 for row in rows) > 1


def fill_merged(cells: np.ndarray, merged: list[Range], sideways_from: int) -> None:
    """Give a merged value to its range, but do not repeat a heading or a note across columns."""
    for (top, left), (bottom, right) in merged:
        if top < cells.shape[0] and left < cells.shape[1]:
            is_note = right > left and (cells[top] != "").sum() == 1
            right = right if top >= sideways_from else left
            if not is_note:
                cells[top : bottom + 1, left : right + 1] = cells[top, left]


def to_cells(sheet: CalamineSheet, percentages: Iterable[Place]) -> np.ndarray:
    """The cells, with errors, truth values and percentages as shown. #N/A is an empty cell."""
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    cells = np.array(rows or [[""]], dtype=object)
    types = np.frompyfunc(type, 1, 1)(cells)
    is_truth, is_error = types == bool, types == CellError  # noqa: E721 (cell by cell)
    cells[is_truth] = [str(truth).upper() for truth in cells[is_truth]]
    errors = [error.value for error in cells[is_error]]
    cells[is_error] = ["" if error == "#N/A" else error for error in errors]
    for i, j in percentages:
        if i < cells.shape[0] and j < cells.shape[1] and isinstance(cells[i, j], int | float):
            cells[i, j] = cell_text(float(f"{100 * cells[i, j]:.15g}")) + "%"
    return cells


def find_table(cells: np.ndarray, merged: list[Range], origin: list[str], options: Options) -> Grid:
    used = np.flatnonzero([any(str(cell).strip() for cell in row) for row in cells.tolist()])
    fill_merged(cells, merged, sideways_from=len(cells))  # only now: it must make no new row
    top = [(i + 1, [cell_text(cell) for cell in cells[i]]) for i in used[:TOP].tolist()]
    # A heading over several columns, beside names that span two rows, is a title above the names.
    across = {r + 1 for (r, left), (bottom, right) in merged if right > left and bottom == r}
    down = {r + 1 for (r, left), (bottom, right) in merged if bottom > r and right == left}
    header = find_header([(n, row[:1] if n in across & down else row) for n, row in top], options)
    fill_merged(cells, merged, sideways_from=header.skip)
    used = used[used >= header.skip]
    body = cells[used].T
    typed = ([cell for cell in column if isinstance(cell, str)] for column in body[:TOP, :TOP])
    decimal = options.decimal or proven_decimal(typed)
    grid = Grid([column_of("", used + 1, column) for column in body], decimal, origin=origin)
    return find_body(grid, header, options)
