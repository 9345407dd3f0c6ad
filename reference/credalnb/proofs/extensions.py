"""The theorems behind `credalnb.extensions`."""

import sympy

from credalnb.exact import cma, dash_cooper
from credalnb.exact.counts import Table
from credalnb.exact.network import estimate_feature
from credalnb.exact.numbers import Number
from credalnb.proofs.proof import Proof
from credalnb.proofs.symbols import STATE, link_priors, nonnegative, positive, symbolic_network

u, v = nonnegative("u"), nonnegative("v")


def probability_is_extreme_at_a_corner() -> Proof:
    """With any number of classes, P(a) is least and greatest at corners of the box."""
    proof = Proof(
        "The extremes are at corners",
        "Over a box of link priors, a class's probability is least and greatest at corners.",
    )
    model, (_, other) = symbolic_network(2, "abc"), link_priors(2)
    t, low, high = sympy.symbols("t l h", real=True)

    def joint(p: Number) -> Number:
        return dash_cooper.joint(model, [STATE] * 2, [p, other])["a"]

    proof.equal(
        "Move one link prior a share t of the way from its lower end l to its upper end h. "
        "Eq. (10) gives a class's joint probability J, and J moves in a straight line.",
        joint((1 - t) * low + t * high) - (1 - t) * joint(low) - t * joint(high),
        0,
        "J_t - (1 - t) J_l - t J_h",
    )
    proof.note("So does the sum Z of the J of all the classes, however many they are.")
    j_low, j_high, z_low, z_high = map(positive, ("J_l", "J_h", "Z_l", "Z_h"))
    z = (1 - t) * z_low + t * z_high
    weight, inside = t * z_high / z, {t: u / (1 + u)}
    proof.nonnegative("For 0 ≤ t < 1, call this weight λ.", weight, inside)
    proof.nonnegative("It is at most 1.", 1 - weight, inside, "1 - λ")
    proof.equal(
        "The probability P = J/Z is a weighted mean of its values at the two ends.",
        ((1 - t) * j_low + t * j_high) / z
        - (1 - weight) * j_low / z_low
        - weight * j_high / z_high,
        0,
        "P_t - (1 - λ) P_l - λ P_h",
    )
    proof.note(
        "So one end gives no more than the point between, and the other no less. Start anywhere "
        "in the box and move each prior in turn to its better end: the walk stops at a corner."
    )
    return proof


def safe_bound_holds() -> Proof:
    """A factor is at least min(1, θ^C_a/θ^C_b), whatever the marginal likelihoods are."""
    proof = Proof(
        "The safe bound",
        "Whatever the link's probability w, a factor is at least min(1, θ^C of a / θ^C of b).",
    )
    isolated, theta, d = positive("θ^∅"), positive("θ"), nonnegative("d")
    w = sympy.Symbol("w", real=True)
    inside = {w: u / (1 + u)}
    above = cma.factor(w, isolated, theta + d, theta)
    reason = "If the state is at least as likely in a as in b, then for 0 ≤ w < 1,"
    proof.nonnegative(reason, above - 1, inside, "f - 1")
    below, ratio = cma.factor(w, isolated, theta, theta + d), theta / (theta + d)
    proof.nonnegative("If it is likelier in b,", below - ratio, inside, "f - θ^C_a / θ^C_b")
    proof.equal("At w = 1 the factor is that ratio itself.", below.subs(w, 1), ratio, "f(1)")
    proof.note(
        "The completion acts on w and on the isolated estimate, but both have dropped out. It "
        "remains to make the estimate of a as small as it can be, and that of b as large."
    )
    return proof


def skipping_averages_the_completions() -> Proof:
    """Why the best guess, which skips missing cells, is never dominated over the completions."""
    proof = Proof(
        "The best guess stays in the set",
        "A class that wins in every completion also wins when the missing cells are skipped.",
    )
    s = positive("s")

    def rho(is_linked: bool, yes: int, no: int) -> Number:
        table: Table = {"a": {"yes": yes, "no": no}, "b": {"yes": 0, "no": 1}}
        return dash_cooper.rho(estimate_feature(table, s), is_linked, "a", "yes")

    for reason, is_linked, name in [
        ("Take a class with two yes, one no and a missing cell, and any s. Linked,", True, "ρ^C"),
        ("and isolated, skipping the cell is summing over what it could be.", False, "ρ^∅"),
    ]:
        filled = rho(is_linked, 3, 1) + rho(is_linked, 2, 2)
        proof.equal(
            reason, rho(is_linked, 2, 1) - filled, 0, f"{name} - {name}_{{yes}} - {name}_{{no}}"
        )
    proof.note("That is the sum rule of probability, so it holds for all counts, and for Eq. (10).")
    b1, b2, least = positive("b_1"), positive("b_2"), positive("R")
    pooled = ((least + u) * b1 + (least + v) * b2) / (b1 + b2)
    reason = "If the ratio is at least R in each completion, so is the ratio of the sums."
    proof.nonnegative(reason, pooled - least)
    return proof
