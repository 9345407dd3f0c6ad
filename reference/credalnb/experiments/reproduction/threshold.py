"""Can a threshold on BMA's probability do CMA's job? Both answer equally many rows in each run."""

import numpy as np
import pandas as pd

from credalnb.experiments.margins import margin_over_folds
from credalnb.experiments.metrics import mean
from credalnb.experiments.reproduction import variations
from credalnb.experiments.reproduction.protocol import Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import (
    StudyReport,
    in_percent,
    mean_with_margin,
    with_margin,
)
from credalnb.vectorized.arrays import Bools, Floats, Ints

PLOTS = {"threshold": "abstention:leads"}
CAUTIOUS = 0.99  # above this determinacy, too few rows are declined to tell the two rules apart
VARIANT = "_upper_end_1"  # ends the names of the columns for link priors in [ε, 1]


def most_confident(confidence: Floats, n: int) -> Floats:
    """The chance that each row is among the n most confident, if ties are broken at random.

    Examples:
        >>> most_confident(np.array([0.9, 0.6, 0.7, 0.7]), 2)
        array([1. , 0. , 0.5, 0.5])
    """
    threshold = np.sort(confidence)[-max(n, 1)]
    above, at = confidence > threshold, confidence == threshold
    return above + at * (n - above.sum()) / at.sum()


def matched(confidence: Floats, by_cma: Bools) -> Floats:
    """The rows that one threshold per run answers, if it answers as many as CMA: (runs, rows)."""
    runs = zip(confidence, by_cma.sum(axis=1), strict=True)
    return np.array([most_confident(values, n) for values, n in runs])


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """BMA's class and confidence, and CMA's sets."""
    fold = data.fold(train, test)
    # The authors' claim is about their own sets, so the CMA that matches their table competes too.
    _, theirs = variations.box(fold, high=np.inf)
    sets = {"": fold.cma_sets(), VARIANT: theirs}
    return {"guess": fold.guess, "confidence": fold.confidence(), **sets}


def compare(right: Bools, by_cma: Bools, by_threshold: Floats, folds: Ints) -> dict[str, float]:
    """Compare two ways to choose the rows to answer. Every array has shape (runs, rows)."""
    swapped = by_cma - by_threshold
    # `swapped` sums to 0, so centring leaves the difference as it is. It takes out the noise of one
    # rule answering more rows in this fold, and the other in that. It is NaN if no row is swapped.
    gain = swapped * (right - mean(right, np.abs(swapped))) / by_cma.mean()
    return {
        "determinacy": by_cma.mean(),
        "overlap": 1 - mean(by_threshold, ~by_cma),
        "accuracy_cma": mean(right, by_cma),
        "accuracy_threshold": mean(right, by_threshold),
        "margin": margin_over_folds(gain, folds),
    }


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """One row: both rules' accuracy on the rows that they answer."""
    answers, folds = protocol.answers(data, answer), protocol.assignment(data)
    right = answers["guess"] == data.labels
    row: dict[str, float] = {}
    for variant in ("", VARIANT):
        by_cma = answers[variant].sum(axis=2) == 1
        scores = compare(right, by_cma, matched(answers["confidence"], by_cma), folds)
        row |= {name + variant: value for name, value in scores.items()}
    return pd.DataFrame([row])


def contested(rows: pd.DataFrame, variant: str = "") -> pd.DataFrame:
    """The data sets on which CMA declines 1% of the rows or more, with its `lead` in accuracy."""
    rows = rows[rows[f"determinacy{variant}"].between(0, CAUTIOUS, "right")].set_index("data")
    return rows.assign(lead=rows[f"accuracy_cma{variant}"] - rows[f"accuracy_threshold{variant}"])


def report(rows: pd.DataFrame) -> StudyReport:
    """Each data set, and the mean over those where the rules have room to differ."""
    headings = {"determinacy": "answered", "accuracy_cma": "CMA", "accuracy_threshold": "threshold"}
    table = in_percent(rows.set_index("data"), "determinacy", "overlap", **headings)
    leads = rows["accuracy_cma"] - rows["accuracy_threshold"]
    table["difference"] = leads.combine(rows["margin"], with_margin).tolist()
    notes = (
        "Overlap: of the rows that CMA declines, the share that the threshold declines too.\n"
        "± gives a 95% interval."
    )
    for variant, cma in [("", "CMA"), (VARIANT, "CMA with link priors up to 1")]:
        if len(leads := contested(rows, variant)["lead"]) > 1:
            notes += f"\n{cma} declines 1% or more of {len(leads)} data sets. "
            notes += f"Mean difference: {mean_with_margin(leads)}."
    return StudyReport("Accuracy on the rows answered, in percent", table, notes)
