"""Shrink a failing case until it can be checked by hand."""

from collections.abc import Collection, Iterator
from itertools import combinations

from credalnb.conformance.cases.case import make_case
from credalnb.conformance.cases.generator import numbered
from credalnb.conformance.cases.requests import Json, with_features, with_rows
from credalnb.conformance.diagnosis.comparison import StageComparison, compare
from credalnb.conformance.programs.answers import Ask, Replies

MAX_ROWS_FOR_PAIRS = 20
MAX_SIZE = 2500  # a larger case is at an edge, and would take minutes to shrink


def shrink(failure: StageComparison, ask: Ask) -> StageComparison:
    """Take simpler cases for as long as one of them first fails in the same stage, as clearly."""
    if "counts" in failure.case.request or failure.case.size > MAX_SIZE:
        return failure
    for requests in simplifications(failure.case.request):
        cases = [case for request in requests if (case := make_case(request))]
        numbered(cases, f"{failure.case.algorithm}-simpler-{{}}")
        replies = ask(cases) if cases else Replies()  # in one run: a program can be slow to start
        for case in sorted(cases, key=lambda case: case.size):
            wrong = [c for c in compare(case, replies.to(case), failure.tolerance) if not c.agrees]
            if wrong and wrong[0].stage == failure.stage and wrong[0].is_clear >= failure.is_clear:
                return shrink(wrong[0], ask)
    failure.case.request["id"] = f"{failure.case.algorithm}-shrunk"
    return failure


def simplifications(request: Json) -> Iterator[list[Json]]:
    """Simpler requests, in rounds: bold steps first, and finer ones if none of those fails."""
    n = len(request["labels" if "labels" in request else "members"])

    def without_rows(groups: Collection[Collection[int]]) -> list[Json]:
        kept = ([at for at in range(n) if at not in group] for group in groups if len(group) < n)
        return [with_rows(request, rows) for rows in kept]

    sizes = {n // parts for parts in (2, 4, 8)} - {0}
    runs = [range(start, start + size) for size in sorted(sizes) for start in range(0, n, size)]
    yield [*without_rows(runs), *narrower(request)]
    if 1 not in sizes:
        yield without_rows([[row] for row in range(n)])
    if n <= MAX_ROWS_FOR_PAIRS:  # a tie survives only if both its classes lose a row
        yield without_rows(list(combinations(range(n), 2)))
    yield list(plainer(request))


def narrower(request: Json) -> Iterator[Json]:
    """Without one feature, one class, or a state that nothing has."""
    n_states, n_classes = request.get("n_states", []), request["n_classes"]
    for i, r in enumerate(n_states):
        if len(n_states) > 1:
            yield with_features(request, [j for j in range(len(n_states)) if j != i])
        if r > 2 and all(row[i] < r - 1 for row in [*request["rows"], request["instance"]]):
            yield request | {"n_states": [*n_states[:i], r - 1, *n_states[i + 1 :]]}
    for c in range(n_classes):
        kept = [at for at, label in enumerate(request.get("labels", ())) if label != c]
        if kept and n_classes > 2:
            rest = with_rows(request, kept)
            yield rest | {
                "n_classes": n_classes - 1,
                "labels": [j - (j > c) for j in rest["labels"]],
            }


def plainer(request: Json) -> Iterator[Json]:
    """With one setting at its plainest, or with a single probe."""
    n = len(request.get("instance", ()))
    plain = {"strength": 1, "epsilon": 0.25, "link_prior": [0.5] * n, "non_mar": [False] * n}
    yield from (request | {key: v} for key, v in plain.items() if request.get(key, v) != v)
    probes = request.get("probes", [])
    yield from (request | {"probes": [probe]} for probe in probes if len(probes) > 1)
