"""ARFF files, with the quirks of public ones."""

import pytest
from scipy.io import arff

from credalnb.data import read_table

QUIRKS = """% a comment
@RELATION 'it''s'
@ATTRIBUTE legs INTEGER [0,9]
@attribute 'skin type'\t{a, b , '?',
   'c, \\'d\\'', "50%", }  % a list over two lines
@attribute code string
@attribute class{no,yes,maybe}

@DATA
1.5, a ,1,yes,
% another
?,'?',2,no % and another
4,'c, \\'d\\'',3,'no'
2,?,4,yes
3,"50%",5,?
"""
HEAD = "@relation r\n@attribute a numeric\n@attribute c {x,y}\n@data\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_quirks(read, newline):
    table = read(QUIRKS.replace("\n", newline))
    assert table.X["legs"].fillna(-1).tolist() == [1.5, -1, 4, 2]
    assert table.X["skin type"].cat.categories.tolist() == ["a", "b", "?", "c, 'd'", "50%"]
    assert table.X["skin type"].cat.codes.tolist() == [0, 2, 3, -1]
    assert table.X["code"].tolist() == ["1", "2", "3", "4"]
    assert table.classes == ["no", "yes", "maybe"]
    assert table.rows.tolist() == [10, 12, 13, 14]
    assert table.remarks == [
        "left out 1 row with no class (row 15)",
        "1 declared class never occurs: 'maybe'",
    ]


@pytest.mark.parametrize("rows", ["1 x\n2   y", "1\tx\n2 'y'", "1, x\n2 ,y,"])
def test_spaces_separate_as_commas_do(read, rows):
    table = read(HEAD.replace("x,y", "x y") + rows)
    assert (table.X["a"].tolist(), table.y.tolist()) == ([1, 2], ["x", "y"])


@pytest.mark.parametrize(
    ("form", "cell"),
    [
        ("", "2020-02-01T09:30:00"),
        ('"MM/dd/yyyy HH:mm"', '"02/01/2020 09:30"'),
        ("\"dd MMM yy 'at' HHmm\"", "'01 Feb 20 at 0930'"),
    ],
)
def test_dates_are_read_in_their_declared_format(read, refusal, form, cell):
    head = HEAD.replace("numeric", f"date {form}")
    assert str(read(f"{head}{cell},x\n?,y\n").X["a"][0]) == "2020-02-01 09:30:00"
    assert "'soon' in row 6 but declares dates" in refusal(f"{head}{cell},x\nsoon,y\n")


def test_a_class_that_never_occurs_can_be_left_out(read, refusal):
    table = read(QUIRKS, keep_unused_classes=False)
    assert table.classes == ["no", "yes"]
    assert table.remarks[-1] == "left out: 1 declared class never occurs: 'maybe'"
    assert "only one class" in refusal(HEAD + "1,x\n", keep_unused_classes=False)


def test_a_nominal_identifier_stays_and_a_numeric_one_goes(read):
    head = "@attribute id {p,q}\n@attribute case_id numeric\n@attribute c {x,y}\n@data\n"
    assert read(head + "p,1,x\nq,2,y\n").X.columns.tolist() == ["id"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD, "no rows"),
        (HEAD.replace("@data\n", ""), "no @data"),
        (HEAD.replace("@data\n", "1,x\n"), "line 4"),
        (HEAD.replace("numeric", "relational"), "line 2 declares the type"),
        (HEAD.replace("y}", "y} {0.5}") + "1,x\n", "line 3: attribute weights are not read"),
        (
            HEAD.replace("numeric", "numeric {2}") + "1,x\n",
            "line 2: attribute weights are not read",
        ),
        (HEAD.replace("numeric", "date MM/dd/yy") + "03/15/55,x\n", "may be 19yy or 20yy"),
        (HEAD.replace("numeric", "date 'MM/dd HH:MM'") + "'03/15 09:03',x\n", "cannot read dates"),
        (HEAD.replace("}", ""), "line 3 opens a list"),
        (HEAD.replace(" a ", " c ") + "1,x\n", "duplicate"),
        (HEAD + "1,x\n2\n", "line 6 has 1 cell"),
        (HEAD + "1,x\n2,z\n", "'z' in row 6 but declares only 'x', 'y'"),
        (HEAD + "1,x\ntwo,y\n", "'two' in row 6, where a number belongs"),
        (HEAD + "{0 1, 1 y}\n", "sparse"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("name", ["german-credit", "vote", "labor", "segment", "ionosphere"])
def test_every_cell_agrees_with_scipy(shared, name):
    X, y = read_table(shared / "uci" / f"{name}.arff")
    data, meta = arff.loadarff(shared / "uci" / f"{name}.arff")
    for ours, theirs in zip([*(X[c] for c in X), y], meta.names(), strict=True):
        if ours.dtype == float:
            assert ours.fillna(-999).tolist() == [-999 if v != v else v for v in data[theirs]]
        else:
            assert ours.astype(object).fillna("?").tolist() == [v.decode() for v in data[theirs]]
