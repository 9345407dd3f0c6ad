"""Chapter 10: when to use which."""

from collections.abc import Callable
from math import ceil

import numpy as np
import sympy

from credalnb.course.checking import Exercise, exercise
from credalnb.experiments import metrics
from credalnb.experiments.reproduction import rivals, threshold


@exercise
def utility() -> Exercise:
    truth = [0, 0, 0, 0]
    sets = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1], [1, 1, 1]], dtype=bool)
    return Exercise(
        answer=metrics.u65(truth, sets),
        mistakes=[
            (metrics.discounted_accuracy(truth, sets), "That is the mean of z. Apply u65 to each."),
            (metrics.u80(truth, sets), "That is u80."),
            ((1 + 0.65 + 0.65) / 4, "Only a set of two earns 0.65. What is z for a set of three?"),
        ],
    )


@exercise
def break_even() -> Exercise:
    u, ratio = sympy.symbols("u ratio", positive=True)
    (answer,) = sympy.solve(ratio - u * (ratio + 1), ratio)
    return Exercise(
        answer=answer,
        mistakes=[
            (u, "That bounds p1 / (p1 + p2). The question asks for p1 / p2."),
            (1 / answer, "That bounds p2 / p1."),
        ],
    )


@exercise
def matched_accuracy() -> Exercise:
    def accuracy(confidence: list[float], right: list[bool], n: int) -> float:
        answered = threshold.most_confident(np.array(confidence), n)
        return threshold.accuracy(np.array(right), answered)

    confidence, right = [0.6, 0.95, 0.7, 0.9, 0.55, 0.8], [True, True, False, False, False, True]
    return Exercise(
        answer=accuracy,
        cases=[(confidence, right, n) for n in (1, 2, 3, 5)],
        mistakes=[
            (
                lambda confidence, right, n: accuracy([-c for c in confidence], right, n),
                "You answer the least confident rows.",
            ),
            (
                lambda confidence, right, n: accuracy(confidence, right, n) * n / len(right),
                "Divide by the number of rows answered.",
            ),
            (
                lambda confidence, right, n: min(sum(right), n) / n,
                "You choose the rows by whether they are right, which no classifier can know.",
            ),
        ],
    )


@exercise
def conformal() -> Exercise:
    def with_rank(rank: Callable[[int, float], int]) -> Callable[[list[float], float], float]:
        return lambda scores, coverage: sorted(scores)[::-1][rank(len(scores), coverage) - 1]

    scores = [0.9, 0.3, 0.75, 0.6, 0.95, 0.1, 0.8, 0.45, 0.7, 0.85]
    return Exercise(
        answer=lambda scores, coverage: rivals.conformal_cutoff(np.array(scores), coverage),
        cases=[(scores, 0.5), (scores[:8], 0.75), (scores[:7], 0.75)],
        mistakes=[
            (
                with_rank(lambda n, coverage: ceil(n * coverage)),
                "With few scores, this cutoff still covers too seldom.",
            ),
            (
                with_rank(lambda n, coverage: ceil(n * coverage) + 1),
                "This is sometimes one rank more cautious than it need be.",
            ),
        ],
    )
