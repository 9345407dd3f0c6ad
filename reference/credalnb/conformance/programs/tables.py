"""Verify a classifier that has no stages: it learns from a table, and answers each row."""

import inspect
from collections.abc import Collection, Iterator
from functools import partial
from itertools import cycle, groupby, islice
from random import Random
from typing import Any

from credalnb.categories import MISSING
from credalnb.conformance.cases import recipes
from credalnb.conformance.cases.case import Case, make_case
from credalnb.conformance.cases.generator import Batch, draw, numbered
from credalnb.conformance.cases.plans import CLEAR
from credalnb.conformance.cases.recipes import table
from credalnb.conformance.cases.requests import Json, cells, in_counts, in_rows, without
from credalnb.conformance.programs.answers import Replies, ask_in_groups
from credalnb.errors import InputError
from credalnb.exact.numbers import read_epsilon

FINAL_STAGES = {"nb": "posterior", "bma": "posterior", "cma": "set", "ncc": "set"}
INPUTS = ("epsilon", "strength", "prior_strength", "non_mar", "n_classes", "n_states")
MAX_CELLS = 1_500_000  # of a training table
MAX_INSTANCES = 40
PLAN = [
    *[Batch(1, partial(table, rows=(4, 6), classes=(2, 2), features=(3, 3), states=(2,)))] * 2,
    *[Batch(1, partial(table, rows=(20, 50), features=(4, 4)))] * 3,
    *[Batch(1, partial(table, rows=(20, 40), classes=(2, 3), features=(4, 4), missing=0.15))] * 2,
    Batch(1, partial(table, rows=(4, 8), classes=(2, 3), features=(3, 3), empty_classes=1)),
    Batch(1, partial(table, rows=(10, 20), features=(3, 3), states=(1, 2, 9)), "unseen_state"),
    Batch(1, recipes.twins),
    Batch(1, recipes.mirrored),
    Batch(2, recipes.tiny_strength, gap=CLEAR),
    Batch(1, partial(recipes.wide, n_features=1100)),
    Batch(2, partial(recipes.many_states, r=300), gap=CLEAR),
    Batch(1, partial(recipes.many_classes, n_classes=70), gap=CLEAR),
]
TIE_WITH_EMPTY_CLASS = Batch(1, lambda _: recipes.from_counts([[[2, 2], [0, 0]]] * 2, [1, 0]))
LINKS = [
    Batch(2, partial(recipes.strong_link, decades=290), gap=CLEAR),
    Batch(2, recipes.weak_link, gap=CLEAR),
]


