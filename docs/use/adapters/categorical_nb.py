"""Run scikit-learn's CategoricalNB on two CSV files, and print its posteriors."""

import sys

import pandas as pd
from sklearn.naive_bayes import CategoricalNB

train, test = (pd.read_csv(path, skip_blank_lines=False) for path in sys.argv[1:])
if train.isna().any(axis=None) or test.isna().any(axis=None):
    sys.exit()  # it takes no missing cell

train, test = (table.map(lambda cell: int(cell[1:])) for table in (train, test))
for posterior in CategoricalNB().fit(train[test.columns], train["class"]).predict_proba(test):
    print(*posterior)
