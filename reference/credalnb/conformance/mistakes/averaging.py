"""Mistakes in the isolated form of a feature, and in the weights of the average."""

from dataclasses import replace

from credalnb.conformance.mistakes.mistake import Convention, Mistake
from credalnb.exact.counts import CountTable
from credalnb.exact.network import Feature, estimates, pool
from credalnb.exact.numbers import Number


class IsolatedPriorSplit(Convention):
    """An isolated feature gets the prior count s/(C r_i) per state, as a linked one does."""

    title = "the other reading of the isolated prior"
    fix = "Give each state of an isolated feature s/r_i: the linked counts, summed over classes."

    def prior_rows(self, s: Number, n_classes: int, n_states: int) -> tuple[Number, Number]:
        return s / n_classes, s / n_classes


class IsolatedLikelihoodSplit(IsolatedPriorSplit):
    """An isolated feature gets s/(C r_i) per state in its marginal likelihood only."""

    kind = "bug"

    def estimate_feature(self, table: CountTable, s: Number) -> Feature:
        return replace(super().estimate_feature(table, s), isolated=estimates(pool(table), s))


class NoMarginalLikelihood(Mistake):
    """The graphs are weighted by their prior alone, so the data never favour a link."""

    title = "weights without the marginal likelihood"
    fix = "Multiply each estimate by its marginal likelihood: ρ = θ M (Eq. 9)."

    def weigh(self, feature: Feature) -> Feature:
        return Feature(feature.linked, feature.isolated, 1, 1)


class Underflow(Mistake):
    """Likelihoods or their products are held as plain floats, which round to 0 on large data."""

    title = "underflow"
    fix = "Keep logarithms: use log Γ, take w = expit(logit p + log B), and sum the log factors."

    def weigh(self, feature: Feature) -> Feature:
        linked, isolated = float(feature.linked_likelihood), float(feature.isolated_likelihood)
        return Feature(feature.linked, feature.isolated, linked, isolated)


class LinkPriorReversed(Mistake):
    """p_i is used as the probability that the feature is isolated."""

    title = "link prior reversed"
    fix = "Weigh the linked form by p_i and the isolated form by 1 − p_i (Eq. 10)."

    def read_link_prior(self, link_prior: Number, n_features: int) -> list[Number]:
        return [1 - p for p in super().read_link_prior(link_prior, n_features)]


class LinkPriorFlat(Convention):
    """Every link has the prior probability {:g}, whatever the case says."""

    title = "link prior fixed at {:g}"
    fix = "Read p_i from the case's link_prior."
    parameter, usual = "link_prior", (0.5, 0.1, 0.25, 0.75, 0.9, 1)
    link_prior = 0.5

    def read_link_prior(self, link_prior: Number, n_features: int) -> list[Number]:
        return super().read_link_prior(self.link_prior, n_features)
