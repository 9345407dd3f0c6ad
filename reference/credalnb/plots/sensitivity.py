"""How CMA's determinacy and accuracy depend on ε, and on the number of training rows."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from credalnb.experiments.reproduction.protocol import EPSILON
from credalnb.plots import style

EXAMPLES = ("spambase", "kr-vs-kp", "german-credit", "primary-tumor")
PANELS = {"determinacy": "determinacy (%)", "accuracy_determinate": "accuracy if determinate (%)"}


def few_answers(rows: pd.DataFrame) -> pd.Series:
    """Where CMA answers under 5% of the rows, so that its accuracy on them is mostly noise."""
    return rows["determinacy"] < 0.05


def curves(rows: pd.DataFrame, x: str, label: str) -> Figure:
    """A line for each data set against the column x, with four of them in colour."""
    rows = rows.assign(accuracy_determinate=rows["accuracy_determinate"].mask(few_answers(rows)))
    figure, axes = style.subplots(1, 2, 3.5, sharex=True)
    named = sorted(rows["data"].unique(), key=lambda name: name not in EXAMPLES)[: len(EXAMPLES)]
    colours = dict(zip(named, style.PALETTE, strict=False))
    for ax, (score, heading) in zip(axes, PANELS.items(), strict=True):
        for name, curve in rows.groupby("data", sort=False):
            faint = {"color": style.GREY, "linewidth": 0.7, "alpha": 0.4, "zorder": 1}
            look = {"color": colours[name], "label": name} if name in colours else faint
            ax.plot(curve[x], 100 * curve[score], **look)
        ax.set(xscale="log", xlabel=label, ylabel=heading, ylim=(-2, 103))
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


@style.styled()
def against_epsilon(rows: pd.DataFrame) -> Figure:
    """The study "epsilon". The axis is that of the exponent, since ε spans 50 powers of ten."""
    figure = curves(rows.assign(exponent=-np.log10(rows["epsilon"])), "exponent", "ε")
    for ax in figure.axes:
        ax.axvline(-np.log10(EPSILON), color=style.INK, linestyle=":", linewidth=1)
        ax.set_xticks([np.log10(2), 1, 5, 30], ["0.5", "0.1", "1e-5", "1e-30"])
        ax.minorticks_off()
    return figure


@style.styled()
def against_size(rows: pd.DataFrame) -> Figure:
    """The study "size"."""
    figure = curves(rows, "size", "training rows")
    for ax in figure.axes:
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.tick_params(which="minor", labelbottom=False)
    return figure
