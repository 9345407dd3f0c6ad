"""Chapter 13: explaining an answer."""

from collections.abc import Sequence
from itertools import product
from math import exp, log

import numpy as np

from credalnb.course.checking import Exercise, exercise
from credalnb.estimators import CMAClassifier
from credalnb.exact.numbers import rational
from credalnb.examples import EMAILS
from credalnb.extensions.expert_priors import log_odds
from credalnb.extensions.witnesses import fewest_to_fix

Rises = Sequence[Sequence[float]]


@exercise
def culprits() -> Exercise:
    least = np.array([-0.9, 0.1, 0.2, 0.3])
    middle, greatest = np.array([[-0.8, 0.7, 0.4, 0.8], [-0.1, 0.8, 1.6, 0.9]])

    def fixed_at(terms: np.ndarray) -> set[int]:
        return {int(i) + 1 for i in fewest_to_fix(least.sum() - 0.6, terms - least)}

    return Exercise(
        answer=fixed_at(middle),
        mistakes=[
            (fixed_at(greatest), "A prior is fixed at the middle, not where it helps most."),
            ({1}, "That feature speaks against a. But how much does fixing its prior add?"),
            ({2}, "Does that lift the total above 0? The class frequencies count too."),
        ],
    )


@exercise
def turning_point() -> Exercise:
    X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
    [critical] = CMAClassifier().fit(X, y).critical_log_odds([["yes", "yes"]])
    return Exercise(
        answer=1 / (1 + exp(-critical)),
        mistakes=[
            (critical, "That is the log odds. The question asks for ε itself."),
            (exp(critical), "Those are the odds. Turn them into a probability."),
        ],
        nudge="Try your ε, and one a little smaller. Do the two sets differ?",
    )


@exercise
def upper_end() -> Exercise:
    def clipped(epsilon: float) -> float:
        p = min(1 - epsilon, 1 - 1e-16)
        return log(p / (1 - p))

    return Exercise(
        answer=lambda epsilon: log_odds(1 - rational(epsilon)),
        cases=[(0.1,), (0.4,), (1e-20,), (1e-300,)],
        mistakes=[
            (clipped, "Every tiny ε gives you the same number. Where are its digits lost?"),
            (lambda epsilon: -log(epsilon), "That is close for a tiny ε, but try 0.4."),
        ],
    )


@exercise
def fewest_for_all() -> Exercise:
    def answer(least: Sequence[float], rises: Rises) -> int:
        choices = product((0, 1), repeat=len(rises[0]))
        return min(sum(fixed) for fixed in choices if min(np.dot(rises, fixed) + least) > 0)

    def by_pairs(least: Sequence[float], rises: Rises) -> list[set[int]]:
        return [set(fewest_to_fix(*rival)) for rival in zip(least, np.array(rises), strict=True)]

    return Exercise(
        answer=answer,
        cases=[
            ([-1, -1], [[3, 2, 0], [0, 2, 3]]),
            ([-1, -1], [[2, 0, 0], [0, 0, 2]]),
            ([-2], [[1, 1, 1]]),
            ([1, 2], [[1, 1], [1, 1]]),
        ],
        mistakes=[
            (
                lambda least, rises: len(set().union(*by_pairs(least, rises))),
                "That joins the best choices against each rival. Could one choice serve for both?",
            ),
            (
                lambda least, rises: max(map(len, by_pairs(least, rises))),
                "The same features must lift every total.",
            ),
        ],
    )
