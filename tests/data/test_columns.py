"""Column types, the class, and the options that name columns."""

import numpy as np
import pandas as pd
import pytest

from credalnb.data import read_table
from credalnb.data.spellings import to_quantity


def feature(cells, separator=";"):
    rows = [f'"{cell}"{separator}{"xy"[i % 2]}\n' for i, cell in enumerate(cells)]
    return f"a{separator}c\n" + "".join(rows)


def target(labels):
    return "a,c\n" + "".join(f"{i % 7},{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "1.234"], [1234.5, 1234]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1\u202f234,5", "1'000"], [1234.5, 1000]),
        (["12,34,567", "8"], [1234567, 8]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["7%", "12.5 %"], [0.07, 0.125]),
        (["$1,200.50", "-$3", "($4.00)"], [1200.5, -3, -4]),
        (["3,50 €", "4 €"], [3.5, 4]),
        (["83 kg", "7.5Kg", "0"], [83, 7.5, 0]),
        (["1 day", "12 days"], [1, 12]),
        (["36,6 °C", "-2 °C"], [36.6, -2]),
        (["−2", "+3", "4-", "1E-3", ".5"], [-2, 3, -4, 0.001, 0.5]),
    ],
)
@pytest.mark.parametrize("separator", ",;\t")
def test_spellings_of_numbers(read, cells, numbers, separator):
    table = read(feature(cells, separator))
    assert table.X["a"].tolist() == numbers
    assert table.remarks == []


@pytest.mark.parametrize("text", ["1_000", "inf", "1e999", "1,23,4", "1.2.3", "1-2", "$", "e5", ""])
def test_what_is_no_number(text):
    assert np.isnan([to_quantity(text, mark).number for mark in ".,"]).all()


@pytest.mark.parametrize(("cell", "separator"), [("1,234", ","), ("1,234", ";"), ("1.234", "\t")])
def test_an_ambiguous_mark_beside_plain_numbers_is_refused(read, refusal, cell, separator):
    text = feature(["950", cell], separator)
    assert f"'{cell}' in row 3" in refusal(text)
    assert "decimal='.'" in refusal(text)
    readings = {mark: read(text, decimal=mark).X["a"][1] for mark in ".,"}
    assert readings.pop(cell[1]) == 1.234
    assert [*readings.values()] == [1234]


def test_an_ambiguous_mark_in_every_number_is_refused(refusal):
    assert "'1,234' in row 2" in refusal(feature(["1,234", "5,678"]))


@pytest.mark.parametrize("separator", ",;")
def test_a_decimal_point_does_not_make_a_comma_beside_it_stand_for_thousands(
    read, refusal, separator
):
    text = feature(["36.5", "37,125"], separator)
    assert "'37,125' in row 3" in refusal(text)
    assert "'37,125' in row 3" in refusal(text, decimal=",")
    assert read(text, decimal=".").X["a"].tolist() == [36.5, 37125]


def test_another_column_or_the_separator_settles_the_mark(read):
    assert read("a;b;c\n950;0,5;x\n1.234;2;y\n").X["a"].tolist() == [950, 1234]
    assert read("a;b;c\n950;0.5;x\n1.234;2;y\n").X["a"].tolist() == [950, 1.234]
    assert read("a,c\n950,x\n1.234,y\n").X["a"].tolist() == [950, 1.234]


@pytest.mark.parametrize("word", ["oops", "inf", "#DIV/0!", "1_0"])
@pytest.mark.parametrize("numbers", [[1.5, 2.5, 3.5, 4.5], [*range(12)] * 50])
def test_a_stray_word_among_many_numbers(read, refusal, numbers, word):
    text = feature([*numbers, word])
    assert f"column 'a' has '{word}' in row {len(numbers) + 2}" in refusal(text)
    assert word in read(text, categorical=["a"]).X["a"].cat.categories


