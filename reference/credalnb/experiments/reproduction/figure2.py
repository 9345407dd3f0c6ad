"""Figure 2: CMA's answers, grouped by the probability that BMA gives to its own class."""

import numpy as np
import pandas as pd

from credalnb.experiments.cross_validation import OutOfFold
from credalnb.experiments.reproduction.protocol import Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport, in_percent
from credalnb.vectorized.arrays import Ints

PLOTS = {"figure2": "figure2:draw_bins"}
DATASETS = ("german-credit", "credit-rating")
BINS = 20  # of five points each
SCORES = ("determinacy", "accuracy_determinate", "accuracy_indeterminate")


def by_probability(result: OutOfFold) -> pd.DataFrame:
    """A row for each bin [low, high) that the best class's probability falls in.

    The counts `determinate` and `indeterminate` are means over the runs.
    """
    bins = np.minimum(BINS * result.probabilities.max(axis=2) + 1e-9, BINS - 1).astype(int)
    by_bin = pd.DataFrame({s: result.row_scores[s].ravel() for s in SCORES}).groupby(bins.ravel())
    table, rows, single = by_bin.mean(), by_bin.size(), by_bin["determinacy"].sum()
    ends = {"low": table.index / BINS, "high": (table.index + 1) / BINS}
    counts = pd.DataFrame({"determinate": single, "indeterminate": rows - single}) / len(bins)
    return pd.DataFrame(ends, table.index).join([counts, table])


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """BMA's probabilities and CMA's set for each test row."""
    fold = data.fold(train, test)
    probabilities = fold.bma.posterior(fold.test)
    return {"probabilities": probabilities, "sets": fold.cma_sets(), "guesses": fold.guess}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each bin."""
    answers, folds = protocol.answers(data, answer), protocol.assignment(data)
    return by_probability(OutOfFold(np.arange(data.n_classes), data.labels, folds, **answers))


def report(rows: pd.DataFrame) -> StudyReport:
    """Each data set's bins."""
    table = in_percent(rows.set_index("data"), *SCORES)
    table.columns = table.columns.str.removeprefix("accuracy ")
    table.insert(1, "probability", [f"{100 * r.low:.0f}-{r.high:.0%}" for r in rows.itertuples()])
    table.insert(2, "rows", rows["determinate"] + rows["indeterminate"])
    notes = "The last columns are BMA's accuracy where CMA gives one class, and where several."
    return StudyReport("Figure 2, by BMA's probability for its class, in percent", table, notes)
