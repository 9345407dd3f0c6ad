"""Every known mistake is caught and named, and an unknown one is not."""

import math
from functools import partial
from random import Random

import numpy as np
import pytest

from credalnb.conformance import examine
from credalnb.conformance.cases.requests import each
from credalnb.conformance.cases.solution import terms
from credalnb.conformance.cases.vectors import published, small_cases
from credalnb.conformance.diagnosis.replay import combined
from credalnb.conformance.mistakes import MISTAKES
from tests.conformance.implementations import altered, by_route
from tests.conformance.planted.diagnoses import diagnosed, noisy_answers

# The algorithm in which to try a module's mistakes, and the last stage that they reach.
WHERE = {
    "learning": ("bma", "posterior"),
    "smoothing": ("nb", "posterior"),
    "averaging": ("bma", "posterior"),
    "minimum": ("cma", "log_dominance"),
    "sets": ("cma", "set"),
    "naive_credal": ("ncc", "log_dominance"),
    "cuts": ("mdl", None),
    "scores": ("active", None),
}


def check(function, algorithm, **options):
    return examine(function, algorithm, **{"small": True} | options)


def making(*mistakes, only):
    """A program that makes these mistakes, each a key or a key and a value, in exact numbers."""
    chosen = (MISTAKES[m] if isinstance(m, str) else MISTAKES[m[0]].at(m[1]) for m in mistakes)
    return by_route(combined(frozenset(chosen)), only and [only])


def test_there_are_a_dozen_mistakes_and_more():
    assert len({mistake.name for mistake in MISTAKES.values()}) >= 12


@pytest.mark.parametrize("key", [key for key in MISTAKES if key != "ZeroReplaced"])
def test_each_mistake_is_named_down_to_its_variant(key):
    mistake = MISTAKES[key]
    algorithm, stage = WHERE[type(mistake).__module__.rpartition(".")[2]]
    report = check(making(key, only=stage), algorithm, small=key != "Underflow", version=1)
    [account] = report.outcomes[0].diagnosis.accounts
    assert not report.passed and not account.unexplained and account.causes == [mistake]


@pytest.mark.parametrize(
    ("algorithm", "stage", "mistakes", "account"),
    [
        (
            "ncc",
            "set",
            ["PerFactorBounds", ("StrengthFixed", 2)],
            "the naive credal classifier with s fixed at 2 and per-factor bounds",
        ),
        ("cma", "log_dominance", [("EpsilonTenth", 0.0375)], "CMA with ε fixed at 0.0375"),
        (
            "nb",
            "posterior",
            [("LaplaceFeatures", 0.37), "UniformClasses", "StopAtMissing"],
            "naive Bayes with break for continue at a missing cell, Laplace smoothing (α = 0.37) "
            "of the features and a uniform class prior",
        ),
        (
            "nb",
            "posterior",
            [("Laplace", 0), "ZeroReplaced"],
            "naive Bayes with Laplace smoothing (α = 0) and 0.001 in place of a zero",
        ),
    ],
)
def test_combinations_and_parameters_are_found(algorithm, stage, mistakes, account):
    diagnosis = check(making(*mistakes, only=stage), algorithm).outcomes[0].diagnosis
    assert diagnosis.sentence() == f"It computes {account}. That gives all 75 answers."


def test_a_convention_is_told_from_a_bug():
    convention = check(making("IsolatedPriorSplit", only="posterior"), "bma")
    assert convention.verdict().startswith("DIFFERS by convention") and not convention.passed
    both = check(making("IsolatedPriorSplit", "LinkPriorReversed", only="posterior"), "bma")
    kinds = [m["kind"] for m in both.as_json()["algorithms"]["bma"]["diagnosis"]["mistakes"]]
    assert both.verdict().startswith("FAIL") and kinds == ["convention", "bug"]


def test_a_symptom_joins_a_mistake():
    laplace = making("Laplace", only="posterior")
    report = check(lambda r: {"posterior": np.round(laplace(r)["posterior"], 4)}, "nb")
    assert report.mistakes == ["Laplace smoothing (α = 1)", "rounded output"]


