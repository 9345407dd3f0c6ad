"""What `predict_proba_bounds` returns, and the warning that a search was cut short."""

from typing import Any, Self

import numpy as np

from credalnb.vectorized.arrays import Bools, Floats
from credalnb.wording import counted, listed


class ProbabilityBounds(tuple[Floats, Floats]):
    """The pair (lower, upper), each of shape (rows, classes).

    Attributes:
        exact: for each row, whether these are the least and the greatest probability over the
            priors, to within 1e-6. If not, they are outer bounds: safe, but perhaps too wide.
    """

    exact: Bools

    def __new__(cls, lower: Floats, upper: Floats, exact: Bools) -> Self:
        pair = super().__new__(cls, (lower, upper))
        pair.exact = exact
        return pair

    def __getnewargs__(self) -> tuple[Any, ...]:
        return *self, self.exact  # for pickle

    def __repr__(self) -> str:
        kind = f"exact in {self.exact.sum():,} of {counted(len(self.exact), 'row')}"
        others = "" if self.exact.all() else ", outer bounds in the rest"
        return f"ProbabilityBounds, {kind}{others}\nlower:\n{self[0]}\nupper:\n{self[1]}"


class SearchBudgetWarning(UserWarning):
    """CMA's search ran out of its budget. Those rows' results are safe, but perhaps too cautious.

    Attributes:
        rows: their positions in X, from 0.
    """

    def __init__(self, consequence: str, finished: Bools) -> None:
        super().__init__(consequence, finished)
        self.consequence, self.rows = consequence, np.flatnonzero(~finished)

    def naming(self, rows: Any) -> str:
        """The message, with these names for the rows."""
        where = f"{counted(len(self.rows), 'row')} ({listed(rows, 20, str)})"
        return f"the search ran out of its budget on {where}; there, {self.consequence}"

    def __str__(self) -> str:
        return self.naming(f"X[{row}]" for row in self.rows)
