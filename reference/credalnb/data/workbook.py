"""Read a sheet of an xlsx, xlsb, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import TypeAlias
from xml.etree import ElementTree

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from credalnb.categories import fold
from credalnb.data.grid import Grid, Options, cell_text, column_of
from credalnb.data.layout import TOP, find_body, find_header
from credalnb.data.spellings import proven_decimal
from credalnb.errors import InputError
from credalnb.wording import listed, option, quoted

Range: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # the first cell and the last

FORMULA = re.compile(
    rb'<c (?P<tag>[^>]*?r="(?P<cell>\w+)"[^>]*)>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)'
    rb"\s*(?:<v\b[^>]*>(?P<result>[^<]+))?"
)


def read_workbook(content: bytes, options: Options) -> Grid:
    """Find the table on the named sheet, or on the only sheet that has one."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        name = choose_sheet(book, options.sheet)
        lists_merges = b"opendocument" not in content[:200]
        sheet = book.get_sheet_by_name(name, load_merged_cells=lists_merges)
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        if b"xl/workbook.xml" in content:  # the archive's index names this part of an xlsx file
            check_calculated(content, name)
    except PasswordError:
        raise InputError("the workbook has a password; save a copy without it") from None
    except (CalamineError, zipfile.BadZipFile, KeyError, ElementTree.ParseError) as error:
        raise InputError(
            f"the file is no workbook, or is damaged ({str(error)[:150]!r}); save it as xlsx or CSV"
        ) from None
    origin = [f"sheet {quoted(name)}"] if len(book.sheet_names) > 1 else []
    return find_table(
        to_cells(rows), sheet.merged_cell_ranges if lists_merges else [], origin, options
    )


def choose_sheet(book: CalamineWorkbook, wanted: str | int | None) -> str:
    """The sheet with that name or number, or the only visible one with a table on it."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None:
        choices = {str(i): name for i, name in enumerate(names, 1)} | {fold(n): n for n in names}
        if name := choices.get(fold(str(wanted))):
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


def to_cells(rows: list[list]) -> np.ndarray:
    """The cells, with errors and truth values as the sheet shows them. #N/A is an empty cell."""
    cells = np.array(rows or [[""]], dtype=object)
    types = np.frompyfunc(type, 1, 1)(cells)
    is_truth, is_error = types == bool, types == CellError  # noqa: E721 (cell by cell)
    cells[is_truth] = [str(truth).upper() for truth in cells[is_truth]]
    errors = [error.value for error in cells[is_error]]
    cells[is_error] = ["" if error == "#N/A" else error for error in errors]
    return cells


def find_table(cells: np.ndarray, merged: list[Range], origin: list[str], options: Options) -> Grid:
    fill_merged(cells, merged, sideways_from=len(cells))
    is_used = np.zeros(len(cells), bool)
    for column in cells.T:  # most rows are settled by their first cell
        is_used[~is_used] = [bool(str(cell).strip()) for cell in column[~is_used]]
    used = np.flatnonzero(is_used)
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
    return find_body(grid, header, {}, options)


def check_calculated(content: bytes, name: str) -> None:
    """Refuse formulas that a program wrote and no spreadsheet has calculated.

    calamine reads them as empty, or as the 0 that some programs store for every formula.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        asks_for_it = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
        results = dict(formulas(archive, name))
    all_zero = asks_for_it and set(results.values()) == {b"0"}
    if stale := [cell for cell, result in results.items() if all_zero or result is None]:
        raise InputError(
            f"cell {stale[0]} holds a formula that was never calculated; "
            "open the workbook in a spreadsheet program and save it again"
        )


def formulas(archive: zipfile.ZipFile, name: str) -> Iterator[tuple[str, bytes | None]]:
    """Each formula's cell and stored result, in one sheet of an xlsx file."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    with archive.open(target[1:] if target.startswith("/") else f"xl/{target}") as part:
        rest = b""
        while block := part.read(2**22):  # a sheet of formatted empty rows can be huge
            cells, _, rest = (rest + block).rpartition(b"</c>")
            for match in FORMULA.finditer(cells) if b"<f" in cells else ():
                if match["result"] or b't="str"' not in match["tag"]:  # "" is a result too
                    yield match["cell"].decode(), match["result"]
            rest = rest[-(2**16) :]
