"""Chapter 3: averaging by enumeration."""

from fractions import Fraction

from credalnb.conformance.mistakes import MISTAKES
from credalnb.course.checking import AnswerKey
from credalnb.exact import Feature, Network, dash_cooper, learn
from credalnb.exact.enumeration import graph_prior, graph_weights, posterior
from credalnb.exact.numbers import HALF, Number, normalize
from credalnb.examples import EMAILS


def prior(key: AnswerKey) -> None:
    priors = [Fraction(1, 10), HALF, Fraction(3, 4)]
    key.answer = graph_prior((False, False, True), priors)
    key.wrong(priors[2], "The other two features must also turn out isolated.")
    key.wrong(graph_prior((True, True, True), priors), "That is the graph with every link.")


def sceptic(key: AnswerKey) -> None:
    network = Network({}, 1, [Feature({}, {}, bayes_factor, 1) for bayes_factor in (9, 3)])
    hers, flat = (normalize(graph_weights(network, p)) for p in (Fraction(1, 10), HALF))
    key.answer = hers[False, False]
    key.wrong(flat[False, False], "That is the agnostic's answer. Bring in the sceptic's prior.")
    key.wrong(Fraction(81, 100), "That is her prior. Now bring in the data.")


def unweighted(key: AnswerKey) -> None:
    mails, priors = [("yes", "no"), ("no", "yes")], [[HALF, HALF], [Fraction(1, 10), HALF]]
    prior_only, data_only = MISTAKES["NoMarginalLikelihood"], MISTAKES["LinkPriorFlat"]
    key.cases = [(learn(EMAILS), mail, p) for mail in mails for p in priors]
    key.answer = posterior
    key.wrong(
        prior_only.posterior, "It still differs from BMA, which gives the unsigned offer 62.5%."
    )
    key.wrong(data_only.posterior, "Now the prior has dropped out of the weights.")
    key.forbidden = ["credalnb.exact.enumeration.joint", "credalnb.exact.dash_cooper.joint"]


def linked_share(key: AnswerKey) -> None:
    def unscaled(network: Network, i: int) -> Number:
        return sum(weight for g, weight in graph_weights(network).items() if g[i])

    key.cases = [(learn(EMAILS * copies), i) for copies in (1, 2) for i in (0, 1)]
    key.answer = lambda network, i: dash_cooper.link_probability(network.features[i])
    key.wrong(unscaled, "Those weights do not sum to 1 over all the graphs. Scale them.")
    key.forbidden = ["credalnb.exact.dash_cooper.link_probability"]


def updated_weight(key: AnswerKey) -> None:
    w, e1, e2 = key.symbols("w e1 e2")
    key.answer = normalize({1: w * e1, 2: (1 - w) * e2})[1]
    key.wrong(w, "That averages after scaling. The new features should move the weight.")
    key.wrong(w * e1, "The two weights must sum to 1.")
