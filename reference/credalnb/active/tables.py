"""Active learning on a table as it is: text, numbers, missing cells and missing labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from credalnb.active.loop import Query, next_query
from credalnb.active.pool import Pool, quantile_cuts
from credalnb.active.strategies import COMMITTEE_SIZE, Learner, OnRows, Strategy, require_whole
from credalnb.errors import InputError
from credalnb.estimators import NaiveCredalClassifier
from credalnb.estimators.base import NaiveClassifier, learnt_from_counts
from credalnb.estimators.encoding import Features
from credalnb.estimators.inputs import as_table, number_labels, require_two
from credalnb.estimators.parameters import Names, class_list
from credalnb.vectorized.arrays import Floats, Ints
from credalnb.vectorized.counts import Counts

DEFAULT_STRATEGY = "credal-uncertainty"


def query(
    X: Any,
    y: Any = None,
    n: int = 10,
    strategy: str = DEFAULT_STRATEGY,
    model: Any = None,
    *,
    classes: Iterable[Any] | None = None,
    seed: int = 0,
    committee_size: int = COMMITTEE_SIZE,
    on_rows: OnRows = None,
) -> Query:
    """The n unlabelled rows that are most worth labelling, or all of them if there are fewer.

    Of rows with equal scores, those of which the precise companion is least sure come first.
    The other arguments are those of `score_pool`.

    Examples:
        >>> from credalnb.examples import EMAILS
        >>> X = [row[:-1] for row in EMAILS] + [("no", "no"), ("yes", "yes")]
        >>> y = [row[-1] for row in EMAILS] + [None, None]
        >>> query(X, y, n=1, strategy="credal-uncertainty").rows
        array([7])
        >>> query(X, classes=["ham", "spam"]).tied_share  # no labels yet
        1.0
    """
    require_whole(n, "n", least=1)
    pool, labels, learn = encode(X, y, model, classes)
    return next_query(pool, labels, Strategy(strategy, learn, committee_size), n, seed, on_rows)


def score_pool(
    X: Any,
    y: Any = None,
    strategy: str = DEFAULT_STRATEGY,
    model: Any = None,
    *,
    classes: Iterable[Any] | None = None,
    seed: int = 0,
    committee_size: int = COMMITTEE_SIZE,
    on_rows: OnRows = None,
) -> Floats:
    """Score each unlabelled row; the highest is the one to label next.

    Args:
        X: all the rows, labelled or not, shape (rows, features). A numeric column is cut into
            five quantile bins, unless it has so few values that each is a state.
        y: each row's class, or None, NaN, pd.NA, "" or "?" if it has none yet. None is no labels.
        strategy: one of `STRATEGIES`.
        model: the classifier to consult: one of the package's, of which only the parameters are
            read, or a function from `vectorized.counts.Counts` to a `decisions.CredalModel`.
            By default the naive credal classifier, whose precise companion is naive Bayes.
        classes: the classes, if the labels so far do not show them all.
        seed: decides ties, the bootstrap, and the vertices sampled beyond 10 classes.
        committee_size: the number of bootstrap models in "committee".
        on_rows: is told how many more rows have been scored, for a progress bar.

    Returns:
        The scores, shape (rows,), with NaN for the labelled rows.
    """
    pool, labels, learn = encode(X, y, model, classes)
    return Strategy(strategy, learn, committee_size).score(pool, labels, seed, on_rows)


def encode(X: Any, y: Any, model: Any, classes: Any) -> tuple[Pool, Ints, Learner]:
    """The table and its labels as codes, and the model as a function of counts."""
    table = as_table(X)
    model = NaiveCredalClassifier() if model is None else model
    declared = [*class_list(classes), *class_list(getattr(model, "classes", None))]
    labels, n_classes = pool_labels(y, len(table), declared)
    types = getattr(model, "categorical_features", "auto"), getattr(model, "numeric_features", None)
    encoder, codes = Features(table, *types).encode(quantile_cuts)
    return Pool(codes, encoder.n_states, n_classes), labels, learner(model, encoder.names)


def pool_labels(y: Any, n_rows: int, declared: list[Any]) -> tuple[Ints, int]:
    """Each row's class or, if its label is blank, `MISSING`; and the number of classes."""
    cells = np.full(n_rows, None) if y is None else np.asarray(y, dtype=object)
    if cells.shape not in {(n_rows,), (n_rows, 1)}:
        raise InputError(f"y needs a label or None for each of the {n_rows} rows of X")
    if any(map(is_blank, declared)):
        raise InputError("classes= holds a blank; give each class a name")
    positions, seen = pd.factorize(cells.ravel(), use_na_sentinel=False)
    seen[[is_blank(label) for label in seen]] = None
    labels, classes = number_labels(seen, declared)
    require_two(classes)
    return labels[positions], len(classes)


def is_blank(label: Any) -> bool:
    return label.strip() in ("", "?") if isinstance(label, str) else pd.isna(label) is True


def learner(model: Any, names: Names) -> Learner:
    """An estimator as a function from counts to its credal model, or else to its network."""

    def learn(counts: Counts) -> Any:
        fitted = learnt_from_counts(model, counts, names)
        return getattr(fitted, "model_", fitted.network_)

    if isinstance(model, NaiveClassifier):
        return learn
    if not callable(model) or hasattr(model, "fit"):
        raise InputError(f"model must be a classifier such as CMAClassifier(), not {model!r}")
    return model
