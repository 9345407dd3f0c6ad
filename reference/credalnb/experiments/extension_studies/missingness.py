"""What does `non_mar` protect against, and what does it cost, when the mechanism shifts?

We hide cells of the two most telling features. In training, a cell may vanish if it speaks against
its row's class, so the feature looks more reliable than it is. In the test rows, a cell may vanish
if it speaks for its row's class, so what is left misleads. The cuts are learnt before the hiding.
"""

from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from credalnb.categories import MISSING
from credalnb.exact.numbers import EPSILON
from credalnb.experiments.reproduction.protocol import Arrays, Data, Fold, Protocol, fold_random
from credalnb.experiments.reproduction.results import StudyReport, in_percent
from credalnb.extensions.expert_priors import LinkBox
from credalnb.extensions.missing_cma import CompletedAverage
from credalnb.extensions.missing_naive_credal import CompletedNaiveCredal
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.averaging import credal_average
from credalnb.vectorized.decisions import predict_set
from credalnb.vectorized.naive_credal import NaiveCredal

PLOTS = {"missingness": "extension_studies:protection_and_cost"}
DATASETS = ("credit-rating", "heart-statlog", "iris", "pima-diabetes", "vote", "wisc-breast-cancer")
RATES = (0.0, 0.1, 0.3, 0.6)  # the chance that a cell which may vanish does
FEATURES = 2
METHODS = ("CMA", "CMA, non-MAR", "CMA, features dropped", "naive credal", "naive credal, non-MAR")
SCORES = ["determinacy", "sure_and_wrong", "lost", "u65", "bounded"]


def speaks_for(fold: Fold, codes: Ints, labels: Ints) -> Bools:
    """The cells whose state is likelier in the row's own class than overall."""
    slots = fold.nodes.layout.slots(codes)
    return fold.nodes.linked[slots, labels[:, None]] > fold.nodes.isolated[slots, 0]


def hide(fold: Fold, truth: Ints, rates: Floats, random: np.random.Generator) -> Fold:
    """The fold with cells hidden, at each feature's rate. No model sees the `truth`."""
    training, test = fold.training.copy(), fold.test.copy()
    against = ~speaks_for(fold, training, fold.labels)
    training[against & (random.random(training.shape) < rates)] = MISSING
    test[speaks_for(fold, test, truth) & (random.random(test.shape) < rates)] = MISSING
    return replace(fold, training=training, test=test)


def answer(data: Data, train: Ints, test: Ints, seed: int) -> Arrays:
    """The sets by rate and method, and the share of the chosen features on the safe bound."""
    whole = data.fold(train, test)
    evidence = whole.nodes.log_bayes_factor
    chosen = np.isin(np.arange(len(evidence)), np.argsort(-evidence)[:FEATURES])
    box, answers = LinkBox(len(chosen), EPSILON, {}), {}
    for rate in RATES:
        fold = hide(whole, data.labels[test], np.where(chosen, rate, 0), fold_random(seed, test))
        completed = CompletedAverage(fold.counts, 1.0, box, chosen, chosen)
        models = [
            credal_average(fold.nodes, box.low, box.high),
            completed,
            credal_average(fold.nodes, *np.where(chosen, -np.inf, [box.low, box.high, box.middle])),
            NaiveCredal(fold.counts),
            CompletedNaiveCredal(fold.counts, 1.0, chosen, chosen),
        ]
        for method, model in zip(METHODS, models, strict=True):
            answers[rate, method] = predict_set(model, fold.test)
        answers[rate, "bounded"] = np.full(len(test), completed.bounded[chosen].mean())
    return {"guess": whole.guess, **answers}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each rate and method."""
    answers = protocol.answers(data, partial(answer, seed=protocol.seed))
    rows = []
    for rate, method in product(RATES, METHODS):
        sets, plain = answers[rate, method], answers[0, method.split(",")[0]]
        row = {"rate": rate, "method": method, **data.scores(answers["guess"], sets)}
        row["lost"] = (plain & ~sets).any(axis=2).mean()
        row["bounded"] = answers[rate, "bounded"].mean() if method == "CMA, non-MAR" else 0.0
        rows.append(row)
    return pd.DataFrame(rows, columns=["rate", "method", *SCORES])


def means(rows: pd.DataFrame) -> pd.DataFrame:
    """The means over the data sets, indexed by method and rate."""
    table = rows.groupby(["method", "rate"], sort=False).mean(numeric_only=True)
    return table.loc[list(METHODS)]


def report(rows: pd.DataFrame) -> StudyReport:
    """Each method at each rate."""
    table = in_percent(means(rows), *SCORES, lost="lost a class", bounded="safe bound")
    notes = (
        "Rate: the chance that a cell which may vanish does. Sure and wrong: one class, not the\n"
        "true one. Lost a class: the set lacks a class that the plain model gives with nothing\n"
        "hidden. Safe bound: the share of the two features that had too many completions."
    )
    title = "A shifting missingness mechanism: means over the data sets, in percent"
    return StudyReport(title, table, notes)
