"""The data sets that need no download: two generated from their rules, four from scikit-learn."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

import numpy as np

from credalnb.data.grid import Column, Grid, pack_columns


def contact_lenses() -> Grid:
    """Every combination of four findings, and the lenses that suit it (Cendrowska 1987)."""
    findings = {
        "age": ["young", "pre-presbyopic", "presbyopic"],
        "spectacle-prescrip": ["myope", "hypermetrope"],
        "astigmatism": ["no", "yes"],
        "tear-prod-rate": ["reduced", "normal"],
    }

    def lenses(age: str, prescription: str, astigmatism: str, tears: str) -> str:
        if tears == "reduced":
            return "none"
        if astigmatism == "yes":
            return "hard" if prescription == "myope" or age == "young" else "none"
        return "none" if (age, prescription) == ("presbyopic", "myope") else "soft"

    rows = [(*case, lenses(*case)) for case in product(*findings.values())]
    return grid_of({**findings, "contact-lenses": ["soft", "hard", "none"]}, rows)


def balance_scale() -> Grid:
    """Every weight and distance from 1 to 5 on each arm, and which way it tips (Siegler 1976)."""

    def tip(left: int, right: int) -> str:
        return "L" if left > right else "R" if right > left else "B"

    arms = dict.fromkeys(["left-weight", "left-distance", "right-weight", "right-distance"])
    rows = [(a, b, c, d, tip(a * b, c * d)) for a, b, c, d in product(range(1, 6), repeat=4)]
    return grid_of({**arms, "class": ["L", "B", "R"]}, rows)


def from_scikit_learn(name: str) -> Grid:
    from sklearn import datasets

    data = getattr(datasets, f"load_{name}")()
    classes = [str(label) for label in data.target_names]
    rows = [(*x, classes[c]) for x, c in zip(data.data.tolist(), data.target, strict=True)]
    return grid_of({**dict.fromkeys(map(str, data.feature_names)), "class": classes}, rows)


def grid_of(levels: dict[str, list[str] | None], rows: Sequence[tuple]) -> Grid:
    """Lay rows out as a file would, so that a name takes the same options as a file."""
    packed = pack_columns(([*map(str, row)] for row in rows), len(levels))
    columns = [
        Column(name, cells, levels=declared, numeric=declared is None)
        for (name, declared), cells in zip(levels.items(), packed, strict=True)
    ]
    return Grid(columns, np.arange(1, len(rows) + 1), decimal=".")


OFFLINE: dict[str, Callable[[], Grid]] = {
    "contact-lenses": contact_lenses,
    "balance-scale": balance_scale,
    "iris": partial(from_scikit_learn, "iris"),
    "wine": partial(from_scikit_learn, "wine"),
    "breast-cancer-diagnostic": partial(from_scikit_learn, "breast_cancer"),
    "digits": partial(from_scikit_learn, "digits"),
}
