"""Why one endpoint per feature gives the least ratio over the whole box (Eqs. 13-15)."""

from dataclasses import replace
from math import prod

import sympy

from credalnb.exact import Feature, cma, dash_cooper
from credalnb.exact.numbers import HALF, Number
from credalnb.proofs.proof import Proof
from credalnb.proofs.symbols import (
    STATE,
    link_priors,
    nonnegative,
    positive,
    symbolic_feature,
    symbolic_network,
)

p, m1, m2 = sympy.symbols("p m_1 m_2", real=True)
a, rho1, rho2, epsilon = map(positive, ("a", "ρ_1", "ρ_2", "ε"))
u, v = nonnegative("u"), nonnegative("v")


def derivative_of_factor() -> Proof:
    """The derivative of Eq. (14)."""
    proof = Proof("The derivative", "One feature's factor f has the slope that the paper gives.")
    f = cma.factor(p, a, a + m1, a + m2)
    reason = "Run cma.factor on the symbols of Eq. (15). This is Eq. (14)."
    proof.equal(reason, f, (p * m1 + a) / (p * m2 + a), "f(p)")
    proof.equal("Differentiate it.", f.diff(p), a * (m1 - m2) / (p * m2 + a) ** 2, "f'(p)")
    return proof


def denominator_is_positive() -> Proof:
    """The denominator of Eq. (14) is positive, so f' has the sign of m1 − m2."""
    proof = Proof(
        "The sign of the slope",
        "On 0 ≤ p ≤ 1 the denominator of f is positive, so f' has the sign of m₁ − m₂.",
    )
    denominator, below_one = dash_cooper.mixture(p, a, rho2), {p: u / (1 + u)}
    reason = "m₂ may be negative, but with ρ₂ = a + m₂ the denominator mixes two positive numbers."
    proof.equal(reason, p * (rho2 - a) + a, denominator, "p m_2 + a")
    proof.positive("Any p below 1 is u/(1 + u) for some u ≥ 0, and then", denominator, below_one)
    proof.positive("At p = 1 it is", denominator.subs(p, 1))
    scale = cma.factor(p, a, rho1, rho2).diff(p) / (rho1 - rho2)
    reason = "So f has no pole, and f' is m₁ − m₂ times a positive number over a square."
    proof.equal(reason, scale, a / denominator**2, "f'(p) / (m_1 - m_2)")
    return proof


def minimum_is_at_the_chosen_endpoint() -> Proof:
    """No p in [ε, 1 − ε] gives less than `cma.least_factor`, which an endpoint attains."""
    proof = Proof(
        "The minimum is at an endpoint",
        "cma.least_factor is the least value of f on ε ≤ p ≤ 1 − ε.",
    )
    # Cut [0, 1] at ε, p and 1 − ε into pieces of relative lengths 1, u, v and 1.
    inside = {epsilon: 1 / (2 + u + v), p: (1 + u) / (2 + u + v)}
    rho, delta = positive("ρ"), positive("δ")
    cases = [
        ("ρ₁ = ρ + δ is above ρ₂ = ρ", rho + delta, rho, epsilon, p - epsilon),
        ("ρ₁ = ρ is below ρ₂ = ρ + δ", rho, rho + delta, 1 - epsilon, 1 - epsilon - p),
    ]
    for case, linked_1, linked_2, end, distance in cases:
        least = cma.least_factor(a, linked_1, linked_2, epsilon)
        excess = cma.factor(p, a, linked_1, linked_2) - least
        denominators = prod(dash_cooper.mixture(q, a, linked_2) for q in (p, end))
        reason = f"If {case}, subtract what the code returns from f(p)."
        proof.equal(reason, excess, a * delta * distance / denominators, "f - f_{least}")
        reason = f"That is 0 at p = {end}, and no factor is negative on the interval."
        proof.nonnegative(reason, excess, inside, "f - f_{least}")
    excess = cma.factor(p, a, rho, rho) - cma.least_factor(a, rho, rho, epsilon)
    proof.equal("If ρ₁ = ρ₂, any p will do.", excess, 0, "f - f_{least}")
    return proof


def ratio_is_minimized_feature_by_feature() -> Proof:
    """Eq. (13): the ratio is a product of positive factors, each with a prior of its own."""
    proof = Proof(
        "One feature at a time",
        "The least ratio over the box is the ratio of the classes times each feature's least f.",
    )
    model, instance, priors = symbolic_network(2), [STATE] * 2, link_priors(2)
    class_ratio = model.classes["a"] / model.classes["b"]
    joint = dash_cooper.joint(model, instance, priors)
    proof.equal(
        "Divide Eq. (10) for class a by Eq. (10) for class b. Each p appears in one factor only.",
        joint["a"] / joint["b"] / prod(map(factor_of, model.features, priors)),
        class_ratio,
        "P(a) / (P(b) f_1(p_1) f_2(p_2))",
    )
    f1, f2 = positive("f_1"), positive("f_2")
    reason = "Raising positive factors, by u ≥ 0 and v ≥ 0, cannot lower their product."
    proof.nonnegative(reason, (f1 + u) * (f2 + v) - f1 * f2)
    model = replace(model, features=[favouring("a", 1), favouring("b", 2)])
    corner = dash_cooper.joint(model, instance, [epsilon, 1 - epsilon])
    proof.equal(
        "Let feature 1 favour a and feature 2 favour b. Then cma.least_ratio is the ratio R at "
        "the corner that doubts the first link and trusts the second.",
        cma.least_ratio(model, instance, "a", "b", epsilon) / (corner["a"] / corner["b"]),
        1,
        "R_{least} / R(ε, 1 - ε)",
    )
    return proof


def slope_is_proportional_to_summary_gap() -> Proof:
    """m1 − m2 has the sign of the gap in the summary network, but not its value."""
    proof = Proof(
        "The slope and the summary network",
        "m₁ − m₂ is a positive multiple of the gap between the two classes' θ*.",
    )
    feature = symbolic_feature("i")
    summary = dash_cooper.summary_table(feature, HALF)
    gap = dash_cooper.rho(feature, True, "a", STATE) - dash_cooper.rho(feature, True, "b", STATE)
    proof.equal(
        "Under the flat prior,",
        gap / (summary["a"][STATE] - summary["b"][STATE]),
        feature.linked_likelihood + feature.isolated_likelihood,
        "(m_1 - m_2) / (θ^*_{ia} - θ^*_{ib})",
    )
    return proof


def factor_of(feature: Feature, prior: Number) -> Number:
    """f for class a against class b."""
    linked = (dash_cooper.rho(feature, True, c, STATE) for c in "ab")
    return cma.factor(prior, dash_cooper.rho(feature, False, "a", STATE), *linked)


def favouring(winner: str, index: int) -> Feature:
    """A symbolic feature whose state is the likelier under one class, so that sympy can compare."""
    theta, d = positive(f"θ^C_{index}"), positive(f"d_{index}")
    linked = {c: {STATE: theta + d * int(c == winner)} for c in "ab"}
    # M^C = 1 loses nothing: only its product with θ^C is used, and θ^C is free.
    return replace(symbolic_feature(index), linked=linked, linked_likelihood=1)
