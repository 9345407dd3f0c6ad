"""The theorems behind `credalnb.extensions`."""

from itertools import product

import sympy

from credalnb.exact import cma, dash_cooper, network
from credalnb.exact.counts import CountTable
from credalnb.exact.numbers import Number
from credalnb.extensions import exp_lines, safe_bound
from credalnb.proofs.prior import symbolic_counts
from credalnb.proofs.proof import Proof, comparing
from credalnb.proofs.symbols import (
    STATE,
    TABLE,
    alpha,
    delta,
    nonnegative,
    positive,
    r,
    s,
    symbolic_network,
    u,
    v,
    z,
)


def probability_is_extreme_at_a_corner() -> Proof:
    """Over a box of link priors, a class's probability is least and greatest at corners.

    Move one link prior a share t of the way from its lower end l to its upper end h. J is Eq. (10)
    for one class, Z is its sum over all the classes, and P = J/Z. The index t, l or h says where
    each of these is taken.
    """
    proof = Proof.of(probability_is_extreme_at_a_corner, "The extremes are at corners")
    t, low, high, other = sympy.symbols("t l h p", real=True)
    between, at_low, at_high = (
        dash_cooper.joint(symbolic_network(2), [STATE] * 2, [p, other])
        for p in ((1 - t) * low + t * high, low, high)
    )
    reason = "Each class's J moves in a straight line, and so Z does too."
    line = {c: (1 - t) * at_low[c] + t * at_high[c] for c in between}
    proof.equal(reason, between, line, "J_t = (1 - t) J_l + t J_h")
    j_low, j_high, z_low, z_high = map(positive, ("J_l", "J_h", "Z_l", "Z_h"))
    total = (1 - t) * z_low + t * z_high
    weight, inside = t * z_high / total, {t: u / (1 + u)}
    proof.nonnegative("For 0 ≤ t < 1, define a weight λ.", weight, inside, "λ =")
    proof.nonnegative("It is at most 1.", 1 - weight, inside, "1 - λ")
    proof.equal(
        "P is a weighted mean of its values at the two ends. So P_t lies between P_l and P_h.",
        ((1 - t) * j_low + t * j_high) / total,
        (1 - weight) * j_low / z_low + weight * j_high / z_high,
        "P_t = (1 - λ) P_l + λ P_h",
    )
    proof.note("By induction on the features, moving each prior to its better end finds a corner.")
    return proof


def tangent_and_chord_enclose_exp() -> Proof:
    """The tangent is never above exp, and within its interval the chord is never below.

    T(x) is the line of `exp_lines.tangent` at a point t. K(x) is the line of `exp_lines.chord` for
    the interval from m − r to m + r.
    """
    proof = Proof.of(tangent_and_chord_enclose_exp, "Two lines around exp")
    x, t, m = sympy.symbols("x t m", real=True)
    exp = sympy.exp

    def at_x(value: Number, slope: Number) -> Number:
        return value + slope * (x - m)

    tangent = at_x(*exp_lines.tangent(m, t, exp))
    gap = exp(x) - tangent
    at_t = [gap.subs(x, t), gap.diff(x).subs(x, t)]
    reason = "Let G(x) be exp(x) − T(x). At t, both G and its slope are 0."
    proof.equal(reason, at_t, 0, "G(t)")
    reason = "G is convex, so it lies above its own tangent at t, which is 0. So T is below exp."
    proof.positive(reason, gap.diff(x, 2), name="G''(x) =")

    chord = at_x(*exp_lines.chord(m, r, exp))
    reason = "Write a point of the interval as a weighted mean of its ends, with the weight λ on "
    reason += "m + r. The chord is the same mean of the values of exp at the ends."
    weight = (x - m + r) / (2 * r)
    mean = "K(x) = (1 - λ) exp(m - r) + λ exp(m + r)"
    proof.equal(reason, chord, (1 - weight) * exp(m - r) + weight * exp(m + r), mean)
    left, right = (tangent.subs({t: x, x: end}, simultaneous=True) for end in (m - r, m + r))
    proof.equal(
        "Put the tangent at t = x in place of exp at both ends. By step 2, that cannot raise the "
        "mean. What is left is exp(x), so the chord is at least exp(x).",
        (1 - weight) * left + weight * right,
        exp(x),
        "(1 - λ) T(m - r) + λ T(m + r) = exp(x)",
    )
    return proof


