"""Rows to classify are read as their training table was."""

import pandas as pd
import pytest

from credalnb.data import match_rows, read_new_rows
from credalnb.errors import InputError

TRAINING = "no;sky;doors;rain;play\n1;sunny;2;0,5;yes\n2;grey;3;1;no\n3;sunny;5more;2;yes\n"


@pytest.fixture
def new(read, save):
    return lambda text, training=TRAINING: read_new_rows(
        save(text, "new.csv"), read(training, id="no")
    )


@pytest.mark.parametrize(
    "text",
    [
        "sky,doors,rain\nsunny,2,1.5\n",
        "RAIN,Doors,extra,Sky\n1.5,2,z,Sunny\n",
        "sky,doors,rain,play\nsunny,2.0,1.5,\n",
        "To do\n\nsky;doors;rain\nsunny;2;1,500\n",
    ],
)
def test_columns_are_matched_by_name_and_typed_as_in_training(read, new, text):
    rows = new(text)
    assert rows.X.to_dict("list") == {"sky": ["sunny"], "doors": ["2"], "rain": [1.5]}
    assert rows.X.dtypes.equals(read(TRAINING, id="no").X.dtypes)
    assert rows.remarks == []


def test_unseen_categories_are_missing_and_counted(new):
    rows = new("sky,doors,rain\nfog,2,\nfog,4,NA\n?,3,1\n")
    assert rows.unseen == {"sky": 2, "doors": 1}
    assert rows.X.isna().sum().tolist() == [3, 1, 2]
    assert "column 'sky': 2 cells" in rows.remarks[0]
    assert rows.remarks[-1] == "1 row with no known feature, first row 3"
    assert rows.y is None and rows.ids is None


def test_classes_identifiers_and_row_numbers(new):
    rows = new("Play,No,sky,doors,rain\nYES,007,grey,2,1\n\nmaybe,8,grey,2,1\n,9,grey,2,1\n")
    assert rows.y.astype(object).fillna("").tolist() == ["yes", "maybe", ""]
    assert rows.ids.tolist() == ["007", "8", "9"]
    assert rows.rows.tolist() == [2, 4, 5]


def test_spellings_that_training_keeps_apart_are_not_guessed(new):
    rows = new("sky\nSunny\nsunny\nSUNNY\n", "no,sky,c\n1,Sunny,x\n2,sunny,y\n")
    assert rows.X["sky"].cat.codes.tolist() == [0, 1, -1]


def test_a_column_that_was_empty_in_training_may_hold_anything(new):
    assert new("a,b\nword,1\n", "no,a,b,c\n1,,1,x\n2,,2,y\n").X["a"].isna().all()


@pytest.mark.parametrize(
    ("text", "training", "message"),
    [
        ("sky,doors\nsunny,2\n", TRAINING, "new.csv: the new rows lack 1 column .* 'rain'"),
        ("sky,doors,rain\nsunny,2,wet\n", TRAINING, "column 'rain' has 'wet' in row 2"),
        ("a;b\n1,234;1\n", "no,a,b,c\n1,900,1,x\n2,1500,2,y\n", "'1,234' in row 2.*decimal="),
        ("x,z\n1,2\n", "no,x,X,c\n1,1,2,a\n2,3,4,b\n", "lack 1 column .* 'X'"),
    ],
)
def test_refusals(new, text, training, message):
    with pytest.raises(InputError, match=message):
        new(text, training)


def test_rows_from_a_dataframe(read):
    cells = pd.DataFrame({"Sky": ["GREY", None], "doors": [2, 3], "rain": ["1.5", None]})
    X = match_rows(cells, read(TRAINING, id="no")).X
    assert X.iloc[0].tolist() == ["grey", "2", 1.5]
    assert X.iloc[1].isna().tolist() == [True, False, True]


