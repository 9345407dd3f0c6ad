"""The steps of BMA, CMA and the naive credal classifier: the functions of `credalnb.exact`."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cache, lru_cache, partial, wraps
from types import FunctionType
from typing import Any, TypeAlias

from credalnb.conformance.route import precision
from credalnb.exact import cma, dash_cooper, naive_credal, network
from credalnb.exact.counts import Class, Counts, CountTable, Instance, count
from credalnb.exact.network import Feature, Network
from credalnb.exact.numbers import Number, read_strength
from credalnb.exact.polynomials import Line, Quotient

Ratios: TypeAlias = Mapping[tuple[Class, Class], Number]  # exp D[a, b]
PerClass: TypeAlias = dict[Class, Number]


def calling(function: Any, **steps: Callable) -> Callable:
    """A copy of a function that calls these steps in place of those of its own module."""
    return FunctionType(
        function.__code__, function.__globals__ | steps, None, function.__defaults__
    )


def step(function: Callable, calls: str) -> Any:
    """A function as a method, which takes the steps that it `calls` from its route."""

    @cache
    def bound(route: Any) -> Callable:
        return calling(function, **{name: getattr(route, name) for name in calls.split()})

    return wraps(function)(lambda route, *given, **named: bound(route)(*given, **named))


class ClassifierSteps:
    """A method that is named after a function of `credalnb.exact` runs that function's code."""

    estimate = step(network.estimate, calls="estimate_feature marginal_likelihood")
    marginal_likelihood: Any = staticmethod(precision.marginal_likelihood)
    rho: Any = staticmethod(dash_cooper.rho)
    link_probability: Any = staticmethod(dash_cooper.link_probability)
    joint = step(dash_cooper.joint, calls="rho")
    posterior = step(dash_cooper.posterior, calls="joint")
    worst_prior: Any = staticmethod(cma.worst_prior)
    least_factor = step(cma.least_factor, calls="worst_prior")
    least_ratio = step(cma.least_ratio, calls="least_factor rho")
    dominance = step(cma.dominance, calls="least_ratio")
    undominated: Any = staticmethod(cma.undominated)
    predict_set = step(cma.predict_set, calls="dominance undominated")
    evidence: Any = staticmethod(naive_credal.evidence)
    ratio = step(naive_credal.ratio, calls="evidence")

    def learn(self, rows: Any, strength: Number = 1, **declared: Any) -> Network:
        """Count rows whose last cell is the class, then estimate every node."""
        return self.estimate(self.tabulate(count(rows, **declared)), strength)

    def tabulate(self, counts: Counts) -> Counts:
        """The tables that the models learn from."""
        return counts

    def observe(self, instance: Instance) -> Instance:
        """The cells of a case's instance that the models see."""
        return instance

    def estimate_feature(self, table: CountTable, strength: Number) -> Feature:
        """Learn a feature both ways. With many rows, the likelihoods have 50 digits."""
        return _feature(tuple((c, tuple(n.items())) for c, n in table.items()), strength)

    def naive_posterior(self, nodes: Network, instance: Instance) -> PerClass:
        """P(class | instance) by naive Bayes, which links every feature."""
        tables = [feature.linked for feature in nodes.features]
        return dash_cooper.SummaryNetwork(nodes.classes, tables).posterior(instance)

    def naive_ratio(
        self,
        counts: Counts,
        instance: Instance,
        a: Class,
        b: Class,
        s: Number = 1,
        non_mar: Collection[int] = (),
    ) -> Number:
        """The naive credal classifier's least P(a)/P(b): a fraction, or 20 digits of it."""
        return self.infimum(self.ratio(counts, instance, a, b, s, non_mar), read_strength(s))

    def infimum(self, f: Quotient, s: Number) -> Number:
        """The infimum of the naive credal ratio f(x) over 0 < x < s."""
        return _infimum(tuple(f.above.elements()), tuple(f.below.elements()), s)

    def bounds(self, ratios: Ratios) -> tuple[PerClass, PerClass]:
        """Lower and upper P(class), from the least ratios."""
        classes = classes_of(ratios)

        def lower(a: Class) -> Number:
            row = Counter(ratios[a, b] for b in classes)  # with many classes, most ratios repeat
            return Fraction(0) if 0 in row else 1 / sum(n * r**-1 for r, n in row.items())

        def upper(a: Class) -> Number:
            return 1 / sum(n * r for r, n in Counter(ratios[b, a] for b in classes).items())

        return {a: lower(a) for a in classes}, {a: upper(a) for a in classes}


def classes_of(ratios: Ratios) -> list[Class]:
    """The classes of a dominance matrix, in order."""
    return list(dict.fromkeys(a for a, _ in ratios))


@lru_cache(4096)  # a diagnosis replays the same cases under many mistakes
def _feature(items: tuple, strength: Number) -> Feature:
    table = {c: dict(n) for c, n in items}
    likelihood = partial(precision.marginal_likelihood, rows=sum(network.pool(table).values()))
    return calling(network.estimate_feature, marginal_likelihood=likelihood)(table, strength)


@lru_cache(4096)
def _infimum(above: tuple[Line, ...], below: tuple[Line, ...], s: Number) -> Number:
    bounds = naive_credal.enclosures(Quotient(above, below), s)
    low, high = next((low, high) for low, high in bounds if (high - low) * 10**20 <= high)
    return high if low == high else precision.mp.convert(high)
