"""The annotated paper names only what exists, and leaves nothing out."""

import re
from types import SimpleNamespace

import pytest

from credalnb import proofs
from docs.hooks import equation_links

PAGE = (equation_links.ROOT / "docs/reference/equations.md").read_text(encoding="utf-8")
POSTER = [
    *("Naive Bayes", "The best class", "Dominance under one prior"),
    *("The imprecise Dirichlet model", "Dominance under every prior"),
    *("Uncertainty", "Credal uncertainty", "The committee's mean", "Committee"),
    *("Lower and upper probabilities", "The vertices", "Credal committee", "Random"),
]


def build(markdown):
    page = SimpleNamespace(file=SimpleNamespace(src_uri="reference/equations.md"))
    return equation_links.on_page_markdown(markdown, page)


def test_every_equation_has_its_code_and_its_chapter():
    entries = {heading[4:-1]: items for heading, _, items in equation_links.ENTRY.findall(PAGE)}
    assert list(entries) == re.findall(r"^### (.*)", PAGE, re.MULTILINE)
    numbered = [f"Eq. ({n})" for n in range(1, 16) if n != 7]  # that line of the paper is empty
    assert {title.partition(":")[0] for title in entries} >= {*numbered, "Figure 1", *POSTER}
    assert all("**Code:** `" in items and "**Chapter:** [" in items for items in entries.values())


def test_every_theorem_is_shown_once():
    assert sorted(re.findall(r"`proofs\.(\w+)`", PAGE)) == sorted(proofs.THEOREMS)


def test_the_page_holds_the_shipped_source_and_no_pasted_code():
    assert "def " not in PAGE
    built = re.sub(r"<[^>]*>", "", build(re.sub(r"- \*\*Proof:.*\n", "", PAGE)))
    assert "return mixture(p, isolated, linked_1) / mixture(p, isolated, linked_2)" in built
    assert "def test_worked_answers(instance):" in built


def test_the_worked_example_reaches_the_value_worked_by_hand():
    assert equation_links.worked_example().count(r"\frac{4131}{5503}") == 3


@pytest.mark.parametrize(
    "item",
    [
        "**Code:** `exact.cma.gone`",
        "**Proof:** `proofs.gone`",
        "**Test:** `tests/exact/test_routes.py::test_gone`",
    ],
)
def test_a_stale_name_stops_the_build(item):
    with pytest.raises((AttributeError, KeyError), match="gone"):
        build(f"### Title\n\nText.\n\n- {item}\n")
