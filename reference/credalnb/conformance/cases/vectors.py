"""The published cases. They are stored as data, and a test draws and solves them anew."""

import gzip
import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from credalnb.conformance.cases.case import Case
from credalnb.conformance.cases.requests import without
from credalnb.conformance.cases.stages import STAGES, read_algorithms
from credalnb.errors import InputError

STORED = Path(__file__).with_name("vectors.json.gz")
VERSION = 2  # each adds cases. A released one never changes: a test holds its digest
# An algorithm's first so many cases make up version 1, and its first so many are small.
IN_VERSION_1 = {"nb": 85, "bma": 65, "cma": 85, "ncc": 85, "mdl": 47}
SMALL = {"nb": 75, "bma": 55, "cma": 75, "ncc": 75, "mdl": 47}


@dataclass(frozen=True)
class Tolerance:
    """A float passes within `usual` · max(1, |expected|), and in a huge case also within `huge`."""

    usual: float = 1e-9
    huge: float = 1e-6

    def __post_init__(self) -> None:
        for value in (self.usual, self.huge):
            if not 0 <= value < 1:
                raise InputError(f"a tolerance must be at least 0 and below 1, not {value}")


@cache
def stored() -> list[Case]:
    """Every case of the latest version."""
    text = gzip.decompress(STORED.read_bytes()).replace(b'"-Infinity"', b"-Infinity")
    entries = json.loads(text)["cases"]
    return [Case(e["input"], e["expected"], e["exact"], tuple(e["flags"])) for e in entries]


@cache
def cases_of(algorithm: str) -> list[Case]:
    """One algorithm's cases. Those of naive Bayes are the first stages of those of ncc."""
    if algorithm != "nb":
        return [case for case in stored() if case.algorithm == algorithm]
    return [
        Case(
            without(case.request, "non_mar") | {"id": f"nb{case.id[3:]}", "algorithm": "nb"},
            {stage: case.expected[stage] for stage in STAGES["nb"]},
            {stage: case.exact[stage] for stage in STAGES["nb"] if stage in case.exact},
            tuple(f for f in case.flags if f not in ("tie", "close", "non_mar")) or ("ordinary",),
        )
        for case in cases_of("ncc")
    ]


def published(algorithms: list[str] | None = None, version: int = VERSION) -> list[Case]:
    """The cases of a version, for the named algorithms or for all."""
    if version not in range(1, VERSION + 1):
        raise InputError(f"the versions of the vectors are 1 to {VERSION}, not {version}")
    ends = IN_VERSION_1 if version == 1 else {}
    return [c for name in read_algorithms(algorithms) for c in cases_of(name)[: ends.get(name)]]


@cache
def small_cases(algorithm: str) -> list[Case]:
    """The published cases of under a hundred rows, with counts in place of the rows."""
    cases = cases_of(algorithm)[: SMALL.get(algorithm)]
    return [replace(case, request=case.counted) for case in cases]
