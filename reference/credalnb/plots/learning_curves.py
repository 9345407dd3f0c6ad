"""Learning curves, and each strategy's gain over a baseline. Both take rows of stored results."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from credalnb.experiments.learning_curves import BASELINES
from credalnb.plots import style

MODELS = {
    "nb": ("naive Bayes", style.BLUE, "-"),
    "ncc": ("naive credal", style.ORANGE, "-."),
    "cma": ("CMA", style.GREEN, "--"),
}
FAMILIES = ("uncertainty", "committee", "width")
RANDOM = ("random", style.GREY, ":")


@style.styled()
def plot_curves(rows: pd.DataFrame) -> Figure:
    """One data set's curves with their 95% bands, from `Curves.summary()` or a result file."""
    families = [name for name in FAMILIES if rows["strategy"].str.endswith(name).any()]
    figure, axes = style.subplots(1, len(families), height=3.3, sharey=True)
    for ax, family in zip(axes, families, strict=True):
        for row in rows[rows["strategy"].str.endswith((family, "random"))].to_dict("records"):
            name, colour, dashes = RANDOM if row["strategy"] == "random" else MODELS[row["model"]]
            mean, margin = 100 * np.array([row["accuracy"], row["accuracy_margin"]])
            marker = "o" if len(mean) == 1 else ""
            ax.plot(row["labels"], mean, color=colour, ls=dashes, lw=1.6, marker=marker, label=name)
            ax.fill_between(
                row["labels"], mean - margin, mean + margin, color=colour, alpha=0.15, linewidth=0
            )
        ax.set(title=family, xlabel="labels bought", xlim=(0, None))
        ax.locator_params(axis="x", integer=True, nbins=4)
        ax.grid(axis="y")
    axes[0].set_ylabel("test accuracy (%)")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


@style.styled()
def plot_gains(rows: pd.DataFrame, difference: str = "gain") -> Figure:
    """Each strategy's "gain" over random, or "lead" over uncertainty, in points, by data set.

    A cell is shaded where the 95% interval of the paired differences leaves out 0.
    """
    rows = rows[~rows["strategy"].isin(["random", BASELINES[difference]])]
    rows = rows.assign(family=rows["strategy"].str.removeprefix("credal-"))
    names = rows["data"].unique().tolist()
    found = set(zip(rows["family"], rows["model"], strict=True))
    columns = [pair for pair in product(FAMILIES, MODELS) if pair in found]
    figure, ax = style.subplots(height=0.9 + 0.24 * len(names))
    for row in rows.to_dict("records"):
        x, y = columns.index((row["family"], row["model"])), names.index(row["data"])
        draw_gain(ax, x, y, row[difference], row[f"{difference}_margin"])
    ax.set_xticks(range(len(columns)), [model.upper() for _, model in columns])
    ax.set_yticks(range(len(names)), names, fontsize=9.5, parse_math=False)
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for family in dict(columns):
        at = [x for x, column in enumerate(columns) if column[0] == family]
        ax.axvline(at[0] - 0.5, color=style.GREY, linewidth=1)
        ax.annotate(family, (np.mean(at), -0.5), (0, 19), textcoords="offset points", ha="center")
    return figure


def draw_gain(ax: Any, x: int, y: int, gain: float, margin: float) -> None:
    """One cell, the darker the greater the gain or loss."""
    is_clear = abs(gain) > margin
    if is_clear:
        colour, alpha = style.BLUE if gain > 0 else style.ORANGE, min(0.2 + 6 * abs(gain), 0.65)
        ax.bar(x, 0.92, 0.96, y - 0.46, color=colour, alpha=alpha, linewidth=0)
    text = f"{100 * gain:+z.1f}".replace("-", "−")
    weight = "bold" if is_clear else "normal"
    ax.text(x, y, text, ha="center", va="center_baseline", size=9.5, weight=weight)
