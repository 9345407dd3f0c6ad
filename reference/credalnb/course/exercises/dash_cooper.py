"""Chapter 4: Dash and Cooper's product."""

from fractions import Fraction
from functools import partial
from itertools import pairwise
from math import prod

from credalnb.conformance.mistakes import MISTAKES
from credalnb.course.checking import AnswerKey
from credalnb.exact import Feature, Network, learn
from credalnb.exact.counts import Instance
from credalnb.exact.dash_cooper import link_probability, posterior, rho, summary_table
from credalnb.exact.numbers import normalize
from credalnb.examples import EMAILS

suspect = MISTAKES["LinkPriorReversed"]


def link(key: AnswerKey) -> None:
    offer = learn(EMAILS).features[0]
    key.answer = w = link_probability(offer, Fraction(1, 10))
    key.wrong(w / (1 - w), "Those are the odds. Turn them back into a probability.")
    key.wrong(Fraction(16, 70), "The Bayes factor multiplies the odds, not the probability.")
    key.wrong(link_probability(offer), "That starts from the flat prior.")


def cut_off(key: AnswerKey) -> None:
    network, mail = learn(EMAILS), ("yes", None)
    linked = posterior(network, mail, link_prior=1)["spam"]
    unweighted = MISTAKES["NoMarginalLikelihood"].posterior(network, mail)["spam"]
    key.answer = posterior(network, mail)["spam"]
    key.wrong(linked, "That is naive Bayes. Average each linked estimate with the isolated one.")
    key.wrong(unweighted, "The weight is the posterior w, not the prior p.")
    key.nudge = "Find θ*, multiply by the probability of the class, and scale the two to sum to 1."


def shrinkage(key: AnswerKey) -> None:
    theta_a, theta_b, B, p = key.symbols("theta_a theta_b B p")
    blend = summary_table(Feature({"a": {0: theta_a}, "b": {0: theta_b}}, {0: 1}, B, 1), p)
    key.answer = blend["a"][0] - blend["b"][0]
    key.wrong(p * (theta_a - theta_b), "θ* uses the posterior probability of the link.")
    key.wrong(p * B * (theta_a - theta_b), "p B is not yet a probability.")


def imitation(key: AnswerKey) -> None:
    mails = [("yes", "no"), ("no", "yes")]
    key.cases = [(learn(EMAILS), mail, Fraction(n, 10)) for mail in mails for n in (2, 5, 7)]
    key.answer = lambda network, mail, p: suspect.posterior(network, mail, p)["spam"]
    key.wrong(
        lambda network, mail, p: posterior(network, mail, p)["spam"],
        "That is the right answer. Make it go wrong as the suspect does.",
    )


def best_graph(key: AnswerKey) -> None:
    def links(network: Network, p: Fraction) -> list[Fraction]:
        return [link_probability(feature, p) for feature in network.features]

    wide = learn((*row[:-1] * 15, row[-1]) for row in EMAILS)
    key.cases = [(network, Fraction(n, 10)) for network in (learn(EMAILS), wide) for n in (1, 5)]
    key.answer = lambda network, p: prod(max(w, 1 - w) for w in links(network, p))
    key.wrong(
        lambda network, p: prod(links(network, p)),
        "That is the graph with every link. Some features are likelier to be isolated.",
    )
    key.wrong(
        lambda network, p: prod(w for w in links(network, p) if w > 0.5),
        "An isolated feature contributes a factor too.",
    )
    key.max_steps = 200_000


def few_links(key: AnswerKey) -> None:
    def answer(network: Network, instance: Instance, k: int, exactly: bool = False) -> dict:
        joint = {}
        for c, theta in network.classes.items():
            sums = [1]  # sums[j] is the sum over the graphs with j links
            for f, state in network.cells(instance):
                isolated, linked = rho(f, False, c, state), rho(f, True, c, state)
                sums = [linked * fewer + isolated * same for fewer, same in pairwise([0, *sums, 0])]
            joint[c] = theta * (sums[k] if exactly else sum(sums[: k + 1]))
        return normalize(joint)

    forty = learn((*row[:-1] * 20, row[-1]) for row in EMAILS)
    key.cases = [(learn(EMAILS), ("yes", "no"), k) for k in range(3)] + [(forty, ("yes",) * 40, 20)]
    key.answer = answer
    key.wrong(partial(answer, exactly=True), "That has exactly k links. Add the graphs with fewer.")
    key.max_steps = 5_000_000
