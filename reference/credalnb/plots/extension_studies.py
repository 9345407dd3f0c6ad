"""The plots of the studies of the extensions. Each takes the rows of its study's results."""

import pandas as pd
from matplotlib.figure import Figure

from credalnb.experiments.extension_studies import missingness, robustness
from credalnb.plots import style
from credalnb.plots.abstention import lead_intervals


def critical_lead(rows: pd.DataFrame) -> Figure:
    """The AUC of the critical log odds less that of BMA's probability, with 95% intervals."""
    rows, label = rows.set_index("data"), "difference in AUC (points)"
    return lead_intervals(robustness.leads(rows), rows["margin"], label)


@style.styled()
def bound_gaps(rows: pd.DataFrame) -> Figure:
    """How far the outer bounds lie from the exact ones."""
    rows = rows.sort_values("mean_gap", ascending=False, kind="stable")
    figure, ax, at = style.row_per_name(rows["data"].tolist(), pitch=0.22)
    ax.barh(at, 100 * rows["mean_gap"], color=style.BLUE, label="mean over the rows")
    ax.plot(100 * rows["largest_gap"], at, "o", color=style.ORANGE, label="worst row")
    ax.set(xlabel="outer bound to exact bound (points)", xlim=(-2, None))
    figure.legend(loc="outside upper right", ncols=2)
    return figure


@style.styled()
def protection_and_cost(rows: pd.DataFrame) -> Figure:
    """Wrong single answers, and determinacy, as more cells are hidden."""
    means = 100 * missingness.means(rows)
    figure, axes = style.subplots(1, 2, 3.7)
    looks = [
        (style.ORANGE, "o-"),
        (style.BLUE, "o-"),
        (style.GREY, ":"),
        (style.ORANGE, "s--"),
        (style.BLUE, "s--"),
    ]
    panels = {"sure_and_wrong": "one class, and wrong (%)", "determinacy": "determinacy (%)"}
    for ax, (score, title) in zip(axes, panels.items(), strict=True):
        for method, (colour, line) in zip(missingness.METHODS, looks, strict=True):
            ax.plot(means.loc[method, score], line, color=colour, markersize=4, label=method)
        ax.set(title=title, xlabel="rate of hiding", ylim=(0, None), xticks=missingness.RATES)
        ax.grid(axis="y")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure
