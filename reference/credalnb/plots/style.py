"""One look for every figure: a colour-blind-safe palette that reads on light and dark pages."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BLUE, ORANGE, GREEN, PURPLE = "#2f7ed8", "#dd7118", "#1a9c76", "#a868c9"
RED, GOLD, GREY = "#dc4c5a", "#b39312", "#858c96"
PALETTE = (BLUE, ORANGE, GREEN, PURPLE, RED, GOLD, GREY)

INK, FAINT, PAPER = "#22272e", "#e2e5ea", "#ffffff"  # text and axes, grid lines, background
ON_DARK = {INK: "#dfe3ea", "#000000": "#dfe3ea", FAINT: "#3a3f4b", PAPER: "#1e2129"}

WIDTH, HEIGHT = 5.6, 3.2  # inches; wider, and the text is too small once it fits a phone

SETTINGS: dict[Any, Any] = {
    "figure.figsize": (WIDTH, HEIGHT),
    "figure.constrained_layout.use": True,
    "figure.facecolor": PAPER,
    "font.size": 10.5,
    "text.color": INK,
    "axes.facecolor": PAPER,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": f"cycler('color', {list(PALETTE)})".replace("#", ""),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": FAINT,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.linewidth": 2,
    "savefig.dpi": 200,
    "svg.hashsalt": "credalnb",  # the same figure gives the same file
}


@contextmanager
def styled() -> Iterator[None]:
    """Draw in the style without changing the caller's settings: `with styled():` or `@styled()`."""
    import matplotlib

    with matplotlib.rc_context(SETTINGS):
        yield


def subplots(
    rows: int = 1, columns: int = 1, height: float = HEIGHT, **options: Any
) -> "tuple[Figure, Any]":
    """A figure of the standard width, and its axes. It opens no window and needs no closing."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, **options)


def row_per_name(names: Collection[str], pitch: float = 0.18) -> "tuple[Figure, Any, Any]":
    """A chart with a labelled row for each name from the top, its axes, and each row's height."""
    figure, ax = subplots(height=1.5 + pitch * len(names))
    ax.set_yticks(range(len(names)), names, fontsize=9, parse_math=False)
    ax.set_ylim(len(names) - 0.3, -0.7)
    ax.grid(axis="x")
    return figure, ax, ax.get_yticks()
