"""Networks whose every number is a symbol, so that what holds for them holds for any data."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from types import ModuleType
from typing import Any
from unittest.mock import patch

import sympy

from credalnb.exact import Counts, Feature, Network
from credalnb.exact.counts import CountTable, State

STATE: State = "k"  # the state that each symbolic feature has in the instance
STATES = (STATE, "l", "m")

NETWORK = """The proof uses three classes: a, b and c. θ_a is the estimate of class a, and M_0 is
    the marginal likelihood of the classes. For the instance's state of feature i, θ^C_ia is the
    estimate in class a if the feature is linked, and θ^∅_i if it is isolated. M^C_i and M^∅_i are
    the feature's marginal likelihoods, linked and isolated, and p_i is its link prior."""


def positive(name: str) -> sympy.Symbol:
    """A symbol for any number above 0."""
    return sympy.Symbol(name, positive=True)


def nonnegative(name: str) -> sympy.Symbol:
    """A symbol for any number from 0 up."""
    return sympy.Symbol(name, nonnegative=True)


s, C, r, alpha, epsilon, delta, z = map(positive, "sCrαεδz")
u, v = nonnegative("u"), nonnegative("v")
BELOW_HALF = {epsilon: 1 / (2 + z)}
TABLE: CountTable = {c: {k: nonnegative(f"n_{c}{k}") for k in (1, 2, 3)} for c in "abc"}
COUNTS = Counts({c: sum(row.values()) for c, row in TABLE.items()}, [TABLE] * 3)


def symbolic_feature(index: int | str) -> Feature:
    """A feature with any estimates for STATE, and any marginal likelihoods."""
    return Feature(
        linked={c: dict.fromkeys(STATES, positive(f"θ^C_{index}{c}")) for c in "abc"},
        isolated=dict.fromkeys(STATES, positive(f"θ^∅_{index}")),
        linked_likelihood=positive(f"M^C_{index}"),
        isolated_likelihood=positive(f"M^∅_{index}"),
    )


def favouring(winner: str, index: int | str) -> Feature:
    """A symbolic feature whose state is most probable in one class. The other classes tie."""
    theta, gap = positive(f"θ^C_{index}"), positive(f"δ_{index}")
    linked = {c: {STATE: theta + gap if c == winner else theta} for c in "abc"}
    return replace(symbolic_feature(index), linked=linked)


def network_of(features: Sequence[Feature]) -> Network:
    """A network of these features, with any estimates for its three classes."""
    return Network({c: positive(f"θ_{c}") for c in "abc"}, positive("M_0"), features)


def symbolic_network(n: int) -> Network:
    """A network of n symbolic features, numbered from 1. Its instance is [STATE] * n."""
    return network_of([symbolic_feature(i + 1) for i in range(n)])


def link_priors(n: int) -> list[sympy.Symbol]:
    """The symbols p_1 to p_n."""
    return [positive(f"p_{i + 1}") for i in range(n)]


def any_size(module: ModuleType) -> AbstractContextManager[Any]:
    """Make the module's `len` answer C for the classes, and r for the states of a feature."""
    return patch.object(module, "len", lambda keys: C if "a" in keys else r, create=True)


def as_set(classes: Iterable[str]) -> sympy.FiniteSet:
    """A set of classes that a step can show."""
    return sympy.FiniteSet(*map(sympy.Symbol, classes))
