"""How many cases to draw from each recipe. The published vectors follow these plans too."""

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle
from random import Random

from credalnb.conformance.cases import recipes
from credalnb.conformance.cases.case import MARGIN, Case
from credalnb.conformance.cases.generator import Batch, draw
from credalnb.conformance.cases.recipes import column, table

binary = partial(table, classes=(2, 2), states=(2,))
tiny = partial(binary, rows=(2, 7), features=(1, 2))
SMALL = [
    Batch(8, tiny),
    Batch(8, partial(table, classes=(2, 2))),
    Batch(4, partial(table, rows=(4, 9), classes=(3, 3), features=(1, 2), states=(2,))),
    Batch(12, partial(table, classes=(3, 4))),
    Batch(3, partial(tiny, missing=0.3), "missing_training"),
    Batch(6, partial(table, missing=0.2), "missing_instance"),
    Batch(3, partial(table, rows=(3, 12), states=(3, 5)), "unseen_state"),
    Batch(3, partial(table, rows=(3, 12), empty_classes=1)),
    Batch(1, partial(table, rows=(0, 0), classes=(3, 3))),
    Batch(3, partial(table, rows=(4, 16), states=(1, 2)), "one_state"),
]
PLANS = {
    "nb": SMALL,
    "bma": SMALL,
    "cma": [
        *SMALL,
        Batch(10, partial(table, rows=(20, 50), classes=(3, 5))),
        Batch(4, recipes.twins, "tie"),
        Batch(6, recipes.mirrored, "tie"),
    ],
    "ncc": [
        *SMALL,
        Batch(8, partial(table, rows=(20, 50), classes=(2, 3), features=(4, 6), states=(2,))),
        Batch(5, partial(table, rows=(16, 40), missing=0.15), "non_mar"),
        Batch(7, partial(tiny, rows=(3, 9), missing=0.1), "tie"),
    ],
    "mdl": [
        Batch(8, partial(column, rows=(2, 8), classes=(2, 2), levels=6)),
        Batch(16, column),
        Batch(8, partial(column, rows=(25, 60)), "several_cuts"),
        Batch(6, recipes.palindrome, "tie"),
        Batch(5, partial(column, missing=0.2), "missing_training"),
        Batch(2, partial(column, levels=1), "one_state"),
        Batch(2, partial(column, rows=(50, 80), classes=(8, 12))),
    ],
    "active": [
        *SMALL[:3],
        Batch(8, partial(table, rows=(25, 50), features=(1, 2))),
        Batch(2, partial(table, rows=(50, 60), classes=(5, 5), features=(1, 1), states=(2,))),
        *SMALL[4:9],
    ],
    "committee": [
        Batch(6, recipes.members),
        Batch(4, partial(recipes.members, zeros=True)),
        Batch(2, partial(recipes.members, classes=(8, 12))),
    ],
}

# The edges, which version 2 added
CLEAR, CLOSE = 2 * MARGIN, 2e-8  # the documented margin for a tie is 1e-9
FAR_ENDS = [
    Batch(2, recipes.tiny_strength, gap=CLEAR),
    Batch(2, partial(recipes.vast, rows=10**11, rare=3 * 10**8, strength=(3e8, 1e9)), gap=CLEAR),
    Batch(2, partial(recipes.vast, rows=10**12), gap=CLEAR),
    Batch(2, partial(binary, rows=(40, 40), features=(66, 72), missing=0.1), gap=CLEAR),
    Batch(1, partial(recipes.wide, n_features=1100)),
    Batch(2, partial(recipes.many_states, r=1100), gap=CLEAR),
    Batch(2, partial(recipes.many_classes, n_classes=70), gap=CLEAR),
    Batch(1, partial(recipes.many_classes, n_classes=200), gap=CLEAR),
]
LINKS_IN_DOUBT = [
    *(Batch(2, partial(recipes.strong_link, decades=n), gap=CLEAR) for n in (15, 60, 290)),
    Batch(2, partial(recipes.strong_link, decades=20, strength=1e-12), gap=CLEAR),
    Batch(4, recipes.weak_link, gap=CLEAR),
    Batch(2, recipes.faint_doubt, gap=CLEAR),
]
NEAR_TIES = [
    Batch(8, partial(table, rows=(15, 40), features=(3, 6), states=(2, 2, 3)), gap=CLOSE),
    Batch(4, partial(table, rows=(15, 40), features=(2, 4), missing=0.15), gap=CLOSE),
]
INNER_MINIMA = [
    Batch(6, partial(recipes.outnumbered, scale=1), gap=CLOSE),
    Batch(4, partial(recipes.outnumbered, scale=10**7), gap=CLEAR),
]
EDGES = {
    "nb": [batch._replace(cases=1, gap=0) for batch in FAR_ENDS],
    "bma": [batch._replace(cases=1, gap=0) for batch in LINKS_IN_DOUBT[:4] + FAR_ENDS],
    "cma": NEAR_TIES + LINKS_IN_DOUBT + FAR_ENDS,
    "ncc": NEAR_TIES + INNER_MINIMA + FAR_ENDS,
    "mdl": [
        Batch(2, partial(recipes.rescaled, offset=2.0**40, unit=4), "several_cuts"),
        Batch(2, partial(recipes.rescaled, offset=0, unit=2.0**-30), "several_cuts"),
        Batch(1, partial(column, rows=(150, 150), classes=(50, 50), noise=0.8)),
    ],
}


def fresh(algorithm: str, seed: int) -> Iterator[Case]:
    """Endless new cases. Most are small enough to shrink; every eighth draw is at an edge."""
    rng, ids, plan = Random(f"fresh {algorithm} {seed}"), count(1), PLANS[algorithm]
    for edge in cycle(EDGES.get(algorithm, plan)):
        for batch in [*rng.choices(plan, [batch.cases for batch in plan], k=7), edge]:
            for case in draw(algorithm, batch, rng):
                case.request["id"] = f"{algorithm}-random-{next(ids)}"
                yield case
