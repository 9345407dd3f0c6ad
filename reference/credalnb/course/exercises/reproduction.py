"""Chapter 9: reproducing the paper."""

import numpy as np
from scipy.special import expit, logit

from credalnb.course.checking import Exercise, exercise
from credalnb.experiments import metrics
from credalnb.experiments.reproduction.printed import TABLE_1
from credalnb.vectorized.mdl import cut_points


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
    def row(right: list[bool], sizes: list[int]) -> list[float]:
        sets = np.arange(max(sizes)) < np.array(sizes)[:, None]
        scores = metrics.scores(np.zeros(len(right), int), np.logical_not(right), sets)
        return [scores[name] for name in TABLE_1]

    def over_all_rows(right: list[bool], sizes: list[int]) -> list[float]:
        overall, determinate, indeterminate, share = row(right, sizes)
        return [overall, determinate * share, indeterminate * (1 - share), share]

    def pairs_only(right: list[bool], sizes: list[int]) -> list[float]:
        overall, determinate, _, share = row(right, sizes)
        pairs = [r for r, size in zip(right, sizes, strict=True) if size == 2]
        return [overall, determinate, sum(pairs) / len(pairs), share]

    return Exercise(
        answer=row,
        cases=[
            ([True, True, False, True, False], [1, 1, 1, 2, 2]),
            ([True, False, False, False, True, True, False], [1, 3, 4, 1, 2, 1, 2]),
        ],
        mistakes=[
            (over_all_rows, "Divide each group's right guesses by the size of that group."),
            (pairs_only, "A set of three or more classes is indeterminate too."),
        ],
    )


@exercise
def leak() -> Exercise:
    def cuts(values: np.ndarray, labels: np.ndarray, held_out: np.ndarray) -> np.ndarray:
        return cut_points(values[~held_out], labels[~held_out])

    values = np.arange(30.0)
    return Exercise(
        answer=cuts,
        cases=[(values, (values >= edge).astype(int), values % 3 == 0) for edge in (10, 15)],
        mistakes=[
            (
                lambda values, labels, held_out: cut_points(values, labels),
                "The held-out rows and their classes still help to place the cuts.",
            ),
            (
                lambda values, labels, held_out: cuts(values, labels, ~held_out),
                "Now only the held-out rows place the cuts.",
            ),
        ],
    )
