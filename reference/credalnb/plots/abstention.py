"""CMA against its rivals: a threshold on BMA's probability, and other ways to make sets."""

import pandas as pd
from matplotlib.figure import Figure

from credalnb.experiments.margins import margin_over_data_sets
from credalnb.experiments.reproduction import epsilon, sets, threshold
from credalnb.experiments.reproduction.protocol import EPSILON
from credalnb.plots import style
from credalnb.plots.sensitivity import few_answers

EXAMPLES = ("cmc", "credit-rating", "zoo")
BARS = {"elinewidth": 1.2, "markersize": 5}


@style.styled()
def lead_intervals(leads: pd.Series, margins: pd.Series, label: str) -> Figure:
    """Each data set's lead in points, greatest first, and their mean, with 95% intervals."""
    leads = 100 * leads.dropna().sort_values(ascending=False, kind="stable")
    figure, ax, at = style.row_per_name([*leads.index, "mean"])
    ax.axvline(0, color=style.GREY, linewidth=1)
    ax.errorbar(leads, at[:-1], xerr=100 * margins[leads.index], fmt="o", color=style.BLUE, **BARS)
    margin = margin_over_data_sets(leads)
    ax.errorbar(leads.mean(), at[-1], xerr=margin, fmt="D", color=style.ORANGE, **BARS)
    ax.set_xlabel(label)
    return figure


def leads(rows: pd.DataFrame) -> Figure:
    """CMA's lead over the threshold, for the study "threshold"."""
    some = threshold.contested(rows)
    return lead_intervals(some["lead"], some["margin"], "CMA minus the threshold (points)")


@style.styled()
def rejection_curves(rows: pd.DataFrame) -> Figure:
    """Accuracy against rows declined, for the study "epsilon": the mean, and three data sets."""
    names = sorted(rows["data"].unique(), key=lambda name: name not in EXAMPLES)[:3]
    curves = {"mean of the data sets": epsilon.means(rows)}
    curves |= {name: rows[rows["data"] == name].set_index("epsilon") for name in names}
    figure, axes = style.subplots(2, 2, 4.8)
    for ax, (title, curve) in zip(axes.flat, curves.items(), strict=False):
        declined = 100 * (1 - curve["determinacy"])
        cma = 100 * curve["accuracy_determinate"].mask(few_answers(curve))
        rival = 100 * curve["accuracy_threshold"].where(cma.notna())
        ax.plot(declined, cma, color=style.BLUE, label="CMA")
        ax.plot(declined, rival, "--", color=style.ORANGE, label="threshold")
        ax.plot(declined[EPSILON], cma[EPSILON], "o", color=style.BLUE, label="the paper's ε")
        ax.set_title(title, parse_math=False)
        ax.grid()
    for ax in axes.flat[len(curves) :]:
        ax.remove()
    figure.supxlabel("rows declined (%)", fontsize="medium")
    figure.supylabel("accuracy on the rows answered (%)", fontsize="medium")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper right", ncols=3)
    return figure


@style.styled()
def utilities(rows: pd.DataFrame) -> Figure:
    """Each method's gain over BMA's single class, with 95% intervals, for the study "sets"."""
    methods = [method for method in rows["method"].unique() if method != "BMA"]
    figure, ax, at = style.row_per_name(methods, pitch=0.33)
    ax.axvline(0, color=style.GREY, linewidth=1)
    for utility, shift, colour, marker in [
        ("u65", -0.15, style.BLUE, "o"),
        ("u80", 0.15, style.ORANGE, "s"),
    ]:
        gain = 100 * sets.gains(rows, utility)[methods]
        margins = gain.apply(margin_over_data_sets)
        look = {"color": colour, "fmt": marker, "label": utility, **BARS}
        ax.errorbar(gain.mean(), at + shift, xerr=margins, **look)
    ax.set_xlabel("gain over BMA's single class (points)")
    figure.legend(loc="outside upper right", ncols=2)
    return figure
