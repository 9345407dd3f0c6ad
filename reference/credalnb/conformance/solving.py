"""Take a case through the stages of its algorithm, by the exact route or by a mistaken one."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from typing import Any, TypeAlias

from credalnb.conformance.route import EXACT, Route
from credalnb.conformance.route.classifiers import Ratios, classes_of
from credalnb.conformance.route.cuts import accepted, sorted_column
from credalnb.conformance.route.precision import log
from credalnb.conformance.stages import Json
from credalnb.exact.counts import Class, Counts, CountTable, Instance, count
from credalnb.exact.numbers import HALF, Number, rational

# Each stage's name and value. A stage named log_... holds the value before its logarithm.
Steps: TypeAlias = Iterator[tuple[str, Any]]

MISSING = -1


def solve(request: Json, route: Route = EXACT) -> Steps:
    """The stages of a case in order. Each is computed only when it is asked for."""
    return SOLVERS[request["algorithm"]](request, route)


def in_floats(stage: str, value: Any) -> Any:
    """A stage's value as an implementation would report it."""
    if stage.startswith("log_"):
        return each(float_log, value)
    return each(lambda x: x if isinstance(x, int) else float(x), value)


@lru_cache(1024)  # with many classes, most entries of D repeat
def float_log(x: Number) -> float:
    """The logarithm, rounded once."""
    return float(log(x))


def each(function: Callable[[Number], Any], value: Any) -> Any:
    """Apply a function to every number of a nested list or dict. The result is lists."""
    if isinstance(value, dict):
        value = [*value.values()]
    return [each(function, v) for v in value] if isinstance(value, list) else function(value)


def cells(codes: list[int]) -> Instance:
    """A row of codes, with None where it is missing."""
    return [None if code == MISSING else code for code in codes]


def counts_of(request: Json) -> Counts:
    """The training data of a case, which come as rows or already counted."""
    if "rows" not in request:
        tables: list[CountTable] = [
            dict(enumerate(dict(enumerate(n)) for n in t)) for t in request["counts"]
        ]
        return Counts(dict(enumerate(request["class_counts"])), tables)
    rows = [(*cells(row), c) for row, c in zip(request["rows"], request["labels"], strict=True)]
    return count(rows, range(request["n_classes"]), [range(r) for r in request["n_states"]])


def in_rows(request: Json) -> Json:
    """The same request with rows in place of its counts."""
    if "counts" not in request:
        return request
    rows, labels = [], []
    for c, n in enumerate(request["class_counts"]):
        columns = [[k for k, m in enumerate(t[c]) for _ in range(m)] for t in request["counts"]]
        rows += [
            list(row) for row in zip(*(x + [MISSING] * (n - len(x)) for x in columns), strict=True)
        ]
        labels += [c] * n
    return without(request, "class_counts", "counts") | {"rows": rows, "labels": labels}


def in_counts(request: Json) -> Json:
    """The same request with counts in place of its rows."""
    if "rows" not in request:
        return request
    counts = counts_of(request)
    tables = {"class_counts": each(int, counts.classes), "counts": each(int, counts.tables)}
    return without(request, "rows", "labels") | tables


def without(request: Json, *keys: str) -> Json:
    """A request less some of its keys."""
    return {key: value for key, value in request.items() if key not in keys}


def read(request: Json, route: Route) -> tuple[Counts, Instance]:
    """The counts and the instance of a case, as a route sees them."""
    return route.tabulate(counts_of(request)), route.observe(cells(request["instance"]))


def non_mar_of(request: Json) -> list[int]:
    """The features that are marked as missing not at random."""
    return [i for i, marked in enumerate(request.get("non_mar", ())) if marked]


def least_ratio_of(request: Json, route: Route, counts: Counts) -> Callable[[Class, Class], Number]:
    """The least P(a)/P(b): CMA's if the case has an ε, and else the naive credal classifier's."""
    instance, s = route.observe(cells(request["instance"])), request["strength"]
    if "epsilon" not in request:
        return partial(route.naive_ratio, counts, instance, s=s, non_mar=non_mar_of(request))
    network = route.estimate(counts, s)
    return partial(route.least_ratio, network, instance, epsilon=request["epsilon"])


