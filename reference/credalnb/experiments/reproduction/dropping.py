"""Which single answers survive dropping features? With link priors in [0, 1], all of CMA's do."""

import numpy as np
import pandas as pd

from credalnb.experiments.metrics import mean
from credalnb.experiments.reproduction import threshold, variations
from credalnb.experiments.reproduction.protocol import Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport, in_percent
from credalnb.vectorized.arrays import Ints

PLOTS: dict[str, str] = {}
SCORES = ["answered", "right", "survives"]


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """BMA's class and confidence, and the rows on which each box of priors gives one class."""
    fold = data.fold(train, test)
    sets = {
        "CMA": fold.cma_sets(),
        "CMA, link priors in [0, 1]": variations.box(fold, -np.inf, np.inf)[1],
        # The corners of [0, 1/2] are BMA on each subset of the features.
        "survives": variations.box(fold, -np.inf, 0)[1],
    }
    single = {name: given.sum(axis=1) == 1 for name, given in sets.items()}
    return {"guess": fold.guess, "confidence": fold.confidence(), **single}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each rule. The threshold answers as many rows as the CMA with the widest box."""
    answers = protocol.answers(data, answer)
    widest = answers["CMA, link priors in [0, 1]"]
    rules = {
        "CMA": answers["CMA"],
        "CMA, link priors in [0, 1]": widest,
        "threshold": threshold.matched(answers["confidence"], widest),
    }
    right = answers["guess"] == data.labels
    rows = [
        (rule, answered.mean(), mean(right, answered), mean(answers["survives"], answered))
        for rule, answered in rules.items()
    ]
    return pd.DataFrame(rows, columns=["rule", *SCORES])


def report(rows: pd.DataFrame) -> StudyReport:
    """Each rule's means over the data sets."""
    means = rows.groupby("rule", sort=False)[SCORES].mean()
    notes = (
        "Survives: the share of the answers that BMA also gives on every subset of the features.\n"
        "Right and survives leave out the data sets on which the rule answers no row."
    )
    title = "Single answers: means over the data sets, in percent"
    return StudyReport(title, in_percent(means, *SCORES), notes)