def test_a_bound_lies_just_beyond_its_number(read):
    below, at, above, at_most, *_ = read(feature(["<5", "5", "> 5", "≤5", "7"])).X["a"]
    assert 4.999 < below < at == at_most == 5 < above < 5.001


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["$5", "¥500"], "mixes units: '$5', '¥500'"),
        (["5 €", "7%"], "mixes units"),
        (["80 kg", "150 lb", "70 kg", "160 lb"], "mixes units: '70 kg', '160 lb'"),
        (["5 mW", "5 MW", "7 mW", "8 mW"], "mixes units: '8 mW', '5 MW'"),
        (["12%", "0.5"], "mixes units: '12%', '0.5'"),
        (["9:10", "20:30", "45:10", "1:02:03"], "mixes units: '45:10', '1:02:03'"),
        (["900", "5k", "12k", "7k"], "mixes units: '7k', '900'"),
        (
            ["2024-01-05", "2024-02-30", *(f"2024-03-1{d}" for d in range(5))],
            "'2024-02-30' in row 3",
        ),
        (["red", "#REF!", "red"], "'#REF!' in row 3, a spreadsheet's error"),
    ],
)
def test_what_is_not_on_one_scale_is_refused(read, refusal, cells, message):
    assert message in refusal(feature(cells))
    assert read(feature(cells), categorical="a").X["a"].tolist() == cells


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y",
        "%d %b %Y",
        "%B %d, %Y",
        "%d-%b-%y",
    ],
)
@pytest.mark.parametrize("time", ["", " %H:%M", " %I:%M:%S %p"])
def test_spellings_of_dates(read, form, time):
    dates = pd.to_datetime(["2024-02-01 15:30", "1999-12-31 00:05"])
    X = read(feature([*dates.strftime(form + time), "NA"])).X
    assert X["a"].tolist() == [*(dates if time else dates.normalize()), pd.NaT]


@pytest.mark.parametrize("form", ["3/15/{}", "15/3/{} 09:30", "15-Mar-{}", "15 March {}"])
def test_a_year_of_two_digits_is_read_only_where_the_conventions_agree(read, refusal, form):
    years = read(feature([form.format(year) for year in ["69", "99", "00", "29"]])).X["a"].dt.year
    assert years.tolist() == [1969, 1999, 2000, 2029]
    for year in [30, 55, 68]:
        assert "row 3, whose century is in doubt" in refusal(feature(map(form.format, [99, year])))


def test_a_date_among_words_is_a_category(read):
    assert read(feature(["01/02/2024", "never", "soon"])).X["a"].nunique() == 3


def test_a_time_zone_counts(read):
    assert read(feature(["2024-01-01T12:00+02:00", "2024-01-01T10:00Z"])).X["a"].nunique() == 1


@pytest.mark.parametrize("date", ["01/02/2024", "01.02.2024"])
def test_day_or_month_first_is_not_guessed(read, refusal, date):
    text = feature(["01/01/2024", date])
    assert f"'{date}' in row 3, where the day or the month may come first" in refusal(text)
    assert [read(text, dates=order).X["a"][1].month for order in ["dmy", "mdy"]] == [2, 1]


@pytest.mark.parametrize(
    ("cells", "minutes"),
    [
        (["09:30", "12:05 AM", "1:00 pm"], [570, 5, 780]),
        (["36:00:30", "1 day, 0:01:00", "2 days 00:00:00"], [2160.5, 1441, 2880]),
    ],
)
def test_times_and_durations(read, cells, minutes):
    assert (read(feature(cells)).X["a"] / pd.Timedelta("1min")).tolist() == minutes


def test_a_year_of_two_digits_is_in_doubt_beside_earlier_dates(refusal):
    assert "'3/15/25' in row 3, whose century" in refusal(feature(["3/15/1921", "3/15/25"]))


def test_gmt_plus_two_is_east_of_greenwich(read):
    X = read(feature(["2024-01-02 09:30 GMT+2", "2024-01-02 09:30+02:00"])).X
    assert X["a"].tolist() == [pd.Timestamp("2024-01-02 07:30")] * 2


@pytest.mark.parametrize(
    "text", ['a,b,c\n1.234,"1,2",x\n2.500,"2,3",y\n', "a;b;c\n1,234;9.30;x\n2,500;10.15;y\n"]
)
def test_a_list_or_a_time_in_another_column_proves_no_thousands(refusal, text):
    assert "column 'a' has '1" in refusal(text)


