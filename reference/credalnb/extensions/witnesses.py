"""Two classes compared term by term, and the witness: the prior that is worst for one of them."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from credalnb.vectorized import decisions
from credalnb.vectorized.arrays import Floats, Ints


@dataclass(frozen=True)
class Witness:
    """The link prior under which one class does worst against another.

    Attributes:
        link_prior: each feature's link prior, as `BMAClassifier(link_prior=...)` takes it.
        linked: the features at the upper end of their interval: those that speak for the rival.
        log_ratio: the log ratio of the two classes under this prior, which is D[a, b].
    """

    link_prior: list[Fraction]
    linked: list[Hashable]
    log_ratio: float


@dataclass(frozen=True)
class Comparison:
    """log P(a | row)/P(b | row), term by term.

    Attributes:
        a: the class above the line.
        b: the class below it.
        class_term: log θ_a/θ_b under the companion's prior.
        class_range: the same under the worst and the best prior for a. CMA's priors all agree.
        cost_term: log w_a/w_b, where w is the cost of missing a class; 0 without costs.
        least_terms: each feature's term under the worst prior for a, shape (features,).
        precise_terms: its term under the companion's prior.
        greatest_terms: its term under the best prior for a.
        least: the least total, D[a, b] + `cost_term`.
        greatest: the greatest total, −D[b, a] + `cost_term`.
        witness: CMA's worst prior for a. None if that also takes filling in missing cells.
        culprits: the features that keep a from dominating b. For CMA they are the fewest that
            would let it, if fixed at their precise terms. For the naive credal classifier they
            are those with a count of zero in class a.
    """

    a: Any
    b: Any
    class_term: float
    class_range: tuple[float, float]
    cost_term: float
    least_terms: Floats
    precise_terms: Floats
    greatest_terms: Floats
    least: float
    greatest: float
    witness: Witness | None
    culprits: list[Hashable]

    @property
    def dominates(self) -> bool:
        """Is a the better answer under every prior?"""
        return self.least > decisions.TIE

    @property
    def precise(self) -> float:
        """The total under the companion's prior."""
        return self.class_term + self.cost_term + float(self.precise_terms.sum())

    def most_important(self, n: int) -> list[int]:
        """The positions of n features: the culprits, then the largest or most doubtful terms."""
        rises = self.precise_terms - self.least_terms
        if self.dominates:  # then no term is in doubt
            rises = np.zeros_like(rises)
        sizes = np.maximum(rises, abs(self.precise_terms)).round(9)
        sizes[np.argsort(-rises, kind="stable")[: len(self.culprits)]] = np.inf
        return np.lexsort((-rises, -sizes))[:n].tolist()


def fewest_to_fix(least: float, rises: Floats) -> Ints:
    """The fewest rises that lift a least log ratio above 0: the largest ones."""
    order = np.argsort(-rises, kind="stable")
    enough = decisions.dominates(least + np.cumsum([0, *rises[order]]))
    return order[: enough.argmax()]
