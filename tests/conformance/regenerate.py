"""Draw and solve the published vectors. `python -m tests.conformance.regenerate` stores them."""

import gzip
from functools import partial
from itertools import product
from random import Random

from credalnb.conformance.cases import recipes
from credalnb.conformance.cases.case import make_case
from credalnb.conformance.cases.formats import vectors_json
from credalnb.conformance.cases.generator import Batch, draw, numbered
from credalnb.conformance.cases.plans import CLEAR, CLOSE, EDGES, PLANS
from credalnb.conformance.cases.recipes import Range, binary, from_counts, table, tiny_strength
from credalnb.conformance.cases.stages import read_algorithms
from credalnb.conformance.cases.vectors import STORED
from credalnb.examples import EMAILS


def thin_prior(rng, empty_states):
    """The same zero count, whose estimate shows among how many states s is shared."""
    zero, *against = tiny_strength(rng)["counts"]
    tables = [[row + [0] * empty_states for row in zero], *against[:5]]
    return from_counts(tables, [0] * 6) | {"strength": Range(1e-12, 1e-3), "epsilon": 0.25}


def long(rng):
    """One count does not fit in 16 bits, and what is left of it there loses."""
    hits = [2**16 + rng.randint(1, 99), rng.randint(200, 300)]
    return from_counts([binary([n + 500 for n in hits], hits)], [0])


EMAIL_SETTINGS = {
    "bma": {"link_prior": [0.5, 0.5]},
    "cma": {"epsilon": 0.1},
    "ncc": {"non_mar": [False, False]},
}
LARGE = [
    Batch(2, partial(table, rows=(30, 60), classes=(8, 12), features=(2, 2), states=(2,))),
    Batch(2, partial(table, rows=(900, 1000), classes=(2, 2), features=(2, 2), states=(4,))),
    Batch(2, partial(recipes.counted, n=20_000), max_cells=0),
    Batch(3, partial(recipes.counted, n=600_000)),
    Batch(1, partial(recipes.counted, n=200_000, n_features=100, rare=True), "underflow"),
]
PUBLISHED_ONLY = {
    "bma": [Batch(1, lambda rng: recipes.wide(rng, 1100) | {"instance": [0] * 1100})],
    "cma": [
        Batch(1, long),
        Batch(2, partial(recipes.vast, rows=10**11, times=2.7), gap=CLEAR),
        Batch(2, partial(thin_prior, empty_states=300), gap=CLEAR),
    ],
    "ncc": [
        Batch(1, long),
        Batch(4, partial(recipes.outnumbered, scale=1, one_state=True), gap=CLOSE),
    ],
}


def emails(algorithm):
    """The running example, with each of its four instances."""
    rows = [[int(cell == "yes") for cell in row[:-1]] for row in EMAILS]
    labels = [int(row[-1] == "spam") for row in EMAILS]
    request = {"id": "", "algorithm": algorithm, "n_classes": 2, "n_states": [2, 2]}
    request |= {"rows": rows, "labels": labels, "instance": [], "strength": 1}
    request |= EMAIL_SETTINGS[algorithm]
    made = [make_case(request | {"instance": list(x)}) for x in product((0, 1), repeat=2)]
    return [case for case in made if case]


def cases_of(algorithm):
    """The cases of version 1, whose large ones come last, and then those that version 2 adds."""
    is_classifier = algorithm in EMAIL_SETTINGS
    cases = emails(algorithm) if is_classifier else []
    plans = {
        1: PLANS[algorithm] + (LARGE if is_classifier else []),
        2: EDGES.get(algorithm, []) + PUBLISHED_ONLY.get(algorithm, []),
    }
    for version, plan in plans.items():
        rng = Random(f"{algorithm} {version}")
        for batch in plan:
            end = len(cases) + batch.cases
            while len(cases) < end:
                cases += draw(algorithm, batch, rng)
    return numbered(cases, f"{algorithm}-{{:03}}")


def regenerated():
    return vectors_json([case for algorithm in read_algorithms() for case in cases_of(algorithm)])


if __name__ == "__main__":
    STORED.write_bytes(gzip.compress(regenerated().encode(), mtime=0))
