"""Search for the fewest known mistakes, and the values of their parameters, that give the answers.

It adds one mistake at a time to the few best combinations so far, and scores each on a sample of
small cases. One that fits the sample is replayed on every case, and any that it fails join the
sample.
"""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations
from statistics import median
from typing import TypeAlias

from credalnb.conformance.diagnosis.comparison import StageComparison, first_wrong_stage
from credalnb.conformance.diagnosis.replay import Changes, are_independent, in_order, replay
from credalnb.conformance.diagnosis.symptoms import Symptom, dropped_a_tie, symptoms_of, underflowed
from credalnb.conformance.mistakes import Mistake, mistakes_in
from credalnb.wording import listed

Cause: TypeAlias = Mistake | Symptom  # each has a name, a kind, what it is, and its fix

MAX_CHANGES, MAX_ACCOUNTS = 5, 4
SLIGHT = 1e-7  # a distance below this is a lost tie or an underflow, which symptoms explain
SEARCH_SECONDS, ALL_SECONDS = 14, 22  # of processor time. Only a user's large table needs them


@dataclass
class Account:
    """What a program may compute, and how well that fits."""

    causes: list[Cause]
    replayed: int  # cases: all that were answered, unless the time ran out
    unexplained: list[StageComparison]

    def __str__(self) -> str:
        return listed((cause.name for cause in self.causes), show=str, last=" and ")

    @property
    def given(self) -> int:
        """The number of cases whose whole answer it gives."""
        return self.replayed - len({c.case.id for c in self.unexplained})


