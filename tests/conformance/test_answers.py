"""Files of answers and Python functions: what passes, what fails, and what is refused."""

import json
import math

import pytest

from credalnb.cli import main
from credalnb.conformance import assert_conforms
from credalnb.conformance.cases.vectors import published
from credalnb.errors import InputError
from tests.conformance.implementations import altered


def right(algorithm="committee"):
    return [{"id": case.id, **case.expected} for case in published([algorithm])]


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content, *options):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path = tmp_path / "answers.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        code = main(["verify", str(path), *options])
        return code, " ".join("".join(capsys.readouterr()).split())

    return run


@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        lambda answers: "\r\n\r\n".join(map(json.dumps, answers)),
        lambda answers: "\n".join(json.dumps(a, indent=2) for a in answers),
        lambda answers: json.dumps({"version": [1], "answers": answers}).encode("utf-8-sig"),
        lambda answers: json.dumps({"version": "2", "answers": answers}),
        lambda answers: json.dumps(answers[::-1]).encode("utf-16"),
        lambda answers: json.dumps([{key: [v] for key, v in a.items()} for a in answers]),
    ],
)
def test_every_way_to_save_the_answers_passes(write, verify):
    code, text = verify(write(right()))
    assert code == 0
    assert "12 of 12 cases answered, all right" in text and "bma not checked" in text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"id": "committee-001", "committee": 0.1', "is not JSON"),
        ('{"id": "ncc-001", "log_dominance": [0, -Inf]}', '"-Infinity"'),
        ("[" * 100_000, "nested too deeply"),
        (b"\x89PNG\r\n\x1a\n\xff", "not UTF-8"),
        ([{"committee": 0.1}], "lacks the id"),
        ([1, 2], "lacks the id"),
        ([{"id": "committee-001"}] * 2, "answered twice"),
        ([{"id": "committee-999"}], "no case of version 2"),
        ({"version": 3, "answers": []}, "version 3"),
        ({"version": "latest", "answers": []}, "version latest"),
        ({"version": True, "answers": []}, "version True"),
        ({"version": 1, "cases": []}, "holds the vectors"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unreadable_file_is_refused(content, cause, verify):
    code, text = verify(content)
    assert code == 2 and cause in text


@pytest.mark.parametrize("content", ["", [], [{"id": "committee-001"}]])
def test_answering_nothing_fails(content, verify):
    code, text = verify(content, "--algorithm", "committee")
    assert code == 1 and "nothing was answered" in text


@pytest.mark.parametrize(
    "value", [math.nan, "NaN", "NA", None, math.inf, True, "1/0", 10**400, [], {}, "\x1b[2J"]
)
def test_what_is_no_number_is_wrong(value, verify):
    first, *rest = right()
    code, text = verify([first | {"committee": value}, *rest])
    assert code == 1 and "1 of the 12 cases answered are wrong" in text and "\x1b" not in text


def test_a_case_may_be_declined_but_not_left_out(verify):
    first, *rest = right()
    code, text = verify(rest)
    assert code == 1 and "To decline a case" in text
    code, text = verify([{"id": first["id"]}, *rest])
    assert code == 0 and "11 of 12" in text and "no answer committee-001" in text
    assert verify([{"id": first["id"]}, *rest], "--complete", "--algorithm", "committee")[0] == 1
    assert verify(right(), "--complete", "--algorithm", "committee")[0] == 0
    assert verify(right(), "--complete")[0] == 1


def test_a_misspelt_stage_is_pointed_out(verify):
    answers = [{"id": a["id"], "set": a["set"], "dominance": 1} for a in right("cma")]
    code, text = verify(answers)
    assert code == 0 and "checked set" in text and "did you mean 'log_dominance'?" in text


def test_fractions_pass(verify):
    cases = published(["bma"])
    answers = [{"id": c.id, "class_estimates": c.exact["class_estimates"]} for c in cases]
    assert verify(answers, "--tolerance", "0", "--huge-tolerance", "0")[0] == 0


def test_tolerances(verify):
    answers = [a | {"committee": a["committee"] + 1e-8} for a in right()]
    assert verify(answers)[0] == 1
    assert verify(answers, "--tolerance", "1e-7")[0] == 0
    assert verify(answers, "--tolerance", "nan")[0] == 2

    huge = {case.id for case in published(["bma"]) if "huge" in case.flags}
    off = [
        a | {"posterior": [p + 1e-7 * (a["id"] in huge) for p in a["posterior"]]}
        for a in right("bma")
    ]
    assert verify(off)[0] == 0
    assert verify(off, "--huge-tolerance", "1e-8")[0] == 1


def test_a_count_must_be_equal_whatever_the_tolerance():
    with pytest.raises(AssertionError, match="stage class_counts"):
        assert_conforms(
            altered("class_counts", lambda n: [x + 1e-3 for x in n]), "bma", tolerance=0.1
        )


def test_the_json_report(verify):
    code, text = verify(
        [a | {"committee": a["committee"] / math.log(2)} for a in right()], "--format", "json"
    )
    report = json.loads(text)
    assert code == 1 and report["passed"] is False
    [mistake] = report["algorithms"]["committee"]["diagnosis"]["mistakes"]
    assert mistake["name"] == "divergence in bits"


@pytest.mark.parametrize(
    "options",
    [
        ["--random", "5"],
        ["--seed", "5"],
        ["--command", "x"],
        ["--timeout", "0"],
        ["--epsilon", "0.1"],
    ],
)
def test_options_that_make_no_sense_are_refused(options, verify):
    assert verify(right(), *options)[0] == 2


def test_a_function_that_raises_is_reported_with_its_place():
    with pytest.raises(
        AssertionError, match=r"(?s)KeyError\('rows'\).*test_answers.py.*committee-001"
    ):
        assert_conforms(lambda case: case["rows"], "committee")
    with pytest.raises(InputError, match="dict of stages"):
        assert_conforms(lambda case: 0.5, "committee")


def test_a_function_cannot_spoil_the_cases():
    with pytest.raises(AssertionError, match="nothing was answered"):
        assert_conforms(lambda case: case["members"].clear(), "committee")
    assert all(case.request["members"] for case in published(["committee"]))


@pytest.mark.parametrize("wrap", [list, lambda answers: {"version": 1, "answers": answers}])
def test_answers_to_version_1_still_pass(wrap, verify):
    answers = [{"id": case.id, **case.expected} for case in published(["mdl"], version=1)]
    code, text = verify(wrap(answers), "--complete", "--algorithm", "mdl")
    assert code == 0 and "Vectors version 1" in text and "47 of 47" in text
    code, text = verify({"version": 2, "answers": answers})
    assert code == 1 and "no answer to 5" in text


def test_a_file_of_naive_bayes_answers_needs_no_option(verify):
    code, text = verify(right("nb"))
    assert code == 0 and "nb 126 of 126 cases answered, all right" in text


def test_a_set_may_differ_where_d_is_within_the_tolerance(verify):
    cases = [case for case in published(["cma"]) if "close" in case.flags]
    swapped = {a.id: b.expected["set"] for a, b in zip(cases[::2], cases[1::2], strict=True)}
    answers = [
        {"id": c.id, "set": swapped.get(c.id, c.expected["set"])} for c in published(["cma"])
    ]
    assert verify(answers)[0] == 1
    assert verify(answers, "--tolerance", "1e-6")[0] == 0
