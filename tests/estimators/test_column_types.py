"""The same table gives the same answers, however its cells and labels are typed."""

import datetime as dt
import warnings
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from credalnb import BMAClassifier, CMAClassifier, MDLDiscretizer, NaiveCredalClassifier
from credalnb.categories import Matcher, UnseenCategoryWarning
from credalnb.errors import InputError

HALVES = [0] * 15 + [1] * 15


@pytest.mark.parametrize("classifier", [CMAClassifier, NaiveCredalClassifier])
@settings(max_examples=40)
@given(seed=st.integers(0, 999), gaps=st.booleans(), scale=st.sampled_from([1, -3, 10**9]))
def test_codes_give_the_answers_of_their_words(classifier, seed, gaps, scale):
    rng = np.random.default_rng(seed)
    y = np.arange(40) % 3
    codes = pd.DataFrame((y[:, None] + rng.integers([1, 2, 5, 10], size=(40, 4))) % 10 * scale)
    codes = codes.mask(rng.random(codes.shape) < 0.1) if gaps else codes
    words = codes.map("w{}".format, na_action="ignore")
    expected = classifier().fit(words, y).log_dominance(words)
    for table in (codes, codes.to_numpy(), codes.astype(object), codes.astype("Int64")):
        assert_allclose(classifier().fit(table, y).log_dominance(table), expected, atol=1e-10)


@pytest.mark.parametrize(
    ("cells", "weight", "n_states"),
    [
        ([0.25, 0.5], 2, 2),
        ([0.25, 0.5, 0.75] * 4, 1, 1),
        ([*range(10)] * 2, 1, 10),
        ([*range(11)] * 2, 1, 1),
        ([1, 2, 3, 1, 2, 3], 1, 3),
        ([1, 2, 3, 1, 2, None], 1, 1),
        ([1, 2, 3], 2, 3),
        ([1, 2, 3] * 2, 0.9, 1),
        ([0] * 60 + [*range(11)], 1, 1),
    ],
)
def test_what_counts_as_few_values(cells, weight, n_states):
    X, y = [[cell] for cell in cells], [0] * len(cells)  # one class, so MDL makes no cut
    model = BMAClassifier(classes=[0, 1]).fit(X, y, sample_weight=weight)
    assert model.encoder_.n_states == [n_states]


@pytest.mark.parametrize("table", [np.array, pd.DataFrame, lambda X: np.array(X, dtype=object)])
@pytest.mark.parametrize("codes", [[0, 4, 8], [0, 4]])
def test_a_new_value_among_few_whole_numbers_is_an_unseen_category(table, codes):
    X, y = table([[code] for code in codes] * 4), codes * 4
    new = table([[-5], [0], [0.5], [4], [99], [99], [np.nan]])
    with pytest.warns(UnseenCategoryWarning, match=r"has -5, 0.5, 99 \(4 cells\)"):
        found = CMAClassifier().fit(X, y).encoder_.encode(new)
    assert found.ravel().tolist() == [-1, 0, -1, 1, -1, -1, -1]
    with pytest.warns(UnseenCategoryWarning):
        bins = MDLDiscretizer("auto").fit(X, y).transform(new)
    assert pd.isna(np.asarray(bins)).tolist() == (found == -1).tolist()


@pytest.mark.parametrize("kind", [lambda days: days + 0.5, partial(pd.to_datetime, unit="D")])
def test_a_new_value_beside_two_measurements_or_dates_joins_its_nearest(kind):
    X, new = (pd.DataFrame({"a": kind(np.array(days))}) for days in ([0, 8] * 2, [-5, 3, 5, 99]))
    assert CMAClassifier().fit(X, [0, 1] * 2).predict(new).tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("options", "n_states"),
    [
        ({}, [3, 3, 2]),
        ({"numeric_features": ["a"]}, [1, 3, 2]),
        ({"numeric_features": "all"}, [1, 1, 2]),
        ({"categorical_features": "from_dtype"}, [1, 1, 2]),
        ({"categorical_features": ["b"], "numeric_features": "all"}, [1, 3, 2]),
        ({"categorical_features": ["b"], "numeric_features": ["text"]}, [3, 3, 1]),
    ],
)
def test_choosing_the_columns_that_mdl_cuts(options, n_states):
    X = pd.DataFrame({"a": [1, 2, 3] * 10, "b": [1, 2, 3] * 10, "text": ["1", "2"] * 15})
    assert BMAClassifier(**options).fit(X, HALVES).encoder_.n_states == n_states


