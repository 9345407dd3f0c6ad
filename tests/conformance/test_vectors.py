"""The published cases: their values, their files, and that they never change."""

import csv
import gzip
import hashlib
import json
import math
import subprocess
from fractions import Fraction

import jsonschema
import pytest

from credalnb.cli import main
from credalnb.conformance import assert_conforms
from credalnb.conformance.cases.case import FLAGS, make_case
from credalnb.conformance.cases.formats import schema_json, vectors_json
from credalnb.conformance.cases.requests import cells, counts_of, leaves
from credalnb.conformance.cases.vectors import STORED, published
from credalnb.conformance.route import EXACT
from credalnb.data import read_table
from credalnb.exact import cma, enumeration, naive_credal, network
from tests.conformance.implementations import vectorized
from tests.conformance.regenerate import regenerated

# If this changes after a release, raise VERSION and add its digest. Never edit an old one.
DIGESTS = {
    1: "679c5f917ff5fdfc23579e47a723cd5c83649fe5c6dd84c174d4937f5685072c",
    2: "f025d8cd7c8f3dfa5f4847d68bb6d1a3ba4ad079caf725f5e6bfc42f77af8c7f",
}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "vectors.json"
    assert main(["vectors", str(path)]) == 0
    return path


@pytest.mark.parametrize("version", DIGESTS)
def test_a_released_version_never_changes(version):
    cases = json.loads(vectors_json(published(version=version)))["cases"]
    digest = hashlib.sha256(json.dumps(cases, sort_keys=True).encode()).hexdigest()
    assert digest == DIGESTS[version]


@pytest.mark.slow
def test_the_stored_vectors_are_what_the_exact_route_gives():
    stored = gzip.decompress(STORED.read_bytes()).decode()
    for line, stored_line in zip(regenerated().splitlines(), stored.splitlines(), strict=True):
        assert line == stored_line


def test_there_are_enough_cases_and_every_flag_is_used():
    assert len({case.id for case in published()}) == len(published()) >= 300
    assert {flag for case in published() for flag in case.flags} == set(FLAGS)
    for algorithm in ("cma", "ncc"):
        flags = {flag for case in published([algorithm]) for flag in case.flags}
        assert flags >= {"tie", "underflow", "huge", "empty_class", "many_classes", "zero_count"}


def test_the_vectorized_route_passes():
    report = assert_conforms(vectorized)
    assert [o.algorithm for o in report.outcomes if not o.complete] == ["mdl"]  # it keeps no gains
    assert all(o.answered == o.cases for o in report.outcomes)


def test_the_vectorized_route_passes_fresh_cases():
    report = assert_conforms(vectorized, random=60, seed=7)
    assert sum(o.answered for o in report.outcomes) == 60


def test_naive_bayes_has_the_tables_of_ncc_and_is_asked_only_by_name():
    report = assert_conforms(vectorized, "nb", complete=True)
    assert report.outcomes[0].cases == len(published(["ncc"]))
    assert assert_conforms(vectorized, "nb", random=20).outcomes[0].answered == 20
    assert "nb" not in {case.algorithm for case in published()}


def small(algorithm):
    for case in published([algorithm], version=1):
        if "rows" in case.request and "underflow" not in case.flags:
            yield case, counts_of(case.request), cells(case.request["instance"])


def test_averages_equal_enumeration():
    for case, counts, x in small("bma"):
        nodes = network.estimate(counts, case.request["strength"])
        posterior = enumeration.posterior(nodes, x, case.request["link_prior"])
        assert case.expected["posterior"] == [*map(float, posterior.values())]
    for case, counts, x in small("cma"):
        nodes = network.estimate(counts, case.request["strength"])
        ratios = enumeration.dominance(nodes, x, case.request["epsilon"])
        assert case.expected["set"] == cma.undominated(ratios)
        if "dominance" in case.exact:
            assert [*map(Fraction, leaves(case.exact["dominance"]))] == [*ratios.values()]


def test_naive_credal_sets_equal_the_certified_ones():
    for case, counts, x in small("ncc"):
        non_mar = [i for i, marked in enumerate(case.request["non_mar"]) if marked]
        certified = naive_credal.predict_set(counts, x, case.request["strength"], non_mar)
        assert case.expected["set"] == certified


