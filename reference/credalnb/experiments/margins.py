"""Half-widths of 95% intervals for a mean difference between two methods."""

from math import nan, sqrt

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from credalnb.vectorized.arrays import Floats, Ints


def margin_over_folds(differences: Floats, assignment: Ints) -> float:
    """For the mean over one data set's rows. Both arrays have shape (runs, rows).

    Folds share most of their training rows, and runs share all their rows. So the variance of the
    mean is not σ²/J for J folds, but about σ² (1/J + test rows/training rows), which more runs
    cannot bring to 0 (Nadeau and Bengio's corrected resampled t).
    """
    folds = int(assignment.max()) + 1
    sums = [np.bincount(*run) for run in zip(assignment, differences, strict=True)]
    means = np.ravel(sums) / (assignment.shape[1] / folds)
    variance = means.var(ddof=1) * (1 / len(means) + 1 / (folds - 1))
    return float(stdtrit(len(means) - 1, 0.975)) * sqrt(variance)


def margin_over_data_sets(differences: ArrayLike) -> float:
    """For the mean of one number per data set, taking the data sets as independent: Student's t."""
    values = np.asarray(differences, dtype=float)
    return float(student_margin(values)) if len(values) > 1 else nan


def student_margin(values: Floats, axis: int = 0) -> Floats:
    """For the mean of independent values along an axis."""
    n = values.shape[axis]
    return stdtrit(n - 1, 0.975) * np.sqrt(values.var(axis=axis, ddof=1) / n)
