"""Sensitivity to ε. The sweep also traces CMA's accuracy-rejection curve, and a threshold's."""

import pandas as pd

from credalnb.experiments import metrics
from credalnb.experiments.reproduction import threshold
from credalnb.experiments.reproduction.protocol import Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport, in_percent
from credalnb.vectorized.arrays import Ints

PLOTS = {"epsilon": "sensitivity:against_epsilon", "rejection": "abstention:rejection_curves"}
EPSILONS = (0.5, 0.1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-7, 1e-10, 1e-15, 1e-20, 1e-30, 1e-50)
SCORES = ["determinacy", "accuracy_determinate", "u65", "u80", "accuracy_threshold"]


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """BMA's class and confidence, and CMA's set for each ε."""
    fold = data.fold(train, test)
    sets = {epsilon: fold.cma_sets(epsilon) for epsilon in EPSILONS}
    return {"guess": fold.guess, "confidence": fold.confidence(), **sets}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each ε, with the accuracy of the threshold that answers as many rows."""
    answers, rows = protocol.answers(data, answer), []
    for epsilon in EPSILONS:
        guess, sets = answers["guess"], answers[epsilon]
        by_threshold = threshold.matched(answers["confidence"], sets.sum(axis=2) == 1)
        rival = metrics.mean(guess == data.labels, by_threshold)
        rows.append({"epsilon": epsilon, **data.scores(guess, sets), "accuracy_threshold": rival})
    return pd.DataFrame(rows, columns=["epsilon", *SCORES])


def means(rows: pd.DataFrame) -> pd.DataFrame:
    """The mean over the data sets, for each ε. It is NaN if one of them lacks the score."""
    by_epsilon = rows.drop(columns="data").groupby("epsilon", sort=False)
    return by_epsilon.agg(lambda scores: scores.mean(skipna=False))


def report(rows: pd.DataFrame) -> StudyReport:
    """The means for each ε."""
    headings = {"accuracy_determinate": "CMA", "accuracy_threshold": "threshold"}
    table = in_percent(means(rows).rename("{:g}".format), "determinacy", "u65", "u80", **headings)
    notes = (
        "CMA, threshold: the accuracy on the rows that each answers, when both answer as many.\n"
        "They are n.a. once there is a data set on which CMA answers no row."
    )
    return StudyReport("CMA against epsilon: means over the data sets, in percent", table, notes)
