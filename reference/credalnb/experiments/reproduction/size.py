"""Sensitivity to the number of training rows: does CMA converge to BMA, as the paper says?"""

from functools import partial

import numpy as np
import pandas as pd

from credalnb.experiments.reproduction.folds import Data
from credalnb.experiments.reproduction.protocol import (
    FOLDS,
    Answers,
    Protocol,
    Row,
    pooled_scores,
    shuffled,
)
from credalnb.experiments.reproduction.reports import Report
from credalnb.vectorized.arrays import Ints

SIZES = (10, 20, 50, 100, 200, 500, 1000, 2000)
SCORES = ("determinacy", "accuracy", "accuracy_determinate")


def sizes(data: Data) -> list[int]:
    """The training sizes to try. The last is the most that every fold has."""
    most = len(data.labels) * (FOLDS - 1) // FOLDS
    return [*(n for n in SIZES if n < most), most]


def answer(data: Data, train: Ints, test: Ints, seed: int) -> Answers:
    """Answers from nested random samples of the training rows. Each sample is cut anew."""
    order = shuffled(train, test, seed)
    folds = [data.fold(order[:n], test) for n in sizes(data)]
    return {
        "guess": np.stack([fold.guess for fold in folds], axis=1),
        "sets": np.stack([fold.cma_sets() for fold in folds], axis=1),
    }


def measure(data: Data, protocol: Protocol) -> list[Row]:
    """A row for each training size."""
    answers = protocol.answers(data, partial(answer, seed=protocol.seed))
    guess, sets = answers["guess"], answers["sets"]
    return [
        {"size": n, **pooled_scores(data, guess[:, :, j], sets[:, :, j], *SCORES)}
        for j, n in enumerate(sizes(data))
    ]


def report(rows: pd.DataFrame) -> Report:
    """Each data set's determinacy at each size."""
    by_size = rows.pivot(index="data", columns="size", values="determinacy")
    table = by_size.reindex(rows["data"].unique()).filter(SIZES).rename(columns=str)
    table["all"] = rows.groupby("data")["determinacy"].last()
    table = (100 * table).rename_axis("data set").reset_index()
    notes = "'all' is nine tenths of the data set. The accuracies are in the result file."
    return Report("CMA's determinacy by the number of training rows, in percent", table, notes)