@pytest.mark.parametrize(
    "text", ["b;a\nq;37,125\n", 'b,a\nq,"37,125"\n', "a\n37,125\n", "b;a\nq;37.125\n"]
)
def test_the_point_of_training_does_not_settle_the_mark_of_another_file(new, text):
    with pytest.raises(InputError, match="decimal=','"):
        new(text, "no,a,c\n1,36.6,x\n2,39.5,y\n")


def test_the_comma_of_training_makes_no_point_stand_for_thousands(new):
    with pytest.raises(InputError, match="decimal=','"):
        new("a\n37.125\n", "no;a;c\n1;36,6;x\n2;39,5;y\n")


def test_one_column_has_the_decimal_mark_of_training(new):
    assert new("a\n37.125\n", "no,a,c\n1,36.6,x\n2,39.5,y\n").X["a"].tolist() == [37.125]


def test_a_year_of_two_digits_is_not_guessed(new):
    with pytest.raises(InputError, match="'3/15/55' in row 2, whose century is in doubt"):
        new("born\n3/15/55\n", "no,born,c\n1,5/14/92,x\n2,2/22/03,y\n")


def test_a_year_of_two_digits_is_in_doubt_if_training_has_earlier_dates(new):
    born = "no,born,c\n1,1921-05-14,x\n2,1998-02-22,y\n"
    with pytest.raises(InputError, match="'3/15/25' in row 2, whose century is in doubt"):
        new("born\n3/15/25\n", born)
    assert new("born\n3/15/25\n", born.replace("1921", "1971")).X["born"][0].year == 2025


@pytest.mark.parametrize(
    ("text", "training"),
    [
        ("a;b\n37,125;9.30\n", "no;a;b;c\n1;36,6;8.15;x\n2;39,5;9.45;y\n"),
        ("a\tb\n37.125\t1,2\n", "no,a,b,c\n1,36.6,p,x\n2,39.5,q,y\n"),
        ("a,b\n1.234,p\n", 'no,a,b,c\n1,"1.100,50",p,x\n2,"2.300,25",q,y\n'),
    ],
)
def test_a_mark_is_in_doubt_if_the_two_tables_do_not_agree(new, text, training):
    with pytest.raises(InputError, match=r"column 'a' .* decimals or thousands"):
        new(text, training)


def test_thousands_are_read_if_both_tables_show_the_same_decimal_mark(new):
    assert new("a;b\n1.234;0,5\n", "no;a;b;c\n1;900;1,5;x\n2;2.300;2;y\n").X["a"][0] == 1234


def test_na_is_no_unseen_category_but_matches_one_that_training_kept(read, save):
    path, training = save("a,c\nNA,NA\n", "new.csv"), "a,c\nEU,x\nNA,y\nAS,x\n"
    rows = read_new_rows(path, read(training))
    assert (rows.X["a"].isna().all(), rows.y.isna().all(), rows.unseen) == (True, True, {})
    assert read_new_rows(path, read(training, categorical="a")).X["a"].tolist() == ["NA"]


def test_an_encoding_that_is_not_utf8_is_named(new):
    assert new("sky,doors,rain,é\ngrey,2,1,\n".encode("cp1252")).remarks == ["read as cp1252"]


def test_rows_that_go_by_position_are_not_shifted(read, save):
    training = read("1.5,2,x\n2.5,3,y\n3.5,1,x\n")
    with pytest.raises(InputError, match="go by position, but column 'column 3' has '2'"):
        read_new_rows(save("101,1.5,2\n", "new.csv"), training)


def test_units_must_be_those_of_training(new):
    kilos, dollars = "no,a,c\n1,80 kg,x\n2,60 kg,y\n", "no,a,c\n1,$80,x\n2,$60,y\n"
    for cell, training in [("70 KG", kilos), ("70", kilos), ("$70", dollars), ("70", dollars)]:
        assert new(f"a\n{cell}\n", training).X["a"].tolist() == [70]
    for cell, training in [
        ("150 lb", kilos),
        ("7000", kilos.replace(" kg", "k")),
        ("7000", kilos.replace("kg", "million")),
        ("7000", kilos.replace("kg", "Mio")),
        ("0.7", kilos.replace("kg", "percent")),
        ("€70", dollars),
        ("7k", dollars.replace("$", "")),
    ]:
        with pytest.raises(InputError, match="give them one unit"):
            new(f"a\n{cell}\n", training)


