"""Learning curves, and each strategy's gain over random. Both take rows of stored results."""

from typing import TYPE_CHECKING, Any

import numpy as np

from credalnb.plots import style

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MODELS = {
    "nb": ("naive Bayes", style.BLUE, "-"),
    "ncc": ("naive credal", style.ORANGE, "-."),
    "cma": ("CMA", style.GREEN, "--"),
}
RANDOM = ("random", style.GREY, ":")


@style.styled()
def plot_curves(rows: "pd.DataFrame") -> "Figure":
    """One data set's curves with their 95% bands, from `Curves.summary()` or a result file."""
    figure, axes = style.subplots(1, 2, height=3.3, sharey=True)
    for ax, family in zip(axes, ("uncertainty", "committee"), strict=True):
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
def plot_gains(rows: "pd.DataFrame") -> "Figure":
    """The gain in area, in points, of each strategy on each data set.

    A cell is shaded where the 95% interval of the paired differences leaves out 0.
    """
    names = rows["data"].unique().tolist()
    figure, ax = style.subplots(height=0.9 + 0.24 * len(names))
    columns = [(family, model) for family in ("uncertainty", "committee") for model in MODELS]
    for row in rows[rows["strategy"] != "random"].to_dict("records"):
        x = columns.index((row["strategy"].removeprefix("credal-"), row["model"]))
        draw_gain(ax, x, names.index(row["data"]), row["gain"], row["gain_margin"])
    ax.set_xticks(range(len(columns)), [model.upper() for _, model in columns])
    ax.set_yticks(range(len(names)), names, fontsize=9.5, parse_math=False)
    ax.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    ax.axvline(2.5, color=style.GREY, linewidth=1)
    for x, family in [(1, "uncertainty"), (4, "committee")]:
        ax.annotate(family, (x, -0.5), (0, 19), textcoords="offset points", ha="center")
    return figure


def draw_gain(ax: Any, x: int, y: int, gain: float, margin: float) -> None:
    """One cell, the darker the greater the gain or loss."""
    is_clear = abs(gain) > margin
    if is_clear:
        colour, alpha = style.BLUE if gain > 0 else style.ORANGE, min(0.2 + 6 * abs(gain), 0.65)
        ax.bar(x, 0.92, 0.96, y - 0.46, color=colour, alpha=alpha, linewidth=0)
    text = f"{round(100 * gain, 1) + 0.0:+.1f}".replace("-", "−")
    ax.text(x, y, text, ha="center", va="center_baseline", size=9.5, weight=400 + 300 * is_clear)
