"""CMA against its rivals: a threshold on BMA's probability, and other ways to make sets."""

from typing import TYPE_CHECKING

import pandas as pd

from credalnb.experiments.margins import margin_over_data_sets
from credalnb.experiments.reproduction import epsilon, sets, threshold
from credalnb.experiments.reproduction.folds import EPSILON
from credalnb.plots import style
from credalnb.plots.rows import row_per_name
from credalnb.plots.sensitivity import few_answers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXAMPLES = ("cmc", "credit-rating", "zoo")


@style.styled()
def leads(rows: pd.DataFrame) -> "Figure":
    """CMA's lead over the threshold, with 95% intervals, for the study "threshold"."""
    some = threshold.contested(rows).sort_values("lead", ascending=False, kind="stable")
    figure, ax, at = row_per_name([*some.index, "mean"])
    ax.axvline(0, color=style.GREY, linewidth=1)
    look = {"elinewidth": 1.2, "markersize": 5}
    lead = 100 * some["lead"]
    ax.errorbar(lead, at[:-1], xerr=100 * some["margin"], fmt="o", color=style.BLUE, **look)
    ax.errorbar(
        lead.mean(), at[-1], xerr=margin_over_data_sets(lead), fmt="D", color=style.ORANGE, **look
    )
    ax.set_xlabel("CMA's accuracy less the threshold's (points)")
    return figure


@style.styled()
def rejection_curves(rows: pd.DataFrame) -> "Figure":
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
def utilities(rows: pd.DataFrame) -> "Figure":
    """Each method's gain over BMA's single class, with 95% intervals, for the study "sets"."""
    figure, ax, at = row_per_name([m for m in rows["method"].unique() if m != "BMA"], pitch=0.33)
    ax.axvline(0, color=style.GREY, linewidth=1)
    for utility, shift, colour, marker in [
        ("u65", -0.15, style.BLUE, "o"),
        ("u80", 0.15, style.ORANGE, "s"),
    ]:
        gain = 100 * sets.gains(rows, utility).drop(columns="BMA")
        margins = gain.apply(margin_over_data_sets)
        look = {"color": colour, "fmt": marker, "elinewidth": 1.2, "markersize": 5}
        ax.errorbar(gain.mean(), at + shift, xerr=margins, label=utility, **look)
    ax.set_xlabel("gain over BMA's single class (points)")
    figure.legend(loc="outside upper right", ncols=2)
    return figure
