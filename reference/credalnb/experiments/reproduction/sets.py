"""Whose sets are worth most? BMA, CMA, the naive credal classifier and their rivals, by utility."""

from functools import partial

import numpy as np
import pandas as pd

from credalnb.experiments.reproduction.protocol import Answer, Arrays, Data, Protocol, fold_random
from credalnb.experiments.reproduction.results import StudyReport, in_percent, mean_with_margin
from credalnb.experiments.reproduction.rivals import conformal_sets
from credalnb.vectorized import decisions
from credalnb.vectorized.arrays import Ints
from credalnb.vectorized.naive_credal import NaiveCredal
from credalnb.vectorized.utility import best_sets, u65_utility

PLOTS = {"sets": "abstention:utilities"}
COVERAGES = (0.8, 0.9)
CALIBRATION_SHARE = 0.25  # of the training rows; neither the cuts nor the counts see them


def conformal(data: Data, train: Ints, test: Ints) -> Arrays:
    """Conformal sets on BMA's probabilities. The training rows must come in random order."""
    n = round(CALIBRATION_SHARE * len(train))
    fold = data.fold(train[n:], np.concatenate([train[:n], test]))
    log_probabilities = fold.bma.log_posterior(fold.test)
    calibration = log_probabilities[np.arange(n), data.labels[train[:n]]]
    return {
        f"conformal {coverage:.0%}": conformal_sets(log_probabilities[n:], calibration, coverage)
        for coverage in COVERAGES
    }


def answer(data: Data, train: Ints, test: Ints, seed: int) -> dict[str, Answer]:
    """Each method's sets."""
    fold = data.fold(train, test)
    sets = {
        "BMA": fold.guess[:, None] == np.arange(data.n_classes),
        "CMA": fold.cma_sets(),
        "CMA, epsilon 0.1": fold.cma_sets(0.1),
        "naive credal": decisions.predict_set(NaiveCredal(fold.counts), fold.test),
        **conformal(data, fold_random(seed, test).permutation(train), test),
        "BMA's best-u65 set": best_sets(fold.bma.posterior(fold.test), u65_utility),
    }
    return {method: (fold.guess, given) for method, given in sets.items()}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each method."""
    work = partial(answer, seed=protocol.seed)
    return protocol.score_methods(
        data, work, "method", "determinacy", "coverage", "size", "u65", "u80"
    )


def gains(rows: pd.DataFrame, utility: str, over: str = "BMA") -> pd.DataFrame:
    """Each method's (columns) utility less that of one method, on each data set (rows)."""
    table = rows.pivot(index="data", columns="method", values=utility)[rows["method"].unique()]
    return table.sub(table[over], axis=0)


def report(rows: pd.DataFrame) -> StudyReport:
    """Each method's means over the data sets."""
    means = rows.groupby("method", sort=False).mean(numeric_only=True)
    table = in_percent(means, "determinacy", "coverage", "u65", "u80")
    for utility in ("u65", "u80"):
        table[f"{utility} - BMA's"] = gains(rows, utility).apply(mean_with_margin).tolist()
    notes = "Coverage: the share of sets that hold the true class. ± gives a 95% interval."
    return StudyReport("Set-valued answers: means over the data sets, in percent", table, notes)
