import numpy as np
import pytest
from scipy.stats import entropy

from credalnb.active import scores
from credalnb.active.vertices import vertices


def mean_kl(members):
    return np.mean([entropy(member, members.mean(axis=0)) for member in members])


def test_committee_is_scipys_mean_divergence_with_zeros_too():
    members = np.random.default_rng(0).dirichlet(np.ones(4), (30, 7))
    members[::2, :3] = [0, 0.5, 0.5, 0]
    members[0] = [1, 0, 0, 0]
    assert scores.committee(members) == pytest.approx([*map(mean_kl, members)], abs=1e-14)


@pytest.mark.parametrize("n_classes", [2, 3, 5, 10, 12])
def test_credal_committee_is_the_committee_of_the_vertices(n_classes):
    generator = np.random.default_rng(n_classes)
    P = generator.dirichlet(np.full(n_classes, 0.3), 300)  # more than one block at 10 classes
    widths = generator.choice([0, 1e-12, 0.05, 1], (2, *P.shape))
    lower, upper = np.maximum(P - widths[0], 0), np.minimum(P + widths[1], 1)
    expected = [scores.committee(vertices(*row, seed=3)) for row in zip(lower, upper, strict=True)]
    assert scores.credal_committee(lower, upper, seed=3) == pytest.approx(expected, abs=1e-12)


def test_credal_committee_runs_from_zero_to_log_c():
    lower, upper = [[0, 0, 0], [0.2, 0.3, 0.5]], [[1, 1, 1], [0.2, 0.3, 0.5]]
    assert scores.credal_committee(lower, upper) == pytest.approx([np.log(3), 0])
    assert scores.credal_committee(np.empty((0, 3)), np.empty((0, 3))).shape == (0,)


def test_credal_uncertainty_skips_the_diagonal_and_cannot_overflow():
    D = [[[0, -1], [-2, 0]], [[0, 5000], [-6000, 0]], [[0, -np.inf], [-np.inf, 0]]]
    assert scores.credal_uncertainty(D).tolist() == [1, -5000, np.inf]


def test_credal_uncertainty_measures_the_easiest_pair():
    logs = np.log([[0.4995, 0.4995, 0.001], [0.8, 0.1, 0.1]])
    tied_at_the_top, clear = scores.credal_uncertainty(logs[:, :, None] - logs[:, None, :])
    assert tied_at_the_top < clear
