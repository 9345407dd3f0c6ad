"""Theorems about `credalnb.exact`, proved by running that very code on sympy symbols.

Each of the `THEOREMS` returns a `Proof`, or raises `ProofError` at the first step that sympy cannot
verify. A proof typesets itself in a notebook and prints in a terminal.

Examples:
    >>> from credalnb import proofs
    >>> print(proofs.derivative_of_factor().steps[-1])
    Differentiate it.
        f'(p) = a*(m_1 - m_2)/(a + m_2*p)**2
"""

from credalnb.proofs.averaging import (
    enumeration_equals_product,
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
from credalnb.proofs.dropping import single_answer_survives_dropping_features
from credalnb.proofs.extensions import (
    probability_is_extreme_at_a_corner,
    safe_bound_holds,
    skipping_averages_the_completions,
    tangent_and_chord_enclose_exp,
)
from credalnb.proofs.imprecise_dirichlet import (
    naive_credal_log_is_convex,
    naive_credal_variants,
    naive_credal_worst_prior,
)
from credalnb.proofs.links import (
    cma_converges_to_bma,
    link_probability_from_odds,
    no_learning_at_zero_epsilon,
)
from credalnb.proofs.prior import (
    estimates_follow_from_the_prior,
    likelihood_is_a_chain_of_predictions,
    nodes_share_one_imaginary_sample,
    rising_is_a_ratio_of_gammas,
)
from credalnb.proofs.proof import Proof, ProofError, Step, comparing
from credalnb.proofs.search import naive_credal_set_follows_the_bounds, search_encloses_the_minimum
from credalnb.proofs.sets import (
    corners_equal_the_closed_form,
    costs_keep_the_maximal_answers,
    set_holds_the_undominated_classes,
)
from credalnb.proofs.symbols import STATE, favouring, network_of, positive, symbolic_network

__all__ = [
    "cma_converges_to_bma",
    "corners_equal_the_closed_form",
    "costs_keep_the_maximal_answers",
    "denominator_is_positive",
    "derivative_of_factor",
    "enumeration_equals_product",
    "estimates_follow_from_the_prior",
    "likelihood_is_a_chain_of_predictions",
    "link_probability_from_odds",
    "minimum_is_at_the_chosen_endpoint",
    "naive_credal_log_is_convex",
    "naive_credal_set_follows_the_bounds",
    "naive_credal_variants",
    "naive_credal_worst_prior",
    "no_learning_at_zero_epsilon",
    "nodes_share_one_imaginary_sample",
    "probability_is_extreme_at_a_corner",
    "product_induction_step",
    "ratio_is_minimized_feature_by_feature",
    "rising_is_a_ratio_of_gammas",
    "safe_bound_holds",
    "search_encloses_the_minimum",
    "set_holds_the_undominated_classes",
    "single_answer_survives_dropping_features",
    "skipping_averages_the_completions",
    "slope_is_proportional_to_summary_gap",
    "summary_network_is_the_average",
    "tangent_and_chord_enclose_exp",
]
THEOREMS = tuple(__all__)

# The tools for a proof of your own.
__all__ += ["STATE", "Proof", "ProofError", "Step", "comparing"]
__all__ += ["favouring", "network_of", "positive", "symbolic_network"]
