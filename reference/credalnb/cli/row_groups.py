"""Find the rows that cross-validation must hold out together, such as one patient's visits."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from credalnb.categories import meaning
from credalnb.cli.messages import remark
from credalnb.data import Table
from credalnb.data.spellings import BLANKS
from credalnb.experiments.cross_validation import number_groups
from credalnb.wording import counted, listed, quoted

MIN_GROUPS = 5  # a second id that leaves fewer is a code, such as sex_id, or crosses the first


def row_groups(table: Table) -> pd.Series | None:
    """Each row's group, named after the columns that make it. None if no rows share an id.

    The column of --id decides, if its values repeat. Otherwise each column that is named as an id
    joins rows, the one with the most values first, as long as enough groups are left.
    """
    groups = np.arange(len(table.y))
    candidates = sorted(table.found_ids, key=lambda ids: -ids.nunique())
    if table.ids is not None and numbered(table.ids).max() < groups.max():
        candidates = [table.ids]
    names: list[str] = []
    for ids in candidates:
        if n_empty := int((ids == "").sum()):  # as where only a patient's first row is named
            remark(
                f"{quoted(ids.name)} is empty in {counted(n_empty, 'row')}, taken as unrelated "
                "to any other; fill it in if they belong to the rows above"
            )
        merged = joined(groups, numbered(ids))
        if merged.max() + 1 < (MIN_GROUPS if names else 2) and ids is not table.ids:
            remark(
                f"rows that share a {quoted(ids.name)} are not held out together: too few groups"
            )
        elif merged.max() < groups.max():
            groups = merged
            names.append(ids.name)
    if not names:
        return None
    size = counted(groups.max() + 1, "group")
    remark(f"rows that share a {listed(names, last=' or ')} are held out together: {size}")
    return pd.Series(groups, name=", ".join(names))


def numbered(ids: pd.Series) -> np.ndarray:
    """Number the ids from 0. 007 is 7, and a row with no id gets a number of its own."""
    return number_groups(ids.map(meaning).mask(ids.isin(BLANKS)), len(ids))


def joined(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The smallest groups, numbered from 0, that split no group of either kind."""
    n = len(one)
    links = coo_array((np.ones(n), (one, n + other)), shape=(2 * n, 2 * n))
    _, component = connected_components(links, directed=False)
    return pd.factorize(component[one])[0]
