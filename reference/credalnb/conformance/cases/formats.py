"""Write the vectors as strict JSON and as CSV tables."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from credalnb.categories import MISSING
from credalnb.conformance.cases.case import FLAGS, Case
from credalnb.conformance.cases.requests import Json, each, leaves, paths
from credalnb.conformance.cases.vectors import VERSION, Tolerance

INDICES = ("index_1", "index_2", "index_3")


def strict(expected: Json) -> Json:
    """Stages with −∞ as the one spelling that R, JavaScript, Java and Python all convert."""
    return {s: each(lambda x: "-Infinity" if x == -math.inf else x, v) for s, v in expected.items()}


def request_lines(cases: list[Case]) -> str:
    """What a program reads."""
    return "".join(f"{json.dumps(case.request)}\n" for case in cases)


def vectors_json(cases: list[Case], version: int = VERSION) -> str:
    """The vectors file, with one case to a line."""
    header = {
        "format": "credalnb-vectors",
        "version": version,
        "index_base": 0,
        "missing_code": MISSING,
        "tolerance": vars(Tolerance()),
        "flags": FLAGS,
    }
    entries = (
        {
            "id": case.id,
            "algorithm": case.algorithm,
            "flags": case.flags,
            "input": case.request,
            "expected": strict(case.expected),
            "exact": case.exact,
        }
        for case in cases
    )
    lines = ",\n".join(json.dumps(e, allow_nan=False, separators=(",", ":")) for e in entries)
    return json.dumps(header, indent=1).removesuffix("\n}") + f',\n "cases": [\n{lines}\n]}}\n'


def schema_json() -> str:
    """The JSON Schema of the vectors file."""
    return Path(__file__).with_name("vectors.schema.json").read_text()


def csv_tables(cases: list[Case], version: int = VERSION) -> dict[str, str]:
    """The vectors as three long tables, under their file names."""
    listed = ([case.id, version, case.algorithm, " ".join(case.flags)] for case in cases)
    inputs: list[list] = []
    expected: list[list] = []
    for case in cases:
        for name, value in case.inputs.items():
            inputs += long_rows(case, name, value)
        for stage, value in strict(case.expected).items():
            rows = zip_longest(long_rows(case, stage, value), case.fractions(stage))
            expected += [[*row, fraction] for row, fraction in rows]
    return {
        "cases.csv": to_csv(["id", "version", "algorithm", "flags"], listed),
        "inputs.csv": to_csv(["id", "input", *INDICES, "value"], inputs),
        "expected.csv": to_csv(["id", "stage", *INDICES, "value", "exact"], expected),
    }


def long_rows(case: Case, name: str, value: Any) -> Iterator[list[Any]]:
    """One row for each number: its case, its name, its indices padded to three, and the number."""
    for path, x in zip(paths(value), leaves(value), strict=True):
        padding = [None] * (len(INDICES) - len(path))
        yield [case.id, name, *path, *padding, int(x) if isinstance(x, bool) else x]


def to_csv(header: list[str], rows: Iterable[list[Any]]) -> str:
    """Rows as CSV. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
