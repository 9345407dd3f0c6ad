"""Draw cases from a recipe, and keep those whose verdicts are clear.

A case at an edge leaves ε or s open. It is then tuned twice, so that one class only just dominates
another, and only just fails to. An error in that D, either way, changes one of the two sets.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from credalnb.conformance.cases.case import MARGIN, Case, make_case
from credalnb.conformance.cases.recipes import Range
from credalnb.conformance.cases.requests import Json, in_counts, in_rows, without
from credalnb.conformance.cases.solution import Solution, float_log
from credalnb.conformance.route import log, mp
from credalnb.errors import InputError

MAX_TRIES = 2000


class Batch(NamedTuple):
    """So many cases from one recipe, each with the flag if one is named."""

    cases: int
    recipe: Callable[[Random], Json]
    flag: str = ""
    gap: float = 0  # if not 0, the cases are tuned in pairs, to this far either side of a tie
    max_cells: int = 150_000  # up to this size counts become rows, which tests the counting too


def draw(algorithm: str, batch: Batch, rng: Random, fix: Callable = dict) -> list[Case]:
    """The recipe's next case, or tuned pair, that is clear and has the flag."""
    margin = min(MARGIN, batch.gap / 2) if batch.gap else MARGIN
    for _ in range(MAX_TRIES):
        request = {"id": "", "algorithm": algorithm, **batch.recipe(rng)}
        if "instance" in request:
            request = fix(with_settings(request, bool(batch.gap), rng))
        n_cells = sum(request.get("class_counts", ())) * len(request.get("instance", ()))
        requests = list(islice(tuned(request, batch.gap), batch.cases))
        made = [
            make_case(in_rows(r) if n_cells <= batch.max_cells else r, margin) for r in requests
        ]
        cases = [case for case in made if case and batch.flag in ("", *case.flags)]
        if cases and len({str(case.expected.get("set")) for case in cases}) == len(requests):
            return cases
    raise InputError(f"these settings leave too many {algorithm} cases too close to call")


def with_settings(request: Json, tune: bool, rng: Random) -> Json:
    """A recipe's table, with the settings that its algorithm takes. To tune, one is left open."""
    algorithm, n_features = request["algorithm"], len(request["instance"])
    settings: Json = {"strength": rng.choice([1, 1, 1, 2, 0.5])}
    if algorithm == "bma":
        choices = [0.5] if rng.random() < 0.5 else [0, 0.1, 0.25, 0.3, 0.5, 0.75, 0.9, 1]
        settings["link_prior"] = rng.choices(choices, k=n_features)
    if algorithm == "cma":
        settings["epsilon"] = rng.choice([1e-5, 1e-5, 0.01, 0.1, 0.25, 0.4, 0.5])
    if algorithm == "ncc":
        settings["non_mar"] = [rng.random() < 0.35 for _ in range(n_features)]
    request = request | without(settings, *request)
    setting = open_setting(request)
    if setting and not tune:
        request[setting] = float(mp.nstr(request[setting].high, 2))
    elif tune and not setting:
        cma = algorithm == "cma"
        request |= {"epsilon": Range(1e-6, 0.5)} if cma else {"strength": Range(0.01, 50)}
    if algorithm == "bma" and "epsilon" in request:
        request["link_prior"] = [request["epsilon"]] * n_features
    return request if algorithm == "cma" else without(request, "epsilon")


def open_setting(request: Json) -> str | None:
    """The name of the setting that is still to be chosen, if one is."""
    return next((key for key, value in request.items() if isinstance(value, Range)), None)


def tuned(request: Json, gap: float) -> Iterator[Json]:
    """The request with D[a, b] near +gap and near −gap, for its two commonest classes."""
    if not (setting := open_setting(request)):
        yield request
        return
    counted = in_counts(request)
    pair = sorted(range(request["n_classes"]), key=lambda c: counted["class_counts"][c])[-2:]

    @cache
    def D(a: int, b: int, value: float) -> float:
        return float_log(Solution(counted | {setting: value}).least_ratio(a, b))

    for a, b in (pair, pair[::-1]):
        f = partial(D, a, b)
        below, above = sorted(request[setting], key=f)
        if -1e6 < f(below) < -2 * gap and f(above) > 2 * gap:
            for target in (gap, -gap):
                above = crossing(f, target, below, above)
                yield request | {setting: above}
            return


def crossing(f: Callable[[float], float], target: float, one: float, other: float) -> float:
    """A short decimal at which f is within a quarter of the target (regula falsi, Illinois)."""
    digits = 3 - int(mp.log10(abs(target)))
    x0, x1, y0, y1 = log(one), log(other), f(one) - target, f(other) - target
    for _ in range(30):
        value = float(mp.nstr(mp.exp(x1 - y1 * (x1 - x0) / (y1 - y0)), digits))
        if abs(y := f(value) - target) < abs(target) / 4:
            break
        x0, y0 = (x0, y0 / 2) if y * y1 > 0 else (x1, y1)
        x1, y1 = log(value), y
    return value


def numbered(cases: list[Case], pattern: str) -> list[Case]:
    """Give the cases their ids."""
    for number, case in enumerate(cases, 1):
        case.request["id"] = pattern.format(number)
    return cases