def test_fifty_digit_likelihoods_equal_the_fractions():
    counts, alpha = {0: 700, 1: 0, 2: 450}, Fraction(1, 3)
    ratio = EXACT.likelihood([counts], alpha) * (1 / network.marginal_likelihood(counts, alpha))
    assert abs(ratio - 1) < 1e-40


def test_mdl_steps_give_wekas_cuts(shared):
    X, y = read_table(shared / "uci" / "iris.arff")
    weka = json.loads((shared / "expected" / "weka_mdl_cuts.json").read_text())["iris"]
    for name in X:
        assert EXACT.cut_points(X[name].tolist(), y.tolist()) == pytest.approx(weka[name])


def test_a_case_too_close_to_call_is_refused():
    request = {"id": "", "algorithm": "cma", "n_classes": 2, "n_states": [1], "instance": [0]}

    def with_counts(a, b):
        counts = {"class_counts": [a, b], "counts": [[[a], [b]]]}
        return make_case(request | counts | {"strength": 1, "epsilon": 0.1})

    assert with_counts(100_001, 100_000) is None
    assert with_counts(101, 100).expected["set"] == [0]
    assert "tie" in with_counts(100, 100).flags


def test_fractions_and_floats_agree():
    for case in published():
        for stage, value in case.expected.items():
            fractions = map(Fraction, leaves(case.exact.get(stage.removeprefix("log_"), [])))
            for fraction, x in zip(fractions, leaves(value), strict=False):
                assert math.isclose(fraction, math.exp(x) if stage.startswith("log_") else x)


def test_the_file_is_strict_json_and_fits_its_schema(file):
    vectors = json.loads(file.read_bytes().decode("ascii"), parse_constant=pytest.fail)
    nb = json.loads(vectors_json(published(["nb"])))["cases"]
    vectors["cases"] = [c for c in vectors["cases"] + nb if len(str(c)) < 20_000][::5]  # it is slow
    jsonschema.validate(vectors, json.loads(schema_json()))
    broken = vectors["cases"][0] | {"expected": {"posterior": [0.5, 0.5]}}
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(vectors | {"cases": [broken]}, json.loads(schema_json()))


REWRITERS = {
    "node": "const fs = require('fs'), v = JSON.parse(fs.readFileSync('vectors.json'));"
    "fs.writeFileSync('out.json', JSON.stringify(v.cases.map(c => ({id: c.id, ...c.expected}))))",
    "Rscript": "v <- jsonlite::read_json('vectors.json');"
    "a <- lapply(v$cases, function(x) c(list(id = x$id), lapply(x$expected, "
    "function(s) as.numeric(unlist(s)))));"
    "jsonlite::write_json(a, 'out.json', digits = NA)",
}


@pytest.mark.slow
@pytest.mark.parametrize("language", REWRITERS)
def test_other_languages_read_it_without_loss(language, file, program):
    subprocess.run([program(language), "-e", REWRITERS[language]], cwd=file.parent, check=True)
    strict = ["--tolerance", "1e-14", "--huge-tolerance", "0", "--complete"]
    assert main(["verify", str(file.parent / "out.json"), *strict]) == 0


def test_the_csv_tables_hold_the_same_numbers(tmp_path):
    options = ["--algorithm", "ncc,mdl", "--vectors-version", "1"]
    assert main(["vectors", str(tmp_path), "--format", "csv", *options]) == 0
    cases = published(["ncc", "mdl"], version=1)
    listed, inputs, expected = (
        [*csv.DictReader((tmp_path / f"{name}.csv").read_text().splitlines())]
        for name in ("cases", "inputs", "expected")
    )
    assert [row["id"] for row in listed] == [case.id for case in cases]
    assert [float(row["value"]) for row in expected] == [*leaves([c.expected for c in cases])]
    values = [float(row["value"]) if row["value"] else None for row in inputs]
    assert values == [*leaves([c.inputs for c in cases])]
    [row] = [r for r in expected if [*r.values()][:4] == ["ncc-001", "log_dominance", "0", "1"]]
    assert row["exact"] == "3/2"


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--format", "csv"], "folder"), (["--algorithm", "cna"], "'cna'")]
)
def test_bad_options(arguments, cause, capsys):
    assert main(["vectors", *arguments]) == 2
    assert cause in capsys.readouterr().err