def beside_a_feature(name, cells):
    return f"{name},f,c\n" + "".join(f"{c},{i % 3},{'xy'[i % 2]}\n" for i, c in enumerate(cells))


@pytest.mark.parametrize(
    ("name", "cells", "option"),
    [
        *(
            (name, [7, 3, 7], "numeric")
            for name in ["id", "Patient ID", "userId", "id_cliente", "ID no.", "Patient ID #"]
        ),
        ("no", [3, 6, 9, 12, 15, "", 21, 24, 27, 30, 33], "numeric"),
        ("no", [f"{i:03}" for i in range(10, 0, -1)], "numeric"),
        ("note", [f"note {i % 11}" for i in range(20)], "categorical"),
    ],
)
def test_identifiers_and_free_text_are_left_out_unless_named(read, name, cells, option):
    table = read(beside_a_feature(name, cells))
    assert table.X.columns.tolist() == ["f"]
    assert [remark.split(",")[0] for remark in table.remarks] == [f"left out column {name!r}"]
    assert read(beside_a_feature(name, cells), numeric="all").X.columns.tolist() == ["f"]
    assert name in read(beside_a_feature(name, cells), **{option: name}).X


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        *((name, [7, 3, 7]) for name in ["acid", "COVID", "idle", "ID type"]),
        ("few", range(9)),
        ("repeats", [0, *range(12)]),
        ("fractions", np.arange(12) / 2),
        ("weight", [f"{i} kg" for i in range(30)]),
        ("day", [f"2024-01-{day}" for day in range(10, 31)]),
        ("half", [f"kind {i % 10}" for i in range(20)]),
        ("short", [f"kind {i}" for i in range(19)]),
    ],
)
def test_what_only_resembles_an_identifier_stays(read, name, cells):
    assert name in read(beside_a_feature(name, cells)).X


@pytest.mark.parametrize("order", [1, -1])
def test_sorted_whole_numbers_with_uneven_steps_may_be_a_feature(read, refusal, order):
    text = beside_a_feature("pay", [3, 4, 9, 12, 20, "", 21, 22, 30, 31, 50][::order])
    assert "sorted by column 'pay': is it an identifier or a feature?" in refusal(text)
    assert "pay" in read(text, numeric="pay").X
    assert "pay" not in read(text, id="pay").X


def test_rows_with_no_class_leave_no_gaps_in_a_serial_number(read):
    rows = "".join(f"{i},{i % 2},{['x', 'y', ''][i % 3]}\n" for i in range(30))
    assert read(f"no,f,c\n{rows}").X.columns.tolist() == ["f"]


def test_an_unnamed_first_column_of_measurements_is_not_left_out(refusal):
    assert "column 1 has values but no name" in refusal(beside_a_feature("", [0.5, 2.5, 1.5]))


def test_an_identifier_alone_is_no_table(refusal):
    assert "no feature is left" in refusal(feature(range(10)))


def test_every_unused_column_is_named_however_many(read):
    ids, constants = [f"key{i}_id" for i in range(80)], [f"k{i}" for i in range(80)]
    table = read(",".join([*ids, *constants, "f,c\n"]) + f"{'1,' * 160}u,x\n{'1,' * 160}v,y\n")
    account = " ".join([table.description, *table.remarks])
    assert all(repr(name) in account for name in [*ids, *constants, "f", "c"])
    assert [column.name for column in table.found_ids] == ids


@pytest.mark.parametrize("name", ["class", "Label", "TARGET"])
def test_a_column_named_as_the_class_is_not_passed_over(read, refusal, name):
    text = f"{name},smoker\na,no\nb,yes\n"
    assert f"is the class {name!r} or the last column, 'smoker'?" in refusal(text)
    assert read(text, target="smoker").y.name == "smoker"


@pytest.mark.parametrize(
    "last",
    [
        "Average,5.5,0.5",
        ",5.5,0.5",
        "Mean,5,0.5\nMedian,5,0.5",
        "Subtotal,9,7\ns1,2,0",
        "Total,1,8",
        "Итого,21,6",
        ",21,6",
        "Gemiddelde,2,0.5\nStd,1,0.52",
        "Subtotal s1,9,7\ns1,2,0",
    ],
)
def test_a_summary_is_not_learnt_as_a_class(read, refusal, last):
    text = "site,x,c\n" + "".join(f"s{i % 3},{i % 5},{i % 2}\n" for i in range(12)) + last
    assert "row 14 looks like a summary" in refusal(text)
    assert len(read(text, categorical="c").classes) > 2


