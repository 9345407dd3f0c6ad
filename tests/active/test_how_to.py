"""Run the pages on labelling and explaining, and compare with scikit-activeml's scores."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from skactiveml.pool import average_kl_divergence, uncertainty_scores

from credalnb.active import scores
from tests.cli.running import run

PAGES = Path(__file__).resolve().parents[2] / "docs" / "use"


@pytest.mark.parametrize("page", ["labelling.md", "explain.md"])
def test_each_snippet_runs_alone_and_prints_what_the_page_shows(
    page, tmp_path, monkeypatch, capsys
):
    def blocks(opening):
        text = (PAGES / page).read_text(encoding="utf-8")
        found = re.findall(rf"^```{opening}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
        assert found
        return found

    monkeypatch.chdir(tmp_path)
    for name, content in blocks(r'text title="(\S+)"'):
        Path(name).write_text(content, encoding="utf-8")
    for block in blocks("console"):
        line, shown = block.split("\n", 1)
        outcome = run(capsys, *shlex.split(line.removeprefix("$ credalnb ")))
        assert outcome.err + outcome.out == shown
    for code in blocks("python"):
        exec(code, {"__name__": "snippet"})
        assert capsys.readouterr().out.splitlines() == re.findall("  # (.*)", code)


def test_the_precise_scores_are_scikit_activemls():
    members = np.random.default_rng(0).dirichlet(np.ones(4), (50, 10))
    assert scores.committee(members) == pytest.approx(average_kl_divergence(members.swapaxes(0, 1)))
    assert 1 + scores.uncertainty(members[:, 0]) == pytest.approx(uncertainty_scores(members[:, 0]))