def test_a_known_mistake_is_named_before_an_unknown_one():
    split = making("IsolatedPriorSplit", only=None)
    report = check(lambda request: split(request) | {"posterior": 2}, "bma")
    assert report.mistakes == ["the other reading of the isolated prior"]
    assert report.outcomes[0].diagnosis.example.stage == "isolated_estimates"
    assert "not all later ones" in str(report)


def test_sets_that_nothing_fits_are_counted_and_shown_on_a_clear_case():
    right = {case.id: case.expected["set"] for case in published(["ncc"])}
    tie = next(case for case in small_cases("ncc") if case.margin(1) == 0 < len(right[case.id]) - 1)
    wrong = {tie.id: [0], "ncc-001": [0, 1], "ncc-002": [0, 1], "ncc-004": [7]}
    report = check(lambda r: {"set": (right | wrong)[r["id"]]}, "ncc")
    diagnosis = report.outcomes[0].diagnosis
    assert diagnosis.example.case.id != tie.id and diagnosis.example.is_clear
    assert diagnosis.sets == {"too_small": 1, "too_large": 2, "neither": 1}
    assert "as defined, which gives 71 of the 75 answers" in diagnosis.sentence()


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["nb", "bma", "cma", "ncc"])
def test_noise_gets_no_name(algorithm):
    rng = Random(1)
    for _ in range(3):
        diagnosis, _ = diagnosed(noisy_answers(algorithm, rng), algorithm)
        assert diagnosis.accounts[0].causes == []


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["tie", "underflow"])
def test_one_changed_set_gets_no_name(flag):
    cases = published(["cma"], version=1)
    case = next(
        c for c in cases if flag in c.flags and (len(c.expected["set"]) > 1) == (flag == "tie")
    )
    changed = case.expected["set"][:1] if flag == "tie" else range(case.request["n_classes"])
    sets = {c.id: c.expected["set"] for c in published(["cma"])} | {case.id: changed}
    assert check(lambda r: {"set": sets[r["id"]]}, "cma", small=False).mistakes == []


def test_tables_of_unequal_sizes_are_not_taken_for_transposed():
    report = check(altered("isolated_estimates", every_number(lambda p: p / 2)), "bma")
    assert report.mistakes == []


def test_when_time_runs_out_the_account_says_how_many_it_replayed(monkeypatch):
    monkeypatch.setattr("credalnb.conformance.diagnosis.search.ALL_SECONDS", -1)
    diagnosis = check(making("Laplace", only="posterior"), "nb").outcomes[0].diagnosis
    assert diagnosis.accounts[0].replayed < 75
    assert "that there was time to replay" in diagnosis.sentence()


def test_a_mistake_that_fits_most_answers_is_only_the_nearest():
    laplace = making("Laplace", only="posterior")
    report = check(lambda r: laplace(r) if r["n_classes"] < 4 else {"posterior": 2}, "nb")
    given = sum(case.request["n_classes"] < 4 for case in small_cases("nb"))
    assert report.mistakes == []
    assert report.outcomes[0].diagnosis.sentence() == (
        "No known mistake fits every answer. The nearest account is naive Bayes with Laplace "
        f"smoothing (α = 1), which gives {given} of the 75 answers."
    )


def test_an_unknown_mistake_is_located_but_not_named():
    report = check(altered("link_probability", lambda w: [x**2 for x in w]), "bma")
    text, diagnosis = str(report), report.outcomes[0].diagnosis
    assert report.mistakes == []
    assert "No known mistake fits" in text and "first differs at stage link_probability" in text
    assert "(Eqs. 9-10)" in text and "learn/04_dash_cooper.html" in text
    assert sum(diagnosis.example.case.request["class_counts"]) <= 3


def every_number(function):
    return partial(each, function)


