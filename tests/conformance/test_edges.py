"""The far end of each dimension decides a set, and a program that is right in doubles passes."""

import subprocess
import sys
from functools import partial
from itertools import islice

import pytest

from credalnb.conformance.cases.plans import fresh
from credalnb.conformance.cases.vectors import Tolerance, published
from credalnb.conformance.programs.commands import ask_program
from credalnb.conformance.verifying import Verification
from tests.conformance.implementations import shell_command
from tests.conformance.planted.measure import SOURCE, bugs

FAR_ENDS = {
    *("close", "tiny_strength", "vast_strength", "vast_counts"),
    *("over_1024_features", "over_256_states", "over_64_classes"),
}


@pytest.fixture
def sets_of(program, tmp_path):
    """Ask a version of the JavaScript implementation for its sets alone."""

    def ask(source):
        (tmp_path / "sets.mjs").write_text(
            source.replace("...stages }", "set: stages.set }"), "utf-8"
        )
        command = shell_command(program("node"), tmp_path / "sets.mjs")
        return partial(ask_program, command, 120)

    return ask


@pytest.fixture(scope="module")
def fresh_cases():
    return list(islice(fresh("cma", seed=1), 150))


@pytest.mark.slow
def test_published_and_fresh_cases_reach_every_far_end(fresh_cases):
    for cases in (published(["cma"]), published(["ncc"]), fresh_cases):
        assert {flag for case in cases for flag in case.flags} >= FAR_ENDS
    assert min(case.request["epsilon"] for case in fresh_cases) < 1e-280


@pytest.mark.slow
@pytest.mark.parametrize(
    "bug",
    [
        "log Bayes factor clamped to ±30",
        "upper end in single precision",
        "strength floored at 1e-6",
        "strength capped at 1,000",
        "an estimate's total in 32 bits",
        "room for 1,024 features",
        "the instance in unsigned bytes",
        "dominated classes in a 32-bit mask",
        "dominance margin of 1e-6",
    ],
)
def test_the_far_end_decides_a_set(bug, sets_of, fresh_cases):
    ask, verification = sets_of(bugs()["first"][bug]), Verification(["cma"], Tolerance())
    only_published = "total" in bug
    for cases in [published(["cma"])[85:], fresh_cases][: 1 if only_published else 2]:
        answers = ask(cases).answers
        assert any(answers[case.id]["set"] != case.expected["set"] for case in cases)
    if "clamped" in bug:
        [outcome] = verification.check_stages(ask).outcomes
        assert outcome.diagnosis.causes == [] and outcome.diagnosis.flags["tiny_epsilon"][0] >= 3


@pytest.mark.slow
def test_a_right_program_gives_the_fresh_sets(sets_of, fresh_cases):
    assert (
        Verification(["cma"], Tolerance()).assess(fresh_cases, sets_of(SOURCE)(fresh_cases)).passed
    )


IN_A_BROWSER = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "sklearn", "matplotlib", "subprocess"]))
import threading
threading.Thread.start = None

from credalnb.conformance import examine

class First:
    def fit(self, X, y): pass
    def predict_set(self, X): return [[0] for row in X]

print(examine(lambda case: {"posterior": [1, 0]}, "nb", small=True))
print(examine(First, "cma", small=True).passed)
"""


def test_it_needs_nothing_that_a_browser_lacks():
    output = subprocess.check_output([sys.executable, "-c", IN_A_BROWSER])
    assert b"nb first differs at stage posterior" in output and output.split()[-1] == b"False"