def test_a_count_below_classes_that_are_words_is_a_summary(refusal):
    assert "row 8 looks like a summary" in refusal(target([*"ababab", 6]))


@pytest.mark.parametrize("labels", [[0, 1, 0, 1, 2], [*"abab", "average"], [*"abab", "5more"]])
def test_a_rare_class_in_the_last_row_is_a_class(read, labels):
    assert len(read(target(labels)).classes) == 3


def test_a_second_line_of_the_header_does_not_become_a_class_unremarked(read):
    (remark,) = read("q1,q2\nWhich group?,Outcome?\n" + "u,x\nv,y\n" * 12).remarks
    assert "'Outcome?' in row 2, and in no other row" in remark


def test_a_first_row_of_0_1_2_that_could_be_data_is_not_lost(read, refusal):
    text = "0,1\n1,0\n0,1\n1,1\n0,0\n"
    assert "row 1 may be the header or data" in refusal(text)
    assert len(read(text, header=False).y) == 5
    assert read("0,1,2\n1,0,1\n0,1,0\n").y.name == "2"


def test_long_codes_keep_their_last_digits(read, refusal):
    assert read(feature([2**60 + i % 3 for i in range(24)])).X["a"].nunique() == 3
    assert "names the rows" in refusal(feature([2**60 + 100 * i for i in range(24)]))


@pytest.mark.parametrize("cells", [["2023-12", "2024-01"], ["Dec 2023", "January 2024"]])
def test_months_are_dates(read, cells):
    assert read(feature(cells)).X["a"].tolist() == [pd.Timestamp("2023-12"), pd.Timestamp("2024")]


def test_a_few_repeated_values_are_categories(read):
    table = read(feature(["2", "3", "4", "5more"] * 3))
    assert table.X["a"].cat.categories.tolist() == ["2", "3", "4", "5more"]
    assert table.remarks == []


@pytest.mark.parametrize("word", ["NA", "n/a", "NaN", "NULL"])
@pytest.mark.parametrize("others", [["low", "high"], ["01", "02"]])
def test_na_is_missing_in_every_column_unless_it_is_called_a_category(read, word, others):
    low, high = others
    text = f"a,c\n{low},{low}\n{word},{high}\n{high},{word}\n{high},{high}\n"
    table = read(text)
    assert (table.X["a"].isna().tolist(), table.classes) == ([False, True, False], sorted(others))
    assert table.description.endswith("1 missing cell")
    assert f"read {word!r} as missing in 1 cell of 'c'" in table.remarks[-1]
    assert read(text, keep_unlabelled=True).y.isna().sum() == 1
    kept = read(text, categorical=["a", "c"])
    assert (kept.X["a"][1], kept.y[2]) == (word, word)


@pytest.mark.parametrize("word", ["None", "-"])
def test_none_is_a_category_wherever_its_column_can_be_categories(read, word):
    for others in [["some", "many"], ["1", "2", "3"], ["0.5", "1.5", "2.5"]]:
        assert read(feature([word, *others] * 3)).X["a"][0] == word
    assert np.isnan(read(feature([word, *range(12)] * 3)).X["a"][0])


def test_sodium_is_not_missing(read):
    assert read(feature(["Na", "K"])).X["a"].tolist() == ["Na", "K"]


