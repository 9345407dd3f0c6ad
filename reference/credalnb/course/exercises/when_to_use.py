"""Chapter 10: when to use which."""

from functools import partial
from math import ceil, comb

import numpy as np

from credalnb.course.checking import AnswerKey
from credalnb.vectorized.utility import u65_utility, u80_utility


def utility(key: AnswerKey) -> None:
    z = np.array([1, 1 / 2, 0, 1 / 3])
    key.answer = u65_utility(z).mean()
    key.wrong(z.mean(), "That is the mean of z. Apply u65 to each.")
    key.wrong(u80_utility(z).mean(), "That is u80.")
    key.wrong((1 + 0.65 * 2) / 4, "Only a set of two earns 0.65. What is z for a set of three?")


def break_even(key: AnswerKey) -> None:
    from sympy import solve

    u, ratio = key.symbols("u ratio")
    [key.answer] = solve(ratio - u * (ratio + 1), ratio)
    key.wrong(u, "That bounds p1 / (p1 + p2). The question asks for p1 / p2.")
    key.wrong(1 / key.answer, "That bounds p2 / p1.")


def matched_accuracy(key: AnswerKey) -> None:
    def accuracy(confidence: list[float], right: list[bool], n: int, sign: int = 1) -> float:
        return float(np.array(right)[np.argsort(sign * np.array(confidence))[-n:]].mean())

    confidence, right = [0.6, 0.95, 0.7, 0.9, 0.55, 0.8], [True, True, False, False, False, True]
    key.cases = [(confidence, right, n) for n in (1, 2, 3, 5)]
    key.answer = accuracy
    key.wrong(partial(accuracy, sign=-1), "You answer the least confident rows.")
    key.wrong(
        lambda confidence, right, n: accuracy(confidence, right, n) * n / len(right),
        "Divide by the number of rows answered.",
    )
    key.wrong(
        lambda confidence, right, n: accuracy(right, right, n),
        "You choose the rows by whether they are right, which no classifier can know.",
    )
    key.forbidden = ["credalnb.experiments"]


def conformal(key: AnswerKey) -> None:
    def cutoff(scores: list[float], coverage: float, new_rows: int = 1, spare: int = 0) -> float:
        return sorted(scores, reverse=True)[ceil((len(scores) + new_rows) * coverage) + spare - 1]

    scores = [0.9, 0.3, 0.75, 0.6, 0.95, 0.1, 0.8, 0.45, 0.7, 0.85]
    key.cases = [(scores, 0.5), *((scores[:n], 0.75) for n in (8, 7, 10)), (scores, 0.25)]
    key.answer = cutoff
    too_high = partial(cutoff, new_rows=0)
    key.wrong(too_high, "With few scores, this cutoff still covers too seldom.")
    key.wrong(
        partial(too_high, spare=1), "This is sometimes one rank more cautious than it need be."
    )
    key.forbidden = ["credalnb.experiments"]


def unlucky_calibration(key: AnswerKey) -> None:
    def at_most(low_scores: int) -> float:
        return sum(comb(19, j) * 0.2**j * 0.8 ** (19 - j) for j in range(low_scores + 1))

    key.answer = at_most(1)
    key.wrong(at_most(0), "That is for a cutoff at the lowest score. Which score is the cutoff?")
    key.wrong(at_most(2), "That is for a cutoff at the third lowest score. Count again.")
    key.wrong(1 - at_most(1), "That is the probability of a coverage of 80% or more.")
