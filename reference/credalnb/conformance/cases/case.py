"""A case: its inputs, its expected values, and what it is there to catch."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Any

from credalnb.categories import MISSING
from credalnb.conformance.cases.requests import Json, each, in_counts, leaves, without
from credalnb.conformance.cases.solution import Solution, in_floats
from credalnb.conformance.route import SAME, apart, candidates

MARGIN = 1e-4  # two numbers on which a verdict turns are equal, or at least this far apart
MAX_FRACTION = 10**40
MAX_FRACTIONS = 1000  # in one stage

FLAGS = {
    "ordinary": "None of the other flags applies.",
    "tie": "Some D[a, b] is exactly 0 for a ≠ b, or two cuts have the same best gain.",
    "zero_count": "A class that has rows has none with one of the instance's states.",
    "empty_class": "A declared class has no rows.",
    "unseen_state": "A declared state is in no row.",
    "one_state": "A feature has a single state, or a column a single value.",
    "missing_training": "A training cell is missing.",
    "missing_instance": "A cell of the instance is missing.",
    "non_mar": "A feature marked non-MAR has missing training cells.",
    "three_classes": "There are three classes or more.",
    "many_classes": "There are eight classes or more.",
    "many_features": "There are 100 features or more, too many to enumerate.",
    "underflow": "A likelihood, or the product of the instance's factors, is below 1e-330.",
    "huge": "There are 100,000 rows or more. They come counted, and have a wider tolerance.",
    "no_cut": "No cut is accepted.",
    "several_cuts": "Two or more cuts are accepted.",
    "zero_probability": "A committee member gives some class the probability 0.",
    "close": "Some D[a, b] is between 1e-8 and 1e-4 from 0.",
    "tiny_epsilon": "ε, or a link prior that is not 0, is below 1e-9.",
    "tiny_strength": "The prior strength is below 1e-9.",
    "vast_strength": "The prior strength is above a million.",
    "vast_counts": "A class has more rows than 32 bits can count.",
    "long": "There are more rows than 16 bits can count, and they are listed.",
    "over_1024_features": "There are more features than a small fixed array holds.",
    "over_256_states": "A feature has more states than a byte can number.",
    "over_64_classes": "There are more classes than a bit mask holds.",
}


@dataclass(frozen=True)
class Case:
    """One problem with its solution."""

    request: Json  # what an implementation is given: the id, the algorithm and the inputs
    expected: Json  # each stage's value, as nested lists of floats or integers
    exact: Json  # the stages that are short fractions, as strings and before any logarithm
    flags: tuple[str, ...]  # what the case is there to catch

    def __str__(self) -> str:
        return f"{self.id} ({', '.join(self.flags)})"

    @property
    def id(self) -> str:
        return self.request["id"]

    @property
    def algorithm(self) -> str:
        return self.request["algorithm"]

    @property
    def inputs(self) -> Json:
        return without(self.request, "id", "algorithm")

    def fractions(self, stage: str) -> list[str]:
        """The exact values of a stage in reading order, or none."""
        return leaves(self.exact.get(stage.removeprefix("log_"), []))

    def strongest_rival(self, b: int) -> int:
        """The other class that comes nearest to dominating b, or dominates it most."""
        D = self.expected["log_dominance"]
        return max((a for a in range(len(D)) if a != b), key=lambda a: D[a][b])

    def margin(self, b: int) -> float:
        """That class's D against b. Class b is in the set unless this is above 0."""
        return self.expected["log_dominance"][self.strongest_rival(b)][b]

    @cached_property
    def counted(self) -> Json:
        """The request with counts in place of its rows."""
        return in_counts(self.request)

    @cached_property
    def work(self) -> int:
        """About how much work it is for a computer."""
        request = self.request
        pairs = request["n_classes"] ** 2 * len(request.get("instance", ()))
        return pairs + sum(request.get("n_states", ())) + len(request.get("values", ()))

    @cached_property
    def size(self) -> int:
        """About how much work it is by hand."""
        return sum(self.request.get("class_counts", ())) + len(leaves([self.inputs, self.expected]))


