"""The named data sets: built in, or one of the paper's files, local or downloaded."""

import csv
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np

from credalnb import generated_sets
from credalnb.data.files import read_grid
from credalnb.data.grid import Grid, Options, column_of
from credalnb.errors import InputError
from credalnb.wording import quoted, suggestion

PAPER = "paper/"
TIMEOUT = 5  # seconds without a byte


@dataclass(frozen=True)
class Dataset:
    """A named data set. `classes` counts those declared; `offline` sets need no download."""

    name: str
    rows: int
    features: int
    classes: int
    credit: str
    offline: bool = False


CATALOGUE = list(
    csv.DictReader(files("credalnb.data").joinpath("catalogue.csv").read_text("utf-8").splitlines())
)
DATASETS = {
    entry["name"]: Dataset(
        entry["name"],
        int(entry["rows"]),
        int(entry["features"]),
        int(entry["classes"]),
        entry["credit"],
        entry["offline"] == "yes",
    )
    for entry in CATALOGUE
}
# The address, at a fixed commit, and the SHA-256 of each file, in the order of Table 1.
PAPER_FILES = {
    entry["name"]: (entry["url"], entry["sha256"])
    for entry in sorted(CATALOGUE, key=lambda entry: int(entry["row_in_table_1"] or 0))
    if entry["url"]
}
PAPER_DATASETS = tuple(PAPER_FILES)
GENERATED: dict[str, tuple[Mapping[str, list], Sequence[tuple]]] = {
    "contact-lenses": (generated_sets.CONTACT_LENSES_COLUMNS, generated_sets.CONTACT_LENSES),
    "balance-scale": (generated_sets.BALANCE_SCALE_COLUMNS, generated_sets.BALANCE_SCALE),
}


def named_grid(name: str, kind: str = "data set") -> Grid:
    """The data set of that name. `kind` is what the user may have meant by it."""
    if name in GENERATED:
        return grid_of(*GENERATED[name])
    if name in DATASETS and DATASETS[name].offline:
        return from_scikit_learn(name.removesuffix("-diagnostic").replace("-", "_"))
    if name in DATASETS or name.startswith(PAPER):
        return read_grid(paper_file(name.removeprefix(PAPER)), Options())
    offline = ", ".join(dataset.name for dataset in DATASETS.values() if dataset.offline)
    raise InputError(
        f"there is no {kind} {quoted(name)}{suggestion(name.lower(), DATASETS)}; "
        f"the data sets are {offline} and the paper's 31, such as vote and zoo"
    )


def from_scikit_learn(name: str) -> Grid:
    from sklearn import datasets

    data = getattr(datasets, f"load_{name}")()
    classes = [str(label) for label in data.target_names]
    rows = [(*x, classes[c]) for x, c in zip(data.data.tolist(), data.target, strict=True)]
    return grid_of({**{str(name): [] for name in data.feature_names}, "class": classes}, rows)


def grid_of(values: Mapping[str, list], rows: Sequence[tuple]) -> Grid:
    """Lay rows out as a file would. `values` has each column's categories, if it holds words."""
    columns, numbers = [], np.arange(1, len(rows) + 1)
    for name, cells in zip(values, zip(*rows, strict=True), strict=True):
        declared = values[name] if isinstance(cells[0], str) else "numbers"
        columns.append(column_of(name, numbers, cells, declared))
    return Grid(columns, decimal=".")


def paper_file(name: str) -> Path:
    """The ARFF file of one of the paper's 31 data sets, checked against its SHA-256.

    If the environment variable `CREDALNB_DATA` names a folder, the file is `NAME.arff` there, and
    nothing is downloaded. Otherwise it is downloaded once, into the user's cache.
    """
    if name not in PAPER_FILES:
        raise InputError(
            f"the paper has no data set {quoted(name)}{suggestion(name, PAPER_FILES)}; "
            f"choose from {', '.join(PAPER_FILES)}"
        )
    if folder := os.environ.get("CREDALNB_DATA"):
        return local_file(Path(folder).expanduser() / f"{name}.arff", *PAPER_FILES[name])
    return downloaded_file(f"{name}.arff", *PAPER_FILES[name])


def local_file(path: Path, url: str, sha256: str) -> Path:
    import pooch

    fix = f"save {url} under that name, or unset CREDALNB_DATA to have it downloaded"
    try:
        found = pooch.file_hash(str(path))
    except OSError as error:
        raise InputError(f"CREDALNB_DATA: cannot read {path} ({error.strerror}); {fix}") from None
    if found != sha256:
        raise InputError(f"CREDALNB_DATA: {path} is another file (its SHA-256 differs); {fix}")
    return path


def downloaded_file(file_name: str, url: str, sha256: str) -> Path:
    import pooch
    from requests import RequestException

    cache, downloader = pooch.os_cache("credalnb"), pooch.HTTPDownloader(timeout=TIMEOUT)
    try:
        return Path(pooch.retrieve(url, sha256, file_name, cache, downloader=downloader))
    except RequestException as error:
        cause = f"the download failed ({type(error).__name__}); check the network"
    except ValueError:
        cause = "the download had the wrong SHA-256 and was discarded; try another network"
    except OSError as error:
        cause = f"cannot write to {cache} ({error.strerror}); make it writable"
    raise InputError(
        f"{file_name}: {cause}, or save {url} as {file_name} in a folder and set CREDALNB_DATA to "
        "that folder; iris, wine and contact-lenses need no download"
    )
