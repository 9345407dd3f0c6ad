"""Choose the published cases, and fresh ones for a search."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from random import Random
from typing import NamedTuple

from credalnb.conformance.cases import Case, make_case
from credalnb.conformance.drawing import (
    Recipe,
    column,
    counted,
    members,
    mirrored,
    palindrome,
    parameters,
    table,
    twins,
)
from credalnb.conformance.stages import Json, read_algorithms
from credalnb.examples import EMAILS

FORMAT = "credalnb-vectors"
VERSION = 1  # a released version never changes: a test holds its digest


class Batch(NamedTuple):
    """So many cases from one recipe, each with the flag if one is named."""

    cases: int
    recipe: Recipe
    flag: str = ""


tiny = partial(table, rows=(2, 7), classes=(2, 2), features=(1, 2), states=(2,))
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
LARGE = [
    Batch(2, partial(table, rows=(30, 60), classes=(8, 12), features=(2, 2), states=(2,))),
    Batch(2, partial(table, rows=(900, 1000), classes=(2, 2), features=(2, 2), states=(4,))),
    Batch(2, partial(counted, n=20_000)),
    Batch(3, partial(counted, n=600_000)),
    Batch(1, partial(counted, n=200_000, n_features=100, rare=True), "underflow"),
]
PLANS = {
    "bma": SMALL,
    "cma": [
        *SMALL,
        Batch(10, partial(table, rows=(20, 50), classes=(3, 5))),
        Batch(4, twins, "tie"),
        Batch(6, mirrored, "tie"),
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
        Batch(6, palindrome, "tie"),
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
        Batch(6, members),
        Batch(4, partial(members, zeros=True)),
        Batch(2, partial(members, classes=(8, 12))),
    ],
}


def draw(algorithm: str, batch: Batch, rng: Random) -> Case:
    """The recipe's next case that is clear and has the flag."""
    while True:
        inputs = batch.recipe(rng)
        if "instance" in inputs:
            settings = parameters(algorithm, len(inputs["instance"]), rng)
            inputs |= settings | inputs
        case = make_case({"id": "", "algorithm": algorithm, **inputs})
        if case and (not batch.flag or batch.flag in case.flags):
            return case


def emails(algorithm: str) -> list[Case]:
    """The running example, with each of its four instances."""
    settings: Json = {
        "bma": {"link_prior": [0.5, 0.5]},
        "cma": {"epsilon": 0.1},
        "ncc": {"non_mar": [False, False]},
    }
    request = {
        "id": "",
        "algorithm": algorithm,
        "n_classes": 2,
        "n_states": [2, 2],
        "rows": [[int(cell == "yes") for cell in row[:-1]] for row in EMAILS],
        "labels": [int(row[-1] == "spam") for row in EMAILS],
    }
    instances = ([a, b] for a in (0, 1) for b in (0, 1) if algorithm in settings)
    made = (
        make_case(request | {"instance": x, "strength": 1} | settings[algorithm]) for x in instances
    )
    return [*filter(None, made)]


@cache
def cases_of(algorithm: str) -> list[Case]:
    """The published cases of one algorithm. Those that are hard on floats come last."""
    rng = Random(f"{algorithm} {VERSION}")
    plan = PLANS[algorithm] + (LARGE if algorithm in ("bma", "cma", "ncc") else [])
    cases = emails(algorithm)
    cases += [draw(algorithm, batch, rng) for batch in plan for _ in range(batch.cases)]
    for number, case in enumerate(cases, 1):
        case.request["id"] = f"{algorithm}-{number:03}"
    return cases


def published(algorithms: list[str] | None = None) -> list[Case]:
    """The cases of this version, for the named algorithms or for all."""
    return [case for algorithm in read_algorithms(algorithms) for case in cases_of(algorithm)]


def fresh(algorithm: str, seed: int) -> Iterator[Case]:
    """Endless new cases, small enough to shrink."""
    rng, plan = Random(f"fresh {algorithm} {seed}"), PLANS[algorithm]
    for number in count(1):
        [batch] = rng.choices(plan, [batch.cases for batch in plan])
        case = draw(algorithm, batch, rng)
        case.request["id"] = f"{algorithm}-random-{number}"
        yield case