def dominance(request: Json, route: Route, counts: Counts) -> Ratios:
    """The least ratio of each pair. Classes that have the same counts share the work."""
    least_ratio, known, ratios = least_ratio_of(request, route, counts), {}, {}
    kind = {c: repr([n, *(t[c] for t in counts.tables)]) for c, n in counts.classes.items()}
    for a, b in product(counts.classes, repeat=2):
        if a != b and (kind[a], kind[b]) not in known:
            known[kind[a], kind[b]] = least_ratio(a, b)
        ratios[a, b] = known[kind[a], kind[b]] if a != b else Fraction(1)
    return ratios


def matrix(ratios: Ratios) -> list[list[Number]]:
    """The least ratios, with a row for each a and a column for each b."""
    classes = classes_of(ratios)
    return [[ratios[a, b] for b in classes] for a in classes]


def averaging(request: Json, route: Route) -> Steps:
    """BMA and, if the case has an ε, CMA."""
    counts, instance = read(request, route)
    yield "class_counts", counts.classes
    yield "counts", counts.tables
    network = route.estimate(counts, request["strength"])
    features, priors = network.features, request.get("link_prior", [HALF] * len(instance))
    yield "class_estimates", network.classes
    yield "linked_estimates", [f.linked for f in features]
    yield "isolated_estimates", [f.isolated for f in features]
    yield "log_linked_likelihood", [f.linked_likelihood for f in features]
    yield "log_isolated_likelihood", [f.isolated_likelihood for f in features]
    yield "link_probability", [*map(route.link_probability, features, priors)]
    yield "posterior", route.posterior(network, instance, priors)
    if "epsilon" in request:
        yield from decisions(dominance(request, route, counts), route)


def decisions(ratios: Ratios, route: Route) -> Steps:
    """The dominance matrix and what follows from it."""
    yield "log_dominance", matrix(ratios)
    yield from zip(("lower", "upper"), route.bounds(ratios), strict=True)
    yield "set", route.undominated(ratios)


def naive_credal(request: Json, route: Route) -> Steps:
    """The naive credal classifier, after its precise companion."""
    counts, instance = read(request, route)
    yield "class_counts", counts.classes
    yield "counts", counts.tables
    yield "posterior", route.naive_posterior(route.estimate(counts, request["strength"]), instance)
    yield from decisions(dominance(request, route, counts), route)


def active(request: Json, route: Route) -> Steps:
    """The scores of one instance under naive Bayes and the naive credal classifier."""
    counts, instance = read(request, route)
    posterior = route.naive_posterior(route.estimate(counts, request["strength"]), instance)
    yield "posterior", posterior
    yield "uncertainty", -max(posterior.values())
    ratios = dominance(request, route, counts)
    yield "log_dominance", matrix(ratios)
    yield "credal_uncertainty", route.credal_uncertainty(ratios)
    lower, upper = ([*bound.values()] for bound in route.bounds(ratios))
    yield "lower", lower
    yield "upper", upper
    vertices = route.vertices(lower, upper)
    yield "vertices", sorted(vertices, key=lambda point: [*map(float, point)])
    yield "credal_committee", route.committee(vertices)


def committee(request: Json, route: Route) -> Steps:
    """The disagreement of given members."""
    members: list[list[Fraction]] = each(rational, request["members"])
    yield "committee", route.committee(members)


def mdl(request: Json, route: Route) -> Steps:
    """The first cut and its test, if any cut has a gain; then all the cuts, and the bins."""
    splits = [*route.splits(sorted_column(request["values"], request["labels"]))]
    if splits and splits[0].gain > 1e-12:
        yield "gain", splits[0].gain
        yield "best_cut", splits[0].cut
        yield "threshold", splits[0].threshold
    cuts = accepted(splits)
    yield "cut_points", cuts
    yield "bins", [route.bin(rational(probe), cuts) for probe in request["probes"]]


SOLVERS: dict[str, Callable[[Json, Route], Steps]] = {
    "bma": averaging,
    "cma": averaging,
    "ncc": naive_credal,
    "mdl": mdl,
    "active": active,
    "committee": committee,
}
