"""Files and named data sets in, DataFrames out. Start reading at `files`.

`delimited`, `workbook` or `arff` splits a file into a `Grid` of cells, in which `layout` finds the
table. Its columns get types (`columns`) and roles (`classes`, `table`), and become a `Table`.
"""

from credalnb.data.datasets import (
    DATASETS,
    PAPER_DATASETS,
    Dataset,
    load_dataset,
    load_paper_dataset,
    paper_file,
    table_of_rows,
)
from credalnb.data.files import load_table, read_table
from credalnb.data.new_rows import NewRows, match_rows, read_new_rows
from credalnb.data.table import Table

__all__ = [
    "DATASETS",
    "PAPER_DATASETS",
    "Dataset",
    "NewRows",
    "Table",
    "load_dataset",
    "load_paper_dataset",
    "load_table",
    "match_rows",
    "paper_file",
    "read_new_rows",
    "read_table",
    "table_of_rows",
]
