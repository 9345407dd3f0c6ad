"""Dash and Cooper's product: the average over 2^N graphs in N steps (Eqs. 9-10)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod

from credalnb.exact.counts import Class, Instance, State
from credalnb.exact.network import Feature, Network
from credalnb.exact.numbers import HALF, Number, normalize, read_link_prior


def rho(feature: Feature, is_linked: bool, c: Class, state: State) -> Number:
    """An estimate times its marginal likelihood (Eq. 9)."""
    return feature.theta(is_linked, c, state) * feature.likelihood(is_linked)


def mixture(p: Number, isolated: Number, linked: Number) -> Number:
    """The isolated value with probability 1 − p, the linked one with probability p."""
    return (1 - p) * isolated + p * linked


def joint(network: Network, instance: Instance, link_prior: Number = HALF) -> dict[Class, Number]:
    """P(x, d) for each class: one factor per feature (Eq. 10)."""
    priors = read_link_prior(link_prior, len(network.features))
    cells = list(zip(priors, network.cells(instance), strict=True))

    def factors(c: Class) -> Number:
        return prod(mixture(p, rho(f, False, c, k), rho(f, True, c, k)) for p, (f, k) in cells)

    return {
        c: theta * network.class_likelihood * factors(c) for c, theta in network.classes.items()
    }


def posterior(
    network: Network, instance: Instance, link_prior: Number = HALF
) -> dict[Class, Number]:
    """P(class | instance, d) by Bayesian model averaging."""
    return normalize(joint(network, instance, link_prior))


def link_probability(feature: Feature, p: Number = HALF) -> Number:
    """w_i: the probability of the link after the data, if it was p before (Bayes' rule)."""
    [p] = read_link_prior(p, 1)
    evidence = mixture(p, feature.isolated_likelihood, feature.linked_likelihood)
    return p * feature.linked_likelihood / evidence


@dataclass(frozen=True)
class SummaryNetwork:
    """One naive Bayes network that predicts as the whole average does."""

    classes: Mapping[Class, Number]  # θ_0
    tables: Sequence[Mapping[Class, Mapping[State, Number]]]  # θ*_ijk

    def posterior(self, instance: Instance) -> dict[Class, Number]:
        """P(class | instance) by plain naive Bayes."""
        cells = list(zip(self.tables, instance, strict=True))
        return normalize(
            {c: p * prod(table[c].get(k, 1) for table, k in cells) for c, p in self.classes.items()}
        )


def summary_table(feature: Feature, p: Number) -> dict[Class, dict[State, Number]]:
    """θ*_ijk = (1 − w_i) θ^∅_ik + w_i θ^C_ijk."""
    w = link_probability(feature, p)
    return {
        c: {k: mixture(w, feature.isolated[k], theta) for k, theta in linked.items()}
        for c, linked in feature.linked.items()
    }


def summary_network(network: Network, link_prior: Number = HALF) -> SummaryNetwork:
    """Fold the 2^N networks into one."""
    priors = read_link_prior(link_prior, len(network.features))
    return SummaryNetwork(network.classes, [*map(summary_table, network.features, priors)])
