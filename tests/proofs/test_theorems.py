"""Each theorem holds for the shipped code, and fails once a mistake is put into that code."""

import inspect
import re
from functools import cache

import pytest

from credalnb import proofs
from credalnb.exact import cma, costs, dash_cooper, enumeration, naive_credal, network, polynomials
from credalnb.extensions import exp_lines, safe_bound
from credalnb.proofs import THEOREMS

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
    ("rising_is_a_ratio_of_gammas", network, "rising", "+ step", "+ step + 1"),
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
    ("naive_credal_variants", naive_credal, "evidence", "[k] + missing_b", "[k]"),
    ("naive_credal_log_is_convex", polynomials.Quotient, "log_slope", "top - b", "top + b"),
    ("probability_is_extreme_at_a_corner", dash_cooper, "mixture", "+ p * l", "+ p**2 * l"),
    ("tangent_and_chord_enclose_exp", exp_lines, "tangent", "1 + centre", "centre"),
    ("tangent_and_chord_enclose_exp", exp_lines, "tangent", "exp(point)", "exp(centre)"),
    ("tangent_and_chord_enclose_exp", exp_lines, "chord", "(2 * radius)", "radius"),
    ("tangent_and_chord_enclose_exp", exp_lines, "chord", "(left + right) / 2", "exp(centre)"),
    ("safe_bound_holds", safe_bound, "safe_bound", "minimum(1,", "minimum(2,"),
    ("safe_bound_holds", safe_bound, "estimate_range", "least + missing", "least - missing"),
    ("safe_bound_holds", cma, "factor", "/ mixture(p,", "/ mixture(1 - p,"),
    ("skipping_averages_the_completions", network, "estimates", "alpha / len(counts)", "1"),
    ("single_answer_survives_dropping_features", cma, "worst_prior", "else high", "else low"),
    ("single_answer_survives_dropping_features", dash_cooper, "mixture", "+ p * l", "+ l"),
    ("estimates_follow_from_the_prior", network, "estimates", "(alpha + total)", "total"),
    ("estimates_follow_from_the_prior", network, "marginal_likelihood", " / len(counts)", ""),
    ("nodes_share_one_imaginary_sample", network, "estimate_feature", " / len(table)", ""),
    ("corners_equal_the_closed_form", enumeration, "least_ratios", "min(", "max("),
    ("corners_equal_the_closed_form", cma, "dominance", "instance, c1, c2", "instance, c2, c1"),
    ("corners_equal_the_closed_form", enumeration, "sums_at_corners", "1 - epsilon", "1"),
    ("ratio_is_minimized_feature_by_feature", cma, "least_ratio", "(instance)", "(instance)[:2]"),
    ("set_holds_the_undominated_classes", cma, "undominated", "ratio > 1", "ratio < 1"),
    ("set_holds_the_undominated_classes", cma, "undominated", "ratio > 1", "ratio >= 1"),
    ("set_holds_the_undominated_classes", cma, "undominated", "(_, c2)", "(c2, _)"),
    ("cma_converges_to_bma", dash_cooper, "link_probability", "return p *", "return"),
    ("costs_keep_the_maximal_answers", costs, "weigh", "w[a] / w[b]", "w[b] / w[a]"),
    ("costs_keep_the_maximal_answers", costs, "expected_cost", "[c][answer]", "[answer][c]"),
    ("costs_keep_the_maximal_answers", costs, "maximal", "return all(", "return any("),
    ("naive_credal_worst_prior", naive_credal, "ratio", "Line(n_a)", "Line(n_a, +1)"),
    ("naive_credal_worst_prior", naive_credal, "ratio", "in cells", "in cells[:2]"),
    ("naive_credal_variants", naive_credal, "contaminate", "s - fixed", "s"),
    ("search_encloses_the_minimum", naive_credal, "halve", "slope > 0", "slope < 0"),
    ("search_encloses_the_minimum", naive_credal, "halve", "max(0,", "min(0,"),
    ("search_encloses_the_minimum", naive_credal, "enclosures", "f(left), f(left)", "f(s), f(s)"),
    ("naive_credal_set_follows_the_bounds", naive_credal, "predict_set", "w[b] / w[a]", "1"),
]


@cache
def proved(name):
    return getattr(proofs, name)()


@pytest.mark.parametrize("name", THEOREMS)
def test_the_theorem_holds(name):
    assert any(step.relation for step in proved(name).steps)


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
    monkeypatch.setattr(original, "__code__", namespace[function].__code__)
    with pytest.raises(proofs.ProofError):
        getattr(proofs, name)()


def test_every_theorem_has_a_mistake_to_reject():
    assert {mistake[0] for mistake in MISTAKES} == set(THEOREMS)


def test_the_papers_equality_of_slope_and_summary_gap_is_rejected():
    quotient = proofs.slope_is_proportional_to_summary_gap().steps[0].right
    with pytest.raises(proofs.ProofError):
        proofs.Proof("As printed", "The two are equal.").equal("Their quotient is 1.", quotient, 1)


@pytest.mark.parametrize("n_states", [2, 5])
def test_the_prior_gives_the_estimates_for_other_numbers_of_states(n_states):
    assert len(proofs.estimates_follow_from_the_prior(n_states).steps) == 2


def test_a_right_rewriting_of_the_least_factor_passes(monkeypatch):
    def least_factor(isolated, linked_1, linked_2, epsilon):
        return min(cma.factor(p, isolated, linked_1, linked_2) for p in (epsilon, 1 - epsilon))

    monkeypatch.setattr(cma, "least_factor", least_factor)
    assert len(proofs.minimum_is_at_the_chosen_endpoint().steps) == 5


def symbols_in(text):
    """The letters that stand for something, without their indices."""
    plain = re.sub(r"`[^`]*`|[_^](\{[^}]*\}|[^\W_]+|[∅*])", " ", text)
    return set(re.findall(r"(?<![^\W\d])(?<!')[^\W\d_](?![^\W\d])", plain))


@pytest.mark.parametrize("name", THEOREMS)
def test_every_symbol_is_named_in_words_before_a_formula_shows_it(name):
    proof = proved(name)
    named = symbols_in(f"{proof.claim} {proof.notation}")
    for step in proof.steps:
        named |= symbols_in(step.reason)
        if step.relation:
            assert symbols_in(f"{step.label} {step.left} {step.right}") <= named, step


@pytest.mark.parametrize("name", THEOREMS)
def test_only_induction_is_left_in_words(name):
    notes = [step.reason for step in proved(name).steps if not step.relation]
    assert all(note.startswith("By induction") for note in notes)
