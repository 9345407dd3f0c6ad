"""Does the critical log odds flag BMA's errors better than BMA's own probability?

Each signal ranks the rows of a run. Its score is the area under the ROC curve (AUC): the chance
that it doubts a wrong row more than a right one, with a tie counting half.
"""

from fractions import Fraction

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from credalnb.experiments.margins import margin_over_folds
from credalnb.experiments.reproduction.protocol import Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import (
    StudyReport,
    in_percent,
    mean_with_margin,
    with_margin,
)
from credalnb.extensions.critical import critical_log_odds
from credalnb.extensions.expert_priors import LinkBox
from credalnb.vectorized.arrays import Bools, Floats, Ints

PLOTS = {"robustness": "extension_studies:critical_lead"}
UNDERFLOW = float(np.log(np.finfo(float).smallest_subnormal))  # below it, ε is 0 as a float


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """BMA's class, and the two signals of doubt."""
    fold = data.fold(train, test)
    box = LinkBox(len(fold.n_states), Fraction(1, 2), {})
    critical = critical_log_odds(fold.nodes, box, fold.bma, fold.test)
    return {"guess": fold.guess, "probability": -fold.confidence(), "critical": critical.round(6)}


def area(doubt: Floats, wrong: Bools) -> tuple[float, Floats]:
    """The AUC, and each row's influence on it (DeLong's placements), which gives its margin.

    Examples:
        >>> area(np.array([1, 2, 2, 3]), np.array([False, False, True, True]))[0]
        0.875
    """
    if wrong.all() or not wrong.any():
        return np.nan, np.full(len(wrong), np.nan)
    ranks, ordered = rankdata(doubt), np.empty(len(doubt))
    # For each row, the share of the rows of the other kind with which it is rightly ordered.
    ordered[wrong] = (ranks[wrong] - rankdata(doubt[wrong])) / (~wrong).sum()
    ordered[~wrong] = 1 - (ranks[~wrong] - rankdata(doubt[~wrong])) / wrong.sum()
    auc = float(ordered[wrong].mean())
    return auc, (ordered - auc) / np.where(wrong, wrong.mean(), 1 - wrong.mean())


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """One row: each signal's mean AUC over the runs."""
    answers = protocol.answers(data, answer)
    wrong, critical = answers["guess"] != data.labels, answers["critical"]
    by_critical, by_probability = (rankdata(s, axis=1) for s in (critical, answers["probability"]))
    signals = {
        "probability": by_probability,
        "critical": by_critical,
        "ties_broken": by_critical * (1 + len(data.labels)) + by_probability,
    }
    row, influence = {"error": wrong.mean()}, {}
    for name, doubt in signals.items():
        areas, influences = zip(*map(area, doubt, wrong), strict=True)
        row[f"auc_{name}"], influence[name] = np.mean(areas), np.array(influences)
    gain = influence["critical"] - influence["probability"]
    row["margin"] = margin_over_folds(gain, protocol.assignment(data))
    row["always"] = np.isneginf(critical).mean()
    row["underflow"] = (np.isfinite(critical) & (critical < UNDERFLOW)).mean()
    return pd.DataFrame([row])


def leads(rows: pd.DataFrame, signal: str = "critical") -> pd.Series:
    """A signal's AUC less that of BMA's probability, on each data set."""
    return rows[f"auc_{signal}"] - rows["auc_probability"]


def report(rows: pd.DataFrame) -> StudyReport:
    """Each data set, and the mean lead."""
    headings = {"error": "errors", "auc_probability": "probability", "auc_critical": "critical"}
    table = in_percent(rows.set_index("data"), **headings)
    table["critical's lead"] = leads(rows).combine(rows["margin"], with_margin).tolist()
    notes = "An AUC of 50 is chance. ± gives a 95% interval."
    if len(rows := rows.dropna(subset="auc_critical")) > 1:
        notes += (
            f"\nMean lead over {len(rows)} data sets: {mean_with_margin(leads(rows))}, or "
            f"{mean_with_margin(leads(rows, 'ties_broken'))} if the probability breaks its ties."
        )
    return StudyReport("How well each signal flags BMA's errors: AUC in percent", table, notes)
