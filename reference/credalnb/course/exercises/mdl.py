"""Chapter 8: cutting numbers into bins."""

from collections.abc import Callable
from math import log

import numpy as np

from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.route import Route
from credalnb.course.checking import AnswerKey
from credalnb.vectorized.arrays import Bools, Floats, Ints
from credalnb.vectorized.mdl import bin_codes, cut_points, gain_and_cost


def gain(key: AnswerKey) -> None:
    bits, cost = gain_and_cost(np.array([1, 2]), np.array([4, 0]))
    whole, _ = gain_and_cost(np.array([5, 0]), np.array([0, 2]))
    left, _ = gain_and_cost(np.array([1, 0]), np.array([0, 2]))
    key.answer = bits
    key.wrong(bits * log(2), "That is in nats. Take the logarithms to base 2.")
    key.wrong(whole - bits, "That is the entropy that remains. How much has gone?")
    key.wrong(whole - left / 2, "The sides differ in size. Weigh each by its rows.")
    key.wrong(left - 3 * left / 7, "The seventh e-mail changes the entropy of the whole too.")
    key.wrong(cost, "That is the cut's cost.")


def perfect_cut(key: AnswerKey) -> None:
    n, classes, entropy = key.symbols("n"), 2, 1
    key.answer = (n - 1) * (3**classes - 2) / 2 ** (classes * entropy)
    key.wrong((n - 1) * (3**classes - 2), "The sides have no entropy, but the whole has.")
    key.wrong(n - 1, "That pays for the place of the cut. Add Δ.")


def hidden_bins(key: AnswerKey) -> None:
    def answer(values: Floats, labels: Ints, hidden: Bools) -> Ints:
        return bin_codes(values[hidden], cut_points(values[~hidden], labels[~hidden]))

    def leaky(values: Floats, labels: Ints, hidden: Bools) -> Ints:
        return bin_codes(values[hidden], cut_points(values, labels))

    def refitted(values: Floats, labels: Ints, hidden: Bools) -> Ints:
        return bin_codes(values[hidden], cut_points(values[hidden], labels[hidden]))

    rows = np.arange(24)
    key.cases = [(rows * 1.0, (rows >= 9) * 1, (rows >= 8) & (rows < 16))]
    key.cases += [(rows * 0.5, rows // 8, rows % 4 == 0)]
    key.answer = answer
    key.wrong(leaky, "Your cuts have seen the classes of the test rows.")
    key.wrong(refitted, "The test rows must not get cuts of their own.")


def all_cuts(key: AnswerKey) -> None:
    def by(route: Route) -> Callable[[Floats, Ints], list[float]]:
        return lambda values, labels: [float(x) for x in route.cut_points(values, labels)]

    words, is_spam = [35.0, 80.0, 120.0, 200.0, 20.0, 50.0], [0, 0, 0, 0, 1, 1]
    key.cases = [(np.tile(words, copies), np.tile(is_spam, copies)) for copies in (1, 2, 3, 10, 11)]
    key.answer = by(Route())
    key.wrong(by(MISTAKES["EntropyInNats"]), "Compare its gain at 65 words with the chapter's.")
    key.wrong(by(MISTAKES["OneCutOnly"]), "Each side of an accepted cut must be tried again.")
    key.wrong(by(MISTAKES["CutAtValue"]), "A cut lies halfway between two values.")
    key.forbidden = ["credalnb.vectorized.mdl.cut_points"]
