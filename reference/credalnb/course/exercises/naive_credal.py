"""Chapters 11, 11b and 11c: the naive credal classifier."""

from bisect import bisect
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from credalnb.course.checking import AnswerKey
from credalnb.exact import Counts, count, naive_credal
from credalnb.exact.counts import Instance
from credalnb.examples import EMAILS
from credalnb.generated_sets import CONTACT_LENSES

LENSES = count(CONTACT_LENSES)
PATIENTS = [("young", "myope", "no", "normal"), ("young", "hypermetrope", "no", "normal")]
SEARCHES = ["credalnb.exact.naive_credal.enclosures", "credalnb.vectorized"]


def _least(patient: Instance, a: str, b: str, s: Fraction = Fraction(1)) -> float:
    return float(naive_credal.least_ratio(LENSES, patient, a, b, s, precision=1e-6)[1])


def _at_the_end(patient: Instance, a: str, b: str, s: Fraction = Fraction(1)) -> float:
    return float(naive_credal.ratio(LENSES, patient, a, b, s)(s))


def interval(key: AnswerKey) -> None:
    key.answer = [Fraction(1, 4 + 2), Fraction(1 + 2, 4 + 2)]
    key.wrong([Fraction(1, 5), Fraction(2, 5)], "That is the interval for s = 1.")
    key.wrong([Fraction(1, 4), Fraction(3, 4)], "The imaginary rows count in the denominator too.")
    key.wrong([Fraction(1, 4), Fraction(3, 6)], "At the lower end the imaginary rows all say no.")


def by_hand(key: AnswerKey) -> None:
    R = partial(naive_credal.ratio, count(EMAILS), ("yes", "no"))
    key.answer = R("spam", "ham", 2)(1)
    key.wrong(R("spam", "ham", 1)(1), "With s = 2 and x = 1, spam gets an imaginary row too.")
    key.wrong(R("ham", "spam", 2)(1), "That is ham against spam. Here a is spam.")


def one_x(key: AnswerKey) -> None:
    def each_factor_alone(patient: Instance, a: str, b: str) -> float:
        ratio = LENSES.classes[a] / (LENSES.classes[b] + 1)
        for n_a, m_a, n_b, m_b in naive_credal.evidence(LENSES, patient, a, b):
            ratio *= n_a / (m_a + 1) * (m_b + 1) / (n_b + 1)
        return float(ratio)

    pairs = [("soft", "none"), ("none", "soft"), ("hard", "none")]
    key.cases = [(patient, *pair) for patient in PATIENTS for pair in pairs]
    key.answer = _least
    key.wrong(each_factor_alone, "It still returns ratios that are below R(x) for every x.")
    key.wrong(_at_the_end, "Now all factors share x = 1. The lowest point can lie before that.")
    key.tolerance = 1e-3
    key.forbidden = SEARCHES


def breaking_point(key: AnswerKey) -> None:
    def strength(*case: Any, ratio: Callable[..., float] = _least) -> float:
        step = Fraction(64, 2**20)
        n = bisect(range(1, 2**20), False, key=lambda n: ratio(*case, n * step) <= 1)
        return float(n * step)

    key.cases = [(patient, "soft", b) for patient in PATIENTS for b in ("none", "hard")]
    key.cases += [(("young", "myope", "no", "reduced"), "soft", "none")]
    key.answer = strength
    end_only = partial(strength, ratio=_at_the_end)
    key.wrong(end_only, "That tests only x = s. Another x breaks the verdict first.")
    key.tolerance = 2e-3
    key.forbidden = SEARCHES


def contaminated(key: AnswerKey) -> None:
    def bounds(fixed: Fraction, n_classes: int = 2) -> list[Fraction]:
        signed, spam, free = fixed / (2 * n_classes), 2 + fixed / n_classes, 1 - fixed
        return [signed / (spam + free), (signed + free) / (spam + free)]

    key.answer = bounds(Fraction(1, 2))
    key.wrong(bounds(Fraction(0)), "That is the interval without contamination.")
    key.wrong(bounds(Fraction(1, 2), n_classes=1), "Ham gets half of the fixed part.")


def unseen_class(key: AnswerKey) -> None:
    n, s, theta, N = key.symbols("n s theta N")
    table = {"a": {"k": n * theta, "other": n - n * theta}, "b": {"k": 0, "other": 0}}
    counts = Counts({"a": n, "b": 0}, [table])  # type: ignore[list-item]
    classes, one = (naive_credal.ratio(counts, [cell], "a", "b", s)(s) for cell in (None, "k"))
    factor = (one / classes).simplify()
    key.answer = classes * factor**N
    key.wrong(one, "That is right for one feature. There are N.")
    key.wrong(factor**N, "The classes have a factor too, in front of the product.")
    key.wrong(n / s * (n * theta / (n + s)) ** N, "At x = s, class a gets no imaginary row.")
