"""Figures for the chapters: in the package's style, with alt text, legible on a phone."""

import base64
import html
import io
from dataclasses import dataclass
from typing import Any

from credalnb.errors import InputError
from credalnb.plots import style

PHONE_PIXELS = 343  # the text column of a 375-pixel screen
SMALLEST_TEXT_PIXELS = 7
SHORTEST_ALT_WORDS = 8


@dataclass(frozen=True, repr=False)
class Picture:
    """A finished figure."""

    svg: bytes
    alt: str
    caption: str

    def _repr_html_(self) -> str:
        data = base64.b64encode(self.svg).decode()
        image = f'<img src="data:image/svg+xml;base64,{data}" alt="{html.escape(self.alt)}">'
        caption = self.caption and f"<figcaption>{html.escape(self.caption)}</figcaption>"
        return f'<figure class="plot">{image}{caption}</figure>'

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"


def subplots(rows: int = 1, columns: int = 1, height: float = style.HEIGHT, **options: Any) -> Any:
    """Start a figure, and keep the style on, since a chapter draws over several statements."""
    import matplotlib

    matplotlib.rcParams.update(style.SETTINGS)
    return style.subplots(rows, columns, height, **options)


@style.styled()
def figure(drawing: Any, alt: str, caption: str = "") -> Picture:
    """Finish a matplotlib figure (or its axes). `alt` tells what it shows to one who cannot see."""
    if len(alt.split()) < SHORTEST_ALT_WORDS:
        raise InputError("the alt text is too short; say in a sentence what the figure shows")
    drawing = drawing.figure
    svg = io.BytesIO()
    drawing.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    require_legible(drawing)
    return Picture(svg.getvalue(), alt, caption)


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
