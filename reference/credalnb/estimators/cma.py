"""Credal model averaging as a scikit-learn classifier."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from itertools import compress
from typing import Any

import numpy as np

from credalnb.errors import InputError
from credalnb.estimators.base import CredalClassifier
from credalnb.estimators.bounds import ProbabilityBounds, SearchBudgetWarning
from credalnb.estimators.encoding import warn
from credalnb.estimators.parameters import (
    Names,
    by_position,
    non_mar_masks,
    require_number,
    unprotected,
)
from credalnb.exact.numbers import read_epsilon
from credalnb.extensions import corner_bounds, critical, missing_cma
from credalnb.extensions.expert_priors import LinkBox, read_interval
from credalnb.extensions.explanations import CMAExplanation, Explanation
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.averaging import CredalAverage, credal_average, estimate
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.special import expit
from credalnb.wording import option


@dataclass(eq=False, repr=False)
class CMAClassifier(CredalClassifier):
    """Model averaging under every prior in a set. It answers with the undominated classes.

    `predict` and `predict_proba` are those of BMA with each link prior at the middle of its
    interval, and with missing cells skipped. That best guess is always in the set.

    Args:
        epsilon: each link's prior probability lies in [epsilon, 1 − epsilon]. At 0.5, CMA is BMA.
        prior_strength: s, how many rows the Dirichlet prior is worth.
        categorical_features: as in `BMAClassifier`.
        classes: labels to include even if no training row has them.
        link_bounds: intervals in place of that one, by name or index: `{"age": (0.8, 0.99)}`.
        non_mar: names or indices of the features, or "all", whose cells may be missing not at
            random. Dominance must then hold however those cells are filled in with the
            categories known at fit time. An unknown category counts as a missing cell.
        non_mar_in: where that holds: "both", "training" or "instance".
        numeric_features: as in `BMAClassifier`.
        costs: as in `BMAClassifier`.

    Attributes:
        link_probability_: each link's posterior probability under the middle prior, (features,).
        link_probability_bounds_: its least and greatest value over the priors and the
            completions, shape (features, 2). It is [0, 1] for a feature in `bounded_features_`.
        log_bayes_factor_: each feature's log M^C − log M^∅, shape (features,).
        bounded_features_: the `non_mar` features with too many completions to try. They take a
            safe bound, which can only enlarge the sets.
        unprotected_features_: the `non_mar` features with only one known category or bin. There
            is no other way to fill in their cells, so `non_mar` does nothing for them.

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> model = CMAClassifier(epsilon=0.1).fit(X, y)
        >>> model.classes_
        array(['ham', 'spam'], dtype=object)
        >>> model.predict_set([["no", "no"], ["yes", "no"]])
        array([[ True, False],
               [ True,  True]])
        >>> expert = CMAClassifier(epsilon=0.1, link_bounds={0: (0.8, 1)}).fit(X, y)
        >>> expert.predict_set([["yes", "no"]])
        array([[False,  True]])
    """

    epsilon: float | Fraction = 1e-5
    prior_strength: float = 1.0
    categorical_features: Any = "auto"
    classes: Iterable[Any] | None = None
    link_bounds: Any = None
    non_mar: Any = None
    non_mar_in: str = "both"
    _: KW_ONLY
    numeric_features: Any = None
    costs: Any = None

    def _check_cost_matrix(self) -> None:
        if self.non_mar is not None:
            raise InputError(f"{option('non_mar')} takes one cost per class, not a matrix")

    def learn(self, counts: Counts, strength: float, names: Names) -> None:
        self.box_ = box = read_box(self.epsilon, self.link_bounds, names)
        self.nodes_ = nodes = estimate(counts, strength)
        non_mar = non_mar_masks(self.non_mar, self.non_mar_in, names)
        if np.any(non_mar):
            self.model_ = missing_cma.CompletedAverage(counts, strength, box, *non_mar)
            link_log_odds, bounded = self.model_.link_log_odds, self.model_.bounded
        else:
            self.model_, bounded = credal_average(nodes, box.low, box.high, box.middle), []
            link_log_odds = box.posterior_log_odds(nodes.log_bayes_factor)
        self.network_ = self.model_.companion
        self.link_probability_ = nodes.link_probability(box.middle)
        self.link_probability_bounds_ = expit(link_log_odds)
        self.log_bayes_factor_ = nodes.log_bayes_factor
        self.bounded_features_ = list(compress(names, bounded))
        self.unprotected_features_ = unprotected(non_mar, counts, names)

    def predict_set(self, X: Any) -> Bools:
        """The classes that no other dominates: booleans of shape (rows, classes).

        With `costs`, the answers that no other beats in expected cost under every prior. A matrix
        takes the search of `predict_proba_bounds`. If its budget runs out, the answer in doubt
        stays in the set, and a `SearchBudgetWarning` names the rows.
        """
        if not hasattr(self, "costs_") or self.costs_.per_class is not None:
            return super().predict_set(X)
        self._require_box("the sets under a cost matrix")
        sets, finished = corner_bounds.maximal_answers(self.model_, self._codes(X), self.costs_)
        if not finished.all():
            warn(SearchBudgetWarning("a set may hold more classes than need be", finished))
        return sets

    def explain(self, row: Any) -> Explanation:
        """Why the answer for one row is what it is.

        Args:
            row: its cells in order, a Series or a dict by name, or a table with one row.

        Examples:
            >>> from credalnb.examples import EMAILS
            >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
            >>> why = CMAClassifier(epsilon=0.1).fit(X, y).explain(["yes", "no"])
            >>> why.answer, why.culprits
            (['spam', 'ham'], [0])
            >>> why.compare("spam", "ham").witness.link_prior
            [Fraction(1, 10), Fraction(1, 10)]
        """
        codes = self._encode_row(row)
        if type(self.model_) in (CredalAverage, missing_cma.CompletedAverage):
            return CMAExplanation(self, codes)
        return super().explain(row)  # a subclass has put another model in CMA's place

    def critical_log_odds(self, X: Any) -> Floats:
        """For each row, the logit of the least ε above which its answer is a single class.

        It is −inf if the answer is always one class, and 0 if it never is. The lower, the more
        robust. It does not depend on `epsilon`; features in `link_bounds` keep their intervals.

        Examples:
            >>> from credalnb.examples import EMAILS
            >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
            >>> CMAClassifier().fit(X, y).critical_log_odds([["no", "yes"], ["yes", "no"]]).round(2)
            array([ -inf, -1.27])
        """
        self._require_box("the critical log odds")

        def compute(codes: Ints) -> Floats:
            if (w := self.costs_.per_class) is None:
                raise InputError("the critical log odds takes one cost per class, not a matrix")
            return critical.critical_log_odds(self.nodes_, self.box_, self.network_, codes, w)

        return self._for_rows(X, compute)

    def predict_proba_bounds(
        self, X: Any, exact: bool | None = None, on_rows: Callable[[int], object] | None = None
    ) -> ProbabilityBounds:
        """The least and the greatest P(class | row) over the priors, to within 1e-6.

        With three classes or more they take a search, which has a budget. If that runs out, a row
        gets outer bounds, and a `SearchBudgetWarning` names it. The search cannot range over
        missing cells, so `non_mar` gives outer bounds too. The result says which rows are exact.

        Args:
            X: the rows.
            exact: False skips the search, and gives the quick outer bounds that follow from D.
                True makes `non_mar` an error.
            on_rows: is told how many more rows have been searched, for a progress bar.

        Examples:
            >>> from credalnb import load_dataset
            >>> X, y = load_dataset("contact-lenses")
            >>> lower, upper = bounds = CMAClassifier().fit(X, y).predict_proba_bounds(X[1:2])
            >>> lower.round(3), upper.round(3), bounds.exact
            (array([[0.013, 0.148, 0.175]]), array([[0.545, 0.61 , 0.805]]), array([ True]))
        """
        if exact:
            self._require_box("exact bounds")
        if exact in (True, None) and self._is_box() and len(self.classes_) > 2:
            bounds, finished = corner_bounds.exact_bounds(self.model_, self._codes(X), on_rows)
            if not finished.all():
                warn(SearchBudgetWarning("the bounds may be wider than need be", finished))
            return ProbabilityBounds(bounds[:, 0], bounds[:, 1], finished)
        from_dominance = super().predict_proba_bounds(X)
        from_dominance.exact &= not self.bounded_features_
        return from_dominance

    def _is_box(self) -> bool:
        """Whether the fitted model ranges over a box of link priors, and over nothing else."""
        return hasattr(self, "model_") and type(self.model_) is CredalAverage

    def _require_box(self, result: str) -> None:
        if hasattr(self, "model_") and not self._is_box():
            raise InputError(
                f"{result} can range only over a box of link priors; fit plain CMA, without non_mar"
            )


def read_box(epsilon: Any, link_bounds: Any, names: Names) -> LinkBox:
    """The box of priors that `epsilon` and `link_bounds` describe."""
    epsilon = read_epsilon(require_number(epsilon, "epsilon"))
    if link_bounds is not None and not hasattr(link_bounds, "items"):
        raise InputError(f"link_bounds takes the form {{'age': (0.8, 0.99)}}, not {link_bounds!r}")
    given = {} if link_bounds is None else by_position(link_bounds, names, "link_bounds")
    own = {i: read_interval(bounds, names[i]) for i, bounds in given.items()}
    return LinkBox(len(names), epsilon, own)
