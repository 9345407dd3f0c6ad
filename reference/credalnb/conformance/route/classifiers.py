"""The steps of BMA, CMA and the naive credal classifier. Each calls `credalnb.exact`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, TypeAlias

from credalnb.conformance.route import precision
from credalnb.exact import cma, dash_cooper, naive_credal
from credalnb.exact.counts import Class, Counts, Instance, Table, count
from credalnb.exact.dash_cooper import rho
from credalnb.exact.network import Feature, Network, estimates, marginal_likelihood
from credalnb.exact.numbers import EPSILON, HALF, Number, read_epsilon, read_strength
from credalnb.exact.polynomials import Line, Quotient

Ratios: TypeAlias = Mapping[tuple[Class, Class], Number]  # exp D[a, b]
PerClass: TypeAlias = dict[Class, Number]

ONE = Fraction(1)
MAX_EXACT_ROWS = 1000  # beyond this, marginal likelihoods have 50 digits instead of all


class ClassifierSteps:
    """Methods named after a function of `credalnb.exact` take the same arguments."""

    def learn(
        self, rows: Iterable[Sequence[Any]], strength: Number = 1, **declared: Any
    ) -> Network:
        """Count rows whose last cell is the class, then estimate every node."""
        return self.estimate(self.tabulate(count(rows, **declared)), strength)

    def tabulate(self, counts: Counts) -> Counts:
        """The tables that the models learn from."""
        return counts

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        """α_ij, the prior count that a feature's states share: linked, and isolated."""
        return s / n_classes, s

    def class_prior_rows(self, s: Number, n_classes: int) -> Number:
        """α_0, the prior count that the classes share."""
        return s

    def estimate(self, counts: Counts, strength: Number = 1) -> Network:
        """Every node's estimates (Eq. 3) and marginal likelihoods (Eq. 4)."""
        s, n_classes = read_strength(strength), len(counts.classes)
        small = sum(counts.classes.values()) <= MAX_EXACT_ROWS

        def likelihood(n: Mapping[Any, int], alpha: Number) -> Number:
            return _likelihood(tuple(n.values()), alpha, small)

        def feature(table: Table) -> Feature:
            pooled = {k: sum(n[k] for n in table.values()) for k in next(iter(table.values()))}
            linked, isolated = self.prior_rows(s, n_classes, len(pooled))
            return Feature(
                {c: estimates(n, linked) for c, n in table.items()},
                estimates(pooled, isolated),
                prod(likelihood(n, linked) for n in table.values()),
                likelihood(pooled, isolated),
            )

        alpha = self.class_prior_rows(s, n_classes)
        features = [*map(feature, counts.tables)]
        return Network(
            estimates(counts.classes, alpha), likelihood(counts.classes, alpha), features
        )

    def weigh(self, feature: Feature) -> Feature:
        """A feature with the marginal likelihoods by which the average weighs its two forms."""
        return feature

    def link_prior(self, p: Number) -> Number:
        """The prior probability that a feature is linked (Eq. 8)."""
        return p

    def link_probability(self, feature: Feature, p: Number = HALF) -> Number:
        """w_i, the probability of the link after the data."""
        return dash_cooper.link_probability(self.weigh(feature), self.link_prior(p))

    def posterior(self, network: Network, instance: Instance, link_prior: Any = HALF) -> PerClass:
        """P(class | instance) by Bayesian model averaging (Eq. 10)."""
        each = link_prior if isinstance(link_prior, list) else [link_prior] * len(instance)
        weighed = Network(network.classes, 1, [*map(self.weigh, network.features)])
        return dash_cooper.posterior(weighed, instance, [*map(self.link_prior, each)])

    def naive_posterior(self, network: Network, instance: Instance) -> PerClass:
        """P(class | instance) by naive Bayes, which links every feature."""
        tables = [feature.linked for feature in network.features]
        return dash_cooper.SummaryNetwork(network.classes, tables).posterior(instance)

    def least_factor(
        self, isolated: Number, linked_1: Number, linked_2: Number, e: Number
    ) -> Number:
        """One feature's least factor of P(c1)/P(c2), for link priors in [e, 1 − e] (Eq. 14)."""
        return cma.least_factor(isolated, linked_1, linked_2, e)

    def least_product(self, rhos: list[tuple[Number, Number, Number]], e: Number) -> Number:
        """The least product of the factors, given each feature's three ρ (Eq. 13)."""
        return prod(self.least_factor(*three, e) for three in rhos)

    def dominance(self, network: Network, instance: Instance, epsilon: Number = EPSILON) -> Ratios:
        """CMA's least P(a)/P(b) for each ordered pair of classes."""
        cells = [(self.weigh(f), k) for f, k in network.cells(instance)]
        isolated = [rho(f, False, None, k) for f, k in cells]
        linked = {c: [rho(f, True, c, k) for f, k in cells] for c in network.classes}
        theta, e = network.classes, read_epsilon(epsilon)

        def least_ratio(a: Class, b: Class) -> Number:
            rhos = [*zip(isolated, linked[a], linked[b], strict=True)]
            return theta[a] / theta[b] * (1 if a == b else self.least_product(rhos, e))

        return {(a, b): least_ratio(a, b) for a, b in product(theta, repeat=2)}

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
        s = read_strength(s)
        return self.infimum(naive_credal.ratio(counts, instance, a, b, s, non_mar), s)

    def infimum(self, f: Quotient, s: Number) -> Number:
        """The infimum of the naive credal ratio f(x) over 0 < x < s."""
        return _infimum(tuple(f.above.elements()), tuple(f.below.elements()), s)

    def naive_dominance(
        self,
        counts: Counts,
        instance: Instance,
        strength: Number = 1,
        non_mar: Collection[int] = (),
    ) -> Ratios:
        """The naive credal classifier's least P(a)/P(b) for each ordered pair of classes."""
        return {
            (a, b): self.naive_ratio(counts, instance, a, b, strength, non_mar) if a != b else ONE
            for a, b in product(counts.classes, repeat=2)
        }

    def bounds(self, ratios: Ratios) -> tuple[PerClass, PerClass]:
        """Lower and upper P(class), from the least ratios."""
        classes = classes_of(ratios)

        def lower(a: Class) -> Number:
            row = [ratios[a, b] for b in classes]
            return Fraction(0) if 0 in row else 1 / sum(r**-1 for r in row)

        return (
            {a: lower(a) for a in classes},
            {a: 1 / sum(ratios[b, a] for b in classes) for a in classes},
        )

    def undominated(self, ratios: Ratios) -> list[Class]:
        """The classes that no other dominates (Fig. 1)."""
        return cma.undominated(ratios)

    def predict_set(self, network: Network, instance: Instance, epsilon: Number = EPSILON) -> list:
        """CMA's set of classes."""
        return self.undominated(self.dominance(network, instance, epsilon))


def classes_of(ratios: Ratios) -> list[Class]:
    """The classes of a dominance matrix, in order."""
    return [*dict.fromkeys(a for a, _ in ratios)]


@lru_cache(16384)  # a diagnosis replays the same cases under many mistakes
def _likelihood(counts: tuple[int, ...], alpha: Number, exactly: bool) -> Number:
    function = marginal_likelihood if exactly else precision.marginal_likelihood
    return function(dict(enumerate(counts)), alpha)


@lru_cache(4096)
def _infimum(above: tuple[Line, ...], below: tuple[Line, ...], s: Number) -> Number:
    bounds = naive_credal.enclosures(Quotient(above, below), s)
    low, high = next((low, high) for low, high in bounds if (high - low) * 10**20 <= high)
    return high if low == high else precision.mp.convert(high)
