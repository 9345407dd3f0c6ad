"""Small random problems, rich in what goes wrong: ties, missing cells, empty classes."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from credalnb import exact
from credalnb.vectorized.counts import count

EPSILONS = st.sampled_from([Fraction(1, 100_000), Fraction(1, 10), Fraction(2, 5), Fraction(1, 2)])
STRENGTHS = st.sampled_from([Fraction(1), Fraction(1, 2), Fraction(2), Fraction(10)])


@dataclass
class Case:
    n_states: list
    n_classes: int
    rows: list
    instance: tuple
    strength: Fraction

    @property
    def counts(self):
        return exact.count(self.rows, range(self.n_classes), [range(r) for r in self.n_states])

    @property
    def network(self):
        return exact.estimate(self.counts, self.strength)

    @property
    def float_counts(self):
        table = as_codes(self.rows).reshape(-1, len(self.n_states) + 1)
        return count(table[:, :-1], table[:, -1], self.n_states, self.n_classes)

    @property
    def codes(self):
        return as_codes([self.instance])


def as_codes(rows):
    return np.array([[-1 if cell is None else cell for cell in row] for row in rows], dtype=int)


@st.composite
def cases(draw, max_features=8, min_features=1, max_classes=4):
    n_states = draw(st.lists(st.integers(1, 3), min_size=min_features, max_size=max_features))
    n_classes = draw(st.integers(2, max_classes))
    cells = [st.sampled_from([*range(r), *range(r), None]) for r in n_states]
    rows = draw(st.lists(st.tuples(*cells, st.integers(0, n_classes - 1)), max_size=14))
    if draw(st.integers(0, 4)) == 0:  # make classes 0 and 1 twins, which ties them
        rows = [row for row in rows if row[-1] != 1]
        rows += [(*row[:-1], 1) for row in rows if row[-1] == 0]
    return Case(n_states, n_classes, rows, draw(st.tuples(*cells)), draw(STRENGTHS))
