"""Tables as people have them give the exact route's answers, and bad ones a clear error."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from credalnb import BMAClassifier, CMAClassifier, MDLDiscretizer, NaiveCredalClassifier, exact
from credalnb.errors import InputError
from credalnb.estimators import base
from credalnb.examples import EMAILS

pytestmark = pytest.mark.filterwarnings("ignore::credalnb.categories.UnseenCategoryWarning")

ROWS = [*EMAILS, (None, "yes", "spam"), ("no", None, "ham")]
X, Y = [list(row[:-1]) for row in ROWS], [row[-1] for row in ROWS]
FRAME = pd.DataFrame(X, columns=["offer", "signed"], dtype=object)
NUMBERS = FRAME.map({"no": 3.0, "yes": -2.0, None: np.nan}.get)


def exact_posteriors(network, instances, link_prior=0.5):
    posteriors = (exact.dash_cooper.posterior(network, row, link_prior) for row in instances)
    return [[float(p) for p in posterior.values()] for posterior in posteriors]


FORMS = {
    "lists": X,
    "lists with NaN": [[cell or np.nan for cell in row] for row in X],
    "object array": np.array([[cell or pd.NA for cell in row] for row in X], dtype=object),
    "object frame": FRAME,
    "string frame": FRAME.astype("string"),
    "categorical frame": FRAME.astype("category"),
    "nullable booleans": FRAME.map({"no": False, "yes": True}.get).astype("boolean"),
    "nullable integers": NUMBERS.astype("Int64"),
    "whole floats": NUMBERS,
    "float32 array": NUMBERS.to_numpy(np.float32),
    "fractional floats": NUMBERS.to_numpy() / 7,
    "huge floats": NUMBERS.to_numpy() * 1e18,
    "masked array": np.ma.masked_equal(NUMBERS.fillna(9).to_numpy(int), 9),
    "dates": NUMBERS.apply(pd.to_datetime, unit="D"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_exact_answer(form):
    model = BMAClassifier(categorical_features="all").fit(FORMS[form], Y)
    assert_allclose(model.predict_proba(FORMS[form]), exact_posteriors(exact.learn(ROWS), X))


@pytest.mark.parametrize(
    "dtype", [np.int8, np.uint8, np.int32, np.uint64, np.float16, np.float32, bool]
)
@pytest.mark.parametrize("features", ["all", "auto", "from_dtype"])
def test_whole_arrays_encode_as_their_columns_would(dtype, features):
    rng = np.random.default_rng(0)
    extremes = [0, 1, 5, 127, -128, 255]
    table, y = rng.choice(extremes[:4], (60, 3)).astype(dtype), rng.integers(2, size=60)
    new = rng.choice(extremes, (200, 3)).astype(dtype)
    whole = BMAClassifier(categorical_features=features).fit(table, y)
    by_column = BMAClassifier(categorical_features=features).fit(table.astype(object), y)
    odd_cells = (np.where(new == 5, cell, new) for cell in (np.inf, -np.inf, np.nan, -0.5))
    for rows in (new, new + 0.5 * (new == 1), *odd_cells):
        assert_allclose(whole.predict_proba(rows), by_column.predict_proba(rows.astype(object)))


def test_an_unseen_category_is_missing_and_a_declared_one_is_a_state():
    new = pd.DataFrame([["maybe", "no"]], columns=FRAME.columns)
    unseen = BMAClassifier().fit(FRAME, Y).predict_proba(new)
    assert_allclose(unseen, exact_posteriors(exact.learn(ROWS), [[None, "no"]]))
    levels = pd.CategoricalDtype(["yes", "maybe", "no"])
    declared = BMAClassifier().fit(FRAME.astype({"offer": levels}), Y).predict_proba(new)
    network = exact.learn(ROWS, states=[levels.categories, []])
    assert_allclose(declared, exact_posteriors(network, [["maybe", "no"]]))


@pytest.mark.parametrize(
    "convert", [lambda t: t, lambda t: t.to_numpy(), lambda t: t.to_numpy().tolist()]
)
def test_numbers_are_cut_and_all_else_is_categorical(convert):
    table = pd.DataFrame(
        {"size": np.arange(20.0), "word": ["a", "b"] * 10, "flag": [True, False] * 10}
    )
    table["empty"] = None
    table.loc[0, "size"] = np.nan
    model = BMAClassifier().fit(convert(table), [0] * 10 + [1] * 10)
    states = [column.states for column in model.encoder_.columns]
    assert states == [
        [pd.Interval(-np.inf, 9.5), pd.Interval(9.5, np.inf)],
        ["a", "b"],
        [True, False],
        [],
    ]
    assert model.predict(convert(table))[1:].tolist() == [0] * 9 + [1] * 10


@pytest.mark.parametrize("chosen", [["b"], "b", [1], [-1], [False, True], np.array([1])])
def test_naming_a_categorical_column(chosen):
    table = pd.DataFrame({"a": range(8), "b": range(8)})
    model = BMAClassifier(categorical_features=chosen).fit(table, [0] * 4 + [1] * 4)
    assert model.encoder_.n_states == [2, 8]


@pytest.mark.parametrize(
    "prior",
    [[0.9, 0.5], {"offer": 0.9}, {0: Fraction(9, 10)}, pd.Series({"signed": 0.5, "offer": 0.9})],
)
def test_a_link_prior_for_each_feature(prior):
    model = BMAClassifier(link_prior=prior).fit(FRAME, Y)
    assert_allclose(model.predict_proba(FRAME), exact_posteriors(exact.learn(ROWS), X, [0.9, 0.5]))


def test_declared_classes_are_sorted_in_with_those_seen():
    model = BMAClassifier(classes=["zzz", "aaa"]).fit(X, Y)
    assert model.classes_.tolist() == ["aaa", "ham", "spam", "zzz"]
    network = exact.learn(ROWS, classes=["zzz", "aaa"])
    assert_allclose(model.predict_proba(X), exact_posteriors(network, X))
    assert BMAClassifier(classes=["spam"]).fit(X[:2], Y[:2]).predict(X[:1]) == ["ham"]


def test_weights_are_row_counts_and_weight_zero_is_absence():
    weights = np.array([2, 1, 3, 1, 1, 4, 1, 2, 0])
    weighted = CMAClassifier().fit([*X, ["odd", "odd"]], [*Y, "odd"], sample_weight=weights)
    repeated = CMAClassifier().fit(
        np.repeat(np.array(X), weights[:-1], 0), np.repeat(Y, weights[:-1])
    )
    assert_allclose(weighted.log_dominance(X), repeated.log_dominance(X))


@pytest.mark.parametrize("classifier", [CMAClassifier, NaiveCredalClassifier])
@settings(max_examples=25)
@given(seed=st.integers(0, 999), as_text=st.booleans())
def test_batches_equal_one_fit_when_they_bring_new_categories_and_classes(
    classifier, seed, as_text
):
    rng = np.random.default_rng(seed)
    reach = np.repeat([2, 3, 5], 8)
    table, y = -rng.integers(reach[:, None], size=(24, 3)), -rng.integers(reach)
    table = np.where(rng.random(table.shape) < 0.2, np.nan, table)
    table = pd.DataFrame(table).astype("string") if as_text else table
    weights = rng.integers(1, 4, 24)
    options = {"categorical_features": "all", "classes": [0, -1], "non_mar": [0]}
    streamed = classifier(**options)
    for rows in (slice(0, 8), slice(8, 16), slice(16, 24)):
        streamed.partial_fit(table[rows], y[rows], sample_weight=weights[rows])
    whole = classifier(**options).fit(table, y, weights)
    assert_array_equal(streamed.classes_, whole.classes_)
    assert_allclose(streamed.log_dominance(table), whole.log_dominance(table), atol=1e-10)


def test_a_batch_whose_weights_sum_to_one_is_not_rescaled():
    table, y, weights = [["u"], ["v"], ["u"], ["v"]], [0, 1, 0, 1], [3, 3, 0.5, 0.5]
    streamed = BMAClassifier(categorical_features="all")
    for rows in (slice(0, 2), slice(2, 4)):
        streamed.partial_fit(table[rows], y[rows], sample_weight=weights[rows])
    whole = BMAClassifier().fit(table, y, weights)
    assert_allclose(streamed.predict_proba(table), whole.predict_proba(table))


def test_a_refused_batch_or_fit_leaves_the_model_whole():
    model = BMAClassifier(categorical_features="all").partial_fit(X, Y)
    before = model.predict_proba(X)
    with pytest.raises(InputError, match="mix int and str"):
        model.partial_fit([["new", "new"]], [7])
    with pytest.raises(InputError, match="one class"):
        model.fit([[1, 2, 3]], ["ham"])
    with pytest.raises(InputError, match="link prior"):  # which only `learn` finds
        model.set_params(link_prior=2).fit([["a"], ["b"]], [0, 1])
    assert_array_equal(model.predict_proba(X), before)


def test_one_batch_cannot_choose_cuts():
    assert not hasattr(CMAClassifier(), "partial_fit")


def test_long_tables_are_encoded_in_blocks(monkeypatch):
    model = CMAClassifier().fit(FRAME, Y)
    whole = model.predict_proba_bounds(FRAME)
    monkeypatch.setattr(base, "ENCODED_CELLS", 12)
    assert_allclose(model.predict_proba_bounds(FRAME), whole)


def test_the_discretizer_leaves_text_and_the_index_alone():
    table = pd.DataFrame({"word": list("ab" * 5), "size": [*range(9), None]}, index=range(10, 20))
    result = MDLDiscretizer().fit_transform(table, [0] * 5 + [1] * 5)
    assert result["word"].equals(table["word"])
    assert result["size"].cat.codes.tolist() == [0] * 5 + [1] * 4 + [-1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: CMAClassifier().fit(X, ["ham"] * 8), "one class"),
        (lambda: CMAClassifier().fit(X, [*Y[:-1], None]), "missing .* 1 of 8"),
        (lambda: CMAClassifier().fit(X, [*Y[:-1], np.nan]), "missing .* 1 of 8"),
        (lambda: CMAClassifier().fit(X, np.arange(8) / 3), "continuous"),
        (lambda: CMAClassifier().fit(np.zeros((201, 1)), np.arange(201)), "limit is 200"),
        (lambda: CMAClassifier().fit(X, Y[1:]), "8 rows but y has 7"),
        (lambda: CMAClassifier().fit(FRAME[:0], []), "at least one row"),
        (lambda: CMAClassifier().fit(X, Y, sample_weight=[-1] * 8), "not negative"),
        (lambda: CMAClassifier(epsilon=0).fit(X, Y), "epsilon must be above 0"),
        (lambda: CMAClassifier(epsilon=None).fit(X, Y), "epsilon must be a number"),
        (lambda: CMAClassifier(prior_strength=np.inf).fit(X, Y), "finite"),
        (lambda: CMAClassifier(prior_strength=1e308).fit(X, Y), "from 1e-12 to 1e9"),
        (lambda: CMAClassifier(prior_strength=1e-320).fit(X, Y), "from 1e-12 to 1e9"),
        (lambda: CMAClassifier().fit(X, Y, sample_weight=[1e300] * 8), "limit for one"),
        (lambda: CMAClassifier().fit(X, Y).predict(pd.DataFrame(X)[[1, 0]]), "another order"),
        (lambda: CMAClassifier(classes="ham").fit(X, Y), "list of labels"),
        (lambda: CMAClassifier(categorical_features=["Offer"]).fit(FRAME, Y), "'Offer'.*'offer'"),
        (lambda: CMAClassifier(categorical_features=[2]).fit(X, Y), "index 2"),
        (lambda: BMAClassifier(link_prior=[0.5] * 3).fit(X, Y), "3 values for 2"),
        (lambda: BMAClassifier(link_prior={0: 0.1, -2: 0.9}).fit(X, Y), "names 0 twice"),
        (lambda: BMAClassifier(link_prior=None).fit(X, Y), "prior must be a number"),
        (lambda: BMAClassifier(link_prior={0: (0, 1)}).fit(X, Y), "prior must be a number"),
        (
            lambda: CMAClassifier().fit(NUMBERS, Y).predict(FRAME),
            "'offer' is read as numbers.*'no'",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (["2", "3"], [2, 3]),
        (["2", "3"], [2.0, 3.0]),
        (["01234", "20001"], [1234, 20001]),
        (["TRUE", "FALSE"], [True, False]),
        (["0.50", "1e3"], [0.5, 1000.0]),
    ],
)
def test_a_category_is_the_same_as_text_and_as_a_number(text, values):
    as_text, as_values = (
        FRAME.map(dict(zip(["no", "yes"], v, strict=True)).get) for v in (text, values)
    )
    expected = exact_posteriors(exact.learn(ROWS), X)
    for first, second in [(as_text, as_values), (as_values, as_text)]:
        model = BMAClassifier(categorical_features="all")
        assert_allclose(model.fit(first, Y).predict_proba(second), expected)
        model = BMAClassifier(categorical_features="all", classes=Y)
        model.partial_fit(first[:4], Y[:4]).partial_fit(second[4:], Y[4:])
        assert_allclose(model.predict_proba(first), expected)


def test_a_number_that_two_categories_spell_is_neither():
    model = BMAClassifier().fit([["02"], ["2.0"], ["03"], ["3"]], [0, 1, 0, 1])
    assert model.encoder_.encode(np.array([[2], [3]])).ravel().tolist() == [-1, 3]


@pytest.mark.parametrize("cells", [[*range(19), "?"], [f"{k},5" for k in range(20)]])
def test_many_numbers_read_as_text_get_a_warning(cells, recwarn):
    table, y = pd.DataFrame({"age": cells}), [0, 1] * 10
    CMAClassifier(categorical_features=["age"]).fit(table, y)
    CMAClassifier().fit(table.astype("category"), y)
    CMAClassifier().fit(table.assign(age=range(20)).astype(str), y)
    assert not recwarn
    with pytest.warns(UserWarning, match="'age' holds numbers as or among text") as caught:
        CMAClassifier().fit(table, y)
    assert caught[0].filename == __file__


@pytest.mark.parametrize("classifier", [CMAClassifier, NaiveCredalClassifier])
def test_features_that_non_mar_cannot_protect_are_named(classifier):
    table = FRAME.assign(ticked=["x", None] * 4, noise=np.arange(8) % 4 / 3)
    assert classifier(non_mar="all").fit(table, Y).unprotected_features_ == ["ticked", "noise"]
    in_training = classifier(non_mar="all", non_mar_in="training").fit(table, Y)
    assert in_training.unprotected_features_ == ["ticked"]
    assert classifier().fit(table, Y).unprotected_features_ == []


def test_a_column_that_was_empty_in_training_may_hold_anything_later():
    model = CMAClassifier().fit(FRAME.assign(notes=np.nan), Y)
    for notes in ("call back", 3.5):
        answers = model.predict_proba(FRAME.assign(notes=notes))
        assert_allclose(answers, exact_posteriors(exact.learn(ROWS), X))
