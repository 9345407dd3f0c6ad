"""Chapter 1: why one prior is not enough."""

from fractions import Fraction

from credalnb.course.checking import Exercise, exercise
from credalnb.exact import cma, dash_cooper, learn
from credalnb.exact.network import estimates
from credalnb.examples import EMAILS


@exercise
def estimate() -> Exercise:
    offers_in_ham = {"yes": 1, "no": 3}
    return Exercise(
        answer=estimates(offers_in_ham, Fraction(2))["yes"],
        mistakes=[
            (Fraction(1, 4), "That is the plain frequency. Add the imaginary rows too."),
            (Fraction(3, 8), "The two imaginary rows are shared between yes and no."),
            (Fraction(2, 4), "The imaginary rows count in the denominator too."),
        ],
    )


@exercise
def tipping_point() -> Exercise:
    network = learn(EMAILS * 2)

    def is_a_toss_up(p: Fraction | float) -> bool:
        return abs(dash_cooper.posterior(network, ("yes", "no"), p)["spam"] - 0.5) < 0.005

    grid = (Fraction(step, 1000) for step in range(1001))
    return Exercise(
        answer=next(filter(is_a_toss_up, grid)),
        accept=is_a_toss_up,
        mistakes=[(0.5, "That is the flat prior. What does it give for spam?")],
        nudge="Compute the probability of spam at your p. Is it above or below one half?",
    )


@exercise
def answers() -> Exercise:
    network = learn(EMAILS)
    corners = [(p, q) for p in (0.1, 0.9) for q in (0.1, 0.9)]
    mails = [(offer, signed) for offer in ("no", "yes") for signed in ("no", "yes")]

    def winner(mail: tuple[str, str], prior: tuple[float, float]) -> str:
        posterior = dash_cooper.posterior(network, mail, prior)
        return max(posterior, key=posterior.__getitem__)

    return Exercise(
        answer=lambda mail, priors: {winner(mail, prior) for prior in priors},
        cases=[(mail, priors) for mail in mails for priors in (corners, corners[:1])],
        mistakes=[
            (
                lambda mail, priors: {winner(mail, priors[0])},
                "Only the first prior counts in your answer. Collect the winner under each.",
            ),
            (
                lambda mail, priors: set(cma.predict_set(network, mail, 0.1)),
                "Use the priors that are passed in, not a fixed range.",
            ),
        ],
    )


@exercise
def cautious() -> Exercise:
    def answer(low: float, high: float) -> set[str]:
        ratios = {("spam", "ham"): low / (1 - low), ("ham", "spam"): (1 - high) / high}
        return set(cma.undominated(ratios))

    return Exercise(
        answer=answer,
        cases=[(0.1, 0.3), (0.6, 0.9), (0.4, 0.8), (0.2, 0.6), (0.5, 0.7), (0.3, 0.5)],
        mistakes=[
            (
                lambda low, high: {"spam"} if high > 0.5 else {"ham"},
                "It never answers with both classes. When do the priors disagree?",
            ),
            (
                lambda low, high: answer(low + 1e-9, high - 1e-9),
                "Nearly. If some prior makes it an exact tie, has either class won?",
            ),
        ],
    )
