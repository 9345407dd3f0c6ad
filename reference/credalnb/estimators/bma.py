"""The precise classifiers: Bayesian model averaging, and plain naive Bayes."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from sklearn.utils.metaestimators import available_if

from credalnb.errors import InputError
from credalnb.estimators.base import NaiveClassifier
from credalnb.estimators.parameters import Names, by_position, is_word, require_number
from credalnb.exact.numbers import read_link_prior
from credalnb.extensions.expert_priors import log_odds
from credalnb.vectorized.arrays import Bools
from credalnb.vectorized.averaging import estimate, summary_network
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.utility import UTILITIES, best_sets
from credalnb.wording import option


def has_utility(estimator: "BMAClassifier") -> bool:
    if estimator.utility is None:
        raise AttributeError('predict_set needs utility="u65" or utility="u80"')
    return True


@dataclass(eq=False, repr=False)
class BMAClassifier(NaiveClassifier):
    """The exact average of all 2^N naive Bayes networks, under one prior over them.

    Args:
        link_prior: the prior probability that a feature is linked to the class: one number, one
            per feature, or a mapping from names or indices in which the rest are 0.5.
        prior_strength: s, how many rows the Dirichlet prior is worth.
        categorical_features: with "auto", numbers, dates and durations are cut by MDL, and all
            else is categorical. A numeric column with few values is cut between each two, so that
            codes give the answers of their words, and a new code is an unseen category.
            "from_dtype", the paper's protocol, cuts those by MDL too. "all", names, indices or a
            mask make those columns categorical, and leave the others as in "auto".
        classes: labels to include even if no training row has them.
        numeric_features: columns to cut by MDL however few their values: names, indices, a mask,
            or "all" for every column of numbers.
        costs: the cost of missing a class, as in `{"sick": 5}`, where the others cost 1. Or a
            matrix L[true class, answer], in the order of `classes_` or as a labelled DataFrame.
            Costs change `predict` and `predict_set`, and no probability.
        utility: "u65" or "u80" adds `predict_set`, the set of highest expected utility.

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
        >>> BMAClassifier(costs={"ham": 2}).fit(X, y).predict([["yes", "no"]])
        array(['ham'], dtype=object)
        >>> BMAClassifier(utility="u65").fit(X, y).predict_set([["yes", "no"]])
        array([[ True,  True]])
    """

    link_prior: Any = 0.5
    prior_strength: float = 1.0
    categorical_features: Any = "auto"
    classes: Iterable[Any] | None = None
    _: KW_ONLY
    numeric_features: Any = None
    costs: Any = None
    utility: str | None = None

    def _check_cost_matrix(self) -> None:
        if self.utility is not None:
            raise InputError(f"{option('utility')} takes one cost per class, not a matrix")

    def learn(self, counts: Counts, strength: float, names: Names) -> None:
        if self.utility is not None and not is_word(self.utility, *UTILITIES):
            raise InputError(f'utility must be None, "u65" or "u80", not {self.utility!r}')
        prior = link_log_odds(self.link_prior, names)
        nodes = estimate(counts, strength)
        self.network_ = summary_network(nodes, prior)
        self.link_probability_ = nodes.link_probability(prior)
        self.log_bayes_factor_ = nodes.log_bayes_factor

    @available_if(has_utility)
    def predict_set(self, X: Any) -> Bools:
        """Each row's set of highest expected `utility`: booleans of shape (rows, classes).

        With a cost per class, the utility of a set that holds class c counts w_c times.
        """
        at_stake = self.predict_proba(X) * np.asarray(self.costs_.per_class)
        return best_sets(at_stake, UTILITIES[str(self.utility)])


@dataclass(eq=False, repr=False)
class NaiveBayesClassifier(NaiveClassifier):
    """Naive Bayes: the one network in which every feature is linked to the class.

    Its prior counts are s/C for a class and s/(C r_i) for a state within a class.

    Args:
        prior_strength: s, how many rows the Dirichlet prior is worth.
        categorical_features: as in `BMAClassifier`.
        classes: labels to include even if no training row has them.
        numeric_features: as in `BMAClassifier`.
        costs: as in `BMAClassifier`.

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> NaiveBayesClassifier().fit(X, y).predict([["yes", "no"]])
        array(['spam'], dtype=object)
    """

    prior_strength: float = 1.0
    categorical_features: Any = "auto"
    classes: Iterable[Any] | None = None
    _: KW_ONLY
    numeric_features: Any = None
    costs: Any = None

    def learn(self, counts: Counts, strength: float, names: Names) -> None:
        self.network_ = summary_network(estimate(counts, strength), np.inf)


def link_log_odds(link_prior: Any, names: Names) -> list[float]:
    """logit p_i, from one probability, one per feature, or a mapping in which the rest are 1/2."""
    if hasattr(link_prior, "items"):
        given = by_position(link_prior, names, "link_prior")
        link_prior = [given.get(i, 0.5) for i in range(len(names))]
    several = np.array(link_prior, dtype=object).ndim
    priors = read_link_prior(link_prior, len(names) if several else 1)
    return [log_odds(require_number(p, "each link prior")) for p in priors]
