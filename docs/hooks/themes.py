"""Give each figure a twin for the dark theme, by exchanging its ink and its paper."""

import base64
import copy
import re

from credalnb.plots.style import ON_DARK


def in_both_themes(image) -> None:
    """Put the dark twin after an `<img>` that holds an SVG; the stylesheet shows one of them."""
    header, _, data = image["src"].partition(",")
    svg = base64.b64decode(data).decode()
    svg = re.sub("|".join(ON_DARK), lambda colour: ON_DARK[colour[0]], svg)
    svg = svg.replace("<svg ", f'<svg fill="{ON_DARK["#000000"]}" ', 1)  # black goes unstated
    twin = copy.copy(image)
    twin["src"] = f"{header},{base64.b64encode(svg.encode()).decode()}"
    image["class"], twin["class"] = "on-light", "on-dark"
    image.insert_after(twin)