def test_differences_that_no_one_can_see_do_not_count(read):
    cells = ["New York", "New\u00a0York", "\u200bNew York"]
    assert read(feature(cells)).X["a"].cat.categories.tolist() == ["New York"]


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (feature(["Sunny", "sunny", "grey"]), "'Sunny', 'sunny'"),
        (feature([1, 2, 3] * 20 + ["l"]), "'l' in row 62, so its numbers were read as categories"),
        (target(["Yes", "yes", "no"]), "'Yes', 'yes'"),
        (target(["paid", "paid.", "ｐａｉｄ", "no"]), "'paid', 'paid.', 'ｐａｉｄ'"),
        (target(["1", "1.0", "0"]), "'1', '1.0'"),
        (feature(["None", 1, 2] * 3), "'None' in row 2, so its numbers were read as categories"),
        (target(["1", "-", "0"]), "'-' in row 3, read as a class"),
        (target([*range(30)] * 3), "30 different numbers"),
    ],
    ids=lambda value: value[-20:],
)
def test_remarks(read, text, remark):
    (only,) = read(text).remarks
    assert remark in only


@pytest.mark.parametrize(
    "labels", [["yes", "no"], ["007", "7b"], ["007", "010"], ["TRUE", "FALSE"], ["0.5", "1.0"] * 3]
)
def test_labels_stay_as_typed(read, labels):
    assert read(target(labels)).y.tolist() == labels


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([0.1, 0.7, 1.3, 2.9], "continuous"),
        (range(1000, 1030), "continuous"),
        ([f"note {i}" for i in range(20)], "free text"),
        (["x", "x"], "one class"),
        (["", "?"], "no rows have a class"),
        ([f"c{i}" for i in range(201)], "201 classes, and the limit is 200"),
    ],
)
def test_what_cannot_be_the_class(refusal, labels, message):
    assert message in refusal(target(labels))
    assert "target=" in refusal(target(labels))


@pytest.mark.parametrize("labels", [["", "", ""], ["", "x", "?"]])
def test_a_pool_keeps_its_unlabelled_rows(read, labels):
    table = read(target(labels), keep_unlabelled=True)
    assert table.y.isna().tolist() == [label != "x" for label in labels]
    assert (table.y.name, table.rows.tolist(), table.remarks) == ("c", [2, 3, 4], [])


PEOPLE = "Ill,Zip,Age,Note,No\nyes,10,30,a,007\nno,20,,b,008\n"


def test_options_name_columns_in_any_case(read, save):
    options = {"target": "ill", "id": "NO", "ignore": ["note"], "categorical": ["zip"]}
    table = read(PEOPLE, **options)
    assert table.ids.tolist() == ["007", "008"]
    assert table.description == (
        "2 rows; class 'Ill' with 2 values; "
        "features: 1 categorical ('Zip'); "
        "id 'No'; ignored: 'Note'; unused, constant: 'Age'; 1 missing cell"
    )
    X, y = read_table(save(PEOPLE), **options)
    assert X.index.tolist() == y.index.tolist() == ["007", "008"]


def test_the_default_class_is_the_last_column_in_use(read):
    assert read(PEOPLE, id="No").y.name == "Note"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "Il"}, "target= names no column: there is no 'Il' (did you mean 'Ill'?)"),
        ({"ignore": ["x"]}, "ignore= names no column: there is no 'x'"),
        ({"target": "No", "id": "No"}, "'No' is the class"),
        ({"ignore": ["Ill", "Zip", "Age", "Note"]}, "fewer than two columns"),
        ({"sheet": "1"}, "only a workbook has sheets"),
        ({"encoding": "klingon"}, "encoding='klingon' names no encoding"),
        ({"numeric": ["Note"]}, "'a' in row 2, where a number belongs"),
        ({"numeric": ["Zip"], "categorical": ["zip"]}, "in both categorical= and numeric="),
        ({"decimal": "x"}, "decimal= must be"),
    ],
)
def test_bad_options(refusal, options, message):
    assert message in refusal(PEOPLE, **options)


def test_a_wide_table_gets_few_remarks(read):
    header = ",".join(f"f{i}" for i in range(100))
    remarks = read(f"{header},c\n{'a,' * 100}x\n{'A,' * 100}y\n").remarks
    assert remarks[12:] == ["and 88 more remarks like these"]


def test_a_second_row_of_headings_is_suspected(refusal):
    rows = "".join(f"{20 + i},{'ab'[i % 2]}\n" for i in range(20))
    assert "belongs to the header" in refusal(f"Q1,Q2\nYour age?,Renew?\n{rows}")
    assert "header" not in refusal(f"Q1,Q2\n{rows}old,a\n")
