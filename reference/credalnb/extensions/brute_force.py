"""The extensions by their definitions, in fractions: every corner, and every completion.

Nothing here uses the closed form, so it can judge the code that does. It suits a few features and a
few missing cells.

Examples:
    >>> from credalnb.exact import learn
    >>> from credalnb.examples import EMAILS
    >>> box = [("4/5", "1"), ("1/10", "9/10")]
    >>> posteriors = corner_posteriors(learn(EMAILS), ("yes", "no"), box)
    >>> round(float(least_ratios(posteriors)["spam", "ham"]), 3)
    1.688
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeAlias

from credalnb.exact import enumeration
from credalnb.exact.counts import Class, Instance, State, is_missing
from credalnb.exact.network import Network
from credalnb.exact.numbers import Number

Box: TypeAlias = Sequence[tuple[Number, Number]]  # (low, high) for each link prior
Posterior: TypeAlias = Mapping[Class, Number]


def corner_posteriors(network: Network, instance: Instance, box: Box) -> list[Posterior]:
    """P(class | instance) at each corner of the box, each by a sum over all the graphs."""
    return [enumeration.posterior(network, instance, corner) for corner in product(*box)]


def least_ratios(posteriors: Sequence[Posterior]) -> dict[tuple[Class, Class], Number]:
    """The least P(a)/P(b) for each pair of classes, as `exact.cma.undominated` takes it."""
    pairs = product(posteriors[0], repeat=2)
    return {(a, b): min(p[a] / p[b] for p in posteriors) for a, b in pairs}


def probability_bounds(posteriors: Sequence[Posterior]) -> dict[Class, tuple[Number, Number]]:
    """The least and the greatest probability of each class."""
    values = {c: [p[c] for p in posteriors] for c in posteriors[0]}
    return {c: (min(values[c]), max(values[c])) for c in values}


def row_completions(
    row: Sequence[Any], states: Sequence[Iterable[State]], non_mar: Collection[int]
) -> Iterator[tuple[Any, ...]]:
    """Every way to fill in one row's missing cells, in the features whose indices are given."""
    options = (
        states[i] if i in non_mar and is_missing(cell) else [cell] for i, cell in enumerate(row)
    )
    return product(*options)


def table_completions(
    rows: Iterable[Sequence[Any]], states: Sequence[Iterable[State]], non_mar: Collection[int]
) -> Iterator[tuple[tuple[Any, ...], ...]]:
    """Every way to fill in all the rows."""
    return product(*(row_completions(row, states, non_mar) for row in rows))
