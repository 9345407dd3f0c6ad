"""Figures for the chapters: in the package's style, with alt text, legible on a phone."""

import base64
import html
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from credalnb.course.sliders import Frame, Slider, movement
from credalnb.errors import InputError
from credalnb.plots import style
from credalnb.wording import encodable

PHONE_PIXELS = 343  # the text column of a 375-pixel screen
SMALLEST_TEXT_PIXELS = 7
SHORTEST_ALT_WORDS = 8


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished figure. If it moves, `svg` is its background and `moves` holds the frames."""

    svg: bytes
    alt: str
    caption: str
    moves: dict[str, Any] | None = None

    def _repr_html_(self) -> str:
        svg, sentence, attribute = self.svg, "", ""
        if self.moves:
            still = self.moves["frames"][self.moves["still"]]
            svg = svg.replace(b"</svg>", f'<g id="frame">{still["marks"]}</g></svg>'.encode())
            sentence = f'<p class="reading">{html.escape(still["sentence"])}</p>'
            attribute = f' data-moves="{html.escape(json.dumps(self.moves))}"'
        data = base64.b64encode(svg).decode()
        image = f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(self.alt)}">'
        caption = self.caption and f"<figcaption>{html.escape(self.caption)}</figcaption>"
        return f'<figure class="plot"{attribute}>{image}{sentence}{caption}</figure>'

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    def __str__(self) -> str:
        return encodable(repr(self))


def subplots(rows: int = 1, columns: int = 1, height: float = style.HEIGHT, **options: Any) -> Any:
    """Start a figure, and keep the style on, since a chapter draws over several statements."""
    import matplotlib

    matplotlib.rcParams.update(style.SETTINGS)
    return style.subplots(rows, columns, height, **options)


@style.styled()
def figure(
    drawing: Any,
    alt: str,
    caption: str = "",
    sliders: Sequence[Slider] = (),
    frame: Frame | None = None,
) -> Picture:
    """Finish a matplotlib figure (or its axes). `alt` tells what it shows to one who cannot see.

    To make it move, give `sliders`, and a `frame` function that takes one value of each.
    """
    if len(alt.split()) < SHORTEST_ALT_WORDS:
        raise InputError("the alt text is too short; say in a sentence what the figure shows")
    drawing = drawing.figure
    svg = io.BytesIO()
    drawing.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    require_legible(drawing)
    moves = movement(drawing, sliders, frame) if frame else None  # saving has fixed the layout
    return Picture(svg.getvalue(), alt, caption, moves)


def require_legible(drawing: Any) -> None:
    """Refuse text that would be too small once the figure is shrunk to the width of a phone."""
    from matplotlib.text import Text

    least = SMALLEST_TEXT_PIXELS * drawing.get_figwidth() * 72 / PHONE_PIXELS
    for text in drawing.findobj(Text):
        if text.get_visible() and text.get_text() and text.get_fontsize() < least:
            raise InputError(
                f"{text.get_text()!r} would be too small on a phone; "
                f"use at least {least:.1f} points, or a narrower figure"
            )
