"""Chapters 13 and 13b: explaining an answer."""

from bisect import bisect
from itertools import product
from math import log

import numpy as np

from credalnb.course.checking import AnswerKey
from credalnb.exact import cma, learn
from credalnb.exact.numbers import rational
from credalnb.examples import EMAILS
from credalnb.extensions.expert_priors import log_odds
from credalnb.extensions.witnesses import fewest_to_fix


def culprits(key: AnswerKey) -> None:
    def fixed_at(terms: list[float]) -> set[int]:
        return {int(i) + 1 for i in fewest_to_fix(worst.sum() - 0.6, np.array(terms) - worst)}

    worst = np.array([-0.9, 0.1, 0.2, 0.3])
    middle, best = [-0.8, 0.7, 0.4, 0.8], [-0.1, 0.8, 1.6, 0.9]
    key.answer = fixed_at(middle)
    key.wrong(fixed_at(best), "A prior is fixed at the middle, not where it helps most.")
    key.wrong({1}, "That feature speaks against a. But how much does fixing its prior add?")
    key.wrong({2}, "Does that lift the total above 0? The class frequencies count too.")


def fewest_for_all(key: AnswerKey) -> None:
    def answer(least: list[float], rises: list[list[float]]) -> int:
        choices = product((0, 1), repeat=len(rises[0]))
        return min(sum(fixed) for fixed in choices if min(np.dot(rises, fixed) + least) > 0)

    def by_pairs(least: list[float], rises: list[list[float]]) -> list[set[int]]:
        return [set(fewest_to_fix(*rival)) for rival in zip(least, np.array(rises), strict=True)]

    key.cases = [
        ([-1, -1], [[3, 2, 0], [0, 2, 3]]),
        ([-1, -1], [[9, 2, 0], [0, 2, 9]]),
        ([-1, -1], [[2, 0, 0], [0, 0, 2]]),
        ([-2], [[1, 1, 1]]),
        ([1, 2], [[1, 1], [1, 1]]),
    ]
    key.answer = answer
    key.wrong(
        lambda *case: len(set().union(*by_pairs(*case))),
        "That joins the best choices against each rival. Could one choice serve for both?",
    )
    key.wrong(lambda *case: max(map(len, by_pairs(*case))), "One set must lift every total.")
    key.forbidden = ["credalnb.extensions"]


def cheapest(key: AnswerKey) -> None:
    def answer(least: float, rises: list[float], prices: list[int]) -> int:
        best = np.zeros(sum(prices) + 1)  # the greatest rise that each budget buys
        for rise, price in zip(rises, prices, strict=True):
            best[price:] = np.maximum(best[price:], best[:-price] + rise)
        return int(np.argmax(least + best > 0))

    def largest_first(least: float, rises: list[float], prices: list[int]) -> int:
        return sum(prices[i] for i in fewest_to_fix(least, np.array(rises)))

    key.cases = [
        (-1.5, [2, 1, 1], [9, 3, 4]),
        (-2, [2, 1, 1], [9, 3, 4]),  # a total of exactly 0 is not enough
        (-3.5, [3, 2, 2], [4, 3, 3]),
        (-40.05, [(i * 7 % 23 + 1) / 8 for i in range(60)], [i * 11 % 17 + 5 for i in range(60)]),
    ]
    key.answer = answer
    key.wrong(largest_first, "Those are the fewest features, and they are not the cheapest.")
    key.max_steps = 2_000_000


def turning_point(key: AnswerKey) -> None:
    def is_single(millionths: int) -> bool:
        return len(cma.predict_set(learn(EMAILS), ("yes", "yes"), millionths / 1e6)) == 1

    key.answer = e = bisect(range(500_000), False, key=is_single) / 1e6
    key.wrong(log(e / (1 - e)), "That is the log odds. The question asks for ε itself.")
    key.wrong(e / (1 - e), "Those are the odds. Turn them into a probability.")
    key.nudge = "Try your ε, and one a little smaller. Do the two sets differ?"


def upper_end(key: AnswerKey) -> None:
    def clipped(epsilon: float) -> float:
        p = min(1 - epsilon, 1 - 1e-16)
        return log(p / (1 - p))

    key.cases = [(0.1,), (0.4,), (1e-20,), (1e-300,)]
    key.answer = lambda epsilon: log_odds(1 - rational(epsilon))
    key.wrong(clipped, "Every tiny ε gives you the same number. Where are its digits lost?")
    key.wrong(lambda epsilon: -log(epsilon), "That is close for a tiny ε, but try 0.4.")
    key.forbidden = ["credalnb.extensions"]
