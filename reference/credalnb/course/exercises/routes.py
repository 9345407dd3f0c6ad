"""Chapter 7: three routes to one answer."""

from decimal import MAX_EMAX, MIN_EMIN, Decimal, localcontext
from math import log

import numpy as np

from credalnb.course.checking import AnswerKey
from credalnb.exact import cma
from credalnb.exact.dash_cooper import mixture
from credalnb.vectorized.special import expit


def one_day(key: AnswerKey) -> None:
    nanoseconds = 86_400 * 10**9
    key.answer = int(log(nanoseconds, 4))
    key.wrong(int(log(nanoseconds, 2)), "That is one corner. There are 2^N.")


def underflow(key: AnswerKey) -> None:
    key.answer = next(rows for rows in range(2000) if 20 * rows > 1074)
    key.wrong(1075, "That is for one feature. The product has twenty factors.")
    key.wrong(key.answer - 1, "There the product is still a float, just.")


def sensitivity(key: AnswerKey) -> None:
    w, linked, isolated = key.symbols("w linked isolated")
    by_w = mixture(w, isolated, linked).diff(w)
    key.answer = by_w * w * (1 - w)
    key.wrong(by_w, "That is the derivative by w. Use the chain rule to get to z.")


def stable_blend(key: AnswerKey) -> None:
    def answer(linked: float, isolated: float, log_c: float, log_0: float, p: float) -> float:
        z = log(p / (1 - p)) + (log_c - log_0)
        return float(expit(z) * linked + expit(-z) * isolated)

    def lossy(linked: float, isolated: float, log_c: float, log_0: float, p: float) -> float:
        w = answer(1, 0, log_c, log_0, p)
        return mixture(w, isolated, linked)

    def flat(linked: float, isolated: float, log_c: float, log_0: float, p: float) -> float:
        return answer(linked, isolated, log_c, log_0, 0.5)

    key.cases = [
        (0.9, 0.5, -4.5, -5.3, 0.5),
        (0.9, 0.5, -5e6, -5e6 - 2, 0.1),
        (0.2, 0.5, -3e6, -4e6, 1e-5),
        (0.2, 0.5, -4e6, -3e6, 0.9),
        (1e-15, 0.5, -60.0, -100.0, 0.5),
    ]
    key.answer = answer
    key.wrong(lossy, "Nearly. When w rounds to 1, subtracting it from 1 leaves nothing.")
    key.wrong(flat, "The link prior has no effect.")


def wide_table(key: AnswerKey) -> None:
    def answer(classes: list[float], thetas: list[list[float]]) -> np.ndarray:
        log_joint = np.log([classes, *thetas]).sum(axis=0)
        return np.exp(log_joint - np.logaddexp.reduce(log_joint))

    def padded(classes: list[float], thetas: list[list[float]]) -> np.ndarray:
        joint = np.prod([classes, *thetas], axis=0) + 1e-300
        return joint / joint.sum()

    key.cases = [
        ([0.6, 0.4], [[0.3, 0.8], [0.5, 0.7]]),
        ([0.6, 0.4], [[0.5, 0.5005]] * 2000),
        ([0.2, 0.3, 0.5], [[0.1, 0.2, 0.3], [0.3, 0.15, 0.1]] * 1000),
    ]
    key.answer = answer
    key.wrong(padded, "On thousands of features, every product is still 0.")
    key.tolerance = 1e-6


def edge_of_floats(key: AnswerKey) -> None:
    def answer(log_0: float, log_1: float, log_2: float, log_b: float, epsilon: float) -> float:
        with localcontext(prec=400, Emin=MIN_EMIN, Emax=MAX_EMAX):  # room for the plain formula
            isolated, one, two, B = (Decimal(x).exp() for x in (log_0, log_1, log_2, log_b))
            return float(cma.least_factor(isolated, B * one, B * two, Decimal(epsilon)).ln())

    def clipped(log_0: float, log_1: float, log_2: float, log_b: float, epsilon: float) -> float:
        return answer(log_0, log_1, log_2, log_b, max(epsilon, 1e-16))

    key.cases = [
        (-0.7, -0.1, -1.3, 0.8, 0.1),
        (-0.7, -1.3, -0.1, -690.0, 1e-300),
        (-0.7, -0.1, -1.3, 690.0, 1e-300),
        (-0.7, -0.7001, -0.7003, 5e6, 1e-5),
        (-0.7, -2000.0, -0.1, 1500.0, 1e-300),
    ]
    key.answer = answer
    key.wrong(clipped, "Somewhere a tiny ε is treated as a larger one.")
