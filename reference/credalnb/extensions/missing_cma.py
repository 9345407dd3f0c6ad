"""Credal model averaging when cells may be missing not at random.

Dominance must hold for every completion of those cells. A feature's completion touches only its
own factor of Eq. (13), so the minimum is still found one feature at a time: over both ends of its
link prior, over the completions of its counts, and over its states if the instance lacks it.

The companion skips missing cells, which is to average over the completions. A ratio of averages is
never below the least of the ratios, so its best guess is never dominated.
"""

import numpy as np

from credalnb.extensions.completions import completed_counts, few_enough
from credalnb.extensions.expert_priors import LinkBox
from credalnb.extensions.safe_bound import estimate_range, safe_bound
from credalnb.extensions.states import States
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.averaging import CredalAverage, credal_average, estimate
from credalnb.vectorized.counts import Counts


def least_over_completions(
    counts: Counts, strength: float, box: LinkBox, i: int
) -> tuple[Floats, Floats]:
    """Feature i's least log factors as [state, a, b], and each completion's log Bayes factor."""
    n_states, n_classes = counts.table(i).shape
    least, log_bayes_factors = np.full((n_states, n_classes, n_classes), np.inf), []
    for completions in completed_counts(counts, i):
        nodes = estimate(completions, strength)  # the marginal likelihoods change too
        model = credal_average(nodes, box.low[i], box.high[i])
        for a in range(n_classes):
            factors = model.least_log_factors(slice(None), a).reshape(-1, 1 + n_states, n_classes)
            least[:, a] = np.minimum(least[:, a], factors.min(axis=0)[1:])
        log_bayes_factors.append(nodes.log_bayes_factor)
    return least, np.concatenate(log_bayes_factors)


class CompletedAverage(CredalAverage):
    """CMA over every completion. The inherited `low` and `high` skip the missing cells.

    Attributes:
        in_training: the features that have training cells to fill in.
        in_instance: the features whose missing cell in the instance may hide any state.
        hidden: the states of those features.
        bounded: the features with too many completions to try. They take the safe bound.
        link_log_odds: each link's least and greatest posterior log odds, shape (features, 2).
    """

    bounded_by_companion = True

    def __init__(
        self, counts: Counts, strength: float, box: LinkBox, in_training: Bools, in_instance: Bools
    ) -> None:
        layout, nodes, n_classes = counts.layout, estimate(counts, strength), len(counts.classes)
        super().__init__(**vars(credal_average(nodes, box.low, box.high, box.middle)))
        # With one state, or a link that is ruled out, the factor is 1 however the cells are filled.
        matters = (layout.n_states > 1) & (box.high > -np.inf)
        self.in_instance = in_instance & matters
        self.hidden = States(layout, np.flatnonzero(self.in_instance))
        self.in_training = in_training & matters & counts.missing.any(axis=1)
        self.bounded = self.in_training & ~few_enough(counts, self.in_training)

        self.link_log_odds = box.posterior_log_odds(nodes.log_bayes_factor)
        self.link_log_odds[self.bounded & (box.low < np.inf)] = -np.inf, np.inf
        tried = np.flatnonzero(self.in_training & ~self.bounded)
        tables = [np.empty((0, n_classes, n_classes))]
        for i in tried.tolist():
            least, log_b = least_over_completions(counts, strength, box, i)
            tables.append(least)
            self.link_log_odds[i] = box.low[i] + log_b.min(), box.high[i] + log_b.max()
        self.tried_slots, self.tried_factors = States(layout, tried).slots, np.concatenate(tables)

        self.bounded_slots = slots = States(layout, np.flatnonzero(self.bounded)).slots
        feature, alpha = layout.feature[slots], strength / n_classes
        missing, n_states = counts.missing[feature], layout.n_states[feature, None]
        self.estimates = estimate_range(
            counts.cells[slots], missing, counts.classes, alpha, n_states
        )

    def least_log_factors(self, slots: Ints | slice, a: int) -> Floats:
        """log min f for these slots, for class a against each class."""
        layout, (least, greatest) = self.companion.layout, self.estimates
        factors = super().least_log_factors(slice(None), a)
        factors[self.tried_slots] = self.tried_factors[:, a]
        factors[self.bounded_slots] = np.log(safe_bound(least[:, a, None], greatest, np.minimum))
        factors[layout.starts[self.in_instance]] = self.hidden.least(factors[self.hidden.slots])
        return factors[slots]
