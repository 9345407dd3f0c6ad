"""The naive credal classifier as a scikit-learn classifier."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any

from credalnb.estimators.base import CredalClassifier
from credalnb.estimators.parameters import Names, non_mar_masks, require_number, unprotected
from credalnb.exact.numbers import read_contamination
from credalnb.extensions.explanations import Explanation, NaiveCredalExplanation
from credalnb.extensions.missing_naive_credal import CompletedNaiveCredal
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.naive_credal import NaiveCredal


@dataclass(eq=False, repr=False)
class NaiveCredalClassifier(CredalClassifier):
    """Naive Bayes under every Dirichlet prior of one strength (Zaffalon 2001).

    `predict` and `predict_proba` are those of `NaiveBayesClassifier`.

    Args:
        prior_strength: s, how many rows the priors are worth. A greater s gives larger sets.
        categorical_features: as in `BMAClassifier`.
        classes: labels to include even if no training row has them.
        non_mar: names or indices of the features, or "all", whose cells may be missing not at
            random. Dominance must then hold however those cells are filled in with the
            categories known at fit time. An unknown category counts as a missing cell.
        non_mar_in: where that holds: "both", "training" or "instance".
        numeric_features: as in `BMAClassifier`.
        costs: one per class, as in `BMAClassifier`, or a matrix that comes down to that.
        contamination: the share e of the prior, 0 ≤ e < 1, that is fixed at naive Bayes's. Above
            0, no count is zero, and the sets can only shrink.

    Attributes:
        unprotected_features_: as in `CMAClassifier`.

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> NaiveCredalClassifier().fit(X, y).predict_set([["no", "no"], ["yes", "yes"]])
        array([[ True, False],
               [ True,  True]])
    """

    prior_strength: float = 1.0
    categorical_features: Any = "auto"
    classes: Iterable[Any] | None = None
    non_mar: Any = None
    non_mar_in: str = "both"
    _: KW_ONLY
    numeric_features: Any = None
    costs: Any = None
    contamination: float = 0.0

    def learn(self, counts: Counts, strength: float, names: Names) -> None:
        share = float(read_contamination(require_number(self.contamination, "contamination")))
        in_training, in_instance = non_mar = non_mar_masks(self.non_mar, self.non_mar_in, names)
        if in_instance.any():
            self.model_ = CompletedNaiveCredal(counts, strength, in_training, in_instance, share)
        else:
            self.model_ = NaiveCredal(counts, strength, in_training, share)
        self.network_ = self.model_.companion
        self.unprotected_features_ = unprotected(non_mar, counts, names)

    def explain(self, row: Any) -> Explanation:
        """Why the answer for one row is what it is. It takes a row as `CMAClassifier` does."""
        return NaiveCredalExplanation(self, self._encode_row(row))
