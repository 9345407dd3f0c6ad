"""Chapter 9: reproducing the paper."""

import numpy as np
from scipy.special import expit, logit

from credalnb.course.checking import Exercise, exercise
from credalnb.experiments import metrics
from credalnb.experiments.reproduction.printed import TABLE_1


@exercise
def implied_determinacy() -> Exercise:
    overall, determinate, indeterminate, printed = TABLE_1.loc["german-credit"]
    share = (overall - indeterminate) / (determinate - indeterminate)
    return Exercise(
        answer=share,
        mistakes=[
            (1 - share, "That is the weight of the indeterminate rows."),
            (100 * share, "Give it as a share between 0 and 1."),
            (printed, "That is the printed determinacy. Work it out from the three accuracies."),
        ],
        tolerance=0.002,
    )


@exercise
def upper_end() -> Exercise:
    def link_probability(p: float) -> float:
        return float(expit(logit(p) + np.log(1e-6)))

    return Exercise(
        answer=link_probability(1 - 1e-5),
        mistakes=[
            (0.1, "Those are the posterior odds. Turn them into a probability."),
            (link_probability(0.5), "That is under the flat prior. Take the most favourable one."),
            (1, "Only p = 1 gives that, and Eq. (12) stops short of it."),
        ],
    )


@exercise
def table_row() -> Exercise:
    def row(right: np.ndarray, sizes: np.ndarray) -> list[float]:
        sets = np.arange(max(sizes)) < sizes[:, None]
        scores = metrics.scores(np.zeros(len(right), int), np.logical_not(right), sets)
        return [scores[name] for name in TABLE_1]

    def over_all_rows(right: np.ndarray, sizes: np.ndarray) -> list[float]:
        overall, determinate, indeterminate, share = row(right, sizes)
        return [overall, determinate * share, indeterminate * (1 - share), share]

    def pairs_only(right: np.ndarray, sizes: np.ndarray) -> list[float]:
        overall, determinate, _, share = row(right, sizes)
        pairs = [r for r, size in zip(right, sizes, strict=True) if size == 2]
        return [overall, determinate, sum(pairs) / len(pairs), share]

    return Exercise(
        answer=row,
        cases=[
            (np.array([1, 1, 0, 1, 0], bool), np.array([1, 1, 1, 2, 2])),
            (np.array([1, 0, 0, 0, 1, 1, 0], bool), np.array([1, 3, 4, 1, 2, 1, 2])),
        ],
        mistakes=[
            (over_all_rows, "Divide each group's right guesses by the size of that group."),
            (pairs_only, "A set of three or more classes is indeterminate too."),
        ],
    )


@exercise
def pooling() -> Exercise:
    def pooled(folds: list[tuple[int, int]]) -> float:
        right, rows = np.sum(folds, axis=0)
        return float(right / rows)

    return Exercise(
        answer=pooled,
        cases=[([(1, 1), (0, 0)],), ([(1, 1), (2, 5)],), ([(0, 0), (3, 4), (0, 2)],)],
        mistakes=[
            (
                lambda folds: np.mean([right / max(rows, 1) for right, rows in folds]),
                "On [(1, 1), (0, 0)] BMA made no mistake, and yet it returns 0.5.",
            ),
            (
                lambda folds: np.mean([right / rows for right, rows in folds if rows]),
                "Better. But on [(1, 1), (2, 5)], does every row count the same?",
            ),
        ],
    )
