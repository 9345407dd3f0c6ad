"""The naive credal classifier as a scikit-learn classifier."""

from collections.abc import Iterable
from typing import Any

from credalnb.estimators.base import CredalClassifier
from credalnb.estimators.parameters import Names, non_mar_masks, unprotected
from credalnb.extensions.missing_naive_credal import CompletedNaiveCredal
from credalnb.vectorized.counts import Counts
from credalnb.vectorized.naive_credal import NaiveCredal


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

    Attributes:
        unprotected_features_: as in `CMAClassifier`.

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X, y = [row[:-1] for row in EMAILS], [row[-1] for row in EMAILS]
        >>> NaiveCredalClassifier().fit(X, y).predict_set([["no", "no"], ["yes", "yes"]])
        array([[ True, False],
               [ True,  True]])
    """

    unprotected_features_: list[Any]

    def __init__(
        self,
        prior_strength: float = 1.0,
        categorical_features: Any = "from_dtype",
        classes: Iterable[Any] | None = None,
        non_mar: Any = None,
        non_mar_in: str = "both",
    ) -> None:
        self.prior_strength = prior_strength
        self.categorical_features = categorical_features
        self.classes = classes
        self.non_mar = non_mar
        self.non_mar_in = non_mar_in

    def _learn(self, counts: Counts, strength: float, names: Names) -> dict[str, Any]:
        in_training, in_instance = non_mar_masks(self.non_mar, self.non_mar_in, names)
        model = (
            CompletedNaiveCredal(counts, strength, in_training, in_instance)
            if in_instance.any()
            else NaiveCredal(counts, strength, in_training)
        )
        return {
            "model_": model,
            "network_": model.companion,
            "unprotected_features_": unprotected((in_training, in_instance), counts, names),
        }