def safe_bound_holds() -> Proof:
    """However the missing cells are filled in, a feature's factor is at least the safe bound.

    θ^C_a and θ^C_b are the linked estimates of the instance's state in classes a and b, after the
    cells are filled in. θ_least and θ_greatest are the ends that `estimate_range` returns. f is the
    feature's factor of P(a)/P(b), for any link prior and any marginal likelihoods.
    """
    proof = Proof.of(safe_bound_holds, "The safe bound")
    seen, rest = nonnegative("n_k"), nonnegative("n_l")
    # Of u + v missing cells, u get the instance's state. This is Eq. (3).
    theta = (alpha / r + seen + u) / (alpha + seen + rest + u + v)
    least, greatest = safe_bound.estimate_range(seen, u + v, seen + rest + u + v, alpha, r)
    reason = "Give the state to any number of a's missing cells. Its estimate is least with none."
    proof.nonnegative(reason, theta - least, name="θ^C_a - θ_least")
    reason = "The estimate of b is greatest when all of its missing cells get the state."
    proof.nonnegative(reason, greatest - theta, name="θ_greatest - θ^C_b")
    isolated, M, p = map(positive, "ρMp")
    for least, greatest, reason in [
        (z + delta, z, "If a's least estimate is above b's greatest, the bound is 1."),
        (z, z, "If the two are equal, the bound is 1 too."),
        (z, z + delta, "Otherwise the bound is their quotient."),
    ]:
        with comparing():
            bound = safe_bound.safe_bound(least, greatest)
        f = cma.factor(p, isolated, (least + u) * M, greatest / (1 + v) * M)
        excess = [(f - bound).subs(p, prior) for prior in (0, 1 / (1 + nonnegative("t")))]
        proof.nonnegative(f"{reason} Subtract it from `cma.factor`.", excess, name="f - bound")
    return proof


def skipping_averages_the_completions() -> Proof:
    """A class that wins in every completion also wins when the missing cells are skipped.

    ρ is a feature's estimate of the instance's state times its marginal likelihood (Eq. 9), with
    one missing training cell skipped. ρ_k is the same with that cell set to state k. J(a) is
    Eq. (10) for class a. It is linear in each feature's ρ, so what holds for ρ holds for J.
    Once it is normalized, a sum over the completions is a weighted average of their posteriors.
    """
    proof = Proof.of(skipping_averages_the_completions, "The best guess stays in the set")

    def rho(is_linked: bool, table: CountTable) -> Number:
        with symbolic_counts():
            return dash_cooper.rho(network.estimate_feature(table, s), is_linked, "a", 1)

    for is_linked, reason in [
        (True, "For any counts, and a cell of any class, skipping is summing over its states."),
        (False, "That was the linked feature. The same holds for the isolated one."),
    ]:
        skipped, sums = rho(is_linked, TABLE), []
        for c in "ab":
            filled = [{**TABLE, c: {**TABLE[c], k: n + 1}} for k, n in TABLE[c].items()]
            sums.append(sum(sympy.expand_func(rho(is_linked, t) / skipped) for t in filled))
        proof.equal(reason, sums, 1, "ρ = ∑_k ρ_k")
    with symbolic_counts():
        feature = network.estimate_feature(TABLE, s)
    cases = product((True, False), TABLE)
    proof.equal(
        "Now let a cell of the instance be missing. Its estimates θ_k sum to 1 in every class, "
        "linked or isolated. So the sum over its states is what skipping the cell gives.",
        [sum(feature.theta(is_linked, c, k) for k in TABLE[c]) for is_linked, c in cases],
        1,
        "∑_k θ_k",
    )
    first, second, least = positive("J_1(b)"), positive("J_2(b)"), positive("R")
    proof.nonnegative(
        "Let J(a)/J(b) be at least R in two completions, 1 and 2: say R + u and R + v, with u ≥ 0 "
        "and v ≥ 0. Then the ratio of the two sums is at least R as well.",
        ((least + u) * first + (least + v) * second) / (first + second) - least,
    )
    proof.note("By induction, this holds for any number of completions and of missing cells.")
    return proof
