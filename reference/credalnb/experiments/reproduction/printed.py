"""Table 1 as it is printed in Corani and Zaffalon (2008)."""

from importlib.resources import files

import pandas as pd

with (files("credalnb") / "results" / "printed_table1.csv").open() as percentages:
    TABLE_1 = pd.read_csv(percentages, index_col="data") / 100
