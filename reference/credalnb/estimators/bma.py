"""The precise classifiers: Bayesian model averaging, and plain naive Bayes."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from credalnb.estimators.base import NaiveClassifier
from credalnb.estimators.parameters import Names, link_log_odds
from credalnb.vectorized.arrays import Floats
from credalnb.vectorized.averaging import estimate, summary_network
from credalnb.vectorized.counts import Counts


class BMAClassifier(NaiveClassifier):
    """The exact average of all 2^N naive Bayes networks, under one prior over them.

    Args:
        link_prior: the prior probability that a feature is linked to the class: one number, one
            per feature, or a mapping from names or indices in which the rest are 0.5.
        prior_strength: s, how many rows the Dirichlet prior is worth.
        categorical_features: "from_dtype" cuts numbers by MDL and takes all else as categories.
            "all", names, indices or a mask make those columns categorical too.
        classes: labels to include even if no training row has them.

    Attributes:
        link_probability_: each feature's posterior probability of a link, shape (features,).
        log_bayes_factor_: each feature's log M^C − log M^∅, shape (features,).

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> model = BMAClassifier().fit(X, y)
        >>> model.predict_proba([["yes", "no"]]).round(3)
        array([[0.375, 0.625]])
        >>> model.link_probability_.round(3)
        array([0.696, 0.476])
    """

    link_probability_: Floats
    log_bayes_factor_: Floats

    def __init__(
        self,
        link_prior: Any = 0.5,
        prior_strength: float = 1.0,
        categorical_features: Any = "from_dtype",
        classes: Iterable[Any] | None = None,
    ) -> None:
        self.link_prior = link_prior
        self.prior_strength = prior_strength
        self.categorical_features = categorical_features
        self.classes = classes

    def _learn(self, counts: Counts, strength: float, names: Names) -> dict[str, Any]:
        log_odds = link_log_odds(self.link_prior, names)
        nodes = estimate(counts, strength)
        return {
            "network_": summary_network(nodes, log_odds),
            "link_probability_": nodes.link_probability(log_odds),
            "log_bayes_factor_": nodes.log_bayes_factor,
        }


class NaiveBayesClassifier(NaiveClassifier):
    """Naive Bayes: the one network in which every feature is linked to the class.

    Its prior counts are s/C for a class and s/(C r_i) for a state within a class.

    Args:
        prior_strength: s, how many rows the Dirichlet prior is worth.
        categorical_features: as in `BMAClassifier`.
        classes: labels to include even if no training row has them.

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> NaiveBayesClassifier().fit(X, y).predict([["yes", "no"]])
        array(['spam'], dtype=object)
    """

    def __init__(
        self,
        prior_strength: float = 1.0,
        categorical_features: Any = "from_dtype",
        classes: Iterable[Any] | None = None,
    ) -> None:
        self.prior_strength = prior_strength
        self.categorical_features = categorical_features
        self.classes = classes

    def _learn(self, counts: Counts, strength: float, names: Names) -> dict[str, Any]:
        return {"network_": summary_network(estimate(counts, strength), np.inf)}
