"""Chapter 2b: where the estimates come from."""

from collections import defaultdict
from fractions import Fraction
from functools import partial
from math import prod

from credalnb.course.checking import AnswerKey
from credalnb.exact.network import estimates, marginal_likelihood
from credalnb.exact.numbers import HALF, Number

Rows = list[tuple[int, ...]]


def informed_prior(key: AnswerKey) -> None:
    counts = {"morning": 2, "afternoon": 0, "night": 1}
    # Parameters of 1, 1 and 4 are an even prior of three rows, and three more rows at night.
    key.answer = estimates(counts | {"night": 1 + 3}, Fraction(3))["night"]
    key.wrong(Fraction(1, 3), "That ignores the large parameter of the night.")
    key.wrong(Fraction(4, 6), "That is the prior mean. Add the three e-mails.")


def prior_weight(key: AnswerKey) -> None:
    alpha, n = key.symbols("alpha n")
    key.answer = 2 * estimates({"never seen": 0, "always seen": n}, alpha)["never seen"]
    key.wrong(1 - key.answer, "That is the weight of the data.")


def any_network(key: AnswerKey) -> None:
    def score(rows: Rows, parents: Rows, share: Fraction = HALF) -> Number:
        """A distribution's prior is multiplied by `share` for each parent of its node."""
        counts: dict[tuple, dict[int, int]] = defaultdict(lambda: {0: 0, 1: 0})
        for row in rows:
            for i, columns in enumerate(parents):
                counts[i, tuple(row[j] for j in columns)][row[i]] += 1
        return prod(marginal_likelihood(n, share ** len(given)) for (_, given), n in counts.items())

    rows = [(0, 0, 0), (0, 1, 0), (0, 0, 0), (1, 1, 0), (1, 0, 1), (1, 0, 1), (1, 0, 0)]
    graphs = [[(), (), ()], [(2,), (2,), ()], [(), (0,), (0, 1)], [(1, 2), (), ()]]
    key.cases = [(rows[:n], parents) for n in (3, 7) for parents in graphs]
    key.cases += [([(*row, row[0]) for row in rows], [(), (), (), (0, 1, 2)])]
    key.answer = score
    unshared = partial(score, share=Fraction(1))
    key.wrong(unshared, "Each distribution got a whole imaginary row. Those of one node share it.")