class TableClassifier:
    """A command or a class. It is `told` some of the inputs, and has its own ε and s otherwise."""

    def __init__(
        self, algorithms: list[str], told: Collection[str], epsilon: float, strength: float
    ) -> None:
        if len(algorithms) > 1 or algorithms[0] not in FINAL_STAGES:
            raise InputError("say which algorithm the classifier computes: nb, bma, cma or ncc")
        read_epsilon(epsilon)
        if not 0.001 <= strength <= 1000:
            raise InputError(f"a fixed strength must be from 0.001 to 1000, not {strength}")
        self.algorithm, self.stage, self.told = algorithms[0], FINAL_STAGES[algorithms[0]], told
        settings = {"epsilon": epsilon} if self.algorithm == "cma" else {}
        self.fixed = without(settings | {"strength": strength}, *told)

    def classify(self, request: Json, instances: list[list[int]]) -> Any:
        """Learn from the request's rows, and answer each instance. None declines them."""
        raise NotImplementedError

    def fix(self, request: Json) -> Json:
        """The request with each setting that it cannot be told at the value that it uses."""
        if "non_mar" in request and "non_mar" not in self.told:
            request = request | {"non_mar": [False] * len(request["instance"])}
        if "link_prior" in request:
            request = request | {"link_prior": [0.5] * len(request["instance"])}
        return request | self.fixed

    def can_take(self, case: Case) -> bool:
        """Can the table be written out, and do its rows show what the classifier is not told?"""
        hidden = {"empty_class": "n_classes", "unseen_state": "n_states"}
        shown = all(name in self.told for flag, name in hidden.items() if flag in case.flags)
        n_cells = sum(case.expected["class_counts"]) * len(case.request["instance"])
        fits = 0 < n_cells <= MAX_CELLS and "huge" not in case.flags
        return fits and shown and self.fix(case.request) == case.request

    def cases(self, n_fresh: int, seed: int) -> list[Case]:
        """Many instances of each of a few tables: so many fresh ones, or else the plan once."""
        rng = Random(f"tables {self.algorithm} {seed if n_fresh else None}")
        plan = PLAN + LINKS if self.algorithm == "cma" else PLAN
        if self.fixed or self.stage != "set":  # nothing can be tuned to a tie
            plan = [batch._replace(gap=0) for batch in plan]
        batches = cycle(plan) if n_fresh else [*plan, TIE_WITH_EMPTY_CLASS]
        drawn = (case for batch in batches for case in draw(self.algorithm, batch, rng, self.fix))
        cases = []
        for number, case in enumerate(islice(filter(self.can_take, drawn), n_fresh or None), 1):
            rows = filter(None, map(make_case, with_other_instances(case, rng)))
            cases += numbered(list(rows), f"{self.algorithm}-table-{number}-row-{{}}")
        return cases

    def ask(self, cases: list[Case]) -> Replies:
        """Learn each table once, and classify all its instances together."""

        def answer(requests: list[Json]) -> list[Json]:
            rows = self.classify(in_rows(requests[0]), [r["instance"] for r in requests])
            return [{} for _ in requests] if rows is None else [{self.stage: row} for row in rows]

        groups = groupby(cases, lambda case: without(case.request, "id", "instance"))
        replies = ask_in_groups(answer, [list(group) for _, group in groups])
        if self.fixed:  # a wrong guess at these would fail it
            settings = " and ".join(f"{name} {value:g}" for name, value in self.fixed.items())
            replies.remarks.append(f"The expected answers use {settings}.")
        return replies


def with_other_instances(case: Case, rng: Random) -> Iterator[Json]:
    """The case's request, and others on its table: fewer, the more work each of them is."""
    request = in_counts(case.request)
    work = len(request["instance"]) * request["n_classes"] ** 2
    missing = 0.15 if {"missing_training", "missing_instance"} & set(case.flags) else 0
    others = (
        tuple(MISSING if rng.random() < missing else rng.randrange(r) for r in request["n_states"])
        for _ in range(min(MAX_INSTANCES, 2000 // work, 2000 // max(request["n_states"])))
    )
    for instance in dict.fromkeys([tuple(request["instance"]), *others]):
        yield request | {"instance": list(instance)}


class PythonClass(TableClassifier):
    """A class that fits and predicts. Its constructor is given the inputs that it names."""

    def __init__(self, make: Any, algorithms: list[str], epsilon: float, strength: float) -> None:
        if not callable(make):
            raise InputError("give the class itself, or a functools.partial of it, not an instance")
        given = getattr(make, "keywords", {})  # what a `partial` has set stays as it is
        taken = (name for name in inspect.signature(make).parameters if name not in given)
        self.make = make
        self.keys = {name: name.removeprefix("prior_") for name in taken if name in INPUTS}
        super().__init__(algorithms, self.keys.values(), epsilon, strength)
        self.method = "predict_set" if self.stage == "set" else "predict_proba"
        for method in ("fit", self.method):
            if not hasattr(getattr(make, "func", make), method):
                raise InputError(
                    f"the class has no method {method}; it needs fit(X, y), and predict_set(X) "
                    "for cma and ncc or predict_proba(X) for nb and bma"
                )

    def classify(self, request: Json, instances: list[list[int]]) -> Any:
        import numpy as np

        X, new = (np.array([cells(row) for row in rows]) for rows in (request["rows"], instances))
        model = self.make(**{name: request[k] for name, k in self.keys.items() if k in request})
        try:
            model.fit(X, np.array(request["labels"]))
            return getattr(model, self.method)(new)
        except NotImplementedError:
            return None
