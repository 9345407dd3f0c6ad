"""Workbooks as people keep them."""

import datetime
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt
from odf import opendocument
from odf import table as ods_table

from credalnb.data import read_new_rows
from credalnb.errors import InputError
from tests.cli.running import run

ROWS = [["a", "c"], [1.5, "x"], [2, "y"]]


def workbook(formats=(), hidden=(), merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, number_format in dict(formats).items():
            sheet[cell].number_format = number_format
    book.save(out := io.BytesIO())
    return out.getvalue()


def edited(content, old, new):
    """Change a sheet's XML, to store what openpyxl cannot write."""
    with zipfile.ZipFile(io.BytesIO(content)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert old in parts["xl/worksheets/sheet1.xml"]
    with zipfile.ZipFile(out := io.BytesIO(), "w") as target:
        for name, part in parts.items():
            target.writestr(name, part.replace(old, new))
    return out.getvalue()


def test_cell_types_under_a_title(read):
    rows = [
        ["Survey"],
        [],
        [None, "share", "day", "ok", "text", "real", "class"],
        [None, 0.25, datetime.date(2024, 1, 31), True, "2,5", 1.234, 7],
        [],
        [None, "#N/A", datetime.datetime(2024, 2, 1, 9, 30), False, "3", 950, 10],
        [None, 0.5],
    ]
    table = read(workbook({"B4": "0%", "G4": "000", "G6": "000", "J9": "0.0"}, data=rows))
    assert table.X.fillna({"share": -1}).to_dict("list") == {
        "share": [0.25, -1],
        "day": [datetime.datetime(2024, 1, 31), datetime.datetime(2024, 2, 1, 9, 30)],
        "ok": ["TRUE", "FALSE"],
        "text": [2.5, 3],
        "real": [1.234, 950],
    }
    assert table.y.tolist() == ["7", "10"]
    assert table.rows.tolist() == [4, 6]


def test_formulas(read, refusal):
    never_opened = workbook(data=[*ROWS, ["=A2+A3", "x"]])
    assert "cell A4 holds a formula that was never calculated" in refusal(never_opened)
    calculated = edited(never_opened, b"A2+A3</f><v", b"A2+A3</f><v>3.5</v><x")
    calculated = edited(calculated, *((b"<x></v>", b"") if openpyxl.LXML else (b"<x />", b"")))
    assert read(calculated).X["a"].tolist() == [1.5, 2, 3.5]


def with_results(*results):
    """A workbook whose formulas have these stored results, and that asks to be calculated."""
    book = workbook(data=[["a", "c"], *([100 + i, "xy"[i % 2]] for i in range(len(results)))])
    for i, result in enumerate(results):
        book = edited(book, b"<v>%d</v>" % (100 + i), b"<f>1+1</f><v>%d</v>" % result)
    return book


def test_formulas_that_are_all_stored_as_zero_were_never_calculated(read, refusal):
    assert "cell A2 holds a formula that was never calculated" in refusal(with_results(0, 0))
    assert read(with_results(0, 2)).X["a"].tolist() == [0, 2]


def test_an_error_is_no_class(refusal):
    assert "'#REF!' in row 4" in refusal(workbook(data=[*ROWS, [3, "#REF!"]]))


def test_an_escaped_return_is_no_part_of_a_class(read):
    assert read(workbook(data=[*ROWS, [3, "x_x000D_"]])).classes == ["x", "y"]


def test_a_merged_value_fills_its_range_but_a_heading_does_not(read):
    rows = [
        ["Survey"],
        ["Place", None, "Result"],
        ["region", "town", "size", "c"],
        ["north", "u", "big", "x"],
        [None, "v", "big", "y"],
        ["south", "unknown", None, "x"],
        ["Source: our survey"],
    ]
    table = read(workbook(merged=["A1:D1", "A2:B2", "C2:D2", "A4:A5", "B6:C6", "A7:D7"], data=rows))
    assert table.X.to_dict("list") == {
        "region": ["north", "north", "south"],
        "town": ["u", "v", "unknown"],
        "size": ["big", "big", "unknown"],
    }


def test_ods_and_xls(read):
    pd.DataFrame(ROWS).to_excel(odf := io.BytesIO(), engine="odf", header=False, index=False)
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for i, row in enumerate(ROWS):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(xls := io.BytesIO())
    for table in (read(odf.getvalue()), read(xls.getvalue())):
        assert (table.X["a"].tolist(), table.y.tolist()) == ([1.5, 2], ["x", "y"])


def ods(rows):
    """A sheet of rows, in which a cell is its text or its attributes."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), ods_table.Table(name="data")
    book.spreadsheet.addElement(sheet)
    for cells in rows:
        sheet.addElement(row := ods_table.TableRow())
        for cell in cells:
            if isinstance(cell, str):
                cell = {"valuetype": "string", "stringvalue": cell}
            row.addElement(ods_table.TableCell(**cell) if cell else ods_table.CoveredTableCell())
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_case_that_is_merged_over_two_rows_counts_once(read):
    merged = [f"{column}{row}:{column}{row + 1}" for column in "AB" for row in (2, 4)]
    table = read(workbook(merged=merged, data=[ROWS[0], ROWS[1], [], ROWS[2]]))
    assert table.rows.tolist() == [2, 4]


def test_a_merged_value_fills_its_range_in_ods(read):
    north = {"valuetype": "string", "stringvalue": "north", "numberrowsspanned": 2}
    twice = {"valuetype": "string", "stringvalue": "u", "numbercolumnsrepeated": 2}
    rows = [
        ["a", "b", "site", "c"],
        [twice, north, "x"],
        [twice, None, "y"],
        ["v", "v", "west", "x"],
    ]
    assert read(ods(rows)).X["site"].tolist() == ["north", "north", "west"]


def percentages(kind):
    """A table whose feature is 7% and 150%."""
    rows = [["a", "c"], [0.07, "x"], [1.5, "y"]]
    if kind == "ods":
        return ods([rows[0], *([{"valuetype": "percentage", "value": a}, c] for a, c in rows[1:])])
    if kind != "xls":
        return workbook({"A2": kind, "A3": kind}, data=rows)
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for i, (a, c) in enumerate(rows):
        sheet.write(i, 0, a, xlwt.easyxf(num_format_str="0%"))
        sheet.write(i, 1, c)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("kind", ["0%", "0.0%;[Red]-0.0%", "ods", "xls"])
def test_a_percent_format_counts_as_a_percent_sign(read, save, kind):
    training = read(percentages(kind))
    assert training.X["a"].tolist() == [0.07, 1.5]
    assert read_new_rows(save("a\n7%\n", "new.csv"), training).X["a"].tolist() == [0.07]
    with pytest.raises(InputError, match="mixes units"):
        read_new_rows(save("a\n10\n", "new.csv"), training)
    with pytest.raises(InputError, match="mixes units"):
        read_new_rows(save(percentages(kind), "new"), read("a,c\n10,x\n90,y\n"))


def test_a_percent_sign_in_quotes_is_only_display(read, save):
    training = read(percentages('0.0"%"'))
    assert read_new_rows(save("a\n10\n", "new.csv"), training).X["a"].tolist() == [10]


def test_a_duration_out_of_range_gets_one_line(save, capfd):
    path = save(workbook({"A4": "[h]:mm:ss"}, data=[*ROWS, [-1e15, "x"]]))
    outcome = run(capfd, "evaluate", path)
    assert "a cell cannot be read" in outcome.error and outcome.err.count("\n") == 1


def test_a_wrong_recorded_size_loses_no_rows(read):
    assert len(read(edited(workbook(data=ROWS), b'ref="A1:B3"', b'ref="A1"')).X) == 2


def test_the_only_visible_table_is_chosen(read):
    book = workbook(hidden=["old"], notes=[["Read me"], ["Thanks"]], old=ROWS, data=ROWS, blank=[])
    assert "sheet 'data'" in read(book).description


def test_several_tables_need_a_choice(read, refusal):
    book = workbook(Train=ROWS, Test=[*ROWS, [3, "x"]])
    assert "'Train', 'Test' each hold a table; choose with sheet=" in refusal(book)
    assert "choose from 'Train', 'Test'" in refusal(book, sheet="other")
    assert [len(read(book, sheet=sheet).X) for sheet in ["train", "Test", 2, "1"]] == [2, 3, 3, 2]


@pytest.mark.parametrize(
    ("content", "message"),
    [(workbook(data=ROWS)[:900], "damaged"), (workbook(data=[]), "no rows")],
    ids=["cut short", "empty"],
)
def test_refusals(refusal, content, message):
    assert message in refusal(content)


def test_a_header_of_two_levels_under_a_title(read):
    header = [["Survey"], ["site", "Size", None, "c"], [None, "length", "width"]]
    rows = [["u", 1.5, 2.5, "x"], ["v", 3.5, 4.5, "y"], ["u", 5.5, 6.5, "x"]]
    table = read(workbook(merged=["A1:D1", "A2:A3", "B2:C2", "D2:D3"], one=header + rows))
    assert table.X.columns.tolist() == ["site", "length", "width"]
    assert table.rows.tolist() == [4, 5, 6]
