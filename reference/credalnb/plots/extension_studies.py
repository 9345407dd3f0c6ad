"""The plots of the studies of the extensions. Each takes the rows of its study's results."""

from typing import TYPE_CHECKING

import pandas as pd

from credalnb.experiments.extension_studies import missingness, robustness
from credalnb.experiments.margins import margin_over_data_sets
from credalnb.plots import style
from credalnb.plots.rows import row_per_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@style.styled()
def critical_lead(rows: pd.DataFrame) -> "Figure":
    """The AUC of the critical log odds less that of BMA's probability, with 95% intervals."""
    rows = rows.assign(lead=100 * robustness.leads(rows)).dropna(subset="lead")
    rows = rows.sort_values("lead", ascending=False, kind="stable")
    figure, ax, at = row_per_name([*rows["data"], "mean"])
    leads = [*rows["lead"], rows["lead"].mean()]
    margins = [*100 * rows["margin"], margin_over_data_sets(rows["lead"])]
    colours = [style.BLUE] * len(rows) + [style.ORANGE]
    ax.barh(at, leads, xerr=margins, color=colours, error_kw={"ecolor": style.GREY, "lw": 1})
    ax.set_xlabel("lead of the critical log odds (AUC points)")
    return figure


@style.styled()
def bound_gaps(rows: pd.DataFrame) -> "Figure":
    """How far the outer bounds lie from the exact ones."""
    rows = rows.sort_values("mean_gap", ascending=False, kind="stable")
    figure, ax, at = row_per_name(rows["data"].tolist(), pitch=0.22)
    ax.barh(at, 100 * rows["mean_gap"], color=style.BLUE, label="mean over the rows")
    ax.plot(100 * rows["largest_gap"], at, "o", color=style.ORANGE, label="worst row")
    ax.set(xlabel="outer bound to exact bound (points)", xlim=(-2, None))
    figure.legend(loc="outside upper right", ncols=2)
    return figure


@style.styled()
def protection_and_cost(rows: pd.DataFrame) -> "Figure":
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
