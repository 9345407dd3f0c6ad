"""Deal each student a different small table, and work it through with the exact route."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import prod

from credalnb.exact import cma, learn

CLASSES = ("spam", "ham")
STATES = ("yes", "no")
STRENGTH = 4  # one imaginary row to a cell, so that no sum holds a fraction
EPSILON = Fraction(1, 4)
PRIORS = (EPSILON, Fraction(1, 2), 1 - EPSILON)
EASY, WORKABLE = 99, 299  # the largest numerator or denominator of any feature's factor

Row = tuple[str, ...]
# The rows of each class; then, for each feature, how many of them agree with the new e-mail.
Shape = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Worksheet:
    """A table, an e-mail to classify, and the answers to each step, one row for each feature."""

    rows: list[Row]
    mail: Row
    estimates: list[list[Fraction]]  # θ in spam, in ham, and isolated
    evidence: list[list[Fraction]]  # M linked, M isolated, and B
    factors: list[list[Fraction]]  # f(p) at each of PRIORS
    ratios: list[Fraction]  # P(spam) / P(ham): of the classes alone, BMA's, least and greatest
    answer: list[str]

    def largest_term(self) -> int:
        """How large the fractions get that a student must reduce."""
        return max(max(f.as_integer_ratio()) for row in self.factors for f in row)

    def is_clear(self) -> bool:
        """Are two decimals enough to reach each decision?"""
        return all(abs(ratio - 1) > 0.02 for ratio in self.ratios[1:])


def solve(rows: list[Row], mail: Row) -> Worksheet:
    """Work one table through."""
    network = learn(rows, STRENGTH, states=[STATES] * len(mail))
    estimates, evidence, factors = [], [], []
    for feature, state in network.cells(mail):
        linked, isolated = feature.linked_likelihood, feature.isolated_likelihood
        spam, ham = (feature.linked[c][state] for c in CLASSES)
        pooled = feature.isolated[state]
        rhos = pooled * isolated, spam * linked, ham * linked
        estimates.append([spam, ham, pooled])
        evidence.append([linked, isolated, linked / isolated])
        factors.append([cma.factor(p, *rhos) for p in PRIORS])
    start = network.classes["spam"] / network.classes["ham"]
    flat = start * prod(middle for _, middle, _ in factors)
    least = cma.dominance(network, mail, EPSILON)
    ratios = [start, flat, least["spam", "ham"], 1 / least["ham", "spam"]]
    return Worksheet(rows, mail, estimates, evidence, factors, ratios, cma.undominated(least))


def shapes() -> Iterator[Shape]:
    """The counts of every table of 5 to 8 rows whose two features differ, and both vary."""
    for sizes in product(range(2, 6), repeat=2):
        if 5 <= sum(sizes) <= 8:
            agreeing = product(range(sizes[0] + 1), range(sizes[1] + 1))
            varied = [counts for counts in agreeing if 0 < sum(counts) < sum(sizes)]
            yield from ((sizes, *pair) for pair in combinations(varied, 2))


def draw(shape: Shape, rng: random.Random) -> Worksheet:
    """A table with these counts, its columns and rows in random order."""
    sizes, *features = shape
    rng.shuffle(features)
    words = [rng.sample(STATES, 2) for _ in features]  # the new e-mail's state comes first
    rows: list[Row] = []
    for j, (c, n) in enumerate(zip(CLASSES, sizes, strict=True)):
        columns = [
            rng.sample(states, n, counts=[agreeing[j], n - agreeing[j]])
            for states, agreeing in zip(words, features, strict=True)
        ]
        rows += [(*cells, c) for cells in zip(*columns, strict=True)]
    rng.shuffle(rows)
    return solve(rows, tuple(states[0] for states in words))


def deal(seed: int) -> Iterator[Worksheet]:
    """Sheets that all differ in their counts; first the easy ones on which both features tell."""
    rng, deck, reserve = random.Random(seed), list(shapes()), []
    rng.shuffle(deck)
    for sheet in filter(Worksheet.is_clear, (draw(shape, rng) for shape in deck)):
        both_tell = all(spam != ham for spam, ham, _ in sheet.estimates)
        if both_tell and sheet.largest_term() <= EASY:
            yield sheet
        elif sheet.largest_term() <= WORKABLE:
            reserve.append(sheet)
    yield from reserve
