"""The ways in: a file, a data set's name, or either."""

import os
import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from credalnb.data.catalogue import DATASETS
from credalnb.data.download import paper_file
from credalnb.data.files import FilePath, naming, read_grid
from credalnb.data.grid import Grid
from credalnb.data.offline import OFFLINE
from credalnb.data.table import Table, make_table
from credalnb.errors import InputError
from credalnb.wording import quoted, suggestion

PAPER = "paper/"


def read_table(
    path: FilePath,
    target: str | None = None,
    *,
    id: str | None = None,
    ignore: Iterable[str] = (),
    categorical: Iterable[str] = (),
    sheet: str | int | None = None,
    decimal: str | None = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """Read a CSV, TSV, ARFF or xlsx file, ready for `fit(X, y)`.

    Rows with no class are left out. A warning says so, and tells of anything else in doubt.

    Args:
        path: The file. Its content, not its name, decides the format.
        target: The class column; by default the last that is not in `id` or `ignore`.
        id: A column that names the rows. It becomes the index, and is not a feature.
        ignore: Columns to leave out.
        categorical: Columns whose numbers are codes, to be read as categories.
        sheet: The name, or number from 1, of a sheet; needed if several hold a table.
        decimal: "." or ","; needed if the file leaves 1,234 ambiguous.

    Returns:
        X, of shape (n, N), whose columns are float64 or Categorical; and y, of shape (n,), a
        Categorical of the labels as typed.

    Raises:
        InputError: If the file is no training table. The message names the cause and the fix.

    Examples:
        >>> from pathlib import Path
        >>> from tempfile import TemporaryDirectory
        >>> with TemporaryDirectory() as folder:
        ...     path = Path(folder, "days.csv")
        ...     _ = path.write_text("sky;rain;play\\nsunny;0,5;yes\\ngrey;?;no\\n")
        ...     X, y = read_table(path)
        >>> X
             sky  rain
        0  sunny   0.5
        1   grey   NaN
        >>> y.tolist()
        ['yes', 'no']
    """
    with naming(path):
        grid = read_grid(path, sheet)
        table = make_table(
            "", grid, target, id=id, ignore=ignore, categorical=categorical, decimal=decimal
        )
    for remark in table.remarks:
        warnings.warn(remark, stacklevel=2)
    if table.ids is None:
        return table.X, table.y
    return table.X.set_axis(table.ids), table.y.set_axis(table.ids)


def load_table(
    source: FilePath,
    target: str | None = None,
    *,
    id: str | None = None,
    ignore: Iterable[str] = (),
    categorical: Iterable[str] = (),
    sheet: str | int | None = None,
    decimal: str | None = None,
    keep_unlabelled: bool = False,
    optional_id: bool = False,
) -> Table:
    """Read a file or a named data set, keeping row numbers and remarks. It never warns.

    The other options are those of `read_table`.

    Args:
        source: A file or, if there is no such file, the name of a data set.
        keep_unlabelled: Keep the rows with no class, and accept fewer than two classes.
        optional_id: Accept a table without the `id` column, which its new rows may have.

    Examples:
        >>> table = load_table("contact-lenses", ignore=["age"])
        >>> table.X.shape, table.classes
        ((24, 3), ['soft', 'hard', 'none'])
    """
    name = os.fspath(source)
    if sheet is None and is_name(name):
        grid = named_grid(name := name.replace(os.sep, "/"), "file or data set")
    else:
        with naming(source):
            grid, name = read_grid(source, sheet), Path(source).name
    with naming(source):
        return make_table(
            name,
            grid,
            target,
            id=id,
            ignore=ignore,
            categorical=categorical,
            decimal=decimal,
            keep_unlabelled=keep_unlabelled,
            optional_id=optional_id,
        )


def load_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Load a data set by its name in `DATASETS`; X and y are as from `read_table`.

    A name means the same data everywhere. `iris` is scikit-learn's, and `paper/iris` the paper's.

    Examples:
        >>> X, y = load_dataset("iris")
        >>> X.shape, y.cat.categories.tolist()
        ((150, 4), ['setosa', 'versicolor', 'virginica'])
    """
    table = make_table(name, named_grid(name))
    return table.X, table.y


def load_paper_dataset(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """Load one of `PAPER_DATASETS` from its file, even if an offline set has the same name."""
    return load_dataset(PAPER + name)


def is_name(source: str) -> bool:
    """Whether this is meant as a data set's name. A file of that name wins; a folder does not."""
    if os.path.exists(source):  # noqa: PTH110 (Path's raises on a name that is too long)
        return source in DATASETS and Path(source).is_dir()
    return bool(re.fullmatch(r"(paper[/\\])?[\w-]+", source))


def named_grid(name: str, kind: str = "data set") -> Grid:
    if name in OFFLINE:
        return OFFLINE[name]()
    if name in DATASETS or name.startswith(PAPER):
        return read_grid(paper_file(name.removeprefix(PAPER)), sheet=None)
    raise InputError(
        f"there is no {kind} {quoted(name)}{suggestion(name.lower(), DATASETS)}; "
        f"the data sets are {', '.join(OFFLINE)} and the paper's 31, such as vote and zoo"
    )
