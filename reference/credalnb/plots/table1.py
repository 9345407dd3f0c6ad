"""Table 1 as a picture, and our determinacy against the printed one."""

import pandas as pd
from matplotlib.figure import Figure

from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.experiments.reproduction.threshold import CAUTIOUS
from credalnb.experiments.reproduction.variations import AS_WRITTEN, UPPER_END_1
from credalnb.plots import style

FAR = 15  # points; a data set this far from its printed determinacy is named


@style.styled()
def accuracy_drop(rows: pd.DataFrame) -> Figure:
    """BMA's accuracy on the determinate and the indeterminate rows, for the study "table1"."""
    rows = rows.sort_values("determinacy", kind="stable")
    names = [f"{row.data} ({row.determinacy:.0%})" for row in rows.itertuples()]
    figure, ax, at = style.row_per_name(names)
    high, low = 100 * rows["accuracy_determinate"], 100 * rows["accuracy_indeterminate"]
    low = low.mask(rows["determinacy"] > CAUTIOUS)  # a handful of rows, which would only mislead
    ax.hlines(at, low, high, color=style.GREY, linewidth=1)
    ax.plot(low, at, "s", color=style.ORANGE, label="indeterminate")
    ax.plot(high, at, "o", color=style.BLUE, label="determinate")
    ax.set(xlabel="BMA's accuracy (%)", ylabel="data set (determinacy)", xlim=(-3, 103))
    figure.legend(loc="outside upper right", ncols=2)
    return figure


@style.styled()
def determinacy_gap(rows: pd.DataFrame) -> Figure:
    """Our determinacy against the printed one, for two variations of the study "differences"."""
    figure, axes = style.subplots(1, 2, 3.2, sharex=True, sharey=True)
    panels = [(AS_WRITTEN, "ε ≤ p ≤ 1 − ε", style.ORANGE), (UPPER_END_1, "ε ≤ p ≤ 1", style.BLUE)]
    for ax, (variation, title, colour) in zip(axes, panels, strict=True):
        ours = 100 * rows[rows["variation"] == variation].set_index("data")["determinacy"]
        paper = 100 * TABLE_1["determinacy"].reindex(ours.index)
        ax.axline((0, 0), slope=1, color=style.GREY, linewidth=1)
        ax.plot(paper, ours, "o", color=colour, markersize=5, alpha=0.8)
        for name in ours.index[ours - paper > FAR]:
            place = {"xytext": (0, 5), "textcoords": "offset points", "ha": "center"}
            ax.annotate(name, (paper[name], ours[name]), fontsize=8.5, **place)
        ax.set(title=title, xlabel="printed determinacy (%)", xlim=(-8, 104), ylim=(0, 104))
    axes[0].set_ylabel("our determinacy (%)")
    return figure
