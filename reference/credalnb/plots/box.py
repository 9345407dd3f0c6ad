"""The box of link priors of a network with two features."""

from typing import Any

import numpy as np

from credalnb.exact import Network, dash_cooper, enumeration
from credalnb.exact.counts import Class, Instance
from credalnb.plots import style


@style.styled()
def draw_box(ax: Any, network: Network, instance: Instance, c: Class, epsilon: float) -> None:
    """Shade the box orange where P(c) is above one half and blue elsewhere; label its corners."""

    def probability(*prior: Any) -> float:
        return float(dash_cooper.posterior(network, instance, prior)[c])

    side = np.linspace(epsilon, 1 - epsilon, 15)
    heights = np.array([[probability(p1, p2) for p1 in side] for p2 in side])
    ax.contourf(side, side, heights, [0, 0.5, 1], colors=[style.BLUE, style.ORANGE], alpha=0.3)
    for corner in enumeration.corners(network, epsilon):
        x, y = map(float, corner)
        ax.plot(x, y, "o", color=style.INK, markersize=5)
        label, offset = f"{probability(*corner):.2f}", (0, 6 if y > 0.5 else -13)
        ax.annotate(label, (x, y), offset, textcoords="offset points", ha="center")
    ax.plot(0.5, 0.5, "+", color=style.INK)
    ticks = [epsilon, 0.5, 1 - epsilon]
    ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xticks=ticks, yticks=ticks, aspect="equal")
