"""The reference pages name only what exists, and leave nothing out."""

import ast
import pkgutil
import re
from importlib.metadata import version
from pathlib import Path

import pytest
import typer
from bs4 import BeautifulSoup

import credalnb
from credalnb import proofs
from credalnb.cli import main
from credalnb.cli.app import build_app
from credalnb.experiments.metrics import SCORE_NAMES
from credalnb.experiments.reproduction.printed import TABLE_1
from docs.hooks import command_line, equation_links

ROOT = Path(__file__).parents[2]
COMMANDS = typer.main.get_command(build_app()).commands
POSTER = [
    *("Naive Bayes", "The best class", "Dominance under one prior"),
    *("The imprecise Dirichlet model", "Dominance under every prior"),
    *("Uncertainty", "Credal uncertainty", "The committee's mean", "Committee"),
    *("Lower and upper probabilities", "The vertices", "Credal committee", "Random"),
]


def page(name):
    return (ROOT / "docs/reference" / name).read_text(encoding="utf-8")


def sections(markdown):
    """The text under each heading of the third level."""
    return dict(re.findall(r"^### (.*)\n((?:(?!##).*\n)*)", markdown, re.MULTILINE))


def missing(markdown):
    """The functions, theorems and tests that the text names, and that do not exist."""
    for name, _ in equation_links.NAME.findall(markdown):
        try:
            pkgutil.resolve_name(f"credalnb.{name}")
        except (ImportError, AttributeError):
            yield name
    for file, test in re.findall(r"(tests/[\w/]+\.py)::(\w+)", markdown):
        source = (ROOT / file).read_bytes() if (ROOT / file).is_file() else ""
        if test not in [getattr(node, "name", None) for node in ast.parse(source).body]:
            yield test


def test_every_name_in_the_index_exists():
    assert list(missing(page("equations.md"))) == []


def test_a_stale_name_is_found():
    stale = """`exact.cma.factor` `exact.cma.gone` `proofs.gone` `tests/gone.py::test_a`
        `tests/exact/test_routes.py::test_worked`
        `tests/exact/test_routes.py::test_worked_answers`"""
    assert list(missing(stale)) == ["exact.cma.gone", "proofs.gone", "test_a", "test_worked"]


def test_no_equation_is_absent():
    titles = {title.partition(":")[0] for title in sections(page("equations.md"))}
    assert titles >= {*(f"Eq. ({n})" for n in range(1, 16)), "Figure 1", *POSTER}


def test_every_equation_has_its_code_proof_test_and_chapter():
    entry = (
        r"- \*\*Code:\*\* (`(exact|vectorized|active)\.[\w.]+`(, )?)+\n"
        r"- \*\*Proof:\*\* ((`proofs\.\w+`(, )?)+|none.+)\n"
        r"- \*\*Test:\*\* (`tests/[\w/]+\.py::\w+`(, )?)+\n"
        r"- \*\*Chapter:\*\* \[(?P<number>\d+)\]\(\.\./learn/0?(?P=number)_"
    )
    entries = sections(page("equations.md"))
    assert [t for t, text in entries.items() if not re.search(entry, text)] == [
        "Eq. (7): an empty line"
    ]


def test_every_theorem_is_in_the_index():
    theorems = {name for name in proofs.__all__ if name.islower()}
    assert theorems == set(re.findall(r"`proofs\.(\w+)`", page("equations.md")))


def test_the_api_has_every_top_level_name():
    assert set(credalnb.__all__) <= set(re.findall(r"::: credalnb\.(\w+)\n", page("api.md")))


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_section_has_every_option_of_its_help(name, capsys):
    assert main([name, "--help"]) == 0
    shown = re.findall(r"^  (?:-\w, )?(--[\w-]+)", capsys.readouterr().out, re.MULTILINE)
    reference = command_line.reference()
    text = sections(reference)[name]
    for title in command_line.SHARED:
        if f"[{title.lower()}]" in text:
            text += reference.partition(f"## {title}")[2].partition("</div>")[0]
    assert set(shown) - {"--help"} <= set(re.findall(r"^\| `(?:-\w, )?(--[\w-]+)", text, re.M))


def test_a_shared_option_is_repeated_only_where_its_default_differs():
    found = sections(command_line.reference())
    assert "default: ncc" in found["query"]
    assert "| `--model" not in found["classify"]


def test_help_text_is_not_read_as_markup():
    assert command_line.text("[a] |b| x<1 --id `c_d`") == r"\[a\] \|b\| x&lt;1 `--id` `c_d`"


def test_the_site_holds_the_generated_parts(site):
    def built(name):
        return BeautifulSoup((site / "reference" / name).read_bytes(), "html.parser").article

    assert {heading["id"] for heading in built("command_line.html")("h3")} == set(COMMANDS)
    assert built("equations.html").select('a[href$="#credalnb.exact.cma.factor"]')
    assert ">>> model = CMAClassifier" in built("api.html").text


def test_the_notation_has_every_score():
    assert all(f"| `{name}` |" in page("notation.md") for name in SCORE_NAMES)


def test_the_notes_give_the_true_means_of_table_1():
    means = re.findall(r"\| [\d.]+ \| ([\d.]+) \|", page("paper_notes.md"))
    assert means == [f"{100 * mean:.1f}" for mean in TABLE_1.mean()]
    assert f"the {TABLE_1['accuracy_indeterminate'].count()} rows" in page("paper_notes.md")


def test_the_citation_has_this_version():
    assert f"version {version('credalnb')}}}" in page("citations.md")
