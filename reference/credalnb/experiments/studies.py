"""The one list of the studies that `credalnb reproduce` runs.

A study is a module. Its `measure` cross-validates one data set and gives a table of results, its
`report` lays out the rows of all the data sets, and its `PLOTS` name each picture's function in
`credalnb.plots`. It may name its `DATASETS`. It is imported on first use, so that `--help` can
list the studies without loading numpy.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from credalnb.errors import InputError
from credalnb.wording import quoted, suggestion

OF_THE_PAPER = {
    "table1": "Table 1, beside the printed figures",
    "figure2": "Figure 2: CMA's sets by BMA's probability",
    "differences": "which CMA matches Table 1",
    "threshold": "CMA against a threshold on BMA",
    "sets": "u65 and u80 of credal and conformal sets",
    "dropping": "which single answers survive dropping features",
    "epsilon": "the effect of epsilon; accuracy-rejection curves",
    "size": "the effect of more training rows",
}
STUDIES = OF_THE_PAPER | {
    "robustness": "whether the critical log odds flag errors",
    "bounds": "outer against exact bounds",
    "missingness": "non-random missing cells, as the mechanism shifts",
    "contamination": "the naive credal classifier with fewer priors",
}


def find_study(name: str) -> Any:
    """The module of the study with this name."""
    if name not in STUDIES:
        raise InputError(
            f"there is no study {quoted(name)}{suggestion(name, STUDIES)}; "
            f"choose from {', '.join(STUDIES)}"
        )
    folder = "reproduction" if name in OF_THE_PAPER else "extension_studies"
    return import_module(f"credalnb.experiments.{folder}.{name}")


def usual_datasets(name: str) -> Sequence[str]:
    """The data sets that a study uses unless it is told others."""
    from credalnb.data import PAPER_DATASETS

    return getattr(find_study(name), "DATASETS", PAPER_DATASETS)
