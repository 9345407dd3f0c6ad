"""How much wider are the fast outer bounds than the exact ones?"""

import numpy as np
import pandas as pd

from credalnb.experiments.reproduction.protocol import EPSILON, Arrays, Data, Protocol
from credalnb.experiments.reproduction.results import StudyReport, in_percent
from credalnb.extensions.corner_bounds import exact_bounds
from credalnb.vectorized import averaging, decisions
from credalnb.vectorized.arrays import Ints

PLOTS = {"bounds": "extension_studies:bound_gaps"}
DATASETS = (  # the paper's sets with three classes or more
    *("anneal", "audiology", "autos", "balance-scale", "c-14-heart-disease", "cmc"),
    *("contact-lenses", "glass", "h-14-heart-disease", "iris", "lymphography", "primary-tumor"),
    *("segment", "soybean", "yeast", "zoo"),
)
VISIBLE = 0.01  # a gap that would show in a probability printed to two decimals


def answer(data: Data, train: Ints, test: Ints) -> Arrays:
    """Both kinds of bounds, each of shape (rows, 2, classes), and the rows that were finished."""
    fold = data.fold(train, test)
    model = fold.cma(*averaging.log_odds_box(EPSILON))
    exact, finished = exact_bounds(model, fold.test)
    outer = decisions.predict_bounds(model, fold.test)
    return {"exact": exact, "outer": outer, "finished": finished}


def measure(data: Data, protocol: Protocol) -> pd.DataFrame:
    """One row. A table row counts by its widest interval, and by its loosest bound."""
    bounds, row = protocol.answers(data, answer), {"classes": data.n_classes}
    for kind in ("exact", "outer"):
        row[f"width_{kind}"] = np.diff(bounds[kind], axis=2).max(axis=(2, 3)).mean()
    gap = np.abs(bounds["outer"] - bounds["exact"]).max(axis=(2, 3))
    row |= {"mean_gap": gap.mean(), "largest_gap": gap.max(), "visible": (gap > VISIBLE).mean()}
    return pd.DataFrame([row | {"unfinished": int((~bounds["finished"]).sum())}])


def report(rows: pd.DataFrame) -> StudyReport:
    """Each data set."""
    shares = "width_exact", "width_outer", "mean_gap", "largest_gap"
    table = in_percent(rows.set_index("data"), *shares, visible="rows with gap > 1")
    notes = (
        "Width: of a row's widest interval, as a mean over the rows.\n"
        "Gap: the greatest distance, in one row, between an outer bound and the exact one."
    )
    if "unfinished" in rows:  # result files of 0.3.0 and earlier lack it
        notes += f"\nRows past the search's budget, in all the runs: {rows['unfinished'].sum():,}."
    return StudyReport("Outer against exact probability bounds, in percent", table, notes)
