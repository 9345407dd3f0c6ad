"""Causes that cannot be replayed, because they depend on a language's floats or its JSON."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from credalnb.conformance.comparing import Comparison, are_floats
from credalnb.conformance.mistakes.learning import Underflow
from credalnb.conformance.mistakes.sets import NonStrict
from credalnb.conformance.precision import mp
from credalnb.conformance.requests import leaves, paths


class Symptom(NamedTuple):
    """A cause, which is named if it `shows` in every answer, right or wrong, to one stage."""

    name: str
    what: str
    fix: str
    shows: Callable[[Comparison], bool]


def near(got: Any, want: float) -> bool:
    """Is it a number that is right to about four digits?"""
    return isinstance(got, float) and math.isclose(got, want, rel_tol=1e-4, abs_tol=1e-4)


def every(c: Comparison, test: Callable[[Any, float], bool]) -> bool:
    """Is it a stage of floats, each of which passes the test beside the expected one?"""
    return are_floats(c.want) and len(c.got) == len(c.want) and all(map(test, c.got, c.want))


def underflowed(c: Comparison) -> bool:
    """Only in a large case, numbers were lost, or no class could be told from another."""
    if "underflow" not in c.case.flags:
        return c.agrees
    if c.stage == "set":
        return len(c.got) in (0, c.case.request["n_classes"])
    lost = [x is None or (isinstance(x, float) and not 0 < abs(x) < math.inf) for x in c.got]
    return c.agrees or (any(lost) and all(lost[at] for at in c.wrong))


def dropped_a_tie(c: Comparison) -> bool:
    """The set lacks only classes whose deciding D is exactly 0."""
    lacking = (b for b in c.want if b not in c.got)
    return c.stage == "set" and set(c.got) <= set(c.want) and not any(map(c.case.margin, lacking))


def is_transposed(c: Comparison) -> bool:
    """The right numbers of each table, column by column."""
    value, depth = c.case.expected[c.stage], len(next(paths(c.case.expected[c.stage]), ()))
    tables = {2: [value], 3: value}.get(depth, [])
    want = leaves(zip(*table, strict=True) for table in tables)
    return len(c.got) == len(want) > 0 and all(map(near, c.got, want))


def writes_null(c: Comparison) -> bool:
    """Each −∞ is null, and nothing else is wrong."""
    infinite = [at for at, want in enumerate(c.want) if want == -math.inf]
    nulls = [at for at in c.wrong if c.got[at] is None]
    return c.wrong == nulls == infinite if infinite else c.agrees


def is_rounded(got: Any, want: float) -> bool:
    """Is it near, with at most six decimals or seven significant digits?"""
    return near(got, want) and got in (round(got, 6), float(f"{got:.7g}"))


SYMPTOMS = [
    Symptom(
        "indices from 1",
        "Classes or bins are numbered from 1.",
        "Every index counts from 0: subtract 1 before you write it.",
        lambda c: c.stage in ("set", "bins") and c.got == [x + 1 for x in c.want],
    ),
    Symptom(
        "set as zeros and ones",
        "The set has a 0 or a 1 for each class, which reads as a list of classes.",
        "List the classes, or write true and false.",
        lambda c: (
            c.stage == "set"
            and c.got == [0] * (c.case.request["n_classes"] - len(c.want)) + [1] * len(c.want)
        ),
    ),
    Symptom(
        "null for minus infinity",
        "−∞ is written as null, as JSON.stringify does. So is NaN, so null cannot be accepted.",
        'Write it as the string "-Infinity". In JavaScript: '
        "JSON.stringify(answer, (_, x) => x === -Infinity ? String(x) : x).",
        writes_null,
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
        lambda c: c.stage.startswith("log_") and every(c, lambda x, y: near(x, float(mp.exp(y)))),
    ),
    Symptom(
        "rounded output",
        "The numbers are right to about four digits, and have few digits beyond those.",
        "Write 15 digits or more. In R, call jsonlite's toJSON(answer, digits = NA).",
        lambda c: every(c, is_rounded),
    ),
    Symptom(
        "low precision",
        "Every number is within 0.0001 of the right one.",
        "Use doubles, an accurate log Γ, and a search that ends within 1e-12 of the minimum. "
        "If this precision is enough for you, raise --tolerance.",
        lambda c: every(c, near),
    ),
    Symptom(
        "axes in another order",
        "The numbers are right but their order is not, as when a matrix is transposed.",
        "Nest a table as [feature][class][state], and D as [a][b], where a is the one to dominate.",
        is_transposed,
    ),
]
