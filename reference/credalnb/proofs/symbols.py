"""Networks whose every number is a symbol, so that what holds for them holds for any data."""

from collections.abc import Sequence

import sympy

from credalnb.exact import Feature, Network
from credalnb.exact.counts import State

STATE: State = "k"  # the state that each symbolic feature has in the instance


def positive(name: str) -> sympy.Symbol:
    """A symbol for any number above 0."""
    return sympy.Symbol(name, positive=True)


def nonnegative(name: str) -> sympy.Symbol:
    """A symbol for any number from 0 up."""
    return sympy.Symbol(name, nonnegative=True)


def symbolic_feature(index: int | str, classes: Sequence[str] = "ab") -> Feature:
    """A feature with any estimates for STATE, and any marginal likelihoods."""
    return Feature(
        linked={c: {STATE: positive(f"θ^C_{index}{c}")} for c in classes},
        isolated={STATE: positive(f"θ^∅_{index}")},
        linked_likelihood=positive(f"M^C_{index}"),
        isolated_likelihood=positive(f"M^∅_{index}"),
    )


def symbolic_network(n: int, classes: Sequence[str] = "ab") -> Network:
    """A network of n symbolic features, numbered from 1. Its instance is [STATE] * n."""
    features = [symbolic_feature(i + 1, classes) for i in range(n)]
    return Network({c: positive(f"θ_{c}") for c in classes}, positive("M_0"), features)


def link_priors(n: int) -> list[sympy.Symbol]:
    """The symbols p_1 to p_n."""
    return [positive(f"p_{i + 1}") for i in range(n)]