def test_a_column_cannot_have_both_types():
    with pytest.raises(InputError, match="0 is in both"):
        BMAClassifier(categorical_features="all", numeric_features=[0]).fit([[1], [2]], [0, 1])


DAYS = pd.Series(pd.date_range("2024-01-01", periods=30)).mask(np.arange(30) == 3)
SPANS = (DAYS - DAYS[0]) / 48
TIMES = {
    "dates": DAYS,
    "nanoseconds": DAYS.astype("datetime64[ns]"),
    "zoned": DAYS.dt.tz_localize("Europe/Zurich"),
    "date objects": DAYS.dt.date,
    "far dates": pd.Series([dt.date(330 * k + 1, 1, 1) for k in range(30)]),
    "periods": DAYS.dt.to_period("D"),
    "Arrow dates": DAYS.astype("date32[pyarrow]"),
    "durations": SPANS,
    "duration objects": SPANS.astype(object),
    "Arrow durations": SPANS.astype("duration[us][pyarrow]"),
    "times": (DAYS[0] + SPANS).dt.time,
    "times and pd.NA": (DAYS[0] + SPANS).dt.time.mask(np.arange(30) == 1, pd.NA),
}


@pytest.mark.parametrize("form", TIMES)
@pytest.mark.parametrize("convert", [lambda t: t, pd.DataFrame.to_numpy])
def test_dates_times_and_durations_have_an_order(form, convert):
    X = convert(TIMES[form].to_frame("when"))
    model = CMAClassifier().fit(X[::2], HALVES[::2])
    assert model.encoder_.n_states == [2]
    assert model.predict(X[5::2]).tolist() == [0] * 6 + [1] * 7  # row 15 is on the cut
    assert len(model.encoder_.columns[0].states) == 2


def test_a_date_means_the_same_in_every_form():
    model = BMAClassifier().fit(DAYS.to_frame("when"), HALVES)
    assert model.encoder_.columns[0].states[0].right == pd.Timestamp("2024-01-15 12:00")
    for form in (DAYS.astype("datetime64[s]"), DAYS.dt.date, DAYS.astype("string")):
        assert model.predict(form.to_frame("when")).tolist()[4:] == HALVES[4:]
    with pytest.raises(InputError, match="held dates in training, but now holds numbers"):
        model.predict(pd.DataFrame({"when": [20240101]}))


def test_categories_match_however_they_are_spelt():
    known = ["no", "New York", "2", "1", "12345678901234567890", "ＸＬ", "AA", "Aa"]
    new = [" NO", "new  york", "02", "2,0", "1,000", "12345678901234567891", "xl", "aa", "Aa"]
    assert Matcher(known).codes(new) == [0, 1, 2, 2, -1, -1, 5, -1, 7]


def test_batches_keep_categories_that_differ_in_case():
    model = BMAClassifier(categorical_features="all", classes=[0, 1])
    model.partial_fit([["AA"]], [0]).partial_fit([["aa"]], [1])
    assert model.encoder_.columns[0].states == ["AA", "aa"]


def test_unseen_categories_are_named_by_column():
    X = pd.DataFrame({"a": ["no"] * 15 + ["yes"] * 15, "b": ["x", "y"] * 15})
    model = CMAClassifier().fit(X, HALVES)
    with warnings.catch_warnings(action="error"):
        levels = pd.Categorical(["x", None], categories=["x", "in no cell"])
        assert model.predict(pd.DataFrame({"a": ["No", "Yes"], "b": levels})).tolist() == [0, 1]
    with pytest.warns(
        UnseenCategoryWarning, match=r"'maybe' \(1 cell\); .* 'z' \(2 cells\)"
    ) as caught:
        model.predict_set(pd.DataFrame({"a": ["maybe", "yes"], "b": ["z", "z"]}))
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "library", [pl.from_pandas, pa.Table.from_pandas, pa.RecordBatch.from_pandas]
)
def test_polars_and_arrow_tables_are_as_pandas(library):
    frame = pd.DataFrame(
        {
            "word": ["a", "b", None] * 10,
            "code": pd.array([*range(12), None, 1, 1] * 2, "Int64"),
            "level": pd.Categorical(["u", None, "v", "v", "v"] * 6),
            "flag": pd.array([True, False, None, True, True] * 6, "boolean"),
            "size": np.arange(30.0),
            "when": DAYS,
            "day": DAYS.astype("date32[pyarrow]"),
            "span": SPANS,
            "time": TIMES["times"].where(DAYS.notna(), None),
        }
    )
    table = library(frame)
    names = {"categorical_features": ["code"], "non_mar": ["word"], "numeric_features": ["size"]}
    model = CMAClassifier(link_bounds={"flag": (0.5, 0.9)}, **names)
    expected = model.fit(frame, HALVES).log_dominance(frame)
    model.fit(table, library(pd.DataFrame({"y": HALVES}))["y"])
    assert model.feature_names_in_.tolist() == frame.columns.tolist()
    for rows in (table, frame):
        assert_allclose(model.log_dominance(rows), expected)
    assert model.explain(table[:1]).answer == model.explain(frame.iloc[0]).answer
    assert MDLDiscretizer().fit(table, HALVES).cut_points_[4] == [14.5]
    with pytest.raises(ValueError, match="same order"):
        model.predict(table.select(frame.columns.tolist()[::-1]))


