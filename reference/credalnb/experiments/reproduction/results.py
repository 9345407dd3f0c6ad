"""A study's results: as a table, as a JSON file with a format version, and as a report."""

import json
from dataclasses import dataclass
from importlib.resources import files
from math import isnan
from typing import Any, NamedTuple, Self

import pandas as pd

from credalnb.errors import InputError
from credalnb.experiments.margins import margin_over_data_sets

FORMAT, VERSION = "credalnb-study", 1
DIGITS = 5  # significant; far finer than the spread from run to run


@dataclass(frozen=True)
class Results:
    """What one study found.

    Attributes:
        study: Its name, such as "table1".
        runs: How many runs of 10-fold cross-validation it made.
        seed: The seed of the folds.
        rows: One or more rows for each data set, which the column `data` names. Scores are
            shares in [0, 1], and NaN where there was no row to score.
    """

    study: str
    runs: int
    seed: int
    rows: pd.DataFrame

    def to_json(self) -> str:
        """The text of the result file. Each row has a line, so that a diff shows what changed."""
        head = {"format": FORMAT, "version": VERSION, "study": self.study}
        head |= {"runs": self.runs, "seed": self.seed, "columns": list(self.rows)}
        fields = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in head.items())
        rows = (json.dumps([rounded(c) for c in row]) for row in self.rows.itertuples(index=False))
        return "{\n" + fields + '  "rows": [\n    ' + ",\n    ".join(rows) + "\n  ]\n}\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read the text of a result file."""
        try:
            file = json.loads(text)
            if (file["format"], file["version"]) == (FORMAT, VERSION):
                cells = [[float("nan") if c is None else c for c in row] for row in file["rows"]]
                rows = pd.DataFrame(cells, columns=file["columns"])
                return cls(file["study"], file["runs"], file["seed"], rows)
        except (ValueError, KeyError, TypeError):
            pass
        raise InputError(f"this is no {FORMAT} file of version {VERSION}; run credalnb reproduce")


def rounded(cell: Any) -> Any:
    """A cell as it is stored: NaN is null, and a float is cut to `DIGITS`."""
    if isinstance(cell, float):
        return None if isnan(cell) else float(f"{cell:.{DIGITS}g}")
    return cell


def by_data_set(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Each data set's rows in one table, whose first column names the data set."""
    return pd.concat(tables, names=["data", None]).reset_index("data").reset_index(drop=True)


def stored(study: str) -> Results:
    """The results that come with the package: the paper's data sets, 10 runs, seed 0."""
    file = files("credalnb") / "results" / f"{study}.json"
    if not file.is_file():
        raise InputError(f"no results are stored for {study!r}; see credalnb reproduce --help")
    return Results.from_json(file.read_bytes())


class StudyReport(NamedTuple):
    """A table for reading, with its shares in percent, and the prose above and below it."""

    title: str
    table: pd.DataFrame
    notes: str


def in_percent(table: pd.DataFrame, *shares: str, **renamed: str) -> pd.DataFrame:
    """The index, and these columns in percent. A keyword gives its column a new heading."""
    headings = {name: name.replace("_", " ") for name in shares} | renamed
    table = (100 * table[list(headings)]).reset_index()
    return table.rename(columns={"data": "data set", **headings})


def percent(share: float, layout: str = ".1f") -> str:
    """A share in percent, without the sign."""
    return "n.a." if isnan(share) else format(100 * share, layout)


def with_margin(difference: float, margin: float) -> str:
    """A difference of shares in points, with the half-width of its interval."""
    return f"{percent(difference, '+z.1f')} ± {percent(margin)}"


def mean_with_margin(differences: pd.Series) -> str:
    """The same for the mean of one difference from each data set."""
    return with_margin(differences.mean(), margin_over_data_sets(differences))
