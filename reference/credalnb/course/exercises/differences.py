"""Chapter 9b: where our numbers differ."""

from credalnb.course.checking import AnswerKey


def rounded_end(key: AnswerKey) -> None:
    key.cases = [(0.5, 0.1), (1e-6, 1e-5), (1e-21, 1e-20), (3e-40, 1e-40)]
    key.answer = lambda B, e: (1 - e) * B / ((1 - e) * B + e)
    key.wrong(
        lambda B, e: (1 - e) * B / ((1 - e) * B + (1 - (1 - e))),
        "It still returns 1 for a tiny epsilon. Print 1 - p.",
    )
    key.wrong(lambda B, e: B / (B + e), "That is close for a tiny epsilon, but wrong for 0.1.")


def first_doubt(key: AnswerKey) -> None:
    from sympy import solve

    B, R, h, g, t, w = key.symbols("B R h g t w")
    [tie] = solve(R * (w * h + (1 - w) * t) - (w * g + (1 - w) * t), w)
    odds = tie / (1 - tie)
    key.answer = odds / (odds + B)
    key.wrong(tie, "That is the posterior probability of the link. Which prior leads to it?")
    key.wrong(odds / B, "Those are the prior odds. Turn them into a probability.")
    key.wrong(odds * B / (odds * B + 1), "The data multiply the odds by B. You are going back.")
