"""Theorems about `credalnb.exact`, proved by running that very code on sympy symbols.

Each function returns a `Proof`, or raises `ProofError` at the first step that sympy cannot verify.
A proof typesets itself in a notebook and prints in a terminal.

Examples:
    >>> from credalnb import proofs
    >>> print(proofs.derivative_of_factor().steps[-1])
    Differentiate it.
        f'(p) = a*(m_1 - m_2)/(a + m_2*p)**2
"""

from credalnb.proofs.averaging import (
    enumeration_equals_product,
    likelihood_is_a_chain_of_predictions,
    product_induction_step,
    summary_network_is_the_average,
)
from credalnb.proofs.closed_form import (
    denominator_is_positive,
    derivative_of_factor,
    minimum_is_at_the_chosen_endpoint,
    ratio_is_minimized_feature_by_feature,
    slope_is_proportional_to_summary_gap,
)
from credalnb.proofs.convexity import naive_credal_log_is_convex
from credalnb.proofs.extensions import (
    probability_is_extreme_at_a_corner,
    safe_bound_holds,
    skipping_averages_the_completions,
)
from credalnb.proofs.links import link_probability_from_odds, no_learning_at_zero_epsilon
from credalnb.proofs.proof import Proof, ProofError, Step

__all__ = [
    "Proof",
    "ProofError",
    "Step",
    "denominator_is_positive",
    "derivative_of_factor",
    "enumeration_equals_product",
    "likelihood_is_a_chain_of_predictions",
    "link_probability_from_odds",
    "minimum_is_at_the_chosen_endpoint",
    "naive_credal_log_is_convex",
    "no_learning_at_zero_epsilon",
    "probability_is_extreme_at_a_corner",
    "product_induction_step",
    "ratio_is_minimized_feature_by_feature",
    "safe_bound_holds",
    "skipping_averages_the_completions",
    "slope_is_proportional_to_summary_gap",
    "summary_network_is_the_average",
]
