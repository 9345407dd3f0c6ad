"""Chapter 2: naive networks and marginal likelihood."""

from fractions import Fraction
from math import lgamma
from typing import Any

from credalnb.conformance.mistakes import MISTAKES
from credalnb.course.checking import AnswerKey
from credalnb.exact.network import estimate_feature, estimates

suspect: Any = MISTAKES["IsolatedPriorSplit"]


def linked_estimate(key: AnswerKey) -> None:
    ages = {"young": 2, "middle": 1, "old": 1}
    key.answer = estimates(ages, Fraction(1, 3))["young"]
    key.wrong(Fraction(1, 2), "That is the plain frequency. Add the imaginary row's share.")
    key.wrong(estimates(ages, Fraction(1))["young"], "The three classes share one imaginary row.")
    key.wrong(estimates(ages, Fraction(3))["young"], "That adds a whole row to every cell.")


def three_emails(key: AnswerKey) -> None:
    offer = estimate_feature({"ham": {"no": 1, "yes": 0}, "spam": {"no": 0, "yes": 2}}, Fraction(1))
    key.answer = offer.linked_likelihood / offer.isolated_likelihood
    key.wrong(1 / key.answer, "That is upside down. The linked model goes on top.")
    key.wrong(offer.linked_likelihood, "That is the linked model's score. Now compare the two.")
    key.wrong(3, "Each linked distribution gets only its class's share of the imaginary row.")


def order(key: AnswerKey) -> None:
    alpha, y, z = key.symbols("alpha y z")
    first, second = (estimates({"yes": yeses, "no": z}, alpha) for yeses in (y, y + 1))
    key.answer = first["yes"] * second["no"]
    key.wrong(first["yes"] * first["no"], "The second prediction has seen one more row.")
    key.nudge = "Each of the two states starts with half of α."


def isolated_prior(key: AnswerKey) -> None:
    s, C, r = key.symbols("s C r")
    key.answer = suspect.prior_rows(s, C, r)[1] / r
    key.wrong(s / r, "That is what it should add. What does it add?")
    key.wrong(s / 4, "That fits two classes and two states. Try it on a table with more.")
    key.wrong(s / (2 * r), "That fits two classes. Try it with a third.")


def log_likelihood(key: AnswerKey) -> None:
    def answer(counts: list[int], alpha: float) -> float:
        share = alpha / len(counts)
        per_state = sum(lgamma(share + n) - lgamma(share) for n in counts)
        return per_state + lgamma(alpha) - lgamma(alpha + sum(counts))

    key.cases = [([3, 3], 1), ([0, 2], 0.5), ([4, 0, 1], 2), ([6 * 10**11, 4 * 10**11], 1)]
    key.answer = answer
    key.wrong(
        lambda counts, alpha: answer(counts, alpha * len(counts)),
        "You gave each state the whole of α. The states share it.",
    )
    key.forbidden = ["credalnb.vectorized"]
    key.max_steps = 100_000
