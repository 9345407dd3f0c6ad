"""An explanation agrees with the classifier that it explains, and its sentences are true."""

import json
import random
import re
from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from credalnb import CMAClassifier, NaiveCredalClassifier
from credalnb.errors import InputError
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.extensions import report
from credalnb.plots.explanation import plot_explanation
from tests.extensions.cases import random_case

X = pd.DataFrame(EMAILS, columns=EMAIL_COLUMNS)
y = X.pop("class")


def words(why):
    return " ".join(report.sentences(why))


def random_model(case, seed):
    rng, n = random.Random(seed), len(case.classes)
    w = [rng.choice([0.5, 1, 1, 2, 7]) for _ in range(n)]
    options = {
        "costs": rng.choice([None, w, np.array(w)[:, None] * (1 - np.eye(n)) + 1]),
        "non_mar": rng.choice([None, None, [0], "all"]),
        "non_mar_in": rng.choice(["both", "training"]),
    }
    if seed % 2:
        return case.fit_box(CMAClassifier, **options)
    return case.fit(NaiveCredalClassifier, contamination=rng.choice([0, 0, 0.05, 0.5]), **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(80))
def test_the_explanation_agrees_with_the_predictions_or_is_refused(seed):
    case = random_case(seed, rows=30)
    model = random_model(case, seed)
    outputs = model.predict_set(case.X), model.predict(case.X), model.log_dominance(case.X)
    for instance, in_set, guess, D in zip(case.instances, *outputs, strict=True):
        try:
            why = model.explain(instance)
        except InputError as error:
            assert "lacks the non-MAR feature" in str(error)
            assert None in instance and model.non_mar and model.non_mar_in == "both"
            continue
        assert sorted(why.answer) == np.flatnonzero(in_set).tolist()
        assert why.answer[0] == why.guess == guess
        pairs = [why.compare(a, b) for a, b in permutations(case.classes, 2)]
        assert {*case.classes} - {p.b for p in pairs if p.dominates} == {*why.answer}
        for pair in pairs:
            least = pair.class_range[0] + pair.cost_term + pair.least_terms.sum()
            greatest = pair.class_range[1] + pair.cost_term + pair.greatest_terms.sum()
            assert (least, greatest) == pytest.approx((pair.least, pair.greatest), abs=1e-8)
            assert pair.least == pytest.approx(D[pair.a, pair.b] + pair.cost_term)
        text = str(why)
        assert ("The data settle it" in text) == (in_set.sum() == 1)
        assert "nan" not in re.findall("[a-z]+", text) and "NaN" not in json.dumps(
            report.as_data(why)
        )
        if why.critical_log_odds is not None:
            [critical] = model.critical_log_odds(case.frame([instance]))
            assert why.critical_log_odds == pytest.approx(critical, abs=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_the_counts_in_the_sentences_are_those_of_the_table(seed):
    case = random_case(seed, rows=40)
    share = r"(\d+) of (\d+) (?:rows )?labelled (\d)"
    pattern = rf"f(\d) = (\d), as in {share} and {share}"
    model = random_model(case, seed).set_params(non_mar=None)
    model.fit(case.frame(case.rows), [row[-1] for row in case.rows])
    for instance in case.instances:
        for found in re.findall(pattern, words(model.explain(instance))):
            i, state, n_a, m_a, a, n_b, m_b, b = map(int, found)
            assert instance[i] == state and n_a / m_a > n_b / m_b
            for c, n, m in [(a, n_a, m_a), (b, n_b, m_b)]:
                cells = [row[i] for row in case.rows if row[-1] == c and row[i] is not None]
                assert (cells.count(state), len(cells)) == (n, m)


@pytest.mark.parametrize(
    ("model", "row", "sentence"),
    [
        (CMAClassifier(), ["no", "yes"], "The answer is ham, with a probability of about"),
        (CMAClassifier(costs={"spam": 99}), ["no", "yes"], "The answer, given the costs, is spam"),
        (CMAClassifier(costs={"spam": 5}), ["no", "no"], "missing spam costs 5 times as much as"),
        (CMAClassifier(costs={"spam": 1.8}), [None, None], "They are exactly level."),
        (CMAClassifier(non_mar="all"), [None, "no"], "what missing cells hide"),
        (NaiveCredalClassifier(2), ["yes", "no"], "worth just 2 rows could undo the lead of spam"),
        (NaiveCredalClassifier(classes=["eggs"], prior_strength=9), ["no", "yes"], "known of eggs"),
        (
            NaiveCredalClassifier(costs={"spam": 9}),
            ["yes", "yes"],
            "No training row labelled spam has signed = yes.",
        ),
    ],
)
def test_the_sentences_give_the_reason(model, row, sentence):
    assert sentence in words(model.fit(X, y).explain(row))


def test_contamination_removes_the_zero_count():
    models = (NaiveCredalClassifier(costs={"spam": 9}, contamination=e) for e in (0, 0.2))
    assert [m.fit(X, y).explain(["yes", "yes"]).culprits for m in models] == [["signed"], []]


def test_a_matrix_that_dominance_does_not_decide_is_refused():
    model = CMAClassifier(classes=["eggs"], costs=[[0, 1, 2], [1, 0, 1], [5, 1, 0]]).fit(X, y)
    with pytest.raises(InputError, match="one cost per class"):
        model.explain(["yes", "no"])


@pytest.mark.parametrize(
    ("cells", "low", "high"),
    [
        (np.arange(40) / 10, "x up to 1.95,", "x above 1.95,"),
        (pd.date_range("2020-01-01", periods=40, freq="2D"), "x up to 2020-02-09,", "x above 20"),
        (pd.to_timedelta(np.arange(40) * 2, "D"), "x up to 39 days,", "x above 39 days,"),
    ],
)
def test_a_bin_is_put_in_words(cells, low, high):
    table = pd.DataFrame({"x": cells})
    model = CMAClassifier().fit(table, np.arange(40) // 20)
    assert f"- {low}" in words(model.explain(table[:1]))
    assert f"- {high}" in words(model.explain(table[-1:]))


@pytest.mark.parametrize("model", [CMAClassifier(), NaiveCredalClassifier()], ids=repr)
def test_the_plot_names_the_row_and_the_answer(model):
    why = model.fit(X, y).explain(["yes", "yes"])
    assert plot_explanation(why).get_suptitle() == "offer = yes, signed = yes\nAnswer: ham or spam"
    figure = plot_explanation(why, row="row 7")
    assert figure.get_suptitle().startswith("row 7\n")
    assert np.isfinite(figure.axes[0].get_xlim()).all()
