"""Chapters 12, 12b and 12c: active learning."""

from functools import partial
from typing import Any

import numpy as np

from credalnb.active import scores
from credalnb.active.vertices import vertices
from credalnb.course.checking import AnswerKey


def rows_for_a_width(key: AnswerKey) -> None:
    key.answer = next(n for n in range(100) if 2 / (n + 2) <= 0.05)
    key.wrong(40, "The imaginary rows are in the denominator too.")
    key.wrong(19, "Here s is 2.")


def hardest_rival(key: AnswerKey) -> None:
    def score(D: Any) -> float:
        return -float(np.where(np.eye(len(D), dtype=bool), np.inf, D).min(axis=1).max())

    lowers = [0.4, 0.4, 0.001], [0.05, 0.7, 0.1], [0.1, 0.2, 0.1, 0.3]
    uppers = [0.6, 0.6, 0.01], [0.1, 0.85, 0.2], [0.3, 0.25, 0.2, 0.5]
    for lower, upper in zip(lowers, uppers, strict=True):
        key.cases += [((np.log(lower)[:, None] - np.log(upper)) * (1 - np.eye(len(lower))),)]
    key.answer = score
    key.wrong(scores.credal_uncertainty, "That is still the easiest pair.")
    key.wrong(lambda D: -D.min(axis=1).max(), "D[a, a] is 0, and a is no rival of itself.")
    key.wrong(lambda D: score(D.T), "Class a's results against its rivals are in row a.")
    key.forbidden = ["credalnb.active"]


def count_vertices(key: AnswerKey) -> None:
    key.answer = len(vertices([0.1, 0.2, 0.3], [0.5, 0.4, 0.6]))
    key.wrong(8, "Those are the corners of the box. Most of them do not sum to 1.")
    key.wrong(6, "Some of your six are the same point.")
    key.wrong(3, "That is the triangle of the lower bounds. Do the upper bounds cut it?")


def divergence(key: AnswerKey) -> None:
    def backwards(members: Any) -> float:
        mean = np.mean(members, axis=0)
        return float(np.sum(mean * np.log(mean / members)) / len(members))

    two, three = [[0.9, 0.1], [0.5, 0.5]], [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6], [0.2, 0.2, 0.6]]
    key.cases = [(two,), (three,)]
    key.answer = scores.committee
    key.wrong(backwards, "It would still be infinite on the members [1, 0] and [0.5, 0.5].")
    key.wrong(lambda P: scores.committee(P) / np.log(2), "Use the natural logarithm.")
    key.wrong(lambda P: scores.committee(P) * len(P), "That is the sum over the members.")
    key.forbidden = ["credalnb.active"]


def greatest_score(key: AnswerKey) -> None:
    from sympy import log

    C = key.symbols("C")
    key.answer = log(C)  # `scores.credal_committee` gives it for bounds of 0 and 1
    key.wrong(-key.answer, "A divergence is never negative.")
    key.wrong(key.answer / C, "Each of the C members is as far from the mean as the others.")
    key.wrong(key.answer * C, "The score is a mean over the members, not a sum.")


def lower_probability(key: AnswerKey) -> None:
    def search(sizes: Any, matches: Any, steps: int = 1000) -> float:
        n, n_i, x = np.array(sizes), np.array(matches), np.linspace(0, 1, steps + 1)[:, None]
        own = (n[0] + 1 - x) * (n_i[0] / (n[0] + 1 - x)).prod(axis=1, keepdims=True)
        rivals = (n[1:] + x) * ((n_i[1:] + x[..., None]) / (n[1:] + x)[..., None]).prod(axis=2)
        return float(np.min(own / (own + rivals[0].sum() + rivals - rivals[0])))  # one rival gets x

    many = [[2, 1, 1], [2, 1, 0], [6, 0, 8], [0, 10, 8], [2, 1, 4], [3, 3, 0], [0, 8, 8], [4, 5, 2]]
    key.cases = [
        ([9, 3, 3], [[8, 7], [0, 3], [3, 0]]),
        ([2, 2, 11], [[2, 2, 1], [1, 2, 1], [5, 1, 5]]),
        ([2, 3, 8, 10, 6, 3, 8, 11], many),
    ]
    key.answer = search
    key.wrong(partial(search, steps=1), "The worst prior may split its row.")
    key.tolerance = 1e-3


def paired_margin(key: AnswerKey) -> None:
    strategy, random = np.array([[83, 74, 92, 79], [80, 73, 89, 78]])
    key.answer = 3.18 * np.std(strategy - random, ddof=1) / 2
    key.wrong(3.18 * np.std(strategy - random) / 2, "Divide the sum of squares by 3, not by 4.")
    key.wrong(3.18 * np.std(strategy, ddof=1) / 2, "Use the gains, not the strategy's accuracies.")
