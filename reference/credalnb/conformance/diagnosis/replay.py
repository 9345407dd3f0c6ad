"""Answer a case as a program would that makes some mistakes. Floats make a search affordable."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, TypeAlias

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.solution import Solution
from credalnb.conformance.cases.vectors import Tolerance
from credalnb.conformance.diagnosis.comparison import StageComparison
from credalnb.conformance.mistakes import MISTAKES, Mistake
from credalnb.conformance.route import SAME, Route, mp
from credalnb.exact.network import Feature
from credalnb.exact.numbers import Number
from credalnb.exact.polynomials import Quotient

Changes: TypeAlias = frozenset[Mistake]

MAX_FEATURES = 75  # a longer product could leave the range of floats
CHAINED = {"tabulate", "ratio"}  # here each mistake passes its result on, so several can act


class Floats(Route):
    """The same steps in floats. A ratio that is 1 but for rounding is 1."""

    def number(self, value: Number) -> Number:
        return float(value)

    def likelihood(self, groups: Collection[Mapping[Any, int]], alpha: Number) -> Number:
        terms = []
        for counts in groups:
            each = alpha / len(counts)
            terms += [math.lgamma(each + n) - math.lgamma(each) for n in counts.values()]
            terms.append(math.lgamma(alpha) - math.lgamma(alpha + sum(counts.values())))
        return exp(math.fsum(terms))

    def weigh(self, feature: Feature) -> Feature:
        weights = shares(feature.linked_likelihood, feature.isolated_likelihood)
        return Feature(feature.linked, feature.isolated, *weights)

    def least_ratio(self, *arguments: Any) -> Number:
        ratio = super().least_ratio(*arguments)
        return 1.0 if abs(ratio - 1) < SAME else ratio

    def infimum(self, f: Quotient, s: Number) -> Number:
        powers = [*f.above.items(), *((line, -n) for line, n in f.below.items())]
        lines = [(float(constant), slope, n) for (constant, slope), n in powers]
        left, right = 0.0, float(s)
        if any(constant + slope * right == 0 for constant, slope, _ in lines):
            return 0.0
        x = right
        while right - left > 1e-14 * s:
            rises = sum(n * slope / (constant + slope * x) for constant, slope, n in lines) > 0
            left, right = (left, x) if rises else (x, right)
            x = (left + right) / 2
        least = math.fsum(n * math.log(constant + slope * x) for constant, slope, n in lines)
        return 1.0 if abs(least) < SAME else exp(least)


def exp(x: float) -> Number:
    """A float where one can hold the result."""
    return math.exp(x) if abs(x) < 600 else mp.exp(x)


@lru_cache(4096)
def shares(one: Number, other: Number) -> tuple[float, float]:
    return float(one / (one + other)), float(other / (one + other))


@cache
def steps(mistake: Mistake) -> set[str]:
    """The steps that a mistake replaces."""
    names = [name for name in vars(Route) if not name.startswith("_")]
    return {name for name in names if getattr(type(mistake), name) is not getattr(Route, name)}


def are_independent(one: Mistake, other: Mistake) -> bool:
    """Can a program make both? Not if they are variants of one mistake, or replace one step."""
    return one.fix != other.fix and steps(one) & steps(other) <= CHAINED


def in_order(changes: Changes) -> list[Mistake]:
    keys = list(MISTAKES)
    return sorted(changes, key=lambda mistake: keys.index(type(mistake).__name__))


@lru_cache(64)
def combined(changes: Changes, base: type[Route] = Route) -> Route:
    """The route that makes all these mistakes, each with the value of its parameter."""
    values = {mistake.parameter: mistake.value for mistake in changes if mistake.parameter}
    return type("Combined", (*map(type, in_order(changes)), base), values)()


def first_value(solutions: list[Solution], stage: str) -> Any:
    """A stage of the first solution that has it. NaN if it is 0/0, or a cut that is not made."""
    for solution in solutions:
        with suppress(ArithmeticError, ValueError, IndexError):
            return solution.floats(stage)
    return math.nan


def replay(changes: Changes, answer: list[StageComparison]) -> list[StageComparison]:
    """Compare the stages of one case's answer with what the mistakes give."""
    case, tolerance = answer[0].case, answer[0].tolerance
    bases = [Floats, Route] if len(case.request.get("instance", ())) <= MAX_FEATURES else [Route]
    solutions = [Solution(case.counted, combined(changes, base)) for base in bases]
    stages = {c.stage for c in answer}
    stages |= {"log_dominance"} if "set" in stages else set()
    replayed = Case(case.request, {s: first_value(solutions, s) for s in stages}, {}, case.flags)
    floats = Tolerance(max(tolerance.usual, 1e-10), max(tolerance.huge, 1e-6))
    return [StageComparison(replayed, c.stage, c.answer, floats) for c in answer]
