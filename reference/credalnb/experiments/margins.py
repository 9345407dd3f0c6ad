"""Half-widths of 95% intervals for a mean difference between two methods."""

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
    return float(stdtrit(len(means) - 1, 0.975) * np.sqrt(variance))


def mean_and_margin(differences: Floats, assignment: Ints, most: float = 1) -> tuple[float, float]:
    """The mean difference on one data set, and its margin. Both arrays have shape (runs, rows).

    Stratified folds all have one mix of classes, so they hide the luck of that mix. The margin is
    therefore never less than that of the rows as a sample. Two imaginary rows, which differ by the
    `most` that a row can, keep it above 0 where the methods happened to agree on every row.
    """
    mean = float(differences.mean())
    over_folds = margin_over_folds(differences - mean, assignment)  # centred: folds differ in size
    over_rows = student_margin(np.append(differences.mean(axis=0), [-most, most]))
    return mean, max(over_folds, float(over_rows))


def margin_over_data_sets(differences: ArrayLike) -> float:
    """For the mean of one number per data set, taking the data sets as independent: Student's t."""
    values = np.asarray(differences, dtype=float)
    return float(student_margin(values)) if len(values) > 1 else np.nan


def student_margin(values: Floats, axis: int = 0) -> Floats:
    """For the mean of independent values along an axis."""
    n = values.shape[axis]
    return stdtrit(n - 1, 0.975) * np.sqrt(values.var(axis=axis, ddof=1) / n)
