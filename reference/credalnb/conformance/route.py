"""The exact route as a class with a method for each step, so that a mistake can replace one.

The formulas are those of `credalnb.exact`. A mistake is a subclass, and two mistakes combine as
two base classes do.

Examples:
    >>> from credalnb.examples import EMAILS
    >>> class AlwaysLow(Route):
    ...     def worst_prior(self, linked_1, linked_2, low, high):
    ...         return low
    >>> for route in Route(), AlwaysLow():
    ...     print(route.predict_set(route.learn(EMAILS), ("yes", "no"), epsilon=0.1))
    ['ham', 'spam']
    ['ham']
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple, TypeAlias

import mpmath

from credalnb.exact import cma, dash_cooper, naive_credal
from credalnb.exact.counts import Class, Counts, CountTable, Instance, count
from credalnb.exact.network import Feature, Network, estimates, pool, rising
from credalnb.exact.numbers import EPSILON, HALF, Number, rational, read_link_prior
from credalnb.exact.polynomials import Quotient

Ratios: TypeAlias = Mapping[tuple[Class, Class], Number]  # exp D[a, b]
Point: TypeAlias = Sequence[Number]  # a probability for each class
SortedValues: TypeAlias = Sequence[tuple[Number, Class]]  # a column's values, with their classes

# What is irrational, or too long for a fraction, has 50 digits. mpmath gives the same digits on
# every machine, which the platform's `log` does not.
mp = mpmath.mp.clone()
mp.dps = 50

SAME = 1e-12  # computed numbers this close are taken as equal
MAX_EXACT_ROWS = 1000  # beyond this, a marginal likelihood has too many digits for a fraction
EXACT_RISING, ROUNDED_RISING = lru_cache(4096)(rising), lru_cache(4096)(mp.rf)


def log(x: Number) -> Number:
    """The natural logarithm, with log 0 = −∞."""
    return mp.log(mp.convert(x))


@cache
def log2(n: int) -> Number:
    """The logarithm of a count, in bits."""
    return mp.log(n, 2)


class Split(NamedTuple):
    """The best cut of one interval, and the test that it must pass."""

    cut: Number
    gain: Number
    threshold: Number
    gains: list[Number]  # of every candidate


class Route:
    """Every step of every algorithm, done right."""

    # The inputs

    def number(self, value: Number) -> Number:
        """A number in the form in which this route computes."""
        return rational(value)

    def tabulate(self, counts: Counts) -> Counts:
        """The tables that the models learn from."""
        return counts

    def observe(self, instance: Instance, counts: Counts) -> Instance:
        """The cells of a case's instance that the models see, given the training rows."""
        return instance

    def read_strength(self, strength: Number) -> Number:
        return self.number(strength)

    def read_epsilon(self, epsilon: Number) -> Number:
        return self.number(epsilon)

    def read_link_prior(self, link_prior: Number, n_features: int) -> list[Number]:
        return read_link_prior(link_prior, n_features)

    # Learning (Eqs. 3-4)

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        """The prior count that a feature's states share: in each class, and when isolated."""
        return s / n_classes, s

    def class_estimates(self, counts: Mapping[Class, int], s: Number) -> dict[Class, Number]:
        return estimates(counts, s)

    def linked_estimates(self, table: CountTable, s: Number) -> dict[Class, dict]:
        return {
            c: estimates(n, self.prior_rows(s, len(table), len(n))[0]) for c, n in table.items()
        }

    def likelihood(self, groups: Collection[Mapping[Any, int]], alpha: Number) -> Number:
        """Eq. (4), multiplied over groups of counts: in fractions, or to 50 digits."""
        rows = [sum(counts.values()) for counts in groups]
        rise = EXACT_RISING if sum(rows) <= MAX_EXACT_ROWS else ROUNDED_RISING
        states = prod(rise(alpha / len(counts), n) for counts in groups for n in counts.values())
        return states / prod(rise(alpha, n) for n in rows)

    def estimate_feature(self, table: CountTable, s: Number) -> Feature:
        pooled = pool(table)
        per_class, isolated = self.prior_rows(s, len(table), len(pooled))
        return Feature(
            self.linked_estimates(table, s),
            estimates(pooled, isolated),
            self.likelihood(table.values(), per_class),
            self.likelihood([pooled], isolated),
        )

    def estimate(self, counts: Counts, strength: Number = 1) -> Network:
        s, classes = self.read_strength(strength), counts.classes
        tables = (tuple((c, tuple(n.items())) for c, n in t.items()) for t in counts.tables)
        features = [cached_feature(self, table, s) for table in tables]
        return Network(self.class_estimates(classes, s), self.likelihood([classes], s), features)

    def learn(self, rows: Any, strength: Number = 1, **declared: Any) -> Network:
        """Count rows whose last cell is the class, then estimate every node."""
        return self.estimate(self.tabulate(count(rows, **declared)), strength)

    # Naive Bayes, BMA and CMA (Eqs. 5-15)

    def naive_bayes(self, counts: Counts, instance: Instance, strength: Number) -> dict:
        s = self.read_strength(strength)
        linked = [self.linked_estimates(table, s) for table in counts.tables]
        network = dash_cooper.SummaryNetwork(self.class_estimates(counts.classes, s), linked)
        return network.posterior(instance)

    def weigh(self, feature: Feature) -> Feature:
        """A feature with the likelihoods by which its two forms are weighted."""
        return feature

    def link_probability(self, feature: Feature, p: Number = HALF) -> Number:
        return dash_cooper.link_probability(self.weigh(feature), *self.read_link_prior(p, 1))

    def posterior(self, network: Network, instance: Instance, link_prior: Number = HALF) -> dict:
        priors = self.read_link_prior(link_prior, len(network.features))
        tables = list(map(dash_cooper.summary_table, map(self.weigh, network.features), priors))
        return dash_cooper.SummaryNetwork(network.classes, tables).posterior(instance)

    def worst_prior(self, linked_1: Number, linked_2: Number, low: Number, high: Number) -> Number:
        return cma.worst_prior(linked_1, linked_2, low, high)

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        """The least product of the factors. Each feature has ρ isolated, and linked for a and b."""
        return prod(cma.factor(self.worst_prior(*rho[1:], e, 1 - e), *rho) for rho in rhos)

    def least_ratio(
        self, network: Network, instance: Instance, a: Class, b: Class, epsilon: Number = EPSILON
    ) -> Number:
        rho, cells = dash_cooper.rho, [(self.weigh(f), k) for f, k in network.cells(instance)]
        rhos = [(rho(f, False, a, k), rho(f, True, a, k), rho(f, True, b, k)) for f, k in cells]
        least = self.least_product(rhos, self.read_epsilon(epsilon))
        return network.classes[a] / network.classes[b] * least

    def dominance(self, network: Network, instance: Instance, epsilon: Number = EPSILON) -> Ratios:
        pairs = product(network.classes, repeat=2)
        return {(a, b): self.least_ratio(network, instance, a, b, epsilon) for a, b in pairs}

    def undominated(self, ratios: Ratios) -> list[Class]:
        return cma.undominated(ratios)

    def predict_set(self, network: Network, instance: Instance, epsilon: Number = EPSILON) -> list:
        return self.undominated(self.dominance(network, instance, epsilon))

    def bounds(self, ratios: Ratios) -> tuple[dict[Class, Number], dict[Class, Number]]:
        """Lower and upper P(class), from the least ratios."""
        classes, lower, upper = classes_of(ratios), {}, {}
        for a in classes:
            row = [ratios[a, b] for b in classes]
            lower[a] = 1 / sum(1 / ratio for ratio in row) if all(row) else Fraction(0)
            upper[a] = 1 / sum(ratios[b, a] for b in classes)
        return lower, upper

    # The naive credal classifier

    def imaginary_rows(self, counts: Counts, s: Number) -> tuple[Counts, Number]:
        """The counts with any imaginary rows that are fixed, and the number that stay free."""
        return counts, s

    def ratio(
        self, counts: Counts, instance: Instance, a: Class, b: Class, s: Number, non_mar: Any
    ) -> Quotient:
        return naive_credal.ratio(counts, instance, a, b, s, non_mar)

    def infimum(self, f: Quotient, s: Number) -> Number:
        """The least f(x) over 0 < x < s: a fraction, or 20 digits of it."""
        return cached_infimum(tuple(f.above.elements()), tuple(f.below.elements()), s)

    # MDL discretization (Fayyad and Irani 1993)

    def entropy(self, part: SortedValues) -> Number:
        """The entropy of the class, in bits."""
        counts = Counter(c for _, c in part).values()
        return log2(len(part)) - sum(n * log2(n) for n in counts) / len(part)

    def threshold(self, left: SortedValues, right: SortedValues) -> Number:
        """(log2(n − 1) + Δ)/n: what it costs to describe the cut."""
        parts, n = ([*left, *right], left, right), len(left) + len(right)
        k = [len({c for _, c in part}) for part in parts]
        whole, *halves = (k * self.entropy(part) for k, part in zip(k, parts, strict=True))
        return (log2(n - 1) + log2(3 ** k[0] - 2) - (whole - sum(halves))) / n

    def choose(self, tied: list[int]) -> int:
        """One of the equally good places to cut."""
        return tied[0]

    def cut_between(self, below: Number, above: Number) -> Number:
        """Where the cut lies between two neighbouring values."""
        return (below + above) / 2

    def splits(self, column: SortedValues) -> list[Split]:
        """The best cut of the column and, if it is accepted, those of its halves."""
        n = len(column)
        places = [at for at in range(1, n) if column[at - 1][0] != column[at][0]]
        if len({c for _, c in column}) < 2 or not places:
            return []
        before, gains = self.entropy(column), {}
        for at in places:
            after = at * self.entropy(column[:at]) + (n - at) * self.entropy(column[at:])
            gains[at] = before - after / n
        best = max(gains.values())
        at = self.choose([at for at in places if best - gains[at] < SAME])
        left, right = column[:at], column[at:]
        cut = self.cut_between(left[-1][0], right[0][0])
        split = Split(cut, best, self.threshold(left, right), list(gains.values()))
        if split.gain > split.threshold:
            return [split, *self.splits(left), *self.splits(right)]
        return [split]

    def cut_points(self, values: Iterable[Number], labels: Iterable[Class]) -> list[Number]:
        """The accepted cuts in ascending order. None is a missing value."""
        return accepted(self.splits(sorted_column(values, labels)))

    def bin(self, value: Number, cuts: Sequence[Number]) -> int:
        """The bin of a value, counted from 0."""
        return sum(cut < value for cut in cuts)

    # Active-learning scores (Antonucci, Corani and Gabaglio 2012)

    def credal_uncertainty(self, ratios: Ratios) -> Number:
        """Minus the strongest dominance of one class over another."""
        return -max((r for (a, b), r in ratios.items() if a != b), key=mp.convert)

    def divergence(self, member: Point, mean: Point) -> Number:
        """KL(member ‖ mean) in nats, with 0 log 0 = 0."""
        return sum(p * log(p / q) for p, q in zip(member, mean, strict=True) if p > 0)

    def committee(self, members: Sequence[Point]) -> Number:
        """The mean divergence of the members from their mean."""
        mean = [sum(column) / len(members) for column in zip(*members, strict=True)]
        return sum(self.divergence(member, mean) for member in members) / len(members)

    def vertices(self, lower: Point, upper: Point) -> list[Point]:
        """The vertices of {P: lower ≤ P ≤ upper, Σ P = 1}."""
        return self.distinct([p for p, room in candidates(lower, upper) if room > -SAME])

    def distinct(self, points: list[Point]) -> list[Point]:
        """Each point once."""
        return [p for i, p in enumerate(points) if all(apart(p, q) > SAME for q in points[:i])]