class Search:
    """The search for one algorithm's answers, of which some are wrong."""

    def __init__(self, comparisons: list[StageComparison]) -> None:
        self.start, stages = time.process_time(), {c.stage for c in comparisons}
        self.mistakes = mistakes_in(comparisons[0].case.algorithm, stages)
        by_case = defaultdict(list)
        for comparison in sorted(comparisons, key=lambda c: c.case.work):
            by_case[comparison.case.id].append(comparison)
        self.answers = list(by_case.values())  # the rest refers to a case by its place here
        work = [answer[0].case.work for answer in self.answers]
        typical = median(work)
        self.n_small = sum(x <= 20 * typical for x in work)
        self.wrong = [at for at, a in enumerate(self.answers) if not all(c.agrees for c in a)]
        tiny = {at for at, x in enumerate(work) if x <= 1.5 * typical}
        self.only_sets = stages == {"set"}
        n = 24 if self.only_sets else 6  # a set tells little
        n = max(3, min(n, int(20_000 / (1 + typical))))  # a user's own table can be large
        self.n_kept = 4 if self.only_sets else 10  # the combinations to extend at each step
        self.sample = spread(tiny & set(self.wrong), n) + spread(tiny - set(self.wrong), n)
        self.sample += [at for at in self.wrong[:3] if at not in tiny and at < self.n_small]
        self.distances: dict[tuple[Changes, int], float] = {}

    def seconds(self) -> float:
        return time.process_time() - self.start

    def accounts(self) -> list[Account]:
        """The simplest accounts that give every answer, or else the nearest one."""
        nearest: Changes = frozenset()
        best = [nearest]
        fitting: list[Account] = []
        for size in range(1, MAX_CHANGES + 1):
            fitting += self.fitting(self.usual_combinations(size, fitting))
            if not fitting:
                found = self.extensions(best)
                fitting = self.fitting(found) or self.with_symptoms(best[0])
                best = sorted(found, key=self.loss)[: self.n_kept] or best
                nearest = best[0] if self.is_nearer(best[0], nearest) else nearest
            # In sets, a parameter can mimic a pair of mistakes, so the pairs are tried too.
            is_sure = size > 1 or not self.only_sets
            if any(is_sure or complexity(account.causes) == 1 for account in fitting):
                return simplest(fitting)
            if self.seconds() > SEARCH_SECONDS and not fitting:
                break
        # The sample is rich in wrong answers, so on all the cases it may be best to change nothing.
        return [min(map(self.account, [frozenset(), nearest]), key=lambda a: len(a.unexplained))]

    def distance(self, changes: Changes, at: int) -> float:
        """How far one case's answer is from what the changes give."""
        if (changes, at) not in self.distances:
            if self.seconds() > SEARCH_SECONDS:
                return math.inf
            wrong = (c for c in replay(changes, self.answers[at]) if not c.agrees)
            parts = (
                SLIGHT / 100 if dropped_a_tie(c) or underflowed(c) else c.distance for c in wrong
            )
            self.distances[changes, at] = sum(parts)
        return self.distances[changes, at]

    def loss(self, changes: Changes, limit: float = math.inf) -> float:
        """The distance over the sample. It stops at the limit, so hard cases should come first."""
        total = 0.0
        for at in self.sample:
            total += self.distance(changes, at)
            if total >= limit:
                return math.inf
        return total

    def limit_from(self, changes: Changes) -> float:
        """The loss that improves on these changes. Their hardest cases move to the front."""
        self.sample.sort(key=lambda at: -self.distance(changes, at))
        return self.loss(changes) * (1 - 1e-6)

    def extensions(self, parents: list[Changes]) -> list[Changes]:
        """Each parent with each further mistake that brings it nearer, the nearest first."""
        found = []
        for parent in parents:
            for mistake in self.mistakes:
                if all(are_independent(mistake, other) for other in parent):
                    found.append(self.best_of(parent, [parent | {m} for m in mistake.variants()]))
        found = sorted((c for c in dict.fromkeys(found) if c not in parents), key=self.loss)
        return (
            sorted(dict.fromkeys(map(self.tuned, found[: self.n_kept])), key=self.loss)
            + found[self.n_kept :]
        )

    def usual_combinations(self, size: int, known: list[Account]) -> list[Changes]:
        """The singles or pairs that fit the sample, at the most usual values of any parameter."""
        variants = [variant for mistake in self.mistakes for variant in mistake.variants()[:3]]
        variants = [m for m in variants if not any(m in account.causes for account in known)]
        pairs = (pair for pair in combinations(variants, 2) if are_independent(*pair))
        groups = {1: [(), *combinations(variants, 1)], 2: pairs}.get(size, [])
        return [changes for changes in map(frozenset, groups) if self.fits_sample(changes)]

    def fits_sample(self, changes: Changes) -> bool:
        for at in self.sample:
            if self.distance(changes, at) > SLIGHT:
                self.sample.sort(key=lambda other: other != at)  # it may rule out the next too
                return False
        return True

    def best_of(self, best: Changes, others: list[Changes]) -> Changes:
        """The first of those with the least loss."""
        for other in others:
            if self.loss(other, self.limit_from(best)) < math.inf:
                best = other
        return best

    def tuned(self, changes: Changes) -> Changes:
        """The changes with better values of their parameters, to at most three digits."""
        for digits in (1, 2, 3):
            while (better := self.best_of(changes, list(neighbours(changes, digits)))) != changes:
                changes = better
        return changes

    def fitting(self, found: list[Changes]) -> list[Account]:
        """Those that give every answer. One that fails outside the sample is tuned anew."""
        fitting = []
        for at in range(len(found)):
            while self.fits_sample(found[at]) and (failures := self.failures(found[at])):
                self.sample += failures
                found[at] = self.tuned(found[at])
            if self.fits_sample(found[at]):
                fitting.append(self.pruned(found[at]))
        # Of equally simple ones, that comes first whose first change is the latest step.
        ranked = sorted(dict.fromkeys(fitting[::-1]), key=complexity)[:MAX_ACCOUNTS]
        accounts = [self.account(changes) for changes in ranked if self.is_supported(changes)]
        return [account for account in accounts if not account.unexplained]

    def failures(self, changes: Changes) -> list[int]:
        """The first few small cases whose answers the changes do not give."""
        places = spread(range(self.n_small), 400)
        return [at for at in places if SLIGHT < self.distance(changes, at) < math.inf][:6]

    def pruned(self, changes: Changes) -> Changes:
        """The changes less any that make no difference."""
        for rest in (changes - {mistake} for mistake in in_order(changes)):
            if self.loss(rest) <= self.loss(changes) and not self.failures(rest):
                return self.pruned(rest)
        return changes

    def is_supported(self, changes: Changes) -> bool:
        """Are enough answers wrong? A free parameter could be bent to fit one or two."""
        return len(self.wrong) >= complexity(changes)

    def on_sample(self, changes: Changes) -> list[StageComparison]:
        return [c for at in self.sample for c in replay(changes, self.answers[at])]

    def with_symptoms(self, changes: Changes) -> list[Account]:
        """The account of these changes, if symptoms such as rounding explain all that is left."""
        if symptoms_of(self.on_sample(changes))[1] or not self.is_supported(changes):
            return []
        return [account for account in [self.account(changes)] if not account.unexplained]

    def is_nearer(self, changes: Changes, other: Changes) -> bool:
        """Do they mend a good part of the other's first wrong stage, as chance would not?"""
        before, after = self.on_sample(other), self.on_sample(changes)
        stage = first_wrong_stage(before)
        old, new = (sum(c.stage == stage and not c.agrees for c in cs) for cs in (before, after))
        return new <= min(old / 2, old - 4)

    def account(self, changes: Changes) -> Account:
        """Replay every case, and put what is left down to symptoms. One lost tie may be chance."""
        replayed = []
        for at in dict.fromkeys([*self.sample, *self.wrong, *range(len(self.answers))]):
            if at in self.sample or self.seconds() < ALL_SECONDS:
                replayed.append(replay(changes, self.answers[at]) if changes else self.answers[at])
        symptoms, unexplained = symptoms_of([c for answer in replayed for c in answer])
        if len(self.wrong) == 1 and any(s.shows is dropped_a_tie for s in symptoms):
            symptoms, unexplained = [], [c for c in self.answers[self.wrong[0]] if not c.agrees]
        return Account([*in_order(changes), *symptoms], len(replayed), unexplained)


