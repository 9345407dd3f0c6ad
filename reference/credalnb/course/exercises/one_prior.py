"""Chapter 1: why one prior is not enough."""

from fractions import Fraction
from itertools import product

from credalnb.course.checking import AnswerKey
from credalnb.exact import cma, dash_cooper, learn
from credalnb.exact.network import estimates
from credalnb.examples import EMAILS


def estimate(key: AnswerKey) -> None:
    offers_in_ham = {"yes": 1, "no": 3}
    key.answer = estimates(offers_in_ham, Fraction(2))["yes"]
    key.wrong(Fraction(1, 4), "That is the plain frequency. Add the imaginary rows too.")
    key.wrong(Fraction(3, 8), "The two imaginary rows are shared between yes and no.")
    key.wrong(Fraction(2, 4), "The imaginary rows count in the denominator too.")
    key.wrong(Fraction(3, 10), "That is the estimate for s = 1. Here there are two imaginary rows.")


def tipping_point(key: AnswerKey) -> None:
    def is_a_toss_up(p: Fraction | float) -> bool:
        return abs(dash_cooper.posterior(network, ("yes", "no"), p)["spam"] - 0.5) < 0.005

    network, grid = learn(EMAILS * 2), (Fraction(step, 1000) for step in range(1001))
    key.accept = is_a_toss_up
    key.answer = next(filter(is_a_toss_up, grid))
    key.wrong(0.5, "That is the flat prior. What does it give for spam?")
    key.nudge = "Compute the probability of spam at your p. Is it above or below one half?"


def answers(key: AnswerKey) -> None:
    def winners(mail: tuple[str, str], priors: list[tuple[float, ...]]) -> set[str]:
        posteriors = (dash_cooper.posterior(network, mail, prior) for prior in priors)
        return {max(P, key=lambda c: P[c]) for P in posteriors}

    network, corners = learn(EMAILS), list(product((0.1, 0.9), repeat=2))
    mails = product(("no", "yes"), repeat=2)
    key.cases = [(mail, priors) for mail in mails for priors in (corners, corners[:1])]
    key.answer = winners
    key.wrong(
        lambda mail, priors: winners(mail, priors[:1]),
        "Only the first prior counts in your answer. Collect the winner under each.",
    )
    key.wrong(
        lambda mail, priors: winners(mail, corners),
        "Use the priors that are passed in, not a fixed range.",
    )


def cautious(key: AnswerKey) -> None:
    def answer(low: float, high: float) -> set[str]:
        ratios = {("spam", "ham"): low / (1 - low), ("ham", "spam"): (1 - high) / high}
        return set(cma.undominated(ratios))

    key.cases = [(0.1, 0.3), (0.6, 0.9), (0.4, 0.8), (0.2, 0.6), (0.5, 0.7), (0.3, 0.5)]
    key.answer = answer
    key.wrong(
        lambda low, high: {"spam"} if high > 0.5 else {"ham"},
        "It never answers with both classes. When do the priors disagree?",
    )
    key.wrong(
        lambda low, high: answer(low + 1e-9, high - 1e-9),
        "Nearly. If some prior makes it an exact tie, has either class won?",
    )
