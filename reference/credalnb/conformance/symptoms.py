"""Causes that cannot be replayed, because they depend on a language's floats or its JSON."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from credalnb.conformance.comparing import Difference
from credalnb.conformance.mistakes.averaging import Underflow
from credalnb.conformance.mistakes.sets import NonStrict


class Symptom(NamedTuple):
    """A cause, which is named if `shows` holds for every failure of the first wrong stage."""

    name: str
    what: str
    fix: str
    shows: Callable[[Difference], bool]


def near(got: Any, want: float, within: float) -> bool:
    """Is it a number, and close in absolute or in relative terms?"""
    return isinstance(got, float) and math.isclose(got, want, rel_tol=within, abs_tol=within)


def every(d: Difference, test: Callable[[Any, float], bool]) -> bool:
    """Do the lists pair up, and does each wrong number pass the test?"""
    return bool(d.pairs) and all(test(got, want) for got, want in d.pairs)


def exp(x: float) -> float:
    """The exponential as floats give it, which overflows to ∞."""
    return math.exp(x) if x < 709 else math.inf


def is_lost(got: Any) -> bool:
    """What is left of a number after 0/0 or log 0."""
    return got is None or (isinstance(got, float) and (got == 0 or not math.isfinite(got)))


def underflowed(d: Difference) -> bool:
    """A large case in which numbers were lost, or in which no class could be told from another."""
    if "underflow" not in d.case.flags:
        return False
    if d.stage == "set":
        return len(d.got) in (0, d.case.request["n_classes"])
    return any(map(is_lost, d.got)) and (not d.pairs or every(d, lambda got, _: is_lost(got)))


def dropped_a_tie(d: Difference) -> bool:
    """The set lacks only classes against which some D is exactly 0."""
    if d.stage != "set" or not set(d.got) < set(d.want):
        return False
    D = d.case.expected["log_dominance"]
    return all(sum(row[b] == 0 for row in D) > 1 for b in set(d.want) - set(d.got))


def reordered(d: Difference) -> bool:
    """The right numbers in another order."""
    if not d.wrong or not all(isinstance(x, float) for x in d.got):
        return False
    return all(near(x, y, 1e-6) for x, y in zip(sorted(d.got), sorted(d.want), strict=True))


SYMPTOMS = [
    Symptom(
        "indices from 1",
        "Classes or bins are numbered from 1.",
        "Every index counts from 0: subtract 1 before you write it.",
        lambda d: d.stage in ("set", "bins") and d.got == [x + 1 for x in d.want],
    ),
    Symptom(
        "set as zeros and ones",
        "The set has a 0 or a 1 for each class, which reads as a list of classes.",
        "List the classes, or write true and false.",
        lambda d: (
            d.stage == "set"
            and d.got == [0] * (d.case.request["n_classes"] - len(d.want)) + [1] * len(d.want)
        ),
    ),
    Symptom(
        "null for minus infinity",
        "−∞ is written as null, as JSON.stringify does. So is NaN, so null cannot be accepted.",
        'Write it as the string "-Infinity". In JavaScript: '
        "JSON.stringify(answer, (_, x) => x === -Infinity ? String(x) : x).",
        lambda d: every(d, lambda got, want: got is None and want == -math.inf),
    ),
    Symptom(Underflow.name, str(Underflow.__doc__), Underflow.fix, underflowed),
    Symptom(
        "a tied class dropped",
        "Dominance is not strict, or rounding has made an exact tie slightly positive.",
        NonStrict.fix,
        dropped_a_tie,
    ),
    Symptom(
        "logarithm not taken",
        "The stage holds the quantity itself.",
        "A stage whose name starts with log_ holds the natural logarithm.",
        lambda d: (
            d.stage.startswith("log_") and every(d, lambda got, want: near(got, exp(want), 1e-4))
        ),
    ),
    Symptom(
        "rounded output",
        "The numbers are right to about four digits, and have few digits beyond those.",
        "Write 15 digits or more. In R, call jsonlite's toJSON(answer, digits = NA).",
        lambda d: (
            isinstance(d.want[0] if d.want else 0, float)
            and every(d, lambda got, want: near(got, want, 1e-4) and is_rounded(got))
        ),
    ),
    Symptom(
        "low precision",
        "Every number is within 0.0001 of the right one.",
        "Use doubles, an accurate log Γ, and a search that ends within 1e-12 of the minimum. "
        "If this precision is enough for you, raise --tolerance.",
        lambda d: every(d, lambda got, want: isinstance(want, float) and near(got, want, 1e-4)),
    ),
    Symptom(
        "axes in another order",
        "The numbers are right but their order is not, as when a matrix is transposed.",
        "Nest a table as [feature][class][state], and D as [a][b], where a is the one to dominate.",
        reordered,
    ),
]


def is_rounded(x: float) -> bool:
    """Has it at most six decimals, or at most seven significant digits?"""
    return x in (round(x, 6), float(f"{x:.7g}"))
