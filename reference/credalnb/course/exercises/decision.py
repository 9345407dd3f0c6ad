"""Chapter 16: one real decision."""

from fractions import Fraction
from itertools import combinations

from credalnb.course.checking import AnswerKey
from credalnb.exact import cma, costs
from credalnb.exact.dash_cooper import mixture

Actions = list[tuple[int, int]]  # the cost of each action: if benign, and if malignant


def weighted_set(key: AnswerKey) -> None:
    ratios = {("benign", "malignant"): Fraction(6), ("malignant", "benign"): Fraction(1, 40)}
    key.answer = set(cma.undominated(costs.weigh(ratios, {"malignant": 10})))
    key.wrong(set(cma.undominated(ratios)), "That is the set when both mistakes cost the same.")
    key.wrong({"malignant"}, "Some prior prefers the biopsy. Does every prior?")


def highest_fee(key: AnswerKey) -> None:
    from sympy import solve

    m, q = key.symbols("m q")
    [crossing] = solve(m * q - (1 - q), q)
    key.answer = m * crossing
    key.wrong(crossing, "That is the probability where the lines cross. What is the cost?")


def minimax(key: AnswerKey) -> None:
    def answer(actions: Actions, low: Fraction, high: Fraction) -> Fraction:
        """By the minimax theorem: the cost of the best action under the worst probability."""
        gaps = [(a[0] - b[0], a[1] - b[1]) for a, b in combinations(actions, 2)]
        crossings = [Fraction(start, start - end) for start, end in gaps if start != end]
        inside = [q for q in (low, high, *crossings) if low <= q <= high]
        return max(min(mixture(q, *action) for action in actions) for q in inside)

    def one_action(actions: Actions, low: Fraction, high: Fraction) -> Fraction:
        return min(answer([action], low, high) for action in actions)

    plans = [[(0, 10), (1, 0)], [(0, 20), (9, 0), (2, 7), (5, 5)], [(3, 3), (0, 8), (6, 1)]]
    ranges = [(1, 4), (8, 16), (0, 20)]
    key.cases = [(plan, Fraction(a, 20), Fraction(b, 20)) for plan in plans for a, b in ranges]
    key.answer = answer
    key.wrong(one_action, "That is the best single action. A random choice can do better.")
