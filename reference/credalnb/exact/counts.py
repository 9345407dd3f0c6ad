"""Count labelled rows. Every model in the package sees the data only through these counts."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from credalnb.errors import InputError

Class: TypeAlias = Any
State: TypeAlias = Hashable
Instance: TypeAlias = Sequence[State]  # one state per feature; None where the cell is missing
CountTable: TypeAlias = Mapping[Class, Mapping[State, int]]  # n_ijk of feature i, as table[j][k]


@dataclass(frozen=True)
class Counts:
    """How often each class occurs, and each state of each feature within each class."""

    classes: Mapping[Class, int]
    tables: Sequence[CountTable]


def is_missing(cell: Any) -> bool:
    """None, or a value that is not equal to itself (NaN, pandas' NA)."""
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # NA is neither equal nor unequal to itself
        return True


def count(
    rows: Iterable[Sequence[Any]],
    classes: Iterable[Class] = (),
    states: Sequence[Iterable[State]] | None = None,
) -> Counts:
    """Count rows whose last cell is the class, skipping missing cells.

    `classes`, and `states` (one list per feature), declare values that the rows may lack.
    """
    table = [tuple(row) for row in rows]
    if states is None:
        states = [() for _ in table[0][:-1]] if table else []
    if any(len(row) != len(states) + 1 or is_missing(row[-1]) for row in table):
        raise InputError(f"every row needs {len(states)} feature cells and then its class")
    labels = Counter(row[-1] for row in table)
    all_classes = sorted({*labels, *classes})
    if len(all_classes) < 2:
        raise InputError("the rows hold one class or none; name the others with classes=")

    tables = []
    for i, declared in enumerate(states):
        n = Counter((row[-1], row[i]) for row in table if not is_missing(row[i]))
        all_states = list(declared) + [k for _, k in n]
        tables.append({j: {k: n[j, k] for k in all_states} for j in all_classes})
    return Counts({j: labels[j] for j in all_classes}, tables)
