"""Seeded tables to time on. Features range from noise to informative."""

import numpy as np
import pandas as pd


def size(*shape):
    return " × ".join(f"{n:,}" for n in shape)


def codes(n_rows, n_features, n_classes, n_states=5, seed=0):
    """Integer features. A cell copies a state typical of its class with probability 0 to 0.3."""
    rng = np.random.default_rng(seed)
    y = rng.integers(n_classes, size=n_rows)
    typical = rng.integers(n_states, size=(n_classes, n_features))
    X = rng.integers(n_states, size=(n_rows, n_features))
    copies = rng.random(X.shape, dtype=np.float32) < np.linspace(0, 0.3, n_features)
    np.copyto(X, typical.astype(np.int16)[y], where=copies)
    return X, y


def uneven_codes(n_rows, n_features, n_classes):
    """The same, with 2 to 40 states a feature."""
    return codes(n_rows, n_features, n_classes, np.resize([2, 40, 3, 12, 7], n_features), seed=1)


def words(n_rows, n_features, n_classes):
    X, y = codes(n_rows, n_features, n_classes)
    names = np.array(["never", "seldom", "sometimes", "often", "always"], dtype=object)
    labels = np.array([f"class {c}" for c in range(n_classes)], dtype=object)
    return pd.DataFrame(names[X]).add_prefix("f"), pd.Series(labels[y], name="class")


def measurements(n_rows, n_features, n_classes):
    """Normal features whose means depend on the class."""
    rng = np.random.default_rng(0)
    y = rng.integers(n_classes, size=n_rows)
    means = rng.normal(size=(n_classes, n_features)) * np.linspace(0, 1, n_features)
    return means[y] + rng.normal(size=(n_rows, n_features)), y


def frame(X, y):
    """Features and class as one table, to be saved."""
    features = X if isinstance(X, pd.DataFrame) else pd.DataFrame(X).add_prefix("f")
    return features.assign(**{"class": y})
