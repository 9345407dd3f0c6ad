"""Naive networks, drawn as a class node above its features."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from credalnb.errors import InputError
from credalnb.exact import Network, enumeration
from credalnb.exact.numbers import HALF, Number, normalize
from credalnb.plots import style

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_FEATURES = 4  # sixteen graphs fill the figure
COLUMNS = 4


@style.styled()
def draw_graph(ax: Any, graph: Sequence[bool], names: Sequence[str], top: str = "class") -> None:
    """Draw one graph on these axes: an arrow from the class to each linked feature."""

    def node(x: float, y: float, name: str, colour: str) -> Any:
        box = {"boxstyle": "round,pad=0.25", "facecolor": style.PAPER, "edgecolor": colour}
        return ax.text(x, y, name, ha="center", va="center", fontsize=9, bbox=box)

    node(0.5, 0.85, top, style.INK)
    for i, (is_linked, name) in enumerate(zip(graph, names, strict=True)):
        x = (i + 0.5) / len(graph)
        node(x, 0.15, name, style.BLUE if is_linked else style.GREY)
        if is_linked:
            arrow = {"arrowstyle": "-|>", "color": style.BLUE, "shrinkA": 9, "shrinkB": 8}
            ax.annotate("", (x, 0.15), (0.5, 0.85), arrowprops=arrow, zorder=1)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()


@style.styled()
def weighted_graphs(
    network: Network, names: Sequence[str], link_prior: Number = HALF, top: str = "class"
) -> "Figure":
    """Every graph of a small network, each over a bar as long as its posterior probability."""
    if not 1 <= len(names) <= MAX_FEATURES:
        raise InputError(f"there is room to draw 1 to {MAX_FEATURES} features, not {len(names)}")
    weights = normalize(enumeration.graph_weights(network, link_prior))
    columns = min(len(weights), COLUMNS)
    rows = len(weights) // columns
    figure, axes = style.subplots(rows, columns, height=0.4 + 1.2 * rows)
    for ax, (graph, weight) in zip(axes.flat, weights.items(), strict=True):
        draw_graph(ax, graph, names, top)
        ax.barh(-0.14, [0.9, 0.9 * float(weight)], 0.1, 0.05, color=[style.FAINT, style.ORANGE])
        share = "< 0.1%" if weight < 0.001 else f"{float(weight):.1%}"
        ax.text(0.05, -0.25, share, va="top", fontsize=9.5)
        ax.set_ylim(-0.55, 1)
    return figure
