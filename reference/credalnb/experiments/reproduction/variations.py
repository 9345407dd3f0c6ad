"""Ways in which another program could depart from the paper's CMA. No classifier uses them.

A variation takes a fold and gives BMA's class and CMA's set for each test row. Some are mistakes of
the conformance kit, whose fractions are too slow for 3,100 folds; tests hold these to the kit's.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import logit

from credalnb.categories import MISSING
from credalnb.experiments.reproduction.protocol import EPSILON, Answer, Fold
from credalnb.vectorized import averaging, decisions
from credalnb.vectorized.arrays import Floats, Ints

LOW, HIGH = averaging.log_odds_box(EPSILON)


def box(fold: Fold, low: float = LOW, high: float = HIGH) -> Answer:
    """CMA with the link priors between these log odds. −inf is p = 0, and +inf is p = 1."""
    return fold.guess, decisions.predict_set(fold.cma(low, high), fold.test)


def weaker_isolated_prior(fold: Fold) -> Answer:
    """An isolated feature's prior counts are 1/(C r), as Section 2.1 can be read, and not 1/r."""
    totals = fold.counts.cells.sum(axis=1, keepdims=True)
    theta, log_likelihood = averaging.learn_tables(fold.counts.layout, totals, 1 / fold.n_classes)
    nodes = replace(fold.nodes, isolated=theta, log_isolated_likelihood=log_likelihood)
    model = averaging.credal_average(nodes, LOW, HIGH)
    return decisions.best_guess(model.companion, fold.test), decisions.predict_set(model, fold.test)


def filled(fold: Fold, states: Ints) -> Fold:
    """The fold with each feature's missing cells set to one state."""
    training, test = (np.where(c == MISSING, states, c) for c in (fold.training, fold.test))
    n_states = np.maximum(fold.n_states, states + 1)
    return replace(fold, training=training, test=test, n_states=n_states)


def missing_imputed(fold: Fold) -> Answer:
    """A missing cell takes the feature's most frequent state."""
    modes = [fold.counts.table(i).sum(axis=1).argmax() for i in range(len(fold.n_states))]
    return box(filled(fold, np.array(modes)))


def missing_as_a_state(fold: Fold) -> Answer:
    """A feature with missing training cells gets one more state for them."""
    return box(filled(fold, np.where(fold.counts.missing.any(axis=1), fold.n_states, MISSING)))


def empty_classes_dropped(fold: Fold) -> Answer:
    """A class that no training row has is not a class."""
    seen, labels = np.unique(fold.labels, return_inverse=True)
    guess, among_seen = box(replace(fold, labels=labels, n_classes=len(seen)))
    sets = np.zeros((len(guess), fold.n_classes), dtype=bool)
    sets[:, seen] = among_seen
    return seen[guess], sets


def interval_dominance(fold: Fold) -> Answer:
    """A class is dropped only if its upper probability is below another's lower probability."""
    D = decisions.log_dominance(fold.cma(LOW, HIGH), fold.test)
    lower, upper = decisions.probability_bounds(D)
    return fold.guess, upper >= lower.max(axis=1, keepdims=True) - decisions.TIE


def exit_as_break(fold: Fold) -> Answer:
    """Figure 1's inner `exit` leaves the loop, so that each class drops at most one other."""
    beats = decisions.dominates(decisions.log_dominance(fold.cma(LOW, HIGH), fold.test))
    alive = np.ones(beats.shape[:2], dtype=bool)
    for a in range(fold.n_classes):
        beaten = beats[:, a] & alive
        alive &= ~(beaten & (beaten.cumsum(axis=1) == 1))
    return fold.guess, alive


def underflow(fold: Fold) -> Answer:
    """Each ρ of Eq. (9) is a plain float. A ratio 0/0 is NaN, and NaN > 1 is false."""
    nodes, layout = fold.nodes, fold.nodes.layout
    linked = np.exp(nodes.log_linked_likelihood)[layout.feature, None] * nodes.linked
    isolated = np.exp(nodes.log_isolated_likelihood)[layout.feature, None] * nodes.isolated

    def log_mixture(p: float) -> Floats:
        mixture = (1 - p) * isolated + p * linked
        mixture[layout.starts] = 1  # a missing cell
        return np.log(mixture)

    with np.errstate(divide="ignore", invalid="ignore"):
        model = averaging.CredalAverage(fold.bma, log_mixture(EPSILON), log_mixture(1 - EPSILON))
        return fold.guess, decisions.undominated(decisions.log_dominance(model, fold.test))


AS_WRITTEN, UPPER_END_1 = "as written", "upper end 1"

VARIATIONS: dict[str, Callable[[Fold], Answer]] = {
    AS_WRITTEN: box,
    "missing cells imputed": missing_imputed,
    "missing as a state": missing_as_a_state,
    "empty classes dropped": empty_classes_dropped,
    "weaker isolated prior": weaker_isolated_prior,
    "interval dominance": interval_dominance,
    "exit as a break": exit_as_break,
    "underflow": underflow,
    "epsilon 1e-7": partial(box, low=logit(1e-7), high=-logit(1e-7)),
    "epsilon 1e-20": partial(box, low=logit(1e-20), high=-logit(1e-20)),
    "lower end 0": partial(box, low=-np.inf),
    UPPER_END_1: partial(box, high=np.inf),
    # Controls: must the upper end be 1, or would one close to 1 do?
    "upper end 1 - 1e-10": partial(box, high=-logit(1e-10)),
    "upper end 1 - 1e-16": partial(box, high=-logit(1e-16)),
    # Controls: would any lower end do, once the upper end is 1?
    "ends 1e-4 and 1": partial(box, low=logit(1e-4), high=np.inf),
    "ends 1e-6 and 1": partial(box, low=logit(1e-6), high=np.inf),
}
