"""Bayesian and credal model averaging in the stable float form.

The ρ of Eq. (9) underflows on a few hundred rows, so it is never formed. Dividing each factor of
Eq. (10) by its evidence leaves the summary network, which needs only the Bayes factor of each link.
Link priors enter as log odds, in which 1 − ε is as precise as ε.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.decisions import CredalModel
from credalnb.vectorized.layout import Layout
from credalnb.vectorized.naive_bayes import NaiveBayes
from credalnb.vectorized.special import expit, log_gamma


@dataclass(frozen=True)
class Nodes:
    """What each node learns, linked to the class and isolated from it."""

    layout: Layout
    classes: Floats  # θ_0, shape (classes,)
    linked: Floats  # θ^C, shape (slots, classes)
    isolated: Floats  # θ^∅, shape (slots, 1)
    log_linked_likelihood: Floats  # log M^C, shape (features,)
    log_isolated_likelihood: Floats  # log M^∅, shape (features,)

    @property
    def log_bayes_factor(self) -> Floats:
        """log B_i = log M^C_i − log M^∅_i."""
        return self.log_linked_likelihood - self.log_isolated_likelihood

    def link_probability(self, log_odds: ArrayLike = 0.0) -> Floats:
        """w_i, the posterior probability of each link, given its prior log odds."""
        return expit(np.add(log_odds, self.log_bayes_factor))


def learn_tables(layout: Layout, cells: Floats, strength: float) -> tuple[Floats, Floats]:
    """Estimates (Eq. 3) and log marginal likelihoods (Eq. 4), with a column per parent state."""
    alpha_j = strength / cells.shape[1]
    alpha_jk = (alpha_j / np.maximum(layout.n_states, 1))[layout.feature, None]
    n_j = layout.sum_states(cells)
    theta = (alpha_jk + cells) / (alpha_j + n_j)[layout.feature]
    per_state = layout.sum_states(log_gamma(alpha_jk + cells) - log_gamma(alpha_jk))
    return theta, (per_state - (log_gamma(alpha_j + n_j) - log_gamma(alpha_j))).sum(axis=1)


def estimate(counts: Counts, strength: float = 1.0) -> Nodes:
    """Learn every node, with a prior worth `strength` rows."""
    layout, n = counts.layout, counts.classes
    linked, log_linked = learn_tables(layout, counts.cells, strength)
    isolated, log_isolated = learn_tables(layout, counts.cells.sum(axis=1, keepdims=True), strength)
    classes = (strength / len(n) + n) / (strength + n.sum())
    return Nodes(layout, classes, linked, isolated, log_linked, log_isolated)


def summary_network(nodes: Nodes, log_odds: ArrayLike = 0.0) -> NaiveBayes:
    """BMA as one network (Eq. 10). Log odds of 0 are the flat prior; +inf is plain naive Bayes."""
    posterior_odds = np.add(log_odds, nodes.log_bayes_factor)[nodes.layout.feature, None]
    # θ* = w θ^C + (1 − w) θ^∅, with 1 − w as expit(−·), which keeps its digits when w is near 1.
    theta = expit(posterior_odds) * nodes.linked + expit(-posterior_odds) * nodes.isolated
    theta[nodes.layout.starts] = 1  # a missing cell is summed out
    return NaiveBayes(nodes.layout, np.log(nodes.classes), np.log(theta, out=theta))


@dataclass(frozen=True)
class CredalAverage(CredalModel):
    """CMA, as the summary networks at the two ends of every link's interval."""

    companion: NaiveBayes
    low: Floats  # log θ* with every link prior at its lower end, shape (slots, classes)
    high: Floats  # and at its upper end

    @property
    def bounded_by_companion(self) -> bool:
        """True of CMA itself. A subclass may have another D, and must say so for itself."""
        return type(self) is CredalAverage

    def least_log_factors(self, slots: Ints | slice, a: int) -> Floats:
        """log min f for these slots, for class a against each class (Eq. 14)."""
        # f is monotone in p, so its minimum is the smaller of its two end values.
        at_low = self.low[slots, a, None] - self.low[slots]
        return np.minimum(at_low, self.high[slots, a, None] - self.high[slots], out=at_low)

    def least_log_ratios(self, codes: Ints, a: int) -> Floats:
        """D[a, b] for every b, shape (rows, classes) (Eq. 13)."""
        layout, log_classes = self.companion.layout, self.companion.log_classes
        factors = layout.sum_features(codes, lambda slots: self.least_log_factors(slots, a))
        return factors + (log_classes[a] - log_classes)


def worst_prior(linked_a: Floats, linked_b: Floats, low: ArrayLike, high: ArrayLike) -> Floats:
    """The end of each link's interval that is worst for class a against class b (Eq. 15)."""
    return np.where(linked_a > linked_b, low, high)


def log_odds_box(epsilon: float) -> tuple[float, float]:
    """The interval [ε, 1 − ε] of Eq. (12), in log odds."""
    low = float(np.log(epsilon / (1 - epsilon))) if epsilon else -np.inf
    return low, -low


def credal_average(
    nodes: Nodes, low: ArrayLike, high: ArrayLike, companion: ArrayLike = 0.0
) -> CredalAverage:
    """CMA over a box of link priors. Its ends and its companion's prior are in log odds."""
    return CredalAverage(
        summary_network(nodes, companion),
        summary_network(nodes, low).log_tables,
        summary_network(nodes, high).log_tables,
    )
