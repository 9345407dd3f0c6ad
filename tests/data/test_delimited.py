"""CSV and TSV files as people save them."""

import csv
import io
import sys

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from credalnb.data import load_table, read_table
from credalnb.errors import InputError

CLEAN = "city,rain,play\nZürich,1.5,yes\nSète,20,no\nZürich,,no\nSète,0.25,yes\n"
HEADER, *ROWS = CLEAN.splitlines(keepends=True)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def each_line(template):
    return "".join(template.format(line) + "\n" for line in CLEAN.splitlines())


AS_CLEAN = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces between cells": CLEAN.replace(",,", ",NA,").replace(",", " "),
    "aligned with spaces": each_line("  {} ").replace(",,", ",?,").replace(",", "   "),
    "spaces and decimal commas": GERMAN.replace(";;", ";NA;").replace(";", " "),
    "decimal commas": GERMAN,
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("0.25", '"0,25"'),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n  \n"),
    "title": "My data\n" + CLEAN,
    "padded title": "My data,,\n,,\n" + CLEAN,
    "title with a comma": "Rain, by city\n\n" + GERMAN,
    "comments above": "# rain\n# 2024\n" + CLEAN,
    "spaces": CLEAN.replace(",", " , "),
    "quotes and spaces": each_line('"{}"').replace(",", '" , "'),
    "sep line": "sep=;\n" + GERMAN,
    "trailing columns": each_line("{},,"),
    "trailing comma in rows only": HEADER + "".join(ROWS).replace("\n", ",\n"),
    "trailing comma in header only": CLEAN.replace("play", "play,"),
    "margin": each_line(",{}"),
    "question mark": CLEAN.replace(",,", ",?,"),
    **{word: CLEAN.replace(",,", f",{word},") for word in ["None", "NA", "null", "n/a", "-"]},
}
WITH_A_REMARK = {
    "rows' labels": "," + HEADER + "".join(f"{i},{row}" for i, row in enumerate(ROWS)),
    "as the rows'": "Unnamed: 0," + HEADER + "".join(f"{i},{row}" for i, row in enumerate(ROWS)),
    "'Total', as a total": CLEAN + "Total,21.75,4\n",
    "as a note": CLEAN + "\nSource: our survey\n",
    "repeats the header": "".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "as a title": "Exported,2024-01-01,\n" + CLEAN,
    "2 rows with no class": CLEAN + "Oslo,3,\nBern,4,?\n",
}


def assert_clean(table):
    expected = pd.read_csv(io.StringIO(CLEAN), dtype={"city": "category", "play": "category"})
    pd.testing.assert_frame_equal(table.X.assign(play=table.y), expected)


@pytest.mark.parametrize("content", AS_CLEAN.values(), ids=AS_CLEAN)
def test_reads_as_the_clean_file(read, content):
    table = read(content)
    assert_clean(table)
    assert table.remarks == []


@pytest.mark.parametrize("remark", WITH_A_REMARK)
def test_says_what_it_left_out(read, remark):
    table = read(WITH_A_REMARK[remark])
    assert_clean(table)
    assert len(table.remarks) == 1
    assert remark in table.remarks[0]


def test_read_table_warns_of_rows_with_no_class(save):
    with pytest.warns(UserWarning, match="left out 2 rows with no class .the first is row 6"):
        X, y = read_table(save(CLEAN + "Oslo,3,\nBern,4,?\n"))
    assert len(X) == len(y) == 4


@pytest.mark.parametrize(
    "word", ["é", "Ã©t", "\x1b[31m\x07" * 9, "坏毒联宾", "¿¡§±¤¦", "👩‍🔧", "−x", "≤x"]
)
def test_utf8_is_never_mistaken_for_another_encoding(read, word):
    assert read(f"a,c\n{word},x\n{word},y\n").X["a"].tolist() == [word, word]


