"""What the data can say about one link, and why the box of priors must not reach 0 and 1."""

from dataclasses import replace

import sympy

from credalnb.exact import cma, dash_cooper, enumeration
from credalnb.proofs.proof import Proof
from credalnb.proofs.symbols import link_priors, positive, symbolic_feature, symbolic_network


def link_probability_from_odds() -> Proof:
    """w_i is the posterior weight of the graphs with link i, and its odds are B_i times p_i's."""
    proof = Proof(
        "The probability of a link",
        "The data multiply the odds of link i by its Bayes factor, whatever the other features do.",
    )
    model, p = symbolic_network(2), link_priors(2)
    feature = model.features[0]
    w = dash_cooper.link_probability(feature, p[0])
    weights = enumeration.graph_weights(model, p)
    share = sum(weight for g, weight in weights.items() if g[0]) / sum(weights.values())
    proof.equal("Add up P(g | d) over the graphs that link feature 1 of 2.", share, w, "w_1")
    odds, bayes_factor = p[0] / (1 - p[0]), feature.linked_likelihood / feature.isolated_likelihood
    product = sympy.Mul(odds, bayes_factor, evaluate=False)
    proof.equal("Turn it into odds.", w / (1 - w), product, "w_1 / (1 - w_1)")
    return proof


def no_learning_at_zero_epsilon() -> Proof:
    """If p may be anything in (0, 1), so may w, whatever the data."""
    proof = Proof(
        "No learning at ε = 0",
        "If the link prior p may be anything between 0 and 1, so may w, whatever the data.",
    )
    bayes_factor, t, u = positive("B"), positive("t"), positive("u")
    isolated = symbolic_feature("i")
    feature = replace(isolated, linked_likelihood=bayes_factor * isolated.isolated_likelihood)
    p, t_below_one = t / (t + (1 - t) * bayes_factor), {t: u / (1 + u)}
    reason = "Name any target t between 0 and 1. For any Bayes factor B, this prior p is above 0,"
    proof.positive(reason, p, t_below_one)
    proof.positive("and below 1,", 1 - p, t_below_one, "1 - p")
    proof.equal("and it leads to the target.", dash_cooper.link_probability(feature, p), t, "w(p)")
    at_zero = cma.factor(0, *map(positive, ("a", "ρ_1", "ρ_2")))
    proof.equal("At p = 0 the feature drops out of every ratio of classes.", at_zero, 1, "f(0)")
    least = dash_cooper.link_probability(feature, positive("ε"))
    limit = sympy.limit(least, bayes_factor, sympy.oo)
    reason = "With ε > 0, by contrast, enough evidence wins over even the most doubtful prior."
    proof.equal(reason, limit, 1, "w(ε)|_{B → ∞}")
    return proof
