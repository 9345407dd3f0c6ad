"""The paper's Figure 2, for any data: CMA's answers against BMA's probability for its class."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from credalnb.estimators.cma import CMAClassifier
from credalnb.experiments.cross_validation import cross_predict
from credalnb.experiments.reproduction.figure2 import by_probability
from credalnb.plots import style

FEW_ROWS = 5  # rows in a run; an accuracy over fewer is drawn hollow


def figure2(X: Any, y: Any, model: Any = None, title: str = "", **options: Any) -> Figure:
    """Cross-validate a credal classifier on a table, and draw Figure 2 for it.

    Args:
        X: The features, shape (rows, features).
        y: The classes, shape (rows,).
        model: An unfitted credal classifier or pipeline; by default `CMAClassifier()`.
        title: The name of the data.
        **options: `folds`, `runs`, `seed` and `jobs`, as in `cross_predict`.

    Examples:
        >>> from credalnb.data import load_dataset
        >>> drawing = figure2(*load_dataset("contact-lenses"), runs=1)
        >>> [ax.get_ylabel() for ax in drawing.axes]
        ['determinacy (%)', 'accuracy (%)']
    """
    result = cross_predict(CMAClassifier() if model is None else model, X, y, **options)
    return draw_bins(by_probability(result).assign(data=title))


@style.styled()
def draw_bins(rows: pd.DataFrame) -> Figure:
    """Two panels for each data set in the rows of the study "figure2"."""
    groups = rows.groupby("data", sort=False)
    figure, axes = style.subplots(len(groups), 2, 0.7 + 2 * len(groups), squeeze=False)
    for (name, bins), (left, right) in zip(groups, axes, strict=True):
        middle = 50 * (bins["low"] + bins["high"])
        left.bar(middle, 100 * bins["determinacy"], width=4.2, color=style.GREY)
        left.set_title(name, parse_math=False)
        for kind, colour, marker in [
            ("determinate", style.BLUE, "o"),
            ("indeterminate", style.ORANGE, "s"),
        ]:
            accuracy, few = 100 * bins[f"accuracy_{kind}"], bins[kind] < FEW_ROWS
            look = {"color": colour, "marker": marker, "markersize": 5}
            right.plot(middle, accuracy.mask(few), label=kind, **look)
            right.plot(middle[few], accuracy[few], linestyle="", markerfacecolor="none", **look)
        for ax, label in [(left, "determinacy (%)"), (right, "accuracy (%)")]:
            ax.set(ylabel=label, ylim=(-2, 104), xlim=(min(50, 100 * bins["low"].min()), 100))
            ax.grid(axis="y")
    figure.supxlabel("probability of the best guess (%)", fontsize="medium")
    figure.legend(*right.get_legend_handles_labels(), loc="outside upper right", ncols=2)
    return figure