def test_dates_follow_the_order_that_training_showed(new):
    training = "no,day,c\n1,{},x\n2,,y\n".format
    assert new("day\n01/02/2024\n", training("31/01/2024")).X["day"][0].month == 2
    assert new("day\n01/02/2024\n", training("01/31/2024")).X["day"][0].month == 1
    with pytest.raises(InputError, match="dates='dmy'"):
        new("day\n01/02/2024\n", training("2024-01-31"))


def test_a_first_new_row_with_an_empty_cell_is_no_title(read, save):
    training = read("1.5,2,x\n2.5,3,y\n3.5,1,x\n")
    assert read_new_rows(save("1.5,\n2,3\n4,5\n", "new.csv"), training).rows.tolist() == [1, 2, 3]


@pytest.mark.parametrize("text", ["grey,hot\n", "grey,hot\nsunny,mild\n"])
def test_if_training_had_no_header_the_new_rows_need_none(read, save, text):
    training = read("sunny,hot,no\nsunny,mild,no\ngrey,hot,yes\n")
    rows = read_new_rows(save(text, "new.csv"), training)
    assert rows.X.to_numpy().tolist() == [line.split(",") for line in text.split()]


def test_one_column_of_decimal_commas(new):
    rows = new("Rain\n1,5\n20,5\n", training="no;rain;play\n1;0,5;yes\n2;3;no\n")
    assert rows.X["rain"].tolist() == [1.5, 20.5]


def test_percentages_are_not_mixed_with_bare_numbers(new, refusal):
    signed, bare = "no,p,c\n1,5%,a\n2,60%,b\n", "no,p,c\n1,5,a\n2,60,b\n"
    assert new("p\n150%\n", signed).X["p"].tolist() == [1.5]
    for text, training in [(signed, bare), (bare, signed)]:
        with pytest.raises(InputError, match=r"'p' mixes units: '(60)?%', '(5|60)'"):
            new(text, training)
    with pytest.raises(InputError, match="mixes units"):
        new("p\n0.6\n", signed)
    assert "mixes units: '60%', '45'" in refusal(signed + "3,45,a\n")


@pytest.mark.parametrize("last", ["total,3,4", "very good,,"])
def test_a_last_row_of_a_known_category_is_no_total_or_note(new, last):
    training = "no,cover,a,b,c\n1,total,1,2,x\n2,very good,3,4,y\n"
    rows = new(f"cover,a,b\ntotal,1,1\ntotal,2,3\n{last}\n", training)
    assert rows.X["cover"].tolist() == ["total", "total", last.split(",")[0]]
    rows = new("cover,a,b\nvery good,1,1\ntotal,2,3\nSum,3,4\n", training)
    assert (len(rows.X), rows.remarks) == (2, ["left out row 4, 'Sum', as a total"])


def test_a_slip_does_not_swap_the_day_and_month_of_the_other_rows(new):
    training = "no,day,c\n1,31/01/2024,x\n2,01/06/2024,y\n"
    with pytest.raises(InputError, match="'06/13/2024' in row 3, where a date belongs"):
        new("day\n02/06/2024\n06/13/2024\n06/14/2024\n", training)


def test_minutes_and_seconds_are_not_taken_for_hours_and_minutes(new):
    for cell, trained in [("12:30", "0:45:10"), ("0:12:30", "45:10")]:
        with pytest.raises(InputError, match="mixes units"):
            new(f"t\n{cell}\n", f"no,t,c\n1,{trained},x\n2,,y\n")
    clock = new("t\n12:30\n", "no,t,c\n1,09:30:00,x\n2,,x\n3,14:00:00,y\n")
    assert clock.X["t"][0] == pd.Timedelta(hours=12.5)
