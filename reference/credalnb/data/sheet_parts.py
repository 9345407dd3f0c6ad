"""What calamine does not report of a sheet: stale formulas, percent formats, and merges in ods."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from typing import TypeAlias
from xml.etree import ElementTree

import xlrd

from credalnb.errors import InputError

Place: TypeAlias = tuple[int, int]  # a cell's row and column, from 0
Range: TypeAlias = tuple[Place, Place]  # the first cell and the last

FORMULA = re.compile(
    rb'<c (?P<tag>[^>]*?r="(?P<cell>\w+)"[^>]*)>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)'
    rb"\s*(?:<v\b[^>]*>(?P<result>[^<]+))?"
)
STYLED = re.compile(rb'<c (?=[^>]*\br="([A-Z]+)(\d+)")[^>]*\bs="(\d+)"')
PERCENT = re.compile(r'(?:"[^"]*"|[\\_].|[^%])*+%')  # a quoted or escaped % does not scale
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def xlsx_blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A sheet's XML, some whole cells at a time: a sheet of formatted empty rows can be huge."""
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    with archive.open(target[1:] if target.startswith("/") else f"xl/{target}") as part:
        rest = b""
        while block := part.read(2**22):
            cells, _, rest = (rest + block).rpartition(b"</c>")
            yield cells
            rest = rest[-(2**16) :]


def check_calculated(archive: zipfile.ZipFile, name: str) -> None:
    """Refuse formulas that a program wrote and no spreadsheet has calculated.

    calamine reads them as empty, or as the 0 that some programs store for every formula.
    """
    results = {}
    for block in xlsx_blocks(archive, name):
        for match in FORMULA.finditer(block) if b"<f" in block else ():
            if match["result"] or b't="str"' not in match["tag"]:  # "" is a result too
                results[match["cell"].decode()] = match["result"]
    asks_for_it = re.search(rb'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
    all_zero = asks_for_it and set(results.values()) == {b"0"}
    if stale := [cell for cell, result in results.items() if all_zero or result is None]:
        raise InputError(
            f"cell {stale[0]} holds a formula that was never calculated; "
            "open the workbook in a spreadsheet program and save it again"
        )


def xlsx_percentages(archive: zipfile.ZipFile, name: str) -> Iterator[Place]:
    """The cells that are shown as percentages."""
    if "xl/styles.xml" not in archive.namelist():
        return
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {"9": "0%", "10": "0.00%"}  # built in
    codes |= {f.attrib["numFmtId"]: f.attrib["formatCode"] for f in styles.iterfind("*/{*}numFmt")}
    formats = [codes.get(xf.get("numFmtId", ""), "") for xf in styles.iterfind("{*}cellXfs/*")]
    wanted = {style for style, code in enumerate(formats) if PERCENT.match(code)}
    for block in xlsx_blocks(archive, name) if wanted else ():
        for letters, row, style in STYLED.findall(block):
            if int(style) in wanted:
                column = sum(26**k * (c - ord("A") + 1) for k, c in enumerate(reversed(letters)))
                yield int(row) - 1, column - 1


def xls_percentages(content: bytes, name: str) -> Iterator[Place]:
    """The cells that are shown as percentages."""
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO())
    formats = [book.format_map[xf.format_key].format_str or "" for xf in book.xf_list]
    for i, row in enumerate(book.sheet_by_name(name)):
        yield from ((i, j) for j, cell in enumerate(row) if PERCENT.match(formats[cell.xf_index]))


def ods_parts(archive: zipfile.ZipFile, name: str) -> tuple[list[Range], list[Place]]:
    """The merged ranges, and the cells that are shown as percentages."""
    content = archive.read("content.xml")
    if b"-spanned" not in content and b"percentage" not in content:  # parsing it is slow
        return [], []
    sheets = ElementTree.fromstring(content).iter(f"{TABLE}table")
    sheet = next(sheet for sheet in sheets if sheet.get(f"{TABLE}name") == name)
    merged: list[Range] = []
    percentages: list[Place] = []
    i = 0
    for row in sheet.iter(f"{TABLE}table-row"):
        rows, j = range(i, i + count(row, "rows-repeated")), 0
        for cell in row:
            columns = range(j, j + count(cell, "columns-repeated"))
            down, across = count(cell, "rows-spanned") - 1, count(cell, "columns-spanned") - 1
            if down or across:
                merged += [((r, j), (r + down, j + across)) for r in rows]
            if cell.get(f"{OFFICE}value-type") == "percentage":
                percentages += product(rows, columns)
            j = columns.stop
        i = rows.stop
    return merged, percentages


def count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{TABLE}number-{what}", 1))
