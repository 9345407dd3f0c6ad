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
from credalnb.extensions.witnesses import Explanation, fewest_to_fix

Rises = Sequence[Sequence[float]]


def signed_offer() -> Explanation:
    X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
    return CMAClassifier(epsilon=0.1).fit(X, y).explain(["yes", "yes"])


@exercise
def witness() -> Exercise:
    worst = signed_offer().compare("ham", "spam").witness
    assert worst is not None
    offer, signed = worst.link_prior
    return Exercise(
        answer=[offer, signed],
        mistakes=[
            ([signed, offer], "That is the best prior for ham. You want the worst."),
            ([signed, signed], "Each feature chooses its own end. Do both speak for ham?"),
            ([offer, offer], "Each feature chooses its own end. Do both speak for spam?"),
        ],
    )


@exercise
def turning_point() -> Exercise:
    critical = signed_offer().critical_log_odds
    assert critical is not None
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