def test_a_polars_enum_keeps_its_declared_levels():
    table = pl.DataFrame({"a": ["x", "y"]}, schema={"a": pl.Enum(["y", "z", "x"])})
    assert BMAClassifier().fit(table, [0, 1]).encoder_.columns[0].states == ["y", "z", "x"]


@pytest.mark.parametrize(
    "labels",
    [
        *(np.array([0, 1], dtype) for dtype in (bool, np.int8, np.uint64, np.float32, "U1", "S1")),
        np.array([2**63, 2**63 + 1], dtype=np.uint64),
        np.array(["2024-01-01", "2024-01-02"], dtype="datetime64[ns]"),
        np.array(["2024-01-01", "2024-01-02"], dtype="datetime64[D]"),
        np.array([1, 2], dtype="timedelta64[s]"),
        np.array([dt.date(2024, 1, 1), dt.date(2024, 1, 2)]),
        pd.Series([3, 4], dtype="int16"),
        pd.Series([3, 4], dtype="Int16"),
        pd.Series([3, 4], dtype="int16").astype("category"),
        pd.Series([False, True], dtype="boolean"),
        pd.Series(["01", "1"]),
        pd.Series(["01", "1"], dtype=pd.ArrowDtype(pa.string())),
        pd.array([3, 4], dtype="Int8"),
        pl.Series([3, 4], dtype=pl.Int8),
        pd.Series([(1, 2), (3, 4)]),
        pd.Series(pd.date_range("2024-01-01", periods=2, tz="Europe/Zurich")),
        pd.Series(pd.cut([1, 9], 2)),
    ],
    ids=lambda labels: str(labels.dtype),
)
@pytest.mark.parametrize("declare", [False, True])
def test_labels_come_back_in_the_type_that_they_went_in(labels, declare):
    X, expected = [["a"], ["b"]], np.asarray(labels)
    model = BMAClassifier(categorical_features="all", classes=labels if declare else None)
    for fitted in (model.fit(X, labels), model.partial_fit(X, labels)):
        assert_array_equal(fitted.predict(X), expected, strict=True)


def test_a_declared_label_takes_the_type_of_y_if_it_fits():
    X, y = [["a"], ["b"]], np.array([0, 1], dtype=np.int8)
    assert BMAClassifier(classes=[2.0]).fit(X, y).classes_.dtype == np.int8
    assert BMAClassifier(classes=[300]).fit(X, y).classes_.tolist() == [0, 1, 300]
    assert BMAClassifier(classes=["long"]).fit(X, y.astype(str)).classes_[-1] == "long"


def test_weights_that_sum_to_1_have_a_mean_of_1_among_the_rows_present():
    model = BMAClassifier().fit([["a"]] * 3, [0, 1, 1], sample_weight=[0.25, 0.75, 0])
    assert_allclose(model.counts_.classes, [0.5, 1.5])


@pytest.mark.parametrize("dtype", ["int64", "uint64", "Int64"])
def test_long_codes_give_the_answers_of_short_ones(dtype):
    short, y = pd.DataFrame({"code": [0, 1, 2] * 6}, dtype=dtype), [*"abc"] * 6
    found, expected = (CMAClassifier().fit(X, y).log_dominance(X) for X in (short + 2**60, short))
    assert_allclose(found, expected)
