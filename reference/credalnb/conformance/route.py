"""The exact route as a class with a method for each step, so that a mistake can override one.

Examples:
    >>> from credalnb.examples import EMAILS
    >>> route = Route()
    >>> route.predict_set(route.learn(EMAILS), ("yes", "no"), epsilon=0.1)
    ['ham', 'spam']
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, wraps
from itertools import product
from types import FunctionType
from typing import Any, ClassVar, NamedTuple, TypeAlias

import mpmath

from credalnb.exact import cma, dash_cooper, naive_credal, network
from credalnb.exact.counts import Class, Counts, CountTable, Instance, count
from credalnb.exact.network import Feature, Network
from credalnb.exact.numbers import Number, rational
from credalnb.exact.polynomials import Quotient

Ratios: TypeAlias = Mapping[tuple[Class, Class], Number]  # exp D[a, b]
Point: TypeAlias = Sequence[Number]  # a probability for each class
SortedValues: TypeAlias = Sequence[tuple[Number, Class]]  # a column's values, with their classes

# What is irrational, or too long for a fraction, has 50 digits. mpmath gives the same digits on
# every machine, which the platform's `log` does not.
mp = mpmath.mp.clone()
mp.dps = 50

SAME = 1e-18  # computed numbers this close are taken as equal
MAX_EXACT_ROWS = 1000  # beyond this, a marginal likelihood has too many digits for a fraction
EXACT_RISING, ROUNDED_RISING = lru_cache(4096)(network.rising), lru_cache(4096)(mp.rf)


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


def calling(function: Any, **steps: Callable) -> Callable:
    """A copy of a function that calls these steps in place of those of its own module."""
    names = function.__globals__ | steps
    return FunctionType(function.__code__, names, None, function.__defaults__)


def step(function: Callable) -> Any:
    """A function of `credalnb.exact` as a method. Where it calls a step, it calls its route's."""

    @cache
    def bound(route: "Route") -> Callable:
        return calling(function, **{name: getattr(route, name) for name in vars(Route)})

    return wraps(function)(lambda route, *given, **named: bound(route)(*given, **named))


class Route:
    """Every step of every algorithm, done right."""

    # BMA, CMA and the naive credal classifier

    estimate = step(network.estimate)
    read_link_prior = step(dash_cooper.read_link_prior)
    rho = step(dash_cooper.rho)
    link_probability = step(dash_cooper.link_probability)
    joint = step(dash_cooper.joint)
    posterior = step(dash_cooper.posterior)
    worst_prior = step(cma.worst_prior)
    least_factor = lru_cache(4096, typed=True)(step(cma.least_factor))  # rows share their factors
    least_ratio = step(cma.least_ratio)
    dominance = step(cma.dominance)
    undominated = step(cma.undominated)
    predict_set = step(cma.predict_set)
    evidence = step(naive_credal.evidence)
    ratio = step(naive_credal.ratio)

    def learn(self, rows: Any, strength: Number = 1, **declared: Any) -> Network:
        """Count rows whose last cell is the class, then estimate every node."""
        return self.estimate(self.tabulate(count(rows, **declared)), strength)

    def tabulate(self, counts: Counts) -> Counts:
        """The tables that the models learn from."""
        return counts

    def observe(self, instance: Instance) -> Instance:
        """The cells of a case's instance that the models see."""
        return instance

    def marginal_likelihood(self, counts: Mapping[Any, int], alpha: Number) -> Number:
        """Eq. (4), for the class node."""
        return likelihood_for(sum(counts.values()))(counts, alpha)

    def estimate_feature(self, table: CountTable, strength: Number) -> Feature:
        """Learn a feature both ways."""
        return cached_feature(tuple((c, tuple(n.items())) for c, n in table.items()), strength)

    def infimum(self, f: Quotient, s: Number) -> Number:
        """The least naive credal ratio f(x) over 0 < x < s: a fraction, or 20 digits of it."""
        return cached_infimum(tuple(f.above.elements()), tuple(f.below.elements()), s)

    def bounds(self, ratios: Ratios) -> tuple[dict[Class, Number], dict[Class, Number]]:
        """Lower and upper P(class), from the least ratios."""
        classes, lower, upper = classes_of(ratios), {}, {}
        for a in classes:
            row = repeats([ratios[a, b] for b in classes])
            is_zero = any(ratio == 0 for ratio, _ in row)
            lower[a] = Fraction(0) if is_zero else 1 / sum(n * ratio**-1 for ratio, n in row)
            upper[a] = 1 / sum(n * ratio for ratio, n in repeats([ratios[b, a] for b in classes]))
        return lower, upper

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


class Mistake(Route):
    """The exact route with one step done wrong. A subclass's docstring says what it does."""

    name: ClassVar[str]  # shared by the variants of one mistake
    fix: ClassVar[str]  # what to do instead

    @property
    def what(self) -> str:
        return str(type(self).__doc__)


def classes_of(ratios: Ratios) -> list[Class]:
    """The classes of a dominance matrix, in order."""
    return list(dict.fromkeys(a for a, _ in ratios))


def repeats(ratios: Collection[Number]) -> list[tuple[Number, int]]:
    """Each ratio with how often it occurs. Classes that have the same counts share their ratios."""
    distinct = {id(ratio): ratio for ratio in ratios}  # to hash a fraction is as slow as to add it
    return [(distinct[key], n) for key, n in Counter(map(id, ratios)).items()]


def likelihood_for(rows: int) -> Callable:
    """Eq. (4) for a table of so many rows: in fractions, or to 50 digits."""
    rising = EXACT_RISING if rows <= MAX_EXACT_ROWS else ROUNDED_RISING
    return calling(network.marginal_likelihood, rising=rising)


@lru_cache(4096)  # a diagnosis replays the same cases under many mistakes
def cached_feature(items: tuple, strength: Number) -> Feature:
    table = {c: dict(n) for c, n in items}
    likelihood = likelihood_for(sum(network.pool(table).values()))
    return calling(network.estimate_feature, marginal_likelihood=likelihood)(table, strength)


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
