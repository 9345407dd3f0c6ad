"""Small random tables whose features say something about the class."""

import numpy as np
import pandas as pd


def random_table(n_rows, n_classes, seed=0, n_features=4, missing=0.05):
    """Categorical columns named 0, 1, ..., with the states 0, 1 and 2; and the labels."""
    generator = np.random.default_rng(seed)
    y = generator.integers(n_classes, size=n_rows)
    tables = generator.dirichlet(np.ones(3), (n_classes, n_features))
    codes = generator.multinomial(1, tables[y]).argmax(axis=2)
    codes[generator.random(codes.shape) < missing] = -1
    columns = (pd.Categorical.from_codes(column, range(3)) for column in codes.T)
    return pd.DataFrame(dict(enumerate(columns))), y