def simplest(accounts: list[Account]) -> list[Account]:
    """Those of the least complexity. A replay says more than a symptom."""

    def cost(account: Account) -> tuple[int, int]:
        return complexity(account.causes), sum(isinstance(c, Symptom) for c in account.causes)

    tied = [account for account in accounts if cost(account) == min(map(cost, accounts))]
    return sorted(tied, key=lambda account: -len(account.causes))  # usual values first


def complexity(causes: Collection[Cause]) -> int:
    """Each cause counts 1. A parameter adds 1 at one of its most usual values, and else 2."""
    free = [cause for cause in causes if isinstance(cause, Mistake) and cause.usual]
    return len(causes) + sum(1 if m.value in m.usual[:3] else 2 for m in free)


def spread(places: Collection[int], n: int) -> list[int]:
    """At most n of the places, evenly spaced."""
    items = sorted(places)
    return items if len(items) <= n else [items[i * len(items) // n] for i in range(n)]


def neighbours(changes: Changes, digits: int) -> Iterator[Changes]:
    """The changes with one parameter moved a few steps in this significant digit."""
    for mistake in in_order(changes):
        if mistake.usual and mistake.value:
            least = min(filter(None, mistake.usual))
            for sign in (1, -1):  # below 1, the first digit's step is 0.1
                unit = 10 ** (math.floor(math.log10(mistake.value * (1 + sign / 1e6))) + 1 - digits)
                for value in (mistake.value + sign * n * unit for n in (1, 2, 4)):
                    if max(unit / 2, least / 10) < value < 2 * max(mistake.usual):
                        yield changes - {mistake} | {mistake.at(float(f"{value:.{digits}g}"))}
