"""Run the page on labelling, and compare with scikit-activeml where it has the same score."""

import doctest
import shlex
from pathlib import Path

import numpy as np
import pytest
from skactiveml.pool import average_kl_divergence, uncertainty_scores

from credalnb.active import score_pool, scores
from tests.cli.running import run
from tests.cli.test_how_to_pages import blocks

PAGE = "labelling.md"


def test_the_command_prints_what_the_page_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ((name, content),) = blocks(PAGE, r'text title="(\S+)"')
    Path(name).write_text(content, encoding="utf-8")
    (block,) = blocks(PAGE, "console")
    line, shown = block.split("\n", 1)
    outcome = run(capsys, *shlex.split(line.removeprefix("$ credalnb ")))
    assert outcome.err + outcome.out == shown


def test_our_scores_drive_the_scikit_activeml_loop_on_the_page():
    session = "\n".join(blocks(PAGE, "pycon"))
    examples = doctest.DocTestParser().get_doctest(session, {}, PAGE, None, 0)
    results = doctest.DocTestRunner().run(examples, clear_globs=False)
    assert results.attempted and not results.failed

    X, y, strategy = (examples.globs[name] for name in ("X", "y", "strategy"))
    assert np.count_nonzero(~np.isnan(y)) == 30
    ours, picked = score_pool(X, y), strategy.query(X, y, [0, 1, 2], batch_size=20)
    assert ours[picked].tolist() == sorted(ours[np.isnan(y)], reverse=True)[:20]


def test_the_precise_scores_are_scikit_activemls():
    members = np.random.default_rng(0).dirichlet(np.ones(4), (50, 10))
    assert scores.committee(members) == pytest.approx(average_kl_divergence(members.swapaxes(0, 1)))
    assert 1 + scores.uncertainty(members[:, 0]) == pytest.approx(uncertainty_scores(members[:, 0]))
