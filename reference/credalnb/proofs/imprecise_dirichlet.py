"""From all the priors of the naive credal classifier to one convex function of one number."""

from collections.abc import Sequence
from math import prod

import sympy

from credalnb.exact import Counts, naive_credal
from credalnb.exact.counts import CountTable
from credalnb.exact.numbers import Number
from credalnb.exact.polynomials import Quotient
from credalnb.proofs.proof import Proof
from credalnb.proofs.symbols import (
    COUNTS,
    STATE,
    TABLE,
    C,
    any_size,
    nonnegative,
    positive,
    r,
    s,
    u,
    v,
    z,
)

x, n_a, n_ia, m_ia = map(positive, ("x", "n(a)", "n_i(a)", "m_i(a)"))
n_b, n_ib, m_ib = map(nonnegative, ("n(b)", "n_i(b)", "m_i(b)"))
FACTOR = n_ia / (m_ia + s - x) * (m_ib + x) / (n_ib + x)

# x < s; a state occurs no more often than its feature is observed, nor that than its class.
RANGES = {s: x + z, m_ib: n_ib + u, n_a: m_ia + v}

NOTATION = """The classes are a and b. n(a) counts the rows of class a, m_i(a) those of them in
    which feature i is observed, and n_i(a) those in which it has the instance's state. The prior
    has s imaginary rows. R(x) is P(a)/P(b) when x of them go to b and s − x go to a."""


def naive_credal_worst_prior() -> Proof:
    """The worst prior gives copies of the instance to class b, and rows unlike it to class a.

    Any prior gives some number t of its rows to a class, and y of those have the instance's state
    of feature i. For class a, the estimate of that state is (n_i(a) + y)/(m_i(a) + t). P(a) is
    proportional to n(a) + t times one such estimate for each feature, and likewise P(b).
    """
    proof = Proof.of(naive_credal_worst_prior, "The worst prior", NOTATION)
    t, y = positive("t"), nonnegative("y")

    def of_a(t: Number, y: Number) -> Number:
        return (n_ia + y) / (m_ia + t)

    def of_b(t: Number, y: Number) -> Number:
        return (n_ib + y) / (m_ib + t)

    reason = "The estimate of class a is least if none of its imaginary rows has the state."
    proof.nonnegative(reason, of_a(t, y) - of_a(t, 0))
    reason = "That of class b is greatest if all of them have it, since y ≤ t."
    proof.nonnegative(reason, of_b(t, t) - of_b(t, y), {y: t * u / (1 + u)})
    proof.nonnegative(
        "Move any v rows from a third class to b. P(a) is unchanged. This raises n(b) + t, and "
        "it cannot lower an estimate of b, since n_i(b) ≤ m_i(b). So no third class gets any.",
        of_b(t + v, t + v) - of_b(t, t),
        RANGES,
    )
    reason = "So give x rows to class b, and the rest to class a. With no feature, `ratio` returns"
    proof.equal(reason, ratio([])(x), (n_a + s - x) / (n_b + x), "R(x)")
    old = [table(*sympy.symbols(f"n_{j}a m_{j}a n_{j}b m_{j}b")) for j in (1, 2)]
    gains = [ratio([*some, CELL])(x) / ratio(some)(x) for some in ([], old, [CELL])]
    reason = (
        "Each further feature multiplies R by F, the quotient of the two estimates at that prior."
    )
    proof.equal(reason, gains, of_a(s - x, 0) / of_b(x, x), "F")
    one_state = {"a": {STATE: m_ia}, "b": {STATE: m_ib}}
    counts = Counts({"a": n_a, "b": n_b}, [CELL, one_state, CELL])
    skipping = naive_credal.ratio(counts, [None, STATE, STATE], "a", "b", s)(x)
    itself = naive_credal.ratio(counts, [STATE] * 3, "a", "a", s)(x)
    reason = "A missing cell, or a feature with one state, has the estimate 1 in both classes."
    proof.equal(reason, [skipping / ratio([CELL])(x), itself], 1, "F")
    proof.note(
        "By induction, `ratio` is the ratio under the worst prior for any number of features."
    )
    return proof