@pytest.mark.parametrize("word", ["é", "Größe", "São", "5 €", "“so”", "±3 °C", "Ærø"])
@pytest.mark.parametrize("rows", [1, 2000])
def test_cp1252(read, word, rows):
    text = "a,c\n" + "plain,x\n" * rows + f"{word},y\n"
    assert read(text.encode("cp1252")).X["a"].iloc[-1] == word


@pytest.mark.parametrize(("encoding", "word"), [("cp1251", "дождь"), ("shift_jis", "雨")])
def test_another_encoding_is_named(read, encoding, word):
    content = f"a,c\n{word},x\nb,y\n".encode(encoding)
    assert read(content, encoding=encoding).X["a"][0] == word


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_the_account_names_an_encoding_that_is_not_utf8(read, encoding):
    assert f"4 rows (read as {encoding}" in read(CLEAN.encode(encoding)).description
    assert "read as" not in read(CLEAN.encode("utf-8-sig")).description


def test_spaces_inside_cells_do_not_separate_them(refusal):
    assert "row 3 has 1 cell" in refusal("home town,c\nNew York,x\nSan Remo\nLa Paz,y\nEl Paso,x\n")


def test_text_that_does_not_fit_the_named_encoding_is_refused(refusal):
    assert "not text in utf-8" in refusal(CLEAN.encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize(
    "last", ["total,4,1", "total,5,yes", "Sum,3,0", "Plot 9,,", "# blue,,1", "very good,,"]
)
def test_a_last_row_that_could_be_data_is_kept(read, last):
    table = read(f"kind,n,c\npart,2,1\nnone,0,0\nnone,3,1\n{last}\n", keep_unlabelled=True)
    assert (table.rows.tolist(), table.remarks) == ([2, 3, 4, 5], [])


@pytest.mark.parametrize("n_unlabelled", [1, 20, 120])
@pytest.mark.parametrize("row", ["{},0.5,", "u{0},v{1},", "{},,"])
def test_sparse_first_rows_of_a_table_with_no_header_are_data(read, row, n_unlabelled):
    rows = [row.format(i % 3, i % 5) for i in range(n_unlabelled)]
    rows += [row.replace(",,", ",1,").format(i % 3, i % 5) + "xy"[i % 2] for i in range(30)]
    assert len(read("\n".join(rows), keep_unlabelled=True).X) == len(rows)


@pytest.mark.parametrize(
    ("late", "outcome"),
    [
        ("a much longer word than any above,1.5,x", "a much longer word than any above"),
        ("u,$1.5,x", "u"),
        ("u,oops,x", "'oops' in row 1002"),
        ("u,1.5", "row 1002 has 2 cells"),
        ("u,1.5,x,9", "row 1002 has 4 cells"),
        ("u,1.5,x,,", "u"),
    ],
)
def test_a_late_row_that_is_unlike_the_first(read, refusal, late, outcome):
    text = "w,n,c\n" + "".join(f"u,{i / 8},{'xy'[i % 2]}\n" for i in range(1000)) + late
    if "row" in outcome:
        assert outcome in refusal(text)
    else:
        assert read(text).X.iloc[-1].tolist() == [outcome, 1.5]


@pytest.mark.parametrize("late", ["007", "TRUE"])
def test_words_stay_as_typed_where_pandas_reads_a_long_file_in_pieces(read, late):
    rest = ",0" * 500
    lines = ["w" + "".join(f",f{j}" for j in range(500)) + ",c"]
    lines += [f"{'word' if i < 200 else late}{rest},{'xy'[i % 2]}" for i in range(4200)]
    assert read("\n".join(lines)).X["w"].cat.categories.tolist() == [late, "word"]


def test_numbers_that_are_needed_as_text_stay_as_typed(read):
    codes = [*(f"{i}.10" for i in range(150)), "007"]
    text = "code,f,c\n" + "".join(f"{code},u,{'xy'[i % 2]}\n" for i, code in enumerate(codes))
    assert read(text, id="code").ids.tolist() == codes


def test_row_numbers_are_a_spreadsheets(read):
    table = read('Title\n\na,b,c\n"two\nlines",1,x\n\nq,2,\nr,3,y\n')
    assert table.rows.tolist() == [4, 7]
    assert "header in row 3" in table.description


def test_a_row_that_starts_with_a_hash_is_data(read):
    assert read("#tag,c\n#red,x\n# blue,y\n").X["#tag"].tolist() == ["#red", "# blue"]


def test_total_is_a_category_if_earlier_rows_have_it(read):
    assert len(read("cover,c\ntotal,1\npart,0\ntotal,1\n").X) == 3


@pytest.mark.parametrize(
    "text",
    [
        "".join(ROWS),
        "5.1,3.5,a\n4.9,3,b\n4.7,3.2,a\n",
        "a,u,x\na,v,y\nb,u,x\n",
        "3,1\n4,0\n5,1\n",
        "sunny,no\nrain,yes\n" * 6,
    ],
)
def test_no_header(read, text):
    table = read(text)
    assert len(table.X) == text.count("\n")
    assert table.X.columns[0] == "column 1"
    assert "not a header" in table.remarks[0]


@pytest.mark.parametrize(
    "text",
    [
        "2019,2020,class\n1,2,up\n3,1,down\n2,5,up\n",
        "100m,1st,won\n10.5,2,up\n11,1,down\n12,5,up\n",
        "0,1,2\n5,6,0\n7,8,1\n5,8,1\n",
        "milk,bread,class\nmilk,,a\n,bread,b\nmilk,bread,a\n",
    ],
)
def test_headers_that_resemble_data(read, text):
    table = read(text)
    assert [*table.X.columns, table.y.name] == text.splitlines()[0].split(",")
    assert len(table.X) == 3


WEATHER = "sunny,85,no\nsunny,70,no\nrain,60,yes\nrain,66,yes\n"


@pytest.mark.parametrize(
    "text",
    [
        "sunny,70,maybe\n" + WEATHER,
        "2019,2020,trend\n1,2,up\n3,1,down\n2,5,up\n",
        "text,spam\nhello,ham\nbuy now,spam\nlunch,ham\n",
    ],
)
def test_a_first_row_that_may_be_names_or_data_is_not_guessed(read, refusal, text):
    assert "row 1 may be the header or data; say which with header=True" in refusal(text)
    assert read(text, header=True, keep_unlabelled=True).rows[0] == 2
    assert len(read(text, header=False).X) == text.count("\n")


PEOPLE = "".join(f"{name},{name}ton,{'xy'[i % 2]}\n" for i, name in enumerate("abcdefghijklmnop"))
RARE_CLASSES = "Ann,Oslo,v\nBob,Bern,w\n"


@pytest.mark.parametrize(
    "text",
    [
        "Zoe,Rome,z\n" + PEOPLE + RARE_CLASSES,
        "950,9000,c\n" + "".join(f"{10 + i},{200 + i},{'ab'[i % 2]}\n" for i in range(20)),
        "sunny,unknown,no\n" + WEATHER,
    ],
    ids=[
        "words that never recur, as in other rows",
        "large numbers and a new class",
        "one odd cell",
    ],
)
def test_a_first_row_that_could_well_be_data_is_not_lost(read, refusal, text):
    assert "row 1 may be the header or data" in refusal(text)
    assert len(read(text, header=False, categorical="column 2").X) == text.count("\n")


def test_a_first_row_that_stands_out_from_all_others_is_the_header(read):
    table = read("name,town,kind\n" + PEOPLE)
    assert (table.rows[0], table.remarks) == (2, [])


@pytest.mark.parametrize("first", ["login,950,9000,a", "status,12,210,a"])
def test_a_first_row_with_large_numbers_or_a_word_like_a_name_is_data(read, first):
    rest = "".join(f"login,{10 + i % 7},{200 + i % 9},{'ab'[i % 2]}\n" for i in range(20))
    assert len(read(f"{first}\n{rest}").X) == 21


def test_a_lone_cell_above_data_is_no_header(read):
    assert len(read("My data,,\n" + WEATHER, keep_unlabelled=True).X) == 5


def test_a_first_row_with_one_new_category_is_data(read):
    assert len(read("overcast,83,no\n" + WEATHER).X) == 5
    assert read("sunny,heat,play\n" + WEATHER).remarks == []


def test_two_stray_quotes_swallow_no_rows(refusal):
    assert "row 2 spans lines" in refusal('a,b,c\n"p,1,x\nq",2,y\nr,3,x\n')
    assert "row 2 spans lines" in refusal('a,c\n"p,x\nq",y\nr,x\n')


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no rows"),
        ("\n,,\n", "no rows"),
        (HEADER, "no rows"),
        (CLEAN + "Oslo,3\n", "row 6 has 2 cells but the header has 3"),
        (CLEAN + "Oslo,3,5,no\n", "row 6 has 4 cells but the header has 3"),
        ("a,b,c\n1,2,x,9\n", "row 2 has 4 cells but the header has 3"),
        ("a,b,c\n1,2,x\n1,5,2,y\n2,5,2,y\n3,5,2,x\n", "row 3 has 4 cells but the header has 3"),
        ("a,b,\n1,2,x\n3,4,y\n5,6,x\n", "row 2 has 3 cells but the header has 2"),
        ("a,,c\n1,2,x\n3,4,y\n", "column 2 has values but no name"),
        ("a,a,c\n1,2,x\n3,4,y\n", "duplicate names, 'a'"),
        ('a,c\n1,x\n2,"y\n3,x\n', "row 3 opens a quote"),
        ('a,c\n1,x\n2,"y\n' + "3,x\n" * 40_000, "quote"),
        ("a:b:c\n1:2:x\n3:4:y\n", "one column"),
        (bytes(range(256)) * 4, "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "damaged"),
        ('[{"a": 1, "c": "x"},\n{"a": 2, "c": "y"}]', "JSON"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_refusals(refusal, content, message):
    assert message in refusal(content)


def test_paths_that_are_no_file(tmp_path):
    too_long = "no such file" if sys.platform == "win32" else "cannot read"
    for path, message in [(".", "folder"), ("no.csv", "no such file"), ("x" * 300, too_long)]:
        with pytest.raises(InputError, match=message):
            read_table(tmp_path / path)


def test_the_content_decides_the_format(save):
    assert_clean(load_table(save(CLEAN, "misnamed.xlsx")))


WORD = st.text("ab,;\t\"'\n|# é", min_size=1, max_size=6).map(lambda text: f"w{text}w")


@settings(max_examples=60)
@given(
    st.lists(st.tuples(WORD, st.floats(allow_nan=False, allow_infinity=False)), min_size=2),
    st.sampled_from(",;\t"),
)
def test_reads_back_what_the_csv_module_wrote(read, rows, separator):
    out = io.StringIO()
    rows = [("one\nline break", 0.5), *rows]  # so that none is taken for a stray quote
    labelled = [(*row, "xy"[i % 2]) for i, row in enumerate(rows)]
    csv.writer(out, delimiter=separator).writerows([("word", "number", "class"), *labelled])
    X = read(out.getvalue(), decimal=".", categorical="word", numeric="number").X
    assert list(X.itertuples(index=False, name=None)) == rows


@settings(max_examples=300)
@given(st.text('a1.,;"\n\r ?', max_size=40), st.booleans())
def test_any_text_is_read_or_refused_in_one_line(read, text, keep):
    try:
        table = read(text, keep_unlabelled=keep)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert len(table.X) == len(table.y) == len(table.rows) > 0
