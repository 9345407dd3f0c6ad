"""Chapter 12: active learning."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy
from scipy.stats import entropy

from credalnb.active import scores
from credalnb.active.vertices import vertices
from credalnb.conformance.mistakes import MISTAKES
from credalnb.course.checking import Exercise, exercise


@exercise
def count_vertices() -> Exercise:
    return Exercise(
        answer=len(vertices([0.1, 0.2, 0.3], [0.5, 0.4, 0.6])),
        mistakes=[
            (8, "Those are the corners of the box. Most of them do not sum to 1."),
            (6, "Some of your six are the same point."),
            (3, "That is the triangle of the lower bounds. Do the upper bounds cut it?"),
        ],
    )


@exercise
def divergence() -> Exercise:
    committees = [[[0.9, 0.1], [0.5, 0.5]], [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6], [0.2, 0.2, 0.6]]]

    def by(mistake: str) -> Callable[[Any], float]:
        def score(members: Any) -> float:
            mean = np.mean(members, axis=0).tolist()
            return float(np.mean([float(MISTAKES[mistake].divergence(P, mean)) for P in members]))

        return score

    return Exercise(
        answer=lambda members: float(scores.committee(members)),
        cases=[(members,) for members in committees],
        mistakes=[
            (
                by("DivergenceReversed"),
                "It would still be infinite on the members [1, 0] and [0.5, 0.5].",
            ),
            (by("DivergenceInBits"), "Use the natural logarithm."),
            (
                lambda members: sum(entropy(P, np.mean(members, axis=0)) for P in members),
                "That is the sum over the members, which grows with the committee.",
            ),
        ],
    )


@exercise
def greatest_score() -> Exercise:
    C = sympy.Symbol("C", positive=True)
    return Exercise(
        answer=sympy.log(C),  # `scores.credal_committee` gives it for bounds of 0 and 1
        mistakes=[
            (-sympy.log(C), "A divergence is never negative."),
            (sympy.log(C) / C, "Each of the C members is as far from the mean as the others."),
            (C * sympy.log(C), "The score is a mean over the members, not a sum."),
        ],
    )


@exercise
def hardest_rival() -> Exercise:
    def matrix(lower: list[float], upper: list[float]) -> Any:
        D = np.log(lower)[:, None] - np.log(upper)
        return np.where(np.eye(len(D), dtype=bool), 0, D)

    def against_others(D: Any) -> Any:
        return np.where(np.eye(len(D), dtype=bool), np.inf, D)

    return Exercise(
        answer=lambda D: -float(against_others(D).min(axis=1).max()),
        cases=[
            (matrix([0.4, 0.4, 0.001], [0.6, 0.6, 0.01]),),
            (matrix([0.05, 0.7, 0.1], [0.1, 0.85, 0.2]),),
            (matrix([0.1, 0.2, 0.1, 0.3], [0.3, 0.25, 0.2, 0.5]),),
        ],
        mistakes=[
            (scores.credal_uncertainty, "That is still the easiest pair."),
            (lambda D: -D.min(axis=1).max(), "D[a, a] is 0, and a is no rival of itself."),
            (
                lambda D: -against_others(D).min(axis=0).max(),
                "Class a's results against its rivals are in row a, not column a.",
            ),
        ],
    )
