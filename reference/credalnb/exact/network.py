"""What each node of a naive network learns: estimates and marginal likelihoods (Eqs. 3-6)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any

from credalnb.errors import InputError
from credalnb.exact.counts import Class, Counts, CountTable, Instance, State, count
from credalnb.exact.numbers import Number, read_strength


@dataclass(frozen=True)
class Feature:
    """One feature node, learnt twice: linked to the class, and isolated from it."""

    linked: Mapping[Class, Mapping[State, Number]]  # θ^C_ijk
    isolated: Mapping[State, Number]  # θ^∅_ik
    linked_likelihood: Number  # M^C_i
    isolated_likelihood: Number  # M^∅_i

    def theta(self, is_linked: bool, c: Class, state: State) -> Number:
        """P(state | c). A missing or unknown state is summed out, which leaves 1."""
        return (self.linked[c] if is_linked else self.isolated).get(state, 1)

    def likelihood(self, is_linked: bool) -> Number:
        """M_i, this feature's factor of the marginal likelihood."""
        return self.linked_likelihood if is_linked else self.isolated_likelihood


@dataclass(frozen=True)
class Network:
    """The parts from which all 2^N naive networks are assembled."""

    classes: Mapping[Class, Number]  # θ_0
    class_likelihood: Number  # M_0
    features: Sequence[Feature]

    def cells(self, instance: Instance) -> list[tuple[Feature, State]]:
        """Each feature with its state in the instance."""
        if len(instance) != len(self.features):
            raise InputError(f"the instance needs {len(self.features)} cells, not {len(instance)}")
        return list(zip(self.features, instance, strict=True))


def rising(alpha: Number, n: int) -> Number:
    """Γ(α + n) / Γ(α), which is α (α + 1) ... (α + n − 1)."""
    return prod((alpha + step for step in range(n)), start=Fraction(1))


def estimates(counts: Mapping[Any, int], alpha: Number) -> dict[Any, Number]:
    """The posterior mean of one distribution whose states share the prior count α (Eq. 3)."""
    total = sum(counts.values())
    return {k: (alpha / len(counts) + n) / (alpha + total) for k, n in counts.items()}


def marginal_likelihood(counts: Mapping[Any, int], alpha: Number) -> Number:
    """The probability of one sequence with these counts, under the same prior (Eq. 4)."""
    per_state = prod(rising(alpha / len(counts), n) for n in counts.values())
    return per_state / rising(alpha, sum(counts.values()))


def pool(table: CountTable) -> dict[State, int]:
    """How often each state occurs, whatever the class."""
    states = next(iter(table.values()))  # every class lists the same states
    return {k: sum(n[k] for n in table.values()) for k in states}


def estimate_feature(table: CountTable, strength: Number) -> Feature:
    """Learn a feature both ways. Linked, it splits the prior strength among the classes."""
    pooled = pool(table)
    per_class = strength / len(table)
    return Feature(
        linked={c: estimates(n, per_class) for c, n in table.items()},
        isolated=estimates(pooled, strength),
        linked_likelihood=prod(marginal_likelihood(n, per_class) for n in table.values()),
        isolated_likelihood=marginal_likelihood(pooled, strength),
    )


def estimate(counts: Counts, strength: Number = 1) -> Network:
    """Learn every node from the counts, with a prior worth `strength` rows."""
    s = read_strength(strength)
    features = [estimate_feature(table, s) for table in counts.tables]
    return Network(estimates(counts.classes, s), marginal_likelihood(counts.classes, s), features)


def learn(
    rows: Iterable[Sequence[Any]],
    strength: Number = 1,
    classes: Iterable[Class] = (),
    states: Sequence[Iterable[State]] | None = None,
) -> Network:
    """Count rows whose last cell is the class, then estimate every node."""
    return estimate(count(rows, classes, states), strength)
