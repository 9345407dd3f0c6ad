"""The algorithms, the stages of each in order, and where the site explains them."""

from typing import Any, NamedTuple

from credalnb.errors import InputError


class Stage(NamedTuple):
    """One intermediate or final result."""

    formula: str
    chapter: str

    @property
    def link(self) -> str:
        """The chapter that derives it, as a path within the site."""
        return f"learn/{self.chapter}.html"


NETWORKS, AVERAGE, CREDAL = "02_naive_networks", "04_dash_cooper", "05_credal_sets"
CLOSED_FORM, MDL = "06_closed_form", "08_mdl"
NAIVE, ACTIVE = "11_naive_credal", "12_active_learning"

COUNTS = {
    "class_counts": Stage("n(c), the rows of class c (Eq. 3)", NETWORKS),
    "counts": Stage("n_ick, the rows of class c with feature i in state k (Eq. 3)", NETWORKS),
}
NODES = {
    "class_estimates": Stage("θ_c = (n(c) + s/C) / (n + s) (Eq. 3)", NETWORKS),
    "linked_estimates": Stage("θ^C = (n_ick + s/(C r_i)) / (n_ic + s/C) (Eq. 3)", NETWORKS),
    "isolated_estimates": Stage("θ^∅ = (n_ik + s/r_i) / (n_i + s) (Eq. 3)", NETWORKS),
    "log_linked_likelihood": Stage(
        "M^C = Π_c Γ(α)/Γ(α + n_ic) Π_k Γ(α/r_i + n_ick)/Γ(α/r_i), α = s/C (Eq. 4)", NETWORKS
    ),
    "log_isolated_likelihood": Stage(
        "M^∅ = Γ(s)/Γ(s + n_i) Π_k Γ(s/r_i + n_ik)/Γ(s/r_i) (Eq. 4)", NETWORKS
    ),
}
AVERAGED = {
    "link_probability": Stage("w = p M^C / (p M^C + (1 − p) M^∅) (Eqs. 9-10)", AVERAGE),
    "posterior": Stage("P(c | x) ∝ θ_c Π_i (w_i θ^C + (1 − w_i) θ^∅) (Eq. 10)", AVERAGE),
}
NAIVE_BAYES = Stage("P(c | x) ∝ θ_c Π_i θ^C (Eq. 5, with every link)", NETWORKS)
LEAST_AVERAGE = Stage(
    "D[a, b] = log θ_a/θ_b + Σ_i log min(f_i(ε), f_i(1 − ε)) (Eqs. 13-15)", CLOSED_FORM
)
LEAST_NAIVE = Stage(
    "exp D[a, b] = inf over 0 < x < s of (n(a) + s − x)/(n(b) + x) "
    "Π_i n_i(a)/(m_i(a) + s − x) · (m_i(b) + x)/(n_i(b) + x)",
    NAIVE,
)
BOUNDS = {
    "lower": Stage("lower(a) = 1 / Σ_b exp(−D[a, b])", CREDAL),
    "upper": Stage("upper(a) = 1 / Σ_b exp(D[b, a])", CREDAL),
}
SET = Stage("the classes b for which no a has D[a, b] > 0 (Eq. 11, Fig. 1)", CREDAL)
COMMITTEE = "the mean over the members of KL(member ‖ their mean), in nats"

NAMES = {
    "nb": "naive Bayes",
    "bma": "BMA",
    "cma": "CMA",
    "ncc": "the naive credal classifier",
    "mdl": "MDL discretization",
    "active": "the active-learning scores",
    "committee": "the committee score",
}
STAGES: dict[str, dict[str, Stage]] = {
    "nb": {**COUNTS, "posterior": NAIVE_BAYES},
    "bma": {**COUNTS, **NODES, **AVERAGED},
    "cma": {**COUNTS, **NODES, **AVERAGED, "log_dominance": LEAST_AVERAGE, **BOUNDS, "set": SET},
    "ncc": {**COUNTS, "posterior": NAIVE_BAYES, "log_dominance": LEAST_NAIVE, **BOUNDS, "set": SET},
    "mdl": {
        "gain": Stage("H(S) − (|L| H(L) + |R| H(R))/n in bits, at the best cut", MDL),
        "best_cut": Stage("the lowest midpoint that has the greatest gain", MDL),
        "threshold": Stage("(log2(n − 1) + log2(3^k − 2) − k H(S) + k_L H(L) + k_R H(R))/n", MDL),
        "cut_points": Stage("accept a cut if gain > threshold, then cut each half", MDL),
        "bins": Stage("the number of cuts strictly below each probe", MDL),
    },
    "active": {
        "posterior": NAIVE_BAYES,
        "uncertainty": Stage("−max_c P(c | x)", ACTIVE),
        "log_dominance": LEAST_NAIVE,
        "credal_uncertainty": Stage("−max over a ≠ b of exp D[a, b]", ACTIVE),
        **BOUNDS,
        "vertices": Stage("the distinct vertices of {P: lower ≤ P ≤ upper}", ACTIVE),
        "credal_committee": Stage(f"{COMMITTEE}; the members are the vertices", ACTIVE),
    },
    "committee": {"committee": Stage(COMMITTEE, ACTIVE)},
}


def read_algorithms(names: Any = None) -> list[str]:
    """The algorithms named in a list or in comma-separated text; if none is, all but nb."""
    given = [names] if isinstance(names, str) else names or []
    wanted = {name.strip().lower() for item in given for name in item.split(",")}
    if unknown := wanted - set(STAGES):
        raise InputError(
            f"no algorithm is called {min(unknown)!r}; choose from {', '.join(STAGES)}"
        )
    return [name for name in STAGES if name in wanted or (not wanted and name != "nb")]
