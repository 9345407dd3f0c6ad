"""Take a request through the stages of its algorithm, by the exact route or by a mistaken one."""

import math
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from credalnb.categories import MISSING
from credalnb.conformance.cases.requests import (
    Json,
    cells,
    counts_of,
    each,
    in_counts,
    with_features,
)
from credalnb.conformance.cases.stages import STAGES
from credalnb.conformance.route import (
    EXACT,
    Point,
    Ratios,
    Route,
    Split,
    accepted,
    log,
    sorted_column,
)
from credalnb.exact.counts import Counts, Instance
from credalnb.exact.naive_credal import halve
from credalnb.exact.network import Network
from credalnb.exact.numbers import HALF, Number, rational
from credalnb.exact.polynomials import Quotient


class Solution:
    """The stages of one request. Each is computed only when it is asked for."""

    def __init__(self, request: Json, route: Route = EXACT) -> None:
        self.request, self.route = request, route
        self.is_averaged = request["algorithm"] in ("bma", "cma")

    def stages(self) -> list[str]:
        """The stages in order. A column in which no cut has a gain has no best cut."""
        if "values" in self.request and not any(split.gain > 1e-12 for split in self.splits):
            return ["cut_points", "bins"]
        return list(STAGES[self.request["algorithm"]])

    def floats(self, stage: str) -> Any:
        """A stage as an implementation would report it."""
        return in_floats(stage, self.value(stage))

    def value(self, stage: str) -> Any:
        """A stage in exact numbers. One that is named log_... comes before its logarithm."""
        request, route = self.request, self.route
        priors = request.get("link_prior", [HALF] * len(request.get("instance", ())))
        match stage:
            case "class_counts":
                return self.counts.classes
            case "counts":
                return self.counts.tables
            case "class_estimates":
                return self.network.classes
            case "linked_estimates":
                return [f.linked for f in self.network.features]
            case "isolated_estimates":
                return [f.isolated for f in self.network.features]
            case "log_linked_likelihood":
                return [f.linked_likelihood for f in self.network.features]
            case "log_isolated_likelihood":
                return [f.isolated_likelihood for f in self.network.features]
            case "link_probability":
                pairs = zip(self.network.features, priors, strict=True)
                return [route.link_probability(feature, p) for feature, p in pairs]
            case "posterior" if self.is_averaged:
                return route.posterior(self.network, self.instance, priors)
            case "posterior":
                return route.naive_bayes(self.counts, self.instance, request["strength"])
            case "log_dominance":
                classes = self.counts.classes
                return [[self.ratios[a, b] for b in classes] for a in classes]
            case "lower" | "upper":
                return self.bounds[stage]
            case "set":
                return route.undominated(self.ratios)
            case "uncertainty":
                return -max(self.value("posterior").values())
            case "credal_uncertainty":
                return route.credal_uncertainty(self.ratios)
            case "vertices":
                return sorted(self.vertices, key=lambda point: each(float, point))
            case "credal_committee":
                return route.committee(self.vertices)
            case "committee":
                return route.committee(each(rational, request["members"]))
            case "gain":
                return self.splits[0].gain
            case "best_cut":
                return self.splits[0].cut
            case "threshold":
                return self.splits[0].threshold
            case "cut_points":
                return accepted(self.splits)
            case "bins":
                cuts = accepted(self.splits)
                return [route.bin(rational(probe), cuts) for probe in request["probes"]]

    @cached_property
    def counts(self) -> Counts:
        return self.route.tabulate(counts_of(self.request))

    @cached_property
    def instance(self) -> Instance:
        return self.route.observe(cells(self.request["instance"]), self.counts)

    @cached_property
    def network(self) -> Network:
        return self.route.estimate(self.counts, self.request["strength"])

    @cached_property
    def imaginary_rows(self) -> tuple[Counts, Number]:
        s = self.route.read_strength(self.request["strength"])
        return self.route.imaginary_rows(self.counts, s)

    @cached_property
    def ratios(self) -> Ratios:
        """The least ratio of each pair. Classes that have the same counts share the work."""
        counts, known, ratios = self.counts, {}, {}
        kind = {c: repr([n, *(t[c] for t in counts.tables)]) for c, n in counts.classes.items()}
        for a, b in product(counts.classes, repeat=2):
            if a != b and (kind[a], kind[b]) not in known:
                known[kind[a], kind[b]] = self.least_ratio(a, b)
            ratios[a, b] = known[kind[a], kind[b]] if a != b else Fraction(1)
        return ratios

    @cached_property
    def bounds(self) -> dict[str, list[Number]]:
        lower, upper = self.route.bounds(self.ratios)
        return {"lower": list(lower.values()), "upper": list(upper.values())}

    @cached_property
    def vertices(self) -> list[Point]:
        return self.route.vertices(**self.bounds)

    @cached_property
    def splits(self) -> list[Split]:
        return self.route.splits(sorted_column(self.request["values"], self.request["labels"]))

    def least_ratio(self, a: int, b: int) -> Number:
        """The least P(a)/P(b), of CMA or of the naive credal classifier."""
        if self.is_averaged:
            return self.route.least_ratio(
                self.network, self.instance, a, b, self.request["epsilon"]
            )
        return self.route.infimum(self.naive_ratio(a, b), self.imaginary_rows[1])

    def naive_ratio(self, a: int, b: int) -> Quotient:
        """The naive credal classifier's P(a)/P(b), as a function of x."""
        non_mar = [i for i, marked in enumerate(self.request.get("non_mar", ())) if marked]
        counts, s = self.imaginary_rows
        return self.route.ratio(counts, self.instance, a, b, s, non_mar)


def in_floats(stage: str, value: Any) -> Any:
    """A stage's exact value as lists of floats. Counts, classes and bins stay integers."""
    if stage.startswith("log_"):
        return each(float_log, value)
    return each(lambda x: x if isinstance(x, int) else float(x), value)


@lru_cache(1024, typed=True)  # with many classes, most entries of D repeat
def float_log(x: Number) -> float:
    """The logarithm, rounded once."""
    return math.log(x) if isinstance(x, float) and x > 0 else float(log(x))


def terms(request: Json, a: int, b: int) -> dict[str, float]:
    """Split D[a, b] into the term of the classes, and that of each feature that is observed."""
    request, name, x = in_counts(request), "the classes", None
    if "epsilon" not in request:
        f, left, right = Solution(request).naive_ratio(a, b), 0, rational(request["strength"])
        for _ in range(50 if f(right / 2) else 0):  # a zero count makes f vanish everywhere
            _bounds, left, right = halve(f, left, right)
        x = (left + right) / 2
        name = f"the classes at x = {float(x):.7g}"

    def ratio(*features: int) -> Number:
        part = Solution(with_features(request, features))
        return part.least_ratio(a, b) if x is None else part.naive_ratio(a, b)(x)

    observed = [i for i, k in enumerate(request["instance"]) if k != MISSING]
    features = {f"feature {i}": float_log(ratio(i) / ratio()) for i in observed}
    return {name: float_log(ratio())} | features
