"""Tell a diagnosis in words: the failing case, both values, and the mistakes that fit."""

import json
import math
from collections.abc import Iterator
from textwrap import fill
from typing import Any

from credalnb.conformance.answers import shorten
from credalnb.conformance.comparing import Comparison
from credalnb.conformance.diagnosis import Diagnosis
from credalnb.conformance.requests import leaves, paths
from credalnb.conformance.solving import terms
from credalnb.conformance.stages import STAGES


def item(label: str, text: str) -> str:
    """One labelled, wrapped line."""
    first, rest = f"  {label:<13}", " " * 15
    return fill(text, 100, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)


def evidence(d: Comparison) -> Iterator[str]:
    """The stage, the failing case, and both values."""
    stage = STAGES[d.case.algorithm][d.stage]
    yield item("formula", stage.formula)
    yield item("chapter", stage.link)
    yield item("case", str(d.case))
    for key, value in d.case.inputs.items():
        if key != "probes" or d.stage == "bins":
            yield item("", f"{key}: {shorten(json.dumps(value), 300)}")
    yield item("expected", spell_all(d.want, d.case.expected[d.stage]))
    yield item("got", spell_all(d.got, d.case.expected[d.stage]))
    if d.wrong:
        yield item("first at", first_wrong(d))
    elif d.stage != "set":
        yield item("", f"The number of values is {len(d.got)}, not {len(d.want)}.")
    if pair := deciding_pair(d):
        a, b = pair
        D = d.case.expected["log_dominance"][a][b]
        parts = [f"{name}: {spell(term)}" for name, term in terms(d.case.request, a, b).items()]
        yield item("terms", f"D[{a}, {b}] = {spell(D)} adds up {shorten(', '.join(parts), 1500)}")


def deciding_pair(d: Comparison) -> tuple[int, int] | None:
    """The classes a and b of the first wrong D[a, b], or of the D that decides a wrong set."""
    n_classes = d.case.request["n_classes"]
    if d.stage == "log_dominance":
        pairs = [divmod(at, n_classes) for at in d.wrong]
    else:
        disputed = (
            b for b in range(n_classes) if d.stage == "set" and (b in d.got) != (b in d.want)
        )
        pairs = [(d.case.strongest_rival(b), b) for b in disputed]
    return next(((a, b) for a, b in pairs if a != b), None)


def first_wrong(d: Comparison) -> str:
    """The first wrong number with its indices, and the exact value if there is one."""
    at = d.wrong[0]
    path = list(paths(d.case.expected[d.stage]))[at]
    place = d.stage + "".join(f"[{index}]" for index in path)
    exact = d.case.fractions(d.stage)
    fraction = f" = {'log ' * d.stage.startswith('log_')}{exact[at]}" if exact else ""
    return f"{place} is {spell(d.got[at], 15)}, not {spell(d.want[at], 15)}{fraction}"


def spell(x: Any, digits: int = 7) -> str:
    """A number, or whatever stood in its place."""
    is_finite = isinstance(x, float) and math.isfinite(x)
    return f"{x:.{digits}g}" if is_finite else shorten(json.dumps(x), 30)


def spell_all(values: list[Any], shape: Any) -> str:
    """A flat list of values, nested like `shape` if it has as many."""
    texts = map(spell, values)

    def nest(level: Any) -> str:
        return f"[{', '.join(map(nest, level))}]" if isinstance(level, list) else next(texts)

    return shorten(nest(shape if len(values) == len(leaves(shape)) else values[:100]), 240)


def explanation(diagnosis: Diagnosis) -> Iterator[str]:
    """The mistakes that fit, or that none does."""
    for index, cause in enumerate(diagnosis.causes):
        yield item("or" if index else "mistake", f"{cause.name}. {cause.what}")
        yield item("fix", cause.fix)
    if diagnosis.causes and not diagnosis.explains_all:
        yield item("", "That explains this stage but not all later ones. Fix it, and run again.")
    if not diagnosis.causes:
        yield item("mistake", "No known mistake fits these answers.")
    if diagnosis.flags and not diagnosis.causes:
        worst = sorted(diagnosis.flags.items(), key=lambda pair: -pair[1][0] / pair[1][1])[:4]
        yield item("wrong in", ", ".join(f"{n} of {of} {flag} cases" for flag, (n, of) in worst))
