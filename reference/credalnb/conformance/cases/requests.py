"""A request is what an implementation is given: a case's id, algorithm and inputs, as JSON."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from credalnb.categories import MISSING
from credalnb.exact.counts import Counts, Instance, count

Json: TypeAlias = dict[str, Any]


def each(function: Callable[[Any], Any], value: Any) -> Any:
    """Apply a function to every number of nested lists or dicts. The result is lists."""
    if isinstance(value, dict):
        value = list(value.values())
    return [each(function, v) for v in value] if isinstance(value, list) else function(value)


def leaves(value: Any) -> list[Any]:
    """The innermost items of nested lists, dicts or arrays, in reading order."""
    found: list[Any] = []
    waiting = [value]
    while waiting:  # an answer may be nested too deeply for recursion
        item = waiting.pop()
        item = item.tolist() if hasattr(item, "tolist") else item
        if type(item) is list and set(map(type, item)) <= {int, float}:  # the usual case, at once
            found += reversed(item)
        elif isinstance(item, int | float | str) or not isinstance(item, Iterable):
            found.append(item)
        else:
            waiting += item.values() if isinstance(item, Mapping) else item
    return found[::-1]


def number(item: Any) -> Any:
    """An item as a float, also from "-Inf" or "5/448". What is no number is left as it is."""
    if item is None or type(item) in (bool, float):
        return item
    try:
        if isinstance(item, str) and "/" in item:
            numerator, denominator = item.split("/")
            return int(numerator) / int(denominator)
        return math.nan if item == "NA" else float(item)
    except (ValueError, TypeError, ArithmeticError):
        return str(item)


def paths(value: Any, above: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """The indices of each number of nested lists."""
    if isinstance(value, list):
        for index, inner in enumerate(value):
            yield from paths(inner, (*above, index))
    else:
        yield above


def without(request: Json, *keys: str) -> Json:
    """A request less some of its keys."""
    return {key: value for key, value in request.items() if key not in keys}


def with_rows(request: Json, kept: Sequence[int]) -> Json:
    """A request with only these rows, or these members of a committee."""
    present = request.keys() & {"rows", "labels", "values", "members"}
    return request | {key: [request[key][at] for at in kept] for key in present}


def with_features(request: Json, kept: Sequence[int]) -> Json:
    """A request with only these features."""
    present = request.keys() & {"n_states", "counts", "instance", "link_prior", "non_mar"}
    narrow = {key: [request[key][i] for i in kept] for key in present}
    if "rows" in request:
        narrow["rows"] = [[row[i] for i in kept] for row in request["rows"]]
    return request | narrow


def cells(codes: list[int]) -> Instance:
    """A row of codes, with None where it is missing."""
    return [None if code == MISSING else code for code in codes]


def counts_of(request: Json) -> Counts:
    """The training data of a case, which come as rows or already counted."""
    if "rows" not in request:
        tables: list = [dict(enumerate(dict(enumerate(n)) for n in t)) for t in request["counts"]]
        return Counts(dict(enumerate(request["class_counts"])), tables)
    rows = [(*cells(row), c) for row, c in zip(request["rows"], request["labels"], strict=True)]
    return count(rows, range(request["n_classes"]), [range(r) for r in request["n_states"]])


def in_rows(request: Json) -> Json:
    """The same request with rows in place of its counts."""
    if "counts" not in request:
        return request
    rows, labels = [], []
    for c, n in enumerate(request["class_counts"]):
        columns = [[k for k, m in enumerate(t[c]) for _ in range(m)] for t in request["counts"]]
        padded = [column + [MISSING] * (n - len(column)) for column in columns]
        rows += [list(row) for row in zip(*padded, strict=True)]
        labels += [c] * n
    return without(request, "class_counts", "counts") | {"rows": rows, "labels": labels}


def in_counts(request: Json) -> Json:
    """The same request with counts in place of its rows."""
    if "rows" not in request:
        return request
    counts = counts_of(request)
    tables = {"class_counts": each(int, counts.classes), "counts": each(int, counts.tables)}
    return without(request, "rows", "labels") | tables
