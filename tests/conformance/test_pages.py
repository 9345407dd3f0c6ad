"""What the conformance pages show is what happens."""

import doctest
import json
import re
import sys
from pathlib import Path

import pytest

from credalnb.cli import main
from credalnb.conformance.cases.stages import STAGES
from credalnb.conformance.cases.vectors import published
from tests.conformance.implementations import shell_command

DOCS = Path(__file__).resolve().parents[2] / "docs"
ADAPTERS = DOCS / "use" / "adapters"


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def blocks(language, page="use/verify.md"):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def verify(*command, options=()):
    return main(["verify", "--command", shell_command(*command), "--algorithm", "bma", *options])


def edited(name, old, new, folder):
    source = (ADAPTERS / name).read_text(encoding="utf-8")
    assert old in source
    (folder / name).write_text(source.replace(old, new), encoding="utf-8")
    return folder / name


def test_the_python_adapter_passes():
    assert verify(sys.executable, ADAPTERS / "adapter.py", options=["--algorithm", "mdl"]) == 0
    assert verify(sys.executable, ADAPTERS / "adapter.py", options=["--random", "10"]) == 0


@pytest.mark.slow
def test_the_r_adapter_passes_as_shown(program, capsys):
    assert verify(program("Rscript"), ADAPTERS / "adapter.R") == 0
    assert capsys.readouterr().out == blocks("console")[0].partition("\n")[2]


@pytest.mark.slow
def test_jsonlites_rounding_is_named(program, tmp_path, capsys):
    assert verify(program("Rscript"), edited("adapter.R", ", digits = NA", "", tmp_path)) == 1
    assert "digits = NA" in capsys.readouterr().out


def test_the_failure_is_as_shown(tmp_path, capsys):
    old, new = "log_likelihood(pooled, s)", "log_likelihood(pooled, s / C)"
    assert verify(sys.executable, edited("adapter.py", old, new, tmp_path)) == 1
    assert blocks("text")[0] in capsys.readouterr().out


@pytest.mark.slow
def test_the_python_examples_run():
    namespace = {}
    for block in blocks("python"):
        exec(block, namespace)
    namespace["test_committee_score"]()
    namespace["test_mine"]()
    [session] = blocks("pycon", "reference/conformance_mistakes.md")
    example = doctest.DocTestParser().get_doctest(session, {}, "mistakes", None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_the_worked_case_is_a_published_one():
    request, answer = map(json.loads, blocks("json"))
    [case] = [case for case in published(["cma"]) if case.request == request]
    assert answer.items() <= (case.expected | {"id": case.id}).items()
    worked = read("reference/conformance_algorithms.md").partition("## A worked case")[2]
    rows = re.findall(r"\| `(\w+)` \| `(.*)` \|", worked)
    assert len(rows) == 10
    for stage, shown in rows:
        value = case.exact.get(stage.removeprefix("log_"), case.expected[stage])
        assert shown == json.dumps(value).replace('"', "")


def test_every_input_and_stage_is_defined():
    page = read("reference/conformance_algorithms.md")
    names = {name for case in published() for name in [*case.request, *case.expected]}
    assert [name for name in names if f"`{name}`" not in page] == []


def test_every_stage_links_to_a_chapter():
    chapters = {stage.chapter for stages in STAGES.values() for stage in stages.values()}
    assert [name for name in chapters if not (DOCS / "learn" / f"{name}.py").is_file()] == []
