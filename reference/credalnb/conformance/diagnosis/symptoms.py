"""Causes that cannot be replayed, because they depend on a language's floats or its JSON."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from credalnb.conformance.cases.requests import leaves, paths
from credalnb.conformance.diagnosis.comparison import StageComparison, are_floats
from credalnb.conformance.mistakes.averaging import Underflow
from credalnb.conformance.mistakes.sets import NonStrict
from credalnb.conformance.route import mp


class Symptom(NamedTuple):
    """A cause, which is named if it `shows` in every answer, right or wrong, to one stage."""

    name: str
    what: str
    fix: str
    kind: str
    shows: Callable[[StageComparison], bool]


SYMPTOMS: list[Symptom] = []  # the first that shows is named


def symptom(name: str, fix: str, kind: str = "bug") -> Callable:
    """List a test as a symptom. Its docstring says what happened."""

    def add(shows: Callable[[StageComparison], bool]) -> Callable:
        SYMPTOMS.append(Symptom(name, str(shows.__doc__), fix, kind, shows))
        return shows

    return add


def symptoms_of(comparisons: list[StageComparison]) -> tuple[list[Symptom], list[StageComparison]]:
    """The symptoms that account for the wrong answers, and the wrong answers that are left."""
    found, unexplained = [], []
    [underflow] = [s for s in SYMPTOMS if s.shows is underflowed]
    for stage in dict.fromkeys(c.stage for c in comparisons if not c.agrees):
        answers = [c for c in comparisons if c.stage == stage]
        large = [c for c in answers if "underflow" in c.case.flags]
        rest = [c for c in answers if "underflow" not in c.case.flags]
        if shown := [s for s in SYMPTOMS if all(map(s.shows, answers))]:
            found.append(shown[0])
        elif all(map(underflowed, large)) and (
            shown := [s for s in SYMPTOMS if all(map(s.shows, rest))]
        ):
            found += [shown[0], underflow]  # which can join any other
        else:
            unexplained += [c for c in answers if not c.agrees]
    return list(dict.fromkeys(found)), unexplained


def are_near(got: list[Any], want: list[float]) -> bool:
    """Are the numbers right to about four digits?"""
    close = (math.isclose(x, y, rel_tol=1e-4, abs_tol=1e-4) for x, y in zip(got, want, strict=True))
    return are_floats(got) and len(got) == len(want) and all(close)


@symptom("indices from 1", "Every index counts from 0: subtract 1 before you write it.")
def counts_from_one(c: StageComparison) -> bool:
    """Classes or bins are numbered from 1."""
    return c.stage in ("set", "bins") and c.got == [x + 1 for x in c.want]


@symptom("set as zeros and ones", "List the classes, or write true and false.")
def is_zeros_and_ones(c: StageComparison) -> bool:
    """The set has a 0 or a 1 for each class, which reads as a list of classes."""
    mask = [b in c.want for b in range(c.case.request["n_classes"])]
    return c.stage == "set" and c.got == sorted(mask)


@symptom(
    "null for minus infinity",
    'Write it as the string "-Infinity". In JavaScript: '
    "JSON.stringify(answer, (_, x) => x === -Infinity ? String(x) : x).",
)
def writes_null(c: StageComparison) -> bool:
    """−∞ is written as null, as JSON.stringify does. So is NaN, so null cannot be accepted."""
    infinite = [at for at, want in enumerate(c.want) if want == -math.inf]
    nulls = [at for at in c.wrong if c.got[at] is None]
    return c.wrong == nulls == infinite if infinite else c.agrees


@symptom(Underflow.title, Underflow.fix)
def underflowed(c: StageComparison) -> bool:
    """Likelihoods or their products are held as plain floats, which round to 0 on large data."""
    if "underflow" not in c.case.flags:
        return c.agrees
    if c.stage == "set":  # no class could be told from another
        return len(c.got) in (0, c.case.request["n_classes"])
    lost = [x is None or (isinstance(x, float) and not 0 < abs(x) < math.inf) for x in c.got]
    return c.agrees or any(lost[at] for at in c.wrong)


@symptom("a tied class dropped", NonStrict.fix, "convention")
def dropped_a_tie(c: StageComparison) -> bool:
    """Dominance is not strict, or rounding has made an exact tie slightly positive."""
    margins = (c.case.margin(b) for b in c.disputed)
    return c.stage == "set" and set(c.got) <= set(c.want) and not any(margins)


@symptom("logarithm not taken", "A stage whose name starts with log_ holds the natural logarithm.")
def lacks_logarithm(c: StageComparison) -> bool:
    """The stage holds the quantity itself."""
    return c.stage.startswith("log_") and are_near(c.got, [float(mp.exp(y)) for y in c.want])


@symptom(
    "rounded output", "Write 15 digits or more. In R, call jsonlite's toJSON(answer, digits = NA)."
)
def is_rounded(c: StageComparison) -> bool:
    """The numbers are right to about four digits, and have few digits beyond those."""
    short = (x in (round(x, 6), float(f"{x:.7g}")) for x in c.got)
    return are_floats(c.want) and are_near(c.got, c.want) and all(short)


@symptom(
    "low precision",
    "Use doubles, an accurate log Γ, and a search that ends within 1e-12 of the minimum. "
    "If this precision is enough for you, raise --tolerance.",
)
def is_imprecise(c: StageComparison) -> bool:
    """Every number is within 0.0001 of the right one."""
    return are_floats(c.want) and are_near(c.got, c.want)


@symptom(
    "axes in another order",
    "Nest a table as [feature][class][state], and D as [a][b], where a is the one to dominate.",
)
def is_transposed(c: StageComparison) -> bool:
    """The numbers are right but their order is not, as when a matrix is transposed."""
    value = c.case.expected[c.stage]
    tables = {2: [value], 3: value}.get(len(next(paths(value), ())), [])
    return bool(tables) and are_near(c.got, leaves(zip(*table, strict=False) for table in tables))
