"""Answer the same rows by enumeration, by the factorized formulas and by the vectorized code."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from credalnb import exact
from credalnb.categories import MISSING
from credalnb.errors import InputError
from credalnb.exact import cma, dash_cooper, enumeration
from credalnb.exact.numbers import Number, rational
from credalnb.vectorized import averaging, counts, decisions

MAX_WORK = 2_000_000  # steps on short fractions: about half a minute of enumeration
TOLERANCE = 1e-9


class Problem:
    """A small table as the codes of a fitted CMA, and the first distinct rows, to be answered."""

    def __init__(self, model: Any, X: pd.DataFrame, y: pd.Series, n_rows: int) -> None:
        self.epsilon, self.strength = model.epsilon, model.prior_strength
        self.classes, self.n_states = model.classes_.tolist(), model.encoder_.n_states
        self.codes, self.labels = model.encoder_.encode(X), np.searchsorted(model.classes_, y)
        self.rows = pd.DataFrame(self.codes).drop_duplicates().index[:n_rows]
        if self.work() > MAX_WORK:
            raise InputError(
                f"enumeration would take too long on {len(X):,} rows, {X.shape[1]:,} features and "
                f"{len(self.classes)} classes; use a smaller table or fewer --rows, --ignore some "
                "features (each doubles the time), or run classify, which gives the same answers"
            )

    def work(self) -> float:
        """About how many steps enumeration takes."""
        (n, N), C = self.codes.shape, len(self.classes)
        steps = len(self.rows) * 2 ** min(N, enumeration.MAX_FEATURES) * C * (N + C + 4)
        # The fractions grow with every cell, and adding two takes the square of their length.
        length = n * (N + 1) * (2.5 + bits(self.strength)) + N * bits(self.epsilon)
        return steps * (1 + (length / 2500) ** 2)


def bits(number: float) -> int:
    """The length of a number as a fraction."""
    return max(part.bit_length() for part in rational(number).as_integer_ratio())


class RouteAnswer(NamedTuple):
    """One route's answer for one row: fractions if the route is exact, else floats."""

    posterior: list[Number]  # BMA's P(a | x)
    least_ratios: list[list[Number]]  # min P(a | x)/P(b | x), as [a][b]
    set: tuple[Any, ...]


def exact_route(
    posterior: Callable, dominance: Callable, problem: Problem
) -> Iterator[RouteAnswer]:
    """Learn the network in fractions, and ask these two functions about each row."""
    cells, classes = problem.codes.astype(object), problem.classes
    cells[problem.codes == MISSING] = None
    rows = [(*row, classes[c]) for row, c in zip(cells, problem.labels, strict=True)]
    network = exact.learn(rows, problem.strength, classes, [range(r) for r in problem.n_states])
    for instance in cells[problem.rows].tolist():
        probabilities = list(posterior(network, instance).values())
        ratios = dominance(network, instance, problem.epsilon)
        matrix = [[ratios[a, b] for b in classes] for a in classes]
        yield RouteAnswer(probabilities, matrix, tuple(cma.undominated(ratios)))


def vectorized_route(problem: Problem) -> Iterator[RouteAnswer]:
    """Answer all the rows at once, in floats."""
    table = counts.count(problem.codes, problem.labels, problem.n_states, len(problem.classes))
    nodes, codes = averaging.estimate(table, problem.strength), problem.codes[problem.rows]
    model = averaging.credal_average(nodes, *averaging.log_odds_box(problem.epsilon))
    posteriors = model.companion.posterior(codes)
    for p, D in zip(posteriors, decisions.log_dominance(model, codes), strict=True):
        yield RouteAnswer(p.tolist(), np.exp(D).tolist(), set_in_floats(D, problem))


def set_in_floats(D: np.ndarray, problem: Problem) -> tuple[Any, ...]:
    """The undominated classes, if a ratio within `decisions.TIE` of 1 is taken for a tie."""
    return tuple(problem.classes[c] for c in np.flatnonzero(decisions.undominated(D)))


ROUTES: dict[str, Callable[[Problem], Iterator[RouteAnswer]]] = {
    "enumeration": partial(exact_route, enumeration.posterior, enumeration.dominance),
    "factorized": partial(exact_route, dash_cooper.posterior, cma.dominance),
    "vectorized": vectorized_route,
}


def gap(
    problem: Problem, by_enumeration: RouteAnswer, factorized: RouteAnswer, vectorized: RouteAnswer
) -> float:
    """How far the floats are from the fractions, relatively; infinite if anything else differs."""
    x, y = (np.array([a.posterior, *a.least_ratios], float) for a in (factorized, vectorized))
    with np.errstate(divide="ignore"):
        if by_enumeration != factorized or set_in_floats(np.log(x[1:]), problem) != vectorized.set:
            return np.inf
    return float(np.max(abs(x - y) / np.maximum(x, np.finfo(float).tiny)))
