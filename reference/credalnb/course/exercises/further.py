"""Chapter 18: where to go from here."""

from collections.abc import Iterable
from fractions import Fraction

from credalnb.course.checking import AnswerKey

GAMBLE = 20, 10, -10
TENTHS = (5, 2, 3), (2, 5, 3)  # the two distributions


def _expected_value(tenths: Iterable[int]) -> Fraction:
    return Fraction(sum(p * payment for p, payment in zip(tenths, GAMBLE, strict=True)), 10)


def lower_prevision(key: AnswerKey) -> None:
    values = [_expected_value(P) for P in TENTHS]
    key.answer = min(values)
    key.wrong(max(values), "That is the upper prevision: the greatest expected value.")
    lower = map(min, *TENTHS)
    key.wrong(_expected_value(lower), "Use whole distributions, not each class's lower bound.")