EXACT = Route()


def classes_of(ratios: Ratios) -> list[Class]:
    """The classes of a dominance matrix, in order."""
    return list(dict.fromkeys(a for a, _ in ratios))


@lru_cache(4096, typed=True)  # many cases share a table
def cached_feature(route: Route, table: tuple, s: Number) -> Feature:
    return route.estimate_feature({c: dict(n) for c, n in table}, s)


@lru_cache(4096)
def cached_infimum(above: tuple, below: tuple, s: Number) -> Number:
    bounds = naive_credal.enclosures(Quotient(above, below), s)
    low, high = next((low, high) for low, high in bounds if (high - low) * 10**20 <= high)
    return high if low == high else mp.convert(high)


def sorted_column(values: Iterable[Number], labels: Iterable[Class]) -> SortedValues:
    """The rows that have a value, in its order."""
    return sorted((rational(v), c) for v, c in zip(values, labels, strict=True) if v is not None)


def accepted(splits: list[Split]) -> list[Number]:
    """The cuts that pay for themselves, in ascending order."""
    return sorted(split.cut for split in splits if split.gain > split.threshold)


def candidates(lower: Point, upper: Point) -> Iterator[tuple[Point, Number]]:
    """Put all classes but one at a bound. Yield the point, and how far within its bounds it is."""
    if not all(isinstance(bound, Fraction) for bound in [*lower, *upper]):
        lower, upper = [mp.convert(x) for x in lower], [mp.convert(x) for x in upper]
    ends = list(zip(lower, upper, strict=True))
    for free, (low, high) in enumerate(ends):
        for others in product(*ends[:free], *ends[free + 1 :]):
            rest = 1 - sum(others)
            room = min(rest - low, high - rest)
            if abs(room) < SAME:  # at a bound but for rounding, which must not turn 0 negative
                rest = low if rest - low < SAME else high
            yield [*others[:free], rest, *others[free:]], room


def apart(p: Point, q: Point) -> Number:
    """The largest difference between two points in any class."""
    return max(abs(x - y) for x, y in zip(p, q, strict=True))
