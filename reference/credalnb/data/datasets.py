"""The named data sets: built in, or one of the paper's files, local or downloaded."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from credalnb import generated_sets
from credalnb.data.arff import read_arff
from credalnb.data.grid import Grid, Options, column_of
from credalnb.data.table import Table, make_table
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


CATALOGUE = pd.read_csv(
    Path(__file__).with_name("catalogue.csv"), true_values=["yes"], false_values=["no"]
)
DATASETS = {
    entry["name"]: Dataset(**entry) for entry in CATALOGUE.loc[:, :"offline"].to_dict("records")
}
# The address, at a fixed commit, and the SHA-256 of each file, in the order of Table 1.
PAPER_FILES = {
    entry.name: (entry.url, entry.sha256)
    for entry in CATALOGUE.dropna().sort_values("row_in_table_1").itertuples()
}
PAPER_DATASETS = tuple(PAPER_FILES)
GENERATED: dict[str, tuple[Mapping[str, list], Sequence[tuple]]] = {
    "contact-lenses": (generated_sets.CONTACT_LENSES_COLUMNS, generated_sets.CONTACT_LENSES),
    "balance-scale": (generated_sets.BALANCE_SCALE_COLUMNS, generated_sets.BALANCE_SCALE),
}


def load_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Load a data set by its name in `DATASETS`; X and y are as from `read_table`.

    Every column and every declared class is kept, as in the paper.

    A name means the same data everywhere. `iris` is scikit-learn's, and `paper/iris` the paper's.

    Examples:
        >>> X, y = load_dataset("iris")
        >>> X.shape, y.cat.categories.tolist()
        ((150, 4), ['setosa', 'versicolor', 'virginica'])
    """
    grid = named_grid(name)
    numeric = [column.name for column in grid.columns if column.declared == "numbers"]
    table = make_table(name, grid, Options(grid.columns[-1].name, numeric=numeric))
    return table.X, table.y


def load_paper_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Load one of `PAPER_DATASETS` from its file, even if an offline set has the same name."""
    return load_dataset(PAPER + name)


def table_of_rows(name: str, columns: Iterable[str], rows: list[tuple]) -> Table:
    """A table of words from rows in memory, numbered from 1, with the class last."""
    categories = (sorted(set(cells)) for cells in zip(*rows, strict=True))
    return make_table(name, grid_of(dict(zip(columns, categories, strict=True)), rows), Options())


def named_grid(name: str, kind: str = "data set") -> Grid:
    """The data set of that name. `kind` is what the user may have meant by the name."""
    if name in GENERATED:
        return grid_of(*GENERATED[name])
    if name in DATASETS and DATASETS[name].offline:
        return from_scikit_learn(name.removesuffix("-diagnostic").replace("-", "_"))
    if name in DATASETS or name.startswith(PAPER):
        return read_arff(paper_file(name.removeprefix(PAPER)).read_text("utf-8"))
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
