"""Why halving an interval finds the naive credal classifier's least ratio."""

from collections.abc import Sequence

import sympy

from credalnb.exact import Counts, naive_credal
from credalnb.exact.counts import Table
from credalnb.exact.numbers import Number
from credalnb.exact.polynomials import Quotient
from credalnb.proofs.proof import Proof
from credalnb.proofs.symbols import STATE, nonnegative, positive

x, s, n_a, n_ia, m_ia = map(positive, ("x", "s", "n_a", "n_ia", "m_ia"))
n_b, n_ib, m_ib = map(nonnegative, ("n_b", "n_ib", "m_ib"))

# x < s; a state occurs no more often than its feature is observed, nor that than its class.
RANGES = {s: x + positive("y"), m_ib: n_ib + nonnegative("u"), n_a: m_ia + nonnegative("v")}


def naive_credal_log_is_convex() -> Proof:
    """The logarithm of the naive credal ratio is convex, for any number of features from 1 up."""
    proof = Proof(
        "The naive credal ratio is log-convex",
        "With one feature or more, missing cells or not, log R(x) is strictly convex on 0 < x < s.",
    )
    proof.note("If the state never occurs in class a, then R is 0. So let it occur.")
    cell, other = table(n_ia, m_ia, n_ib, m_ib), table(*sympy.symbols("n_ja m_ja n_jb m_jb"))
    alone = ratio([cell])
    factor = n_ia / (m_ia + s - x) * (m_ib + x) / (n_ib + x)
    from_a = 1 / (m_ia + s - x) ** 2 - 1 / (n_a + s - x) ** 2
    from_b = 1 / (n_ib + x) ** 2 - 1 / (m_ib + x) ** 2
    proof.equal(
        "Run naive_credal.ratio with one feature i, and differentiate its logarithm twice.",
        log_derivative(alone(x), 2),
        from_a + from_b + 1 / (n_b + x) ** 2,
        "(log R)''",
    )
    reason = "A feature is observed no more often than its class occurs, so"
    proof.nonnegative(reason, from_a, RANGES)
    proof.nonnegative(
        "A state occurs no more often than its feature is observed, so", from_b, RANGES
    )
    proof.positive("And the one term that is left is positive.", 1 / (n_b + x) ** 2)
    added = ratio([other, cell])(x) / ratio([other])(x)
    proof.equal("A further feature multiplies R by a factor of its own,", added, factor, "F")
    reason = "whose logarithm is convex too, by step 4."
    proof.equal(reason, log_derivative(added, 2), 1 / (m_ia + s - x) ** 2 + from_b, "(log F)''")
    proof.note(
        "A sum of convex functions is convex, so the claim holds for any number of features."
    )
    completed = table(n_ia, n_a, n_ib + n_b - m_ib, n_b)
    proof.equal(
        "A non-MAR feature gives the ratio of one completed table, so it is covered as well.",
        ratio([cell], non_mar=[0])(x) / ratio([completed])(x),
        1,
        "R_{nonMAR} / R_{completed}",
    )
    reason = "The slope that the search follows, log_slope, is the true one."
    error = alone.log_slope(x) - log_derivative(alone(x))
    proof.equal(reason, error, 0, "slope - (log R)'")
    reason = "With no feature, R falls throughout, and its infimum is at x = s."
    proof.positive(reason, -ratio([])(x).diff(x), name="-R'")
    return proof


def table(in_a: Number, observed_a: Number, in_b: Number, observed_b: Number) -> Table:
    """A feature's counts: the instance's state, and all the other states together."""
    return {
        "a": {STATE: in_a, "other": observed_a - in_a},
        "b": {STATE: in_b, "other": observed_b - in_b},
    }


def ratio(tables: Sequence[Table], non_mar: Sequence[int] = ()) -> Quotient:
    """The shipped ratio of class a to class b, on symbolic counts."""
    counts = Counts({"a": n_a, "b": n_b}, tables)
    return naive_credal.ratio(counts, [STATE] * len(tables), "a", "b", s, non_mar)


def log_derivative(product: Number, order: int = 1) -> Number:
    """A derivative of the logarithm, which is a sum over the factors."""
    return sum(sympy.log(factor).diff(x, order) for factor in sympy.Mul.make_args(product))
