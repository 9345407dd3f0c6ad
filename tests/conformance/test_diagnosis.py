"""Every known mistake is caught and named, and an unknown one is not."""

import math
from functools import partial

import numpy as np
import pytest

from credalnb.conformance import examine
from credalnb.conformance.cases.requests import each
from credalnb.conformance.cases.solution import terms
from credalnb.conformance.cases.vectors import published
from credalnb.conformance.mistakes import MISTAKES
from tests.conformance.implementations import altered, by_route

# The algorithm in which to try a module's mistakes, and the last stage that they reach.
WHERE = {
    "learning": ("bma", "posterior"),
    "minimum": ("cma", "log_dominance"),
    "sets": ("cma", "set"),
    "naive_credal": ("ncc", "log_dominance"),
    "cuts": ("mdl", None),
    "scores": ("active", None),
}


def check(function, algorithm, **options):
    return examine(function, algorithm, version=1, **options)


def test_there_are_a_dozen_mistakes_and_more():
    assert len({mistake.name for mistake in MISTAKES.values()}) >= 12


@pytest.mark.parametrize("key", MISTAKES)
def test_each_mistake_is_named_down_to_its_variant(key):
    mistake = MISTAKES[key]
    algorithm, stage = WHERE[type(mistake).__module__.rpartition(".")[2]]
    report = check(by_route(mistake, stage and [stage]), algorithm)
    diagnosis = report.outcomes[0].diagnosis
    assert not report.passed and diagnosis.explains_all
    assert [cause.what for cause in diagnosis.causes] == [type(mistake).__doc__]


@pytest.mark.parametrize(
    ("key", "algorithm"),
    [("EpsilonTenth", "cma"), ("IsolatedPriorSplit", "cma"), ("PerFactorBounds", "ncc")],
)
def test_sets_alone_can_be_enough(key, algorithm):
    report = check(by_route(MISTAKES[key], ["set"]), algorithm)
    assert MISTAKES[key].name in report.mistakes


def test_the_earlier_of_two_mistakes_is_named_first():
    class Both(type(MISTAKES["IsolatedPriorSplit"]), type(MISTAKES["LinkPriorReversed"])):
        pass

    report = check(by_route(Both()), "bma")
    assert report.mistakes == ["the other reading of the isolated prior"]
    assert report.outcomes[0].diagnosis.example.stage == "isolated_estimates"
    assert "not all later ones" in str(report)


def test_a_mistake_that_fits_most_answers_is_not_named():
    laplace = by_route(MISTAKES["Laplace"], ["posterior"])
    report = check(lambda r: laplace(r) if "rows" in r else {"posterior": 2}, "bma")
    assert report.mistakes == []
    assert report.outcomes[0].diagnosis.flags["huge"] == (4, 4)


def test_an_unknown_mistake_is_located_but_not_named():
    report = check(altered("link_probability", lambda w: [x**2 for x in w]), "bma")
    text, diagnosis = str(report), report.outcomes[0].diagnosis
    assert report.mistakes == []
    assert "No known mistake fits" in text and "first differs at stage link_probability" in text
    assert "(Eqs. 9-10)" in text and "learn/04_dash_cooper.html" in text
    assert len(diagnosis.example.case.request["rows"]) <= 3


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
    report = check(altered("log_dominance", every_number(lambda d: 2 * d)), "cma", small=True)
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
