"""Figures that move. Every frame is computed here, so a page only chooses among them.

A frame is some marks over a finished drawing, and a sentence. A notebook and the book show one
frame; on the site, docs/assets/sliders.js shows the one that the sliders select.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, Literal

PATHS = {
    "line": '<path d="M{points}" stroke="{colour}" stroke-width="2" fill="none"/>',
    "area": '<path d="M{points}Z" stroke="{colour}" fill="{colour}" fill-opacity="0.25"/>',
}
DOT = '<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


@dataclass(frozen=True)
class Slider:
    """The values that a reader can choose among, and the one that the still shows.

    With `along`, they are also places on that axis, so the reader can drag in the drawing.
    """

    label: str
    values: Sequence[Any]
    start: Any
    along: Literal["x", "y"] | None = None


@dataclass(frozen=True)
class Mark:
    """A line, an area or some dots, in the coordinates of `ax`."""

    kind: Literal["line", "area", "dots"]
    ax: Any
    x: Sequence[Any]
    y: Sequence[Any]
    colour: str
    radius: float = 4.5

    def svg(self) -> str:
        """The mark as SVG elements."""
        points = svg_points(self.ax, self.x, self.y)
        if self.kind == "dots":
            dots = (DOT.format(x=x, y=y, radius=self.radius, colour=self.colour) for x, y in points)
            return "".join(dots)
        listed = " ".join(f"{x},{y}" for x, y in points)
        return PATHS[self.kind].format(points=listed, colour=self.colour)


# From one value of each slider to the marks, and a sentence that says what they show.
Frame = Callable[..., tuple[Sequence[Mark], str]]


def movement(drawing: Any, sliders: Sequence[Slider], frame: Frame) -> dict[str, Any]:
    """All that the page needs. In `frames`, the last slider changes fastest."""
    settings = list(product(*(slider.values for slider in sliders)))
    frames = [frame(*values) for values in settings]
    return {
        "sliders": [slider_on_page(slider, drawing.axes) for slider in sliders],
        "frames": [
            {"marks": "".join(mark.svg() for mark in marks), "sentence": sentence}
            for marks, sentence in frames
        ],
        "still": settings.index(tuple(slider.start for slider in sliders)),
        "size": (72 * drawing.get_size_inches()).tolist(),
        "panels": [svg_points(ax, ax.get_xlim(), ax.get_ylim()) for ax in drawing.axes],
    }


def slider_on_page(slider: Slider, axes: Sequence[Any]) -> dict[str, Any]:
    """A slider's labels and, if it can be dragged, the place of each value in each panel."""
    values = list(slider.values)
    described = {
        "label": slider.label,
        "values": [f"{float(value):g}" for value in values],
        "start": values.index(slider.start),
    }
    if slider.along is None:
        return described
    axis = "xy".index(slider.along)
    places = [[point[axis] for point in svg_points(ax, values, values)] for ax in axes]
    return described | {"along": slider.along, "places": places}


def svg_points(ax: Any, x: Sequence[Any], y: Sequence[Any]) -> list[list[float]]:
    """Where points of the data lie in the SVG file, which counts in points from the top left."""
    pixels = ax.transData.transform([[float(a), float(b)] for a, b in zip(x, y, strict=True)])
    inches = pixels / ax.figure.dpi
    inches[:, 1] = ax.figure.get_figheight() - inches[:, 1]
    return (72 * inches).round(1).tolist()
