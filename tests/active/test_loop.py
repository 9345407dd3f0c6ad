import tracemalloc

import numpy as np
import pytest

from credalnb import NaiveBayesClassifier, load_dataset
from credalnb.active import query
from credalnb.active.loop import choose, label_in_turns
from credalnb.active.pool import Pool, quantile_cuts
from credalnb.active.strategies import Strategy
from credalnb.active.tables import learner
from credalnb.estimators.encoding import Features
from credalnb.experiments.learning_curves import MODELS, PAIRS

X, CLASS = load_dataset("iris")
Y = CLASS.cat.codes.to_numpy()
ENCODER, CODES = Features(X).encode(quantile_cuts)
POOL = Pool(CODES, ENCODER.n_states, 3)


def strategy_of(name, model, n_features=4):
    return Strategy(name, learner(MODELS[model](), range(n_features)))


def queries(pair, labels, budget=30, batch=5):
    turns = label_in_turns(POOL, labels.__getitem__, strategy_of(*pair), budget, batch, seed=1)
    return [turn.rows.tolist() for turn in turns]


@pytest.mark.parametrize("pair", PAIRS)
def test_labels_not_yet_queried_cannot_change_the_next_query(pair):
    original = queries(pair, Y)
    generator = np.random.default_rng(0)
    changed_later = []
    for turn in range(5):
        bought = [row for rows in original[:turn] for row in rows]
        altered = (Y + generator.integers(1, 3, size=len(Y))) % 3
        altered[bought] = Y[bought]
        again = queries(pair, altered)
        assert again[: turn + 1] == original[: turn + 1]
        changed_later.append(again != original)
    assert any(changed_later) == (pair[0] != "random")  # once queried, a label does count


@pytest.mark.parametrize(("name", "model"), PAIRS)
def test_asking_again_with_each_batch_labelled_is_the_loop(name, model):
    labels = np.full(len(Y), None)
    for expected in queries((name, model), Y, budget=20):
        rows = query(X, labels, 5, name, MODELS[model](), classes=range(3), seed=1).rows
        assert rows.tolist() == expected
        labels[rows] = Y[rows]


def test_batches_stop_at_the_budget_and_at_the_end_of_the_pool():
    assert [*map(len, queries(PAIRS[1], Y, budget=12))] == [5, 5, 2]
    everything = queries(PAIRS[3], Y, budget=999, batch=64)
    assert sorted(row for rows in everything for row in rows) == list(range(150))


def test_every_strategy_starts_as_random_does():
    assert len({tuple(queries(pair, Y, budget=5)[0]) for pair in PAIRS}) == 1


def test_the_highest_scores_come_first_and_nan_never():
    chosen = choose(np.array([1, np.nan, np.inf, -2, 3]), 9, np.zeros_like)
    assert chosen.rows.tolist() == [2, 4, 0, 3]
    assert chosen.scores.tolist() == [np.inf, 3, 1, -2]
    assert (chosen.n_unlabelled, chosen.tied_share) == (4, 0)


def test_ties_are_counted_and_broken_evenly_whatever_the_rounding():
    scores = np.array([0.1 + 0.2, 0.3, 0.3, 0.0, 0.9])
    picks = [choose(scores, 2, np.zeros_like, seed) for seed in range(300)]
    assert {(pick.rows[0], pick.n_tied, pick.tied_share) for pick in picks} == {(4, 3, 0.6)}
    assert np.bincount([pick.rows[1] for pick in picks]) == pytest.approx([100] * 3, abs=25)


def test_the_second_score_orders_only_rows_that_tie():
    scores, second = np.array([5.0, 1, 1, 1, 1, 0]), np.array([0.0, 2, 3, 1, 2, 9])
    picks = [choose(scores, 3, second.take, seed) for seed in range(20)]
    assert {tuple(pick.rows) for pick in picks} == {(0, 2, 1), (0, 2, 4)}
    assert {(pick.n_tied, pick.n_by_chance) for pick in picks} == {(4, 2)}


@pytest.mark.parametrize("name", ["credal-uncertainty", "credal-committee", "credal-width"])
def test_where_every_row_ties_the_companion_chooses_and_not_the_seed(name):
    pixels, digit = load_dataset("digits")
    pixels, known = (pixels > 8).astype("category"), np.arange(len(digit)) < 10
    chosen = [query(pixels, digit.where(known), 5, name, seed=seed) for seed in (0, 1)]
    assert chosen[0].tied_share > 0.9 and chosen[0].n_by_chance < 5
    sure = NaiveBayesClassifier().fit(pixels[known], digit[known]).predict_proba(pixels).max(axis=1)
    for each in chosen:
        assert sure[each.rows] == pytest.approx(np.sort(sure[~known])[:5])


def test_the_companion_tells_rows_apart_even_where_its_probabilities_round_to_one():
    ones = np.tri(61, 60, -1)[[0, 60, 60, 59, 58]]  # rows with this many ones
    assert {
        query(ones, [0, 1, *[None] * 3], 1, "uncertainty", seed=s).rows[0] for s in range(9)
    } == {4}


@pytest.mark.parametrize("pair", [PAIRS[2], PAIRS[3], PAIRS[6]])
def test_memory_does_not_hold_every_pair_or_vertex_of_every_row(pair):
    generator = np.random.default_rng(0)
    pool = Pool(generator.integers(3, size=(6000, 4)), [3] * 4, 60)
    labels = np.where(np.arange(6000) < 2000, generator.integers(60, size=6000), -1)
    tracemalloc.start()
    strategy_of(*pair).score(pool, labels)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000 * 60 * 60 * 8  # D alone
