"""Chapter 11: the naive credal classifier."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy

from credalnb.conformance.mistakes import MISTAKES
from credalnb.course.checking import Exercise, exercise
from credalnb.data import load_dataset
from credalnb.exact import Counts, count, naive_credal
from credalnb.exact.network import estimates
from credalnb.examples import EMAILS


@exercise
def interval() -> Exercise:
    def estimate(yes: int, no: int) -> Any:
        return estimates({"yes": 1 + yes, "no": 3 + no}, Fraction(0))["yes"]

    return Exercise(
        answer=[estimate(0, 2), estimate(2, 0)],
        mistakes=[
            ([estimate(0, 1), estimate(1, 0)], "That is the interval for s = 1."),
            ([estimate(0, 0), Fraction(3, 4)], "The imaginary rows count in the denominator too."),
            ([estimate(0, 0), estimate(2, 0)], "At the lower end the imaginary rows all say no."),
        ],
    )


@exercise
def by_hand() -> Exercise:
    def ratio(a: str, b: str, s: int) -> Any:
        return naive_credal.ratio(count(EMAILS), ("yes", "no"), a, b, s)(Fraction(1))

    return Exercise(
        answer=ratio("spam", "ham", 2),
        mistakes=[
            (ratio("spam", "ham", 1), "With s = 2 and x = 1, spam gets an imaginary row too."),
            (ratio("ham", "spam", 2), "That is ham against spam. Here a is spam."),
        ],
    )


@exercise
def unseen_class() -> Exercise:
    n, s, theta, N = sympy.symbols("n s theta N", positive=True)
    table = {"a": {"k": n * theta, "other": n - n * theta}, "b": {"k": 0, "other": 0}}

    def at_the_end(n_features: int) -> Any:
        counts = Counts({"a": n, "b": 0}, [table] * n_features)  # type: ignore[list-item]
        return naive_credal.ratio(counts, ["k"] * n_features, "a", "b", s)(s)

    factor = sympy.simplify(at_the_end(1) / at_the_end(0))
    return Exercise(
        answer=at_the_end(0) * factor**N,
        mistakes=[
            (at_the_end(1), "That is right for one feature. There are N."),
            (factor**N, "The classes have a factor too, in front of the product."),
            (n / s * (n * theta / (n + s)) ** N, "At x = s, class a gets no imaginary row."),
        ],
    )


@exercise
def one_x() -> Exercise:
    X, y = load_dataset("contact-lenses")
    lenses = count(X.assign(lenses=y).to_numpy())
    patients = [("young", "myope", "no", "normal"), ("young", "hypermetrope", "no", "normal")]
    pairs = [("soft", "none"), ("none", "soft"), ("hard", "none")]

    def by(mistake: str) -> Callable[..., float]:
        return lambda patient, a, b: float(MISTAKES[mistake].naive_ratio(lenses, patient, a, b))

    inside = "The lowest point can lie between the two ends."
    return Exercise(
        answer=lambda *case: float(naive_credal.least_ratio(lenses, *case)[1]),
        cases=[(patient, *pair) for patient in patients for pair in pairs],
        tolerance=1e-3,
        mistakes=[
            (by("PerFactorBounds"), "It still returns ratios that are below R(x) for every x."),
            (by("RightEndOnly"), f"Now all the factors share x = 1. {inside}"),
        ],
    )