@pytest.mark.parametrize(
    ("stage", "change", "name"),
    [
        ("set", every_number(lambda c: c + 1), "indices from 1"),
        ("posterior", every_number(lambda p: round(p, 4)), "rounded output"),
        ("posterior", every_number(lambda p: float(np.float32(p))), "low precision"),
        ("log_dominance", every_number(math.exp), "logarithm not taken"),
        ("log_dominance", np.transpose, "axes in another order"),
        (
            "log_dominance",
            every_number(lambda d: None if d == -math.inf else d),
            "null for minus infinity",
        ),
    ],
)
def test_slips_of_format_are_named(stage, change, name):
    assert check(altered(stage, change), "ncc").mistakes == [name]


def test_one_slip_does_not_name_a_cause_that_the_other_answers_rule_out():
    right = by_route(only=["set"])

    def answer(request):
        return {"set": [c + (request["id"] == "cma-001") for c in right(request)["set"]]}

    report = check(answer, "cma")
    assert not report.passed and report.mistakes == []


def test_break_for_continue_is_named_from_sets():
    def answer(request):
        x = request["instance"]
        stop = x.index(-1) if -1 in x else len(x)
        return by_route(only=["set"])(request | {"instance": x[:stop] + [-1] * (len(x) - stop)})

    assert check(answer, "cma").mistakes == ["break for continue at a missing cell"]


@pytest.mark.parametrize("algorithm", ["cma", "ncc"])
def test_the_terms_of_d_add_up_to_it(algorithm):
    for case in published([algorithm], version=1)[:40]:
        total = sum(terms(case.request, 0, 1).values())
        assert total == pytest.approx(case.expected["log_dominance"][0][1], abs=1e-9), case.id


def test_a_wrong_d_is_shown_with_the_term_of_each_feature():
    report = check(altered("log_dominance", every_number(lambda d: 2 * d)), "cma")
    request = report.outcomes[0].diagnosis.example.case.request
    assert f"feature 0: {terms(request, 0, 1)['feature 0']:.7g}" in " ".join(str(report).split())


def test_a_set_written_as_zeros_and_ones_is_named():
    right = by_route(only=["set"])

    def answer(request):
        return {"set": np.bincount(right(request)["set"], minlength=request["n_classes"])}

    assert check(answer, "cma").mistakes == ["set as zeros and ones"]


def test_a_tie_lost_to_rounding_is_named():
    ratios = by_route(only=["log_dominance"])

    def answer(request):
        D = np.array(ratios(request)["log_dominance"])
        return {"set": ~(D + np.triu(np.full(D.shape, 1e-16), 1) > 0).any(axis=0)}

    assert check(answer, "cma").mistakes == ["a tied class dropped"]


@pytest.mark.parametrize(
    ("key", "algorithm", "rows"),
    [
        ("WrongEndpoint", "cma", 2),
        ("NonStrict", "cma", 4),
        ("PerFactorBounds", "ncc", 2),
        ("EqualGoesRight", "mdl", 4),
        ("DivergenceInBits", "committee", 2),
    ],
)
def test_a_search_shrinks_a_failure_to_a_few_rows(key, algorithm, rows):
    report = check(by_route(MISTAKES[key]), algorithm, random=25, seed=3)
    request = report.outcomes[0].diagnosis.example.case.request
    assert MISTAKES[key].name in report.mistakes
    assert len(request.get("labels", request.get("members"))) <= rows
    assert len(request.get("instance", ())) <= 1 and len(request.get("probes", ())) <= 1


def test_a_search_shrinks_a_failure_that_needs_many_rows():
    right = by_route(only=["posterior"])

    def wrong_from_twelve_rows(request):
        return right(request) if len(request["rows"]) < 12 else {"posterior": [2, 2]}

    def search(seed):
        report = check(wrong_from_twelve_rows, "bma", random=10, seed=seed)
        return report.outcomes[0].diagnosis.example.case.request

    assert len(search(1)["rows"]) == 12
    assert search(1) == search(1) != search(2)
