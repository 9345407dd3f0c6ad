"""The drawings of graphs and of the box of priors show the worked example's numbers."""

import pytest

from credalnb.errors import InputError
from credalnb.exact import learn
from credalnb.examples import EMAILS
from credalnb.plots import style
from credalnb.plots.box import draw_box
from credalnb.plots.graphs import weighted_graphs


def test_each_graph_has_its_arrows_and_its_weight():
    axes = weighted_graphs(learn(EMAILS), ["offer", "signed"]).axes
    arrows = [sum(hasattr(text, "arrow_patch") for text in ax.texts) for ax in axes]
    assert arrows == [0, 1, 1, 2]
    # The Bayes factors are 16/7 and 400/441.
    weights = [1, 400 / 441, 16 / 7, 16 / 7 * 400 / 441]
    assert [ax.texts[-1].get_text() for ax in axes] == [f"{w / sum(weights):.1%}" for w in weights]


def test_too_many_graphs_are_refused():
    with pytest.raises(InputError, match="room"):
        weighted_graphs(learn([(0,) * 6, (1,) * 6]), "ABCDE")


def test_the_corners_of_the_box_carry_the_extreme_probabilities():
    _, ax = style.subplots()
    draw_box(ax, learn(EMAILS), ("yes", "no"), "spam", 0.1)
    labels = {text.xy: text.get_text() for text in ax.texts}
    assert labels[0.1, 0.1] == f"{4131 / (4131 + 5503):.2f}"
    assert labels[0.9, 0.9] == f"{1331 / (1331 + 463):.2f}"
