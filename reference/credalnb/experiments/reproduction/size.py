"""Sensitivity to the number of training rows: does CMA converge to BMA, as the paper says?"""

from functools import partial

import pandas as pd

from credalnb.experiments.reproduction.protocol import FOLDS, Answer, Data, Protocol, fold_random
from credalnb.experiments.reproduction.results import StudyReport
from credalnb.vectorized.arrays import Ints

PLOTS = {"size": "sensitivity:against_size"}
SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000)


def answer(data: Data, train: Ints, test: Ints, seed: int) -> dict[int, Answer]:
    """Answers from nested random samples of the training rows. Each sample is cut anew."""
    order = fold_random(seed, test).permutation(train)
    most = len(data.labels) * (FOLDS - 1) // FOLDS  # the most that every fold has
    folds = {n: data.fold(order[:n], test) for n in (*SIZES, most) if n <= most}
    return {n: (fold.guess, fold.cma_sets()) for n, fold in folds.items()}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """A row for each training size."""
    work = partial(answer, seed=protocol.seed)
    return protocol.score_methods(
        data, work, "size", "determinacy", "accuracy", "accuracy_determinate"
    )


def report(rows: pd.DataFrame) -> StudyReport:
    """Each data set's determinacy at each size."""
    by_size = rows.pivot(index="data", columns="size", values="determinacy")
    table = by_size.reindex(rows["data"].unique()).filter(SIZES).rename(columns=str)
    table["all"] = rows.groupby("data")["determinacy"].last()
    table = (100 * table).rename_axis("data set").reset_index()
    notes = "'all' is nine tenths of the data set. The accuracies are in the result file."
    return StudyReport("CMA's determinacy by the number of training rows, in percent", table, notes)
