"""Recipes that draw the inputs of a case at random. Each aims at one kind of trouble.

The released vectors are drawn from these, so a recipe and its use of `rng` must never change.
"""

import math
from random import Random
from typing import NamedTuple

from credalnb.categories import MISSING
from credalnb.conformance.cases.requests import Json, counts_of
from credalnb.conformance.route import EXACT


class Range(NamedTuple):
    """A setting that `generator` is still to choose, from this range."""

    low: float
    high: float


def table(
    rng: Random,
    rows: tuple[int, int] = (8, 36),
    classes: tuple[int, int] = (2, 4),
    features: tuple[int, int] = (1, 4),
    states: tuple[int, ...] = (2, 2, 3),
    missing: float = 0.0,
    empty_classes: int = 0,
) -> Json:
    """Rows from a naive network with random tables. Each pair is a range, ends included."""
    n_classes, n_states = rng.randint(*classes), rng.choices(states, k=rng.randint(*features))
    seen = rng.sample(range(n_classes), n_classes - empty_classes)
    odds = {c: [rng.choices([1, 2, 5], k=r) for r in n_states] for c in seen}

    def row(c: int) -> list[int]:
        codes = [rng.choices(range(len(weights)), weights)[0] for weights in odds[c]]
        return [MISSING if rng.random() < missing else code for code in codes]

    labels = rng.choices(seen, k=rng.randint(*rows))
    data = {"rows": [row(c) for c in labels], "labels": labels, "instance": row(rng.choice(seen))}
    return {"n_classes": n_classes, "n_states": n_states, **data}


def twins(rng: Random) -> Json:
    """Two classes with the very same rows, and perhaps a third: a tie under every prior."""
    half = table(rng, rows=(2, 8), classes=(2, 2))
    twin = [row for row, c in zip(half["rows"], half["labels"], strict=True) if c == 0]
    rows, labels = half["rows"] + twin, half["labels"] + [2] * len(twin)
    return half | {"n_classes": 3, "rows": rows, "labels": labels}


def mirrored(rng: Random) -> Json:
    """Two classes whose factors are the same in another order: a tie that rounding can break."""
    half = table(rng, rows=(3, 9), classes=(2, 2), features=(4, 4), states=(2,))
    rows = half["rows"] + [row[::-1] for row in half["rows"]]
    labels = [0] * len(half["rows"]) + [1] * len(half["rows"])
    return half | {"rows": rows, "labels": labels, "instance": [0] * 4, "epsilon": 0.5}


