"""The sum over graphs, Dash and Cooper's product and the summary network are one model."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import sympy

from credalnb.exact import Feature, dash_cooper, enumeration, network
from credalnb.exact.numbers import Number
from credalnb.proofs.proof import Proof
from credalnb.proofs.symbols import (
    STATE,
    link_priors,
    positive,
    symbolic_feature,
    symbolic_network,
)


def bracket(feature: Feature, p: Number) -> Number:
    """One feature's bracket of Eq. (10) for class a, written out as in the paper."""
    isolated = feature.isolated[STATE] * feature.isolated_likelihood
    linked = feature.linked["a"][STATE] * feature.linked_likelihood
    return (1 - p) * isolated + p * linked


def likelihood_is_a_chain_of_predictions(counts: Sequence[int] = (2, 1)) -> Proof:
    """Eq. (4) is what Eq. (3) gives when the rows are predicted one after another."""
    proof = Proof(
        "The marginal likelihood",
        f"For any prior count α, Eq. (4) for the counts {tuple(counts)} is a chain of predictions.",
    )
    alpha, r = positive("α"), len(counts)
    likelihood = network.marginal_likelihood(dict(enumerate(counts)), alpha)
    seen, predictions = dict.fromkeys(range(r), 0), []
    for k in (k for k, n in enumerate(counts) for _ in range(n)):
        predictions.append(network.estimates(seen, alpha)[k])
        seen[k] += 1
    chain = sympy.Mul(*map(sympy.UnevaluatedExpr, map(sympy.factor, predictions)), evaluate=False)
    proof.equal("Predict each row from the rows before it, and multiply.", likelihood, chain, "M")
    gammas = prod(sympy.gamma(alpha / r + n) / sympy.gamma(alpha / r) for n in counts)
    gammas *= sympy.gamma(alpha) / sympy.gamma(alpha + sum(counts))
    reason = "Eq. (4) comes to the same, by Γ(z + 1) = z Γ(z)."
    proof.equal(reason, likelihood, sympy.factor(sympy.expand_func(gammas)), "M")
    return proof


def enumeration_equals_product(n: int = 2) -> Proof:
    """The sum over the 2^n graphs (Eq. 2) is the product over the n features (Eq. 10)."""
    proof = Proof(
        f"Enumeration equals the product, for N = {n}",
        f"For any data and any link priors, the sum over the {2**n} graphs is Eq. (10).",
    )
    model, instance, p = symbolic_network(n), [STATE] * n, link_priors(n)
    product = model.classes["a"] * model.class_likelihood * prod(map(bracket, model.features, p))
    total = enumeration.joint(model, instance, p)["a"]
    proof.equal("Run enumeration.joint on symbols, and factor the sum.", total, product, "P(x, d)")
    factorized = dash_cooper.joint(model, instance, p)["a"]
    reason = "Run dash_cooper.joint on the same symbols, and subtract."
    proof.equal(reason, total - factorized, 0, "P_{sum} - P_{product}")
    return proof


def product_induction_step() -> Proof:
    """If the sum equals the product for N features, it does for N + 1."""
    proof = Proof(
        "Enumeration equals the product, for every N",
        "One more feature multiplies the sum S and the product R by the same bracket.",
    )
    empty = symbolic_network(0)
    difference = enumeration.joint(empty, [])["a"] - dash_cooper.joint(empty, [])["a"]
    proof.equal("With no feature, they agree.", difference, 0, "S_0 - R_0")
    proof.note(
        "A graph on N features enters its term T only through three products: of estimates, of "
        "likelihoods and of priors. So one feature with free symbols stands for all N."
    )
    old, new, p = symbolic_network(1), symbolic_feature("i"), [positive("p_N"), positive("p_i")]
    grown = replace(old, features=[*old.features, new])

    def term(*graph: bool) -> Number:
        n = len(graph)
        model = old if n == 1 else grown
        weight = enumeration.graph_weights(model, p[:n])[graph]
        return enumeration.graph_joint(model, graph, [STATE] * n, "a") * weight

    proof.equal(
        "Each graph g has two extensions: the new feature i is isolated, or linked.",
        (term(True, False) + term(True, True)) / term(True),
        bracket(new, p[1]),
        "(T_{g,0} + T_{g,1}) / T_g",
    )
    proof.equal(
        "The product gains the same bracket.",
        dash_cooper.joint(grown, [STATE] * 2, p)["a"] / dash_cooper.joint(old, [STATE], p[:1])["a"],
        bracket(new, p[1]),
        "R_{N+1} / R_N",
    )
    proof.note(
        "The bracket is the same for every g, so it comes out of the sum. Now use induction."
    )
    return proof


def summary_network_is_the_average(n: int = 2) -> Proof:
    """Naive Bayes with the estimates θ* gives the posterior of the whole average."""
    proof = Proof(
        "The summary network",
        "Naive Bayes with the estimates θ* has the same posterior as the average over all graphs.",
    )
    feature, p = symbolic_feature("i"), positive("p_i")
    evidence = (1 - p) * feature.isolated_likelihood + p * feature.linked_likelihood
    proof.equal(
        "θ* is the bracket of Eq. (10) over a number that depends on neither class nor state.",
        dash_cooper.summary_table(feature, p)["a"][STATE],
        bracket(feature, p) / evidence,
        "θ^*_{ia}",
    )
    proof.note("Such a number cancels when the classes are normalized, for any number of features.")
    model, instance, priors = symbolic_network(n), [STATE] * n, link_priors(n)
    summary = dash_cooper.summary_network(model, priors).posterior(instance)
    average = dash_cooper.posterior(model, instance, priors)
    proof.equal(
        f"Run both posteriors on symbols with N = {n}, and compare the odds of a against b.",
        (summary["a"] / summary["b"]) / (average["a"] / average["b"]),
        1,
        "O_{summary} / O_{average}",
    )
    return proof
