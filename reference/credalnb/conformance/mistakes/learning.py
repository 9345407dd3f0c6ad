"""Mistakes in the counts, in the priors, and in the weights of the average."""

from dataclasses import replace
from typing import Any

from credalnb.conformance.route import EXACT, Mistake
from credalnb.exact.counts import Counts, CountTable, Instance
from credalnb.exact.network import Feature, Network, pool
from credalnb.exact.numbers import HALF, Number, rational


def with_missing_as(state: object, table: CountTable, counts: Counts) -> CountTable:
    """A table in which the rows that lack the feature are counted under `state`."""
    return {
        c: {**n, state: n.get(state, 0) + counts.classes[c] - sum(n.values())}
        for c, n in table.items()
    }


class MissingAsCategory(Mistake):
    """A feature that has missing training cells gets one more state, which stands for them."""

    name = "missing as a category"
    fix = "Skip a missing cell: it adds to no count, and its factor in a prediction is 1."

    def tabulate(self, counts: Counts) -> Counts:
        def widen(table: CountTable) -> CountTable:
            wider = with_missing_as(None, table, counts)
            return wider if any(n[None] for n in wider.values()) else table

        return Counts(counts.classes, [widen(table) for table in counts.tables])


class MissingAsCategoryEverywhere(MissingAsCategory):
    """Every feature gets one more state, which stands for a missing cell."""

    def tabulate(self, counts: Counts) -> Counts:
        return Counts(counts.classes, [with_missing_as(None, t, counts) for t in counts.tables])


class UnseenStatesDropped(Mistake):
    """A feature's states are taken from the training rows, so r_i can be too small."""

    name = "states taken from the rows"
    fix = "Take r_i from n_states. A state that no row has still gets its prior count."

    def tabulate(self, counts: Counts) -> Counts:
        def narrow(table: CountTable) -> CountTable:
            seen = {k for n in table.values() for k in n if n[k]}
            return {c: {k: n[k] for k in n if k in seen or not seen} for c, n in table.items()}

        return Counts(counts.classes, [narrow(table) for table in counts.tables])


class StopAtMissing(Mistake):
    """The loop over the instance's cells ends at the first that is missing."""

    name = "break for continue at a missing cell"
    fix = "Skip a missing cell, and go on to the next feature."

    def observe(self, instance: Instance) -> Instance:
        return [None if None in instance[:i] else k for i, k in enumerate(instance)]


class IsolatedPriorSplit(Mistake):
    """An isolated feature gets the prior count s/(C r_i) per state, as a linked one does."""

    name = "the other reading of the isolated prior"
    fix = "Give each state of an isolated feature s/r_i: the linked counts, summed over classes."

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        """The prior count that a feature's states share: in each class, and when isolated."""
        return s / n_classes, s / n_classes

    def estimate_feature(self, table: CountTable, strength: Number) -> Feature:
        per_class, pooled = self.prior_rows(strength, len(table), len(pool(table)))
        one = super().estimate_feature(table, per_class * len(table))
        other = super().estimate_feature(table, pooled)
        return replace(other, linked=one.linked, linked_likelihood=one.linked_likelihood)


class IsolatedLikelihoodSplit(IsolatedPriorSplit):
    """An isolated feature gets s/(C r_i) per state in its marginal likelihood only."""

    def estimate_feature(self, table: CountTable, strength: Number) -> Feature:
        right = EXACT.estimate_feature(table, strength)
        return replace(super().estimate_feature(table, strength), isolated=right.isolated)


class LinkedPriorWhole(IsolatedPriorSplit):
    """A linked feature gets the prior count s/r_i per state in every class."""

    name = "linked prior not shared among the classes"
    fix = "Give each state of a linked feature s/(C r_i) in each class."

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        return s, s


class LaplaceFeatures(IsolatedPriorSplit):
    """Every count of a feature gets a prior count of 1."""

    name = "Laplace smoothing"
    fix = "Use the prior counts s/C for a class, s/(C r_i) if linked and s/r_i if isolated."

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        return rational(n_states), rational(n_states)


class Laplace(LaplaceFeatures):
    """Every count, of a class or of a feature, gets a prior count of 1."""

    def estimate(self, counts: Counts, strength: Number = 1) -> Network:
        return super().estimate(counts, len(counts.classes))


class StrengthFixed(Mistake):
    """The estimates use s = 1 whatever the case says."""

    name = "prior strength fixed at 1"
    fix = "Read s from the case's strength."

    def estimate(self, counts: Counts, strength: Number = 1) -> Network:
        return super().estimate(counts, 1)


class NoMarginalLikelihood(Mistake):
    """The graphs are weighted by their prior alone, so the data never favour a link."""

    name = "weights without the marginal likelihood"
    fix = "Multiply each estimate by its marginal likelihood: ρ = θ M (Eq. 9)."

    def weigh(self, feature: Feature) -> Feature:
        """A feature with the likelihoods by which its two forms are weighted."""
        return replace(feature, linked_likelihood=1, isolated_likelihood=1)

    def rho(self, feature: Feature, *rest: Any) -> Number:
        return super().rho(self.weigh(feature), *rest)

    def link_probability(self, feature: Feature, p: Number = HALF) -> Number:
        return super().link_probability(self.weigh(feature), p)


class Underflow(NoMarginalLikelihood):
    """Likelihoods or their products are held as plain floats, which round to 0 on large data."""

    name = "underflow"
    fix = "Keep logarithms: use log Γ, take w = expit(logit p + log B), and sum the log factors."

    def weigh(self, feature: Feature) -> Feature:
        linked, isolated = float(feature.linked_likelihood), float(feature.isolated_likelihood)
        return replace(feature, linked_likelihood=linked, isolated_likelihood=isolated)


class LinkPriorReversed(Mistake):
    """p_i is used as the probability that the feature is isolated."""

    name = "link prior reversed"
    fix = "Weigh the linked form by p_i and the isolated form by 1 − p_i (Eq. 10)."

    def read_link_prior(self, link_prior: Number, n_features: int) -> list[Number]:
        return [1 - p for p in super().read_link_prior(link_prior, n_features)]


class LinkPriorFlat(Mistake):
    """Every link has the prior probability 1/2 whatever the case says."""

    name = "link prior fixed at 1/2"
    fix = "Read p_i from the case's link_prior."

    def read_link_prior(self, link_prior: Number, n_features: int) -> list[Number]:
        return [HALF] * n_features