def counted(rng: Random, n: int, n_features: int = 3, rare: bool = False) -> Json:
    """Count tables of about n rows a class, with links weak enough to stay in doubt."""
    class_counts = [n + rng.randint(0, n // 500) for _ in range(2 if rare else rng.randint(2, 3))]

    def feature(r: int) -> list[list[int]]:
        shares = [0.0001] if rare else [rng.uniform(0.6, 1) / r for _ in range(r - 1)]
        spread = 1 if rare else rng.choice([1, 3, 5, 30])

        counts = []
        for total in class_counts:
            means = [total * share for share in shares]
            some = [int(m + spread * rng.uniform(-1, 1) * math.sqrt(m)) for m in means]
            counts.append([*some, total - sum(some)])
        return counts

    n_states = [2] * n_features if rare else rng.choices([2, 3], k=n_features)
    tables = [feature(r) for r in n_states]
    return from_counts(tables, [0 if rare else rng.randrange(r) for r in n_states])


def column(
    rng: Random,
    rows: tuple[int, int] = (6, 40),
    classes: tuple[int, int] = (2, 4),
    levels: int = 24,
    noise: float = 0.06,
    missing: float = 0.0,
) -> Json:
    """A numeric column whose class mostly follows its value. Its midpoints are exact in floats."""
    n_classes, offset = rng.randint(*classes), rng.choice([0, 0, -8, 100])
    bands = [rng.randrange(n_classes) for _ in range(rng.randint(2, max(4, n_classes)))]
    steps = [rng.randrange(levels) for _ in range(rng.randint(*rows))]
    labels = [
        rng.randrange(n_classes) if rng.random() < noise else bands[step * len(bands) // levels]
        for step in steps
    ]
    values = [None if rng.random() < missing else offset + step / 2 for step in steps]
    probes = [offset + quarter / 4 for quarter in range(-1, 2 * levels)]
    return {"n_classes": n_classes, "values": values, "labels": labels, "probes": probes}


def rescaled(rng: Random, offset: float, unit: float) -> Json:
    """A column whose values are very large, or very close together. They are its probes too."""
    plain = column(rng, rows=(25, 60))
    values = [offset + unit * value for value in plain["values"]]
    return plain | {"values": values, "probes": sorted(set(values))}


def palindrome(rng: Random) -> Json:
    """A column that reads the same from both ends, so that its best cuts come in pairs."""
    half = column(rng, rows=(3, 20), levels=6)
    centre = half["probes"][-1] + 0.25
    values = half["values"] + [2 * centre - value for value in half["values"]]
    return half | {"values": values, "labels": half["labels"] * 2}


def members(rng: Random, classes: tuple[int, int] = (2, 4), zeros: bool = False) -> Json:
    """A committee whose probabilities are hundredths."""
    n_classes = rng.randint(*classes)

    def member() -> list[float]:
        cuts = sorted(rng.sample(range(1, 100), n_classes - 1 - zeros))
        parts = [(b - a) / 100 for a, b in zip([0, *cuts], [*cuts, 100], strict=True)]
        return rng.sample(parts + [0.0] * zeros, n_classes)

    return {"n_classes": n_classes, "members": [member() for _ in range(rng.randint(2, 10))]}


# The edges: in each of these, the far end of one dimension decides the set.


def from_counts(tables: list[list[list[int]]], instance: list[int]) -> Json:
    """The inputs that have these count tables, and no missing training cell."""
    return {
        "n_classes": len(tables[0]),
        "n_states": [len(counts[0]) for counts in tables],
        "class_counts": [sum(counts) for counts in tables[0]],
        "counts": tables,
        "instance": instance,
    }


def binary(sizes: list[int], hits: list[int]) -> list[list[int]]:
    """The table of a feature whose state 0 has so many hits in classes of these sizes."""
    return [[hit, size - hit] for size, hit in zip(sizes, hits, strict=True)]


def strong_link(rng: Random, decades: int, strength: float = 1) -> Json:
    """A Bayes factor of about s · 10^decades, which only an ε as small can put in doubt."""
    n = 2 * decades + rng.randint(4, 8)
    counts = binary([n + n // 4, n], [n // 20, n - n // 20])
    inputs = from_counts(rng.choice([[counts], [counts[::-1]]]), [0]) | {"strength": strength}
    [feature] = EXACT.estimate(counts_of(inputs), strength).features
    even_odds = float(feature.isolated_likelihood / feature.linked_likelihood)
    return inputs | {"epsilon": Range(even_odds / 100, even_odds * 10)}


def weak_link(rng: Random) -> Json:
    """A Bayes factor near ε, which only 1 − ε can make up for. That is exact in doubles."""
    counts = [[rng.randint(n, n + 1) for _ in range(16)] for n in (5, 3)]
    counts[0][0], counts[1][0] = 2, 8
    settings = {"epsilon": 2.0 ** -rng.randint(48, 52), "strength": Range(0.05, 20)}
    return from_counts([counts], [0]) | settings


def tiny_strength(rng: Random) -> Json:
    """A zero count, whose estimate is about s, against several strong features."""
    sizes = [rng.randint(550, 650) for _ in range(2)]
    against = [binary(sizes, [rng.randint(200, 500), rng.randint(1, 3)]) for _ in range(6)]
    tables = [binary(sizes, [0, rng.randint(70, 110)]), *against]
    return from_counts(tables, [0] * 7) | {"strength": Range(1e-12, 1e-11)}


def faint_doubt(rng: Random) -> Json:
    """The same, but what decides is 1 − w near 1e-12, and a feature that one class always lacks."""
    inputs = tiny_strength(rng)
    sizes = inputs["class_counts"]
    first, lacking = binary(sizes, [0, rng.randint(30, 40)]), [[0, 0], [3, rng.randint(1, 9)]]
    tables = [first, lacking, *inputs["counts"][2:]]
    return from_counts(tables, [0] * 7) | {"strength": 1e-12}


def outnumbered(rng: Random, scale: int, one_state: bool = False) -> Json:
    """A rare class that its features speak for. Its least naive credal ratio is at an x below s."""
    sizes = [rng.randint(10, 20) * scale, rng.randint(100, 300) * scale]
    most = rng.choice([20, 60])  # few hits of the common class put it inside (0, s), many at 0
    hits = ([rng.randint(8, 10) * scale, rng.randint(most // 2, most) * scale] for _ in range(5))
    tables = [binary(sizes, pair) for pair in hits] + [[[n] for n in sizes]] * one_state
    return from_counts(tables, [0] * len(tables)) | {"strength": Range(0.01 * scale, 50 * scale)}


def vast(
    rng: Random, rows: int, rare: int = 1, strength: tuple = (0.1, 20), times: float = 1
) -> Json:
    """Up to so many rows in a class, of which about `rare` have the state that s bears on.

    One class has so many `times` the rows of the other. The links are beyond doubt, since doubles
    cannot resolve the Bayes factors of so many rows.
    """
    n, hits = rng.randint(rows // 2, rows), rng.randint(rare, 3 * rare)
    m = int(n * times)
    first = binary([n, m], [n // 4, m * rng.randint(26, 48) // 100])
    second = [[2 * hits, n // 3, n - n // 3 - 2 * hits], [hits, m // 2, m - m // 2 - hits]]
    return from_counts([first, second], [0, 0]) | {"strength": Range(*strength), "epsilon": 0.1}


def many_states(rng: Random, r: int) -> Json:
    """Each state is seen once, but for the first and the last, which the instance has."""
    counts = [[int(k % 2 == c) for k in range(r)] for c in range(2)]
    for row in counts:
        row[0], row[-1] = rng.randint(2, 40), rng.randint(2, 40)
    return from_counts([counts], [r - 1])


def many_classes(rng: Random, n_classes: int) -> Json:
    """The last two classes are the contenders. Each of the others has one row."""
    sizes = [1] * (n_classes - 2) + [rng.randint(10, 30), rng.randint(10, 30)]
    hits = [rng.randint(size // 10, size) for size in sizes]
    return from_counts([binary(sizes, hits)], [0])


def wide(rng: Random, n_features: int) -> Json:
    """Just under half the features speak for one class, by e^800 in all. The rest overturn it."""
    first, hits = rng.randrange(2), rng.randint(90, 100)
    instance = [first] * (n_features // 2 - 8) + [1 - first] * (n_features // 2 + 8)
    return from_counts([binary([600, 600], [hits, 600 - hits])] * n_features, instance)