def naive_credal_variants() -> Proof:
    """Cells that are missing not at random, and contamination, only change the counts."""
    proof = Proof.of(naive_credal_variants, "Two variants", NOTATION)
    most = n_ib + n_b - m_ib
    worst = ratio([table(n_ia, n_a, most, n_b)])(x)
    proof.equal(
        "Fill in a feature's missing training cells: none of a's with the instance's state, and "
        "all of b's. This is the ratio that the code returns for a feature in `non_mar`.",
        ratio([CELL], non_mar=[0])(x),
        worst,
        "R_worst",
    )
    other = ratio([table(n_ia + u, n_a, n_ib, n_b)])(x)
    reason = "Any other way to fill them in gives the state to more rows of a, or fewer of b."
    proof.nonnegative(reason, other - worst, {n_b: m_ib + v}, "R_other - R_worst")
    e = positive("e")
    with any_size(naive_credal):
        counts, free = naive_credal.contaminate(COUNTS, s, e)
    raised = {c: {k: n + e * s / (C * r) for k, n in row.items()} for c, row in TABLE.items()}
    proof.equal(
        "A contamination e fixes e s imaginary rows. With C classes and r states, each class gains "
        "e s/C of them, and each cell e s/(C r). The other rows stay free.",
        [free, counts.classes, *counts.tables],
        [(1 - e) * s, {c: n + e * s / C for c, n in COUNTS.classes.items()}, *[raised] * 3],
        "s_free",
    )
    return proof


def naive_credal_log_is_convex() -> Proof:
    """With one feature or more, the logarithm of the naive credal ratio is convex.

    Here 0 < x < s, and a prime marks a derivative with respect to x. If n_i(a) = 0 then R is 0 and
    there is nothing to search for, so let n_i(a) be positive.
    """
    proof = Proof.of(naive_credal_log_is_convex, "The ratio is log-convex", NOTATION)
    alone = ratio([CELL])
    from_a = 1 / (m_ia + s - x) ** 2 - 1 / (n_a + s - x) ** 2
    from_b = 1 / (n_ib + x) ** 2 - 1 / (m_ib + x) ** 2
    proof.nonnegative("Since m_i(a) ≤ n(a), this number U is not negative.", from_a, RANGES, "U =")
    proof.nonnegative("Since n_i(b) ≤ m_i(b), neither is this number V.", from_b, RANGES, "V =")
    proof.equal(
        "Run `ratio` with one feature i, and differentiate its logarithm twice. The result is "
        "positive, which is what makes a function convex.",
        log_derivative(alone(x), 2),
        from_a + from_b + 1 / (n_b + x) ** 2,
        "(log R)'' = U + V + 1/(n(b) + x)^2",
    )
    other = table(*sympy.symbols("n_ja m_ja n_jb m_jb"))
    proof.equal(
        "A further feature multiplies R by a factor F. That adds a positive number to the result.",
        log_derivative(ratio([other, CELL])(x) / ratio([other])(x), 2),
        from_b + 1 / (m_ia + s - x) ** 2,
        "(log F)'' = V + 1/(m_i(a) + s - x)^2",
    )
    proof.note("By induction, log R is convex for every number of features.")
    thrice = ratio([CELL] * 3)  # equal lines become powers
    proof.equal(
        "The slope that the search follows is the true one.",
        [alone.log_slope(x), thrice.log_slope(x)],
        [log_derivative(alone(x)), log_derivative(ratio([])(x) * prod([FACTOR] * 3))],
        "slope = (log R)'",
    )
    reason = "With no feature, R falls throughout, and its infimum is at x = s."
    proof.positive(reason, -ratio([])(x).diff(x), name="-R'")
    return proof


def table(in_a: Number, observed_a: Number, in_b: Number, observed_b: Number) -> CountTable:
    """A feature's counts: the instance's state, and all the other states together."""
    return {
        "a": {STATE: in_a, "other": observed_a - in_a},
        "b": {STATE: in_b, "other": observed_b - in_b},
    }


CELL = {c: {**row, "unseen": 0} for c, row in table(n_ia, m_ia, n_ib, m_ib).items()}


def ratio(tables: Sequence[CountTable], non_mar: Sequence[int] = ()) -> Quotient:
    """The shipped ratio of class a to class b, on symbolic counts."""
    counts = Counts({"a": n_a, "b": n_b}, tables)
    return naive_credal.ratio(counts, [STATE] * len(tables), "a", "b", s, non_mar)


def log_derivative(product: Number, order: int = 1) -> Number:
    """A derivative of the logarithm, which is a sum over the factors."""
    return sum(sympy.log(factor).diff(x, order) for factor in sympy.Mul.make_args(product))
