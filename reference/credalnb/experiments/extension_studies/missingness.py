"""What does `non_mar` protect against, and what does it cost, when the mechanism shifts?

We hide cells of the two most telling features. In training, a cell may vanish if it speaks against
its row's class, so the feature looks more reliable than it is. In the test rows, a cell may vanish
if it speaks for its row's class, so what is left misleads. The cuts are learnt before the hiding.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from credalnb.exact.numbers import EPSILON
from credalnb.experiments import metrics
from credalnb.experiments.reproduction.folds import Data, Fold
from credalnb.experiments.reproduction.protocol import Answers, Protocol, Row
from credalnb.experiments.reproduction.reports import Report, in_percent
from credalnb.extensions.expert_priors import LinkBox
from credalnb.extensions.missing_cma import CompletedAverage
from credalnb.extensions.missing_naive_credal import CompletedNaiveCredal
from credalnb.vectorized.arrays import MISSING, Bools, Ints
from credalnb.vectorized.averaging import credal_average
from credalnb.vectorized.decisions import CredalModel, predict_set
from credalnb.vectorized.naive_credal import NaiveCredal

DATASETS = ("credit-rating", "heart-statlog", "iris", "pima-diabetes", "vote", "wisc-breast-cancer")
RATES = (0.0, 0.1, 0.3, 0.6)  # the chance that a cell which may vanish does
FEATURES = 2
METHODS = ("CMA", "CMA, non-MAR", "CMA, features dropped", "naive credal", "naive credal, non-MAR")


def speaks_for(fold: Fold, codes: Ints, labels: Ints) -> Bools:
    """The cells whose state is likelier in the row's own class than overall."""
    slots = fold.nodes.layout.slots(codes)
    return fold.nodes.linked[slots, labels[:, None]] > fold.nodes.isolated[slots, 0]


def hide(fold: Fold, truth: Ints, chosen: Bools, rate: float, seed: list[int]) -> Fold:
    """The fold with cells hidden. The test labels decide which; no model sees them."""
    generator = np.random.default_rng(seed)

    def hidden(codes: Ints, may_vanish: Bools) -> Ints:
        return np.where(
            may_vanish & chosen & (generator.random(codes.shape) < rate), MISSING, codes
        )

    training = hidden(fold.training, ~speaks_for(fold, fold.training, fold.labels))
    return replace(
        fold, training=training, test=hidden(fold.test, speaks_for(fold, fold.test, truth))
    )


def models(fold: Fold, chosen: Bools) -> tuple[list[CredalModel], float]:
    """The models of `METHODS`, and the share of the chosen features that took the safe bound."""
    box = LinkBox(len(chosen), EPSILON, {})
    cma = credal_average(fold.nodes, box.low, box.high)
    completed = CompletedAverage(fold.counts, 1.0, box, chosen, chosen)
    dropped = credal_average(
        fold.nodes, *np.where(chosen, -np.inf, [box.low, box.high, box.middle])
    )
    naive = NaiveCredal(fold.counts), CompletedNaiveCredal(fold.counts, 1.0, chosen, chosen)
    return [cma, completed, dropped, *naive], completed.bounded[chosen].mean()


def answer(data: Data, train: Ints, test: Ints, seed: int) -> Answers:
    """The sets as (rows, rates, methods, classes), and the share on the safe bound."""
    whole = data.fold(train, test)
    evidence = whole.nodes.log_bayes_factor
    chosen = np.isin(np.arange(len(evidence)), np.argsort(-evidence)[:FEATURES])
    sets, bounded = [], []
    for rate in RATES:
        fold = hide(whole, data.labels[test], chosen, rate, [seed, *test.tolist()])
        candidates, share = models(fold, chosen)
        sets.append([predict_set(model, fold.test) for model in candidates])
        bounded.append(share)
    return {"sets": np.moveaxis(np.array(sets), 2, 0), "bounded": np.tile(bounded, (len(test), 1))}


def measure(data: Data, protocol: Protocol) -> list[Row]:
    """A row for each rate and method."""
    answers = protocol.answers(data, partial(answer, seed=protocol.seed))
    rows = []
    for r, m in np.ndindex(len(RATES), len(METHODS)):
        sets = answers["sets"][:, :, r, m]
        unhidden = answers["sets"][:, :, 0, METHODS.index(METHODS[m].split(",")[0])]
        scores = metrics.set_scores(data.labels, sets)
        rows.append(
            {
                "rate": RATES[r],
                "method": METHODS[m],
                "determinacy": scores["determinacy"].mean(),
                "sure_and_wrong": (
                    scores["determinacy"] & ~metrics.holds(data.labels, sets)
                ).mean(),
                "lost": (unhidden & ~sets).any(axis=2).mean(),
                "u65": scores["u65"].mean(),
                "bounded": answers["bounded"][..., r].mean() * (METHODS[m] == "CMA, non-MAR"),
            }
        )
    return rows


def means(rows: pd.DataFrame) -> pd.DataFrame:
    """The means over the data sets, indexed by method and rate."""
    table = rows.groupby(["method", "rate"], sort=False).mean(numeric_only=True)
    return table.loc[list(METHODS)]


def report(rows: pd.DataFrame) -> Report:
    """Each method at each rate."""
    headings = {
        "determinacy": "determinacy",
        "sure_and_wrong": "sure and wrong",
        "lost": "lost a class",
        "u65": "u65",
        "bounded": "safe bound",
    }
    notes = (
        "Rate: the chance that a cell which may vanish does. Sure and wrong: one class, not the\n"
        "true one. Lost a class: the set lacks a class that the plain model gives with nothing\n"
        "hidden. Safe bound: the share of the two features that had too many completions."
    )
    title = "A shifting missingness mechanism: means over the data sets, in percent"
    return Report(title, in_percent(means(rows), headings), notes)
