"""Each theorem holds for the shipped code, and fails once a mistake is put into that code."""

import inspect

import pytest

from credalnb import proofs
from credalnb.exact import cma, dash_cooper, enumeration, naive_credal, network, polynomials

THEOREMS = [name for name in proofs.__all__ if name.islower()]

# The theorem, then a function of exact/ and the edit to its source that the theorem must reject.
MISTAKES = [
    ("derivative_of_factor", cma, "factor", "/ mixture(p,", "/ mixture(1 - p,"),
    ("denominator_is_positive", dash_cooper, "mixture", "+ p * linked", "- p * linked"),
    ("denominator_is_positive", cma, "factor", "linked_1) /", "linked_1) *"),
    ("minimum_is_at_the_chosen_endpoint", cma, "worst_prior", "1 > linked", "1 < linked"),
    ("minimum_is_at_the_chosen_endpoint", cma, "worst_prior", "else high", "else low"),
    ("minimum_is_at_the_chosen_endpoint", cma, "least_factor", "1 - epsilon", "1"),
    ("ratio_is_minimized_feature_by_feature", cma, "least_ratio", "True, c2", "True, c1"),
    ("ratio_is_minimized_feature_by_feature", cma, "least_ratio", "classes[c2]", "classes[c1]"),
    ("slope_is_proportional_to_summary_gap", dash_cooper, "summary_table", "(w,", "(p,"),
    ("likelihood_is_a_chain_of_predictions", network, "rising", "+ step", "+ step + 1"),
    ("likelihood_is_a_chain_of_predictions", network, "estimates", "alpha / len(counts)", "1"),
    ("enumeration_equals_product", enumeration, "graph_prior", "if linked", "if not linked"),
    ("enumeration_equals_product", dash_cooper, "rho", "* feature.likelihood(is_linked)", ""),
    ("product_induction_step", enumeration, "graph_weights", "graph_likelihood(network, g)", "1"),
    ("product_induction_step", dash_cooper, "joint", "return prod(", "return sum("),
    ("summary_network_is_the_average", dash_cooper, "summary_table", "(w,", "(1 - w,"),
    ("summary_network_is_the_average", dash_cooper.SummaryNetwork, "posterior", "p * prod", "prod"),
    ("link_probability_from_odds", dash_cooper, "link_probability", "return p *", "return"),
    ("no_learning_at_zero_epsilon", dash_cooper, "link_probability", "return p *", "return"),
    ("naive_credal_log_is_convex", naive_credal, "ratio", "Line(m_a + s, -1)", "Line(m_a + s)"),
    ("naive_credal_log_is_convex", naive_credal, "evidence", "[k] + missing_b", "[k]"),
    ("naive_credal_log_is_convex", polynomials.Quotient, "log_slope", "top - b", "top + b"),
    ("probability_is_extreme_at_a_corner", dash_cooper, "mixture", "+ p * l", "+ p**2 * l"),
    ("safe_bound_holds", cma, "factor", "/ mixture(p,", "/ mixture(1 - p,"),
    ("skipping_averages_the_completions", network, "estimates", "alpha / len(counts)", "1"),
]


@pytest.mark.parametrize("name", THEOREMS)
def test_the_theorem_holds(name):
    assert any(step.relation for step in getattr(proofs, name)().steps)


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_enumeration_equals_the_product_up_to_four_features(n):
    product = proofs.enumeration_equals_product(n).steps[0].right
    assert sum(factor.is_Add for factor in product.args) == n


@pytest.mark.parametrize(("name", "owner", "function", "old", "new"), MISTAKES)
def test_a_mistake_in_the_code_breaks_the_proof(monkeypatch, name, owner, function, old, new):
    original = getattr(owner, function)
    source = inspect.cleandoc("\n" + inspect.getsource(original))
    assert old in source
    namespace = dict(original.__globals__)
    exec(source.replace(old, new), namespace)
    monkeypatch.setattr(owner, function, namespace[function])
    with pytest.raises(proofs.ProofError):
        getattr(proofs, name)()


def test_every_theorem_has_a_mistake_to_reject():
    assert {mistake[0] for mistake in MISTAKES} == set(THEOREMS)


def test_the_papers_equality_of_slope_and_summary_gap_is_rejected():
    quotient = proofs.slope_is_proportional_to_summary_gap().steps[0].right
    with pytest.raises(proofs.ProofError):
        proofs.Proof("As printed", "The two are equal.").equal("Their quotient is 1.", quotient, 1)