def make_case(request: Json, margin: float = MARGIN) -> Case | None:
    """Solve a request. None if a verdict is too close to call in floats."""
    solution, expected, exact = Solution(request), {}, {}
    if any(0 < abs(gap) < margin for gap in deciding_gaps(solution)):
        return None
    for stage in solution.stages():
        value = solution.value(stage)
        expected[stage], numbers = in_floats(stage, value), leaves(value)
        if 0 < len(numbers) <= MAX_FRACTIONS and all(is_short_fraction(x) for x in numbers):
            exact[stage.removeprefix("log_")] = each(str, value)
    applies = flags_of(solution, expected)
    flags = tuple(flag for flag in FLAGS if applies.get(flag))
    return Case(request, expected, exact, flags or ("ordinary",))


def is_short_fraction(x: Any) -> bool:
    return isinstance(x, Fraction) and max(abs(x.numerator), x.denominator) < MAX_FRACTION


def deciding_gaps(solution: Solution) -> list[Any]:
    """The differences whose sign decides a set, a cut or a vertex. Exactly 0 is a tie."""
    stages, gaps = solution.stages(), []
    if "set" in stages:  # a ratio of 1 that is not a fraction is not a proven tie
        ratios = solution.ratios.values()
        return [r - 1 if isinstance(r, Fraction) else abs(r - 1) + SAME for r in ratios]
    if "vertices" in stages:
        gaps += [room for _, room in candidates(**solution.bounds)]
        gaps += [apart(p, q) for p, q in combinations(solution.floats("vertices"), 2)]
    if "cut_points" in stages:
        for split in solution.splits:
            gaps += [split.gain - other for other in (0, split.threshold, *split.gains)]
    return [gap for gap in gaps if abs(gap) > SAME]


def flags_of(solution: Solution, expected: Json) -> dict[str, Any]:
    """Whether each flag that could apply to this kind of case does."""
    request = solution.request
    flags = {
        "three_classes": request["n_classes"] >= 3,
        "many_classes": request["n_classes"] >= 8,
        "zero_probability": 0 in leaves(request.get("members", expected.get("vertices"))),
    }
    if "members" in request:
        return flags
    if "instance" in request:
        return flags | table_flags(solution, expected)
    gains = solution.splits[0].gains if "gain" in expected else []
    return flags | {
        "tie": sum(solution.splits[0].gain - gain < SAME for gain in gains) > 1,
        "empty_class": len(set(request["labels"])) < request["n_classes"],
        "one_state": len(set(request["values"]) - {None}) == 1,
        "missing_training": None in request["values"],
        "no_cut": not expected["cut_points"],
        "several_cuts": len(expected["cut_points"]) > 1,
    }


def table_flags(solution: Solution, expected: Json) -> dict[str, Any]:
    """The flags of a classifier's case."""
    request, D = solution.request, leaves(expected.get("log_dominance", []))
    n, tables = solution.counts.classes, solution.counts.tables
    cells = [(t, k) for t, k in zip(tables, request["instance"], strict=True) if k != MISSING]
    incomplete = [sum(leaves(table)) < sum(n.values()) for table in tables]
    log_product = max(sum(math.log((t[c][k] + 1) / (n[c] + 1)) for t, k in cells) for c in n)
    priors = request.get("link_prior", [request.get("epsilon", 0)])
    least_log = min([log_product, *expected.get("log_linked_likelihood", ())])
    return {
        "tie": D.count(0) > len(n),
        "zero_count": any(n[c] and not table[c][k] for table, k in cells for c in n),
        "empty_class": 0 in n.values(),
        "unseen_state": any(not any(t[c][k] for c in n) for t in tables for k in t[0]),
        "one_state": 1 in request["n_states"],
        "missing_training": any(incomplete),
        "missing_instance": len(cells) < len(tables),
        "non_mar": any(map(min, request.get("non_mar", ()), incomplete)),
        "many_features": len(tables) >= 100,
        "underflow": least_log < -330 * math.log(10),
        "huge": sum(n.values()) >= 100_000,
        "close": "set" in expected and any(0 < abs(d) < MARGIN / 2 for d in D),
        "tiny_epsilon": any(0 < p < 1e-9 for p in priors),
        "tiny_strength": request["strength"] < 1e-9,
        "vast_strength": request["strength"] > 1e6,
        "vast_counts": max(n.values()) >= 2**32,
        "long": len(request.get("rows", ())) >= 2**16,
        "over_1024_features": len(tables) > 1024,
        "over_256_states": max(request["n_states"]) > 256,
        "over_64_classes": len(n) > 64,
    }
