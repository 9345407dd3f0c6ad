"""Explanations: a witness gives the least ratio, and fixing the culprits settles the answer."""

from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest

from credalnb import BMAClassifier, CMAClassifier, exact
from credalnb.errors import InputError
from credalnb.examples import EMAIL_COLUMNS, EMAILS
from credalnb.extensions import brute_force
from credalnb.plots.explanation import plot_explanation
from tests.extensions.cases import random_case

X = pd.DataFrame(EMAILS, columns=EMAIL_COLUMNS)
y = X.pop("class")


@pytest.mark.parametrize("seed", range(25))
def test_a_witness_attains_the_least_ratio_exactly(seed):
    case = random_case(seed, instances=2)
    model, network = case.fit_box(CMAClassifier), case.network()
    for instance in case.instances:
        why, ratios = model.explain(instance), brute_force.least_ratios(case.posteriors(instance))
        assert sorted(why.answer) == exact.cma.undominated(ratios)
        for a, b in permutations(case.classes, 2):
            pair = why.compare(a, b)
            p = exact.enumeration.posterior(network, instance, pair.witness.link_prior)
            assert p[a] / p[b] == ratios[a, b]
            assert pair.witness.log_ratio == pytest.approx(np.log(float(ratios[a, b])), abs=1e-9)
            assert pair.class_term + pair.least_terms.sum() == pytest.approx(pair.least)
            assert pair.class_term + pair.greatest_terms.sum() == pytest.approx(pair.greatest)


@pytest.mark.parametrize("epsilon", [0.1, 1e-20, 1e-300, Fraction(1, 10**400)], ids=range(4))
def test_bma_reproduces_the_ratio_even_if_one_minus_epsilon_rounds_to_one(epsilon):
    """Noise with many states has so low a Bayes factor that 1 − ε and 1 differ in the result."""
    rng = np.random.default_rng(1)
    cells, labels = rng.integers(400, size=(12000, 3)), rng.integers(3, size=12000)
    model = CMAClassifier(epsilon, categorical_features="all").fit(cells, labels)
    witness = model.explain(cells[0]).compare(0, 1).witness
    assert witness.linked

    def log_ratio(link_prior):
        bma = BMAClassifier(link_prior, categorical_features="all").fit(cells, labels)
        return np.subtract(*bma.predict_log_proba(cells[:1])[0, :2])

    assert log_ratio(witness.link_prior) == pytest.approx(witness.log_ratio, abs=1e-9)
    rounded = log_ratio([float(p) for p in witness.link_prior])
    assert (rounded == pytest.approx(witness.log_ratio)) == (epsilon == 0.1)


@pytest.mark.parametrize("seed", range(20))
def test_the_culprits_are_the_fewest_features_whose_priors_settle_a_pair(seed):
    case = random_case(seed, features=4, gaps=0, instances=2)
    middle = {f"f{i}": ((low + high) / 2,) * 2 for i, (low, high) in enumerate(case.box)}
    box = dict(zip(middle, case.box, strict=True))

    def fixed(names):
        return case.fit(CMAClassifier, link_bounds=box | {name: middle[name] for name in names})

    for instance in case.instances:
        why = fixed([]).explain(instance)
        if len(fixed(middle).explain(instance).answer) == 1:  # no tie
            assert fixed(why.culprits).explain(instance).answer == [why.guess]
        pair = why.compare(*why.pairs[0])
        if pair.culprits:
            assert fixed(pair.culprits).explain(instance).compare(pair.a, pair.b).dominates
            for fewer in combinations(middle, len(pair.culprits) - 1):
                assert not fixed(fewer).explain(instance).compare(pair.a, pair.b).dominates


@pytest.mark.parametrize("seed", range(10))
def test_the_pairs_cover_the_answer_and_give_each_other_class_its_victor(seed):
    case = random_case(seed, rows=40, classes=5)
    why = case.fit_box(CMAClassifier).explain(case.instances[0])
    n = len(why.answer) * (len(why.answer) - 1) // 2
    assert why.pairs[:n] == list(combinations(why.answer, 2))
    assert sorted(b for _, b in why.pairs[n:]) == sorted({*case.classes} - {*why.answer})
    assert all(a in why.answer and why.compare(a, b).dominates for a, b in why.pairs[n:])


def test_with_non_mar_there_is_no_witness_once_cells_are_filled_in():
    model = CMAClassifier(epsilon=0.1, non_mar=["offer"]).fit(X, y)
    assert model.explain(["no", None]).compare("ham", "spam").witness is not None
    why = model.explain([None, "no"])
    pair = why.compare("ham", "spam")
    assert (pair.witness, why.critical_log_odds) == (None, None)
    assert why.filled_in == why.culprits == ["offer"]
    assert pair.class_term + pair.least_terms.sum() == pytest.approx(np.log(463 / 1331))
    assert "offer is missing  <- leaves it open" in str(why)


@pytest.mark.parametrize(
    "row",
    [
        ("yes", "no"),
        [["yes", "no"]],
        np.array(["yes", "no"]),
        {"signed": "no", "offer": "yes", "class": "spam"},
        X.iloc[4][::-1],
        X.iloc[[4]],
    ],
)
def test_a_row_may_come_in_any_form(row):
    why = CMAClassifier(epsilon=0.1).fit(X, y).explain(row)
    assert why.compare("ham", "spam").least == pytest.approx(np.log(463 / 1331))


@pytest.mark.parametrize("columns", [[1, 0], [7, 3]])
def test_cells_go_by_name_whatever_the_names_are(columns):
    model = CMAClassifier(epsilon=0.1).fit(X.set_axis(columns, axis=1), y)
    first, second = columns
    for row in ({second: "no", first: "yes"}, pd.Series({second: "no", first: "yes"})):
        assert model.explain(row).states == ["yes", "no"]


@pytest.mark.parametrize(
    ("row", "message"),
    [(X, "one row, not 6"), (["yes"], "2 cells, not 1"), ({"offer": "no"}, "lacks 'signed'")],
)
def test_a_bad_row_is_refused(row, message):
    with pytest.raises(InputError, match=message):
        CMAClassifier().fit(X, y).explain(row)


def test_compare_needs_two_known_classes():
    with pytest.raises(InputError, match="two of the classes"):
        CMAClassifier().fit(X, y).explain(X.iloc[0]).compare("ham", "eggs")


def test_names_stay_text_in_the_terminal_and_in_the_plot():
    odd = X.set_axis(["$\\frac$", "\x1b[31m\nAnswer"], axis=1)
    why = CMAClassifier().fit(odd, y.replace("ham", "$^$")).explain(odd.iloc[4])
    assert "\\x1b[31m\\nAnswer = no" in str(why) and "\x1b" not in str(why)
    figure = plot_explanation(why)
    figure.draw_without_rendering()
    assert "$\\frac$ = yes" in [label.get_text() for label in figure.axes[0].get_yticklabels()]
