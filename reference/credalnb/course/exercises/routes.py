"""Chapter 7: three routes to one answer."""

from math import log

import numpy as np
import sympy
from scipy.special import expit, logit, softmax

from credalnb.course.checking import Exercise, exercise
from credalnb.exact.dash_cooper import mixture

NANOSECONDS_IN_A_DAY = 86_400 * 10**9


@exercise
def one_day() -> Exercise:
    return Exercise(
        answer=int(log(NANOSECONDS_IN_A_DAY, 4)),
        mistakes=[(int(log(NANOSECONDS_IN_A_DAY, 2)), "That is one corner. There are 2^N.")],
    )


@exercise
def underflow() -> Exercise:
    rows = next(n for n in range(2000) if 20 * n > 1074)
    return Exercise(
        answer=rows,
        mistakes=[
            (1075, "That is for one feature. The product has twenty factors."),
            (rows - 1, "There the product is still a float, just."),
        ],
    )


@exercise
def sensitivity() -> Exercise:
    w, linked, isolated = sympy.symbols("w linked isolated", positive=True)
    by_w = mixture(w, isolated, linked).diff(w)
    return Exercise(
        answer=by_w * w * (1 - w),
        mistakes=[(by_w, "That is the derivative by w. Use the chain rule to get to z.")],
    )


@exercise
def stable_blend() -> Exercise:
    def answer(linked: float, isolated: float, log_c: float, log_0: float, p: float) -> float:
        return softmax([0, logit(p) + (log_c - log_0)]) @ [isolated, linked]

    def lossy(linked: float, isolated: float, log_c: float, log_0: float, p: float) -> float:
        return mixture(expit(logit(p) + (log_c - log_0)), isolated, linked)

    return Exercise(
        answer=answer,
        cases=[
            (0.9, 0.5, -4.5, -5.3, 0.5),
            (0.9, 0.5, -5e6, -5e6 - 2, 0.1),
            (0.2, 0.5, -3e6, -4e6, 1e-5),
            (0.2, 0.5, -4e6, -3e6, 0.9),
            (1e-15, 0.5, -60.0, -100.0, 0.5),
        ],
        mistakes=[
            (lossy, "Nearly. When w rounds to 1, subtracting it from 1 leaves nothing."),
            (
                lambda a, b, log_c, log_0, p: answer(a, b, log_c, log_0, 0.5),
                "The link prior has no effect.",
            ),
        ],
    )


@exercise
def wide_table() -> Exercise:
    def padded(classes: list[float], thetas: list[list[float]]) -> np.ndarray:
        joint = np.prod([classes, *thetas], axis=0) + 1e-300
        return joint / joint.sum()

    return Exercise(
        answer=lambda classes, thetas: softmax(np.log([classes, *thetas]).sum(axis=0)),
        cases=[
            ([0.6, 0.4], [[0.3, 0.8], [0.5, 0.7]]),
            ([0.6, 0.4], [[0.5, 0.5005]] * 2000),
            ([0.2, 0.3, 0.5], [[0.1, 0.2, 0.3], [0.3, 0.15, 0.1]] * 1000),
        ],
        mistakes=[(padded, "On thousands of features, every product is still 0.")],
        tolerance=1e-6,
    )
