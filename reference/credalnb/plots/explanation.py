"""Draw an explanation: the range of each feature's term of a log ratio."""

from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from credalnb.extensions import report
from credalnb.extensions.explanations import Explanation
from credalnb.plots import style
from credalnb.wording import shortened

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_FEATURES = 60


@style.styled()
def plot_explanation(
    explanation: Explanation,
    pair: tuple[Any, Any] | None = None,
    features: int = report.FEATURES,
    row: str | None = None,
) -> "Figure":
    """One bar for each term of log P(a)/P(b), from the worst prior for a to the best.

    Args:
        explanation: from a credal classifier's `explain`.
        pair: the classes (a, b). By default, the first pair that matters.
        features: how many get a bar of their own, at most 60. The rest share one.
        row: what the title calls the row. By default it lists the row's first states.
    """
    comparison = explanation.compare(*(pair or explanation.pairs[0]))
    terms = report.terms(explanation, comparison, min(features, MAX_FEATURES))
    labels, least, precise, greatest, blamed = map(np.array, zip(*terms, strict=True))
    names = [fill(shortened(label, 50), 27) for label in labels]
    figure, ax, at = style.row_per_name(names, pitch=0.36)
    ends = np.array([least, precise, greatest])
    reach = 1.15 * np.abs(ends[np.isfinite(ends)]).max(initial=0.1)
    start, end = np.clip([least, greatest], -reach, reach)
    for chosen, colour, label in [
        (~blamed, style.BLUE, "range"),
        (blamed, style.ORANGE, "leaves it open"),
    ]:
        if chosen.any():
            ax.hlines(at[chosen], start[chosen], end[chosen], colour, lw=9, label=label)
    ax.plot(precise, at, "o", color=style.INK, markersize=4, label="best estimate")
    for is_infinite, x, arrow in [(least == -np.inf, start, "<"), (greatest == np.inf, end, ">")]:
        ax.plot(x[is_infinite], at[is_infinite], arrow, color=style.INK)  # a count of zero
    ax.axvline(0, color=style.INK, linewidth=1)
    ax.axhline(at[-1] - 0.5, color=style.GREY, linewidth=1)
    a, b = (shortened(report.shown(c), 16) for c in (comparison.a, comparison.b))
    ax.set_xlabel(f"log ratio\n← for {b}  |  for {a} →", parse_math=False)
    row = row or ", ".join(report.cell(explanation, i) for i in range(len(explanation.features)))
    lines = row, f"Answer: {report.names(explanation.answer, 'or')}"
    figure.suptitle("\n".join(shortened(line, 52) for line in lines), parse_math=False)
    figure.legend(loc="outside lower right", ncols=3)
    return figure
