"""Credal model averaging as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from credalnb.estimators.base import CredalClassifier
from credalnb.estimators.parameters import Names, as_float
from credalnb.exact.numbers import read_epsilon
from credalnb.vectorized.arrays import Floats
from credalnb.vectorized.averaging import credal_average, estimate, log_odds_box
from credalnb.vectorized.counts import Counts


class CMAClassifier(CredalClassifier):
    """Model averaging under every prior in a set. It answers with the undominated classes.

    `predict` and `predict_proba` are those of BMA under the flat prior.

    Args:
        epsilon: each link's prior probability lies in [epsilon, 1 − epsilon]. At 0.5, CMA is BMA.
        prior_strength: s, how many rows the Dirichlet prior is worth.
        categorical_features: as in `BMAClassifier`.
        classes: labels to include even if no training row has them.

    Attributes:
        link_probability_: each link's posterior probability under the flat prior, (features,).
        link_probability_bounds_: its least and greatest value over the priors, (features, 2).
        log_bayes_factor_: each feature's log M^C − log M^∅, shape (features,).

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> model = CMAClassifier(epsilon=0.1).fit(X, y)
        >>> model.classes_
        array(['ham', 'spam'], dtype=object)
        >>> model.predict_set([["no", "no"], ["yes", "no"]])
        array([[ True, False],
               [ True,  True]])
    """

    link_probability_: Floats
    link_probability_bounds_: Floats
    log_bayes_factor_: Floats

    def __init__(
        self,
        epsilon: float = 1e-5,
        prior_strength: float = 1.0,
        categorical_features: Any = "from_dtype",
        classes: Iterable[Any] | None = None,
    ) -> None:
        self.epsilon = epsilon
        self.prior_strength = prior_strength
        self.categorical_features = categorical_features
        self.classes = classes

    def _learn(self, counts: Counts, strength: float, names: Names) -> dict[str, Any]:
        ends = log_odds_box(as_float(read_epsilon, self.epsilon, "epsilon"))
        nodes = estimate(counts, strength)
        model = credal_average(nodes, *ends)
        return {
            "model_": model,
            "network_": model.companion,
            "link_probability_": nodes.link_probability(),
            "link_probability_bounds_": np.column_stack([*map(nodes.link_probability, ends)]),
            "log_bayes_factor_": nodes.log_bayes_factor,
        }
