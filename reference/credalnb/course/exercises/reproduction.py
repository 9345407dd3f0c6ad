"""Chapter 9: reproducing the paper."""

from typing import Any

import numpy as np

from credalnb.course.checking import AnswerKey


def implied_determinacy(key: AnswerKey) -> None:
    overall, determinate, indeterminate, printed = 0.737, 0.871, 0.617, 0.469
    key.answer = (overall - indeterminate) / (determinate - indeterminate)
    key.wrong(1 - key.answer, "That is the weight of the indeterminate rows.")
    key.wrong(100 * key.answer, "Give it as a share between 0 and 1.")
    key.wrong(printed, "That is the printed determinacy. Work it out from the three accuracies.")
    key.tolerance = 0.002


def upper_end(key: AnswerKey) -> None:
    B, p = 1e-6, 1 - 1e-5
    key.answer = p * B / (p * B + 1 - p)
    key.wrong(0.1, "Those are the posterior odds. Turn them into a probability.")
    key.wrong(B / (B + 1), "That is under the flat prior. Take the most favourable one.")
    key.wrong(1, "Only p = 1 gives that, and Eq. (12) stops short of it.")


def table_row(key: AnswerKey) -> None:
    def answer(right: np.ndarray, sizes: np.ndarray) -> list[float]:
        single = sizes == 1
        return [right.mean(), right[single].mean(), right[~single].mean(), single.mean()]

    def over_all_rows(right: np.ndarray, sizes: np.ndarray) -> list[float]:
        single = sizes == 1
        return [right.mean(), (right & single).mean(), (right & ~single).mean(), single.mean()]

    def pairs_only(right: np.ndarray, sizes: np.ndarray) -> list[float]:
        single = sizes == 1
        return [right.mean(), right[single].mean(), right[sizes == 2].mean(), single.mean()]

    key.cases = [(np.array([1, 1, 0, 1, 0], bool), np.array([1, 1, 1, 2, 2]))]
    key.cases += [(np.array([1, 0, 0, 0, 1, 1, 0], bool), np.array([1, 3, 4, 1, 2, 1, 2]))]
    key.answer = answer
    key.wrong(over_all_rows, "Divide each group's right guesses by the size of that group.")
    key.wrong(pairs_only, "A set of three or more classes is indeterminate too.")
    key.forbidden = ["credalnb.experiments"]


def pooling(key: AnswerKey) -> None:
    key.cases = [([(1, 1), (0, 0)],), ([(1, 1), (2, 5)],), ([(0, 0), (3, 4), (0, 2)],)]
    key.answer = lambda folds: sum(right for right, _ in folds) / sum(rows for _, rows in folds)
    key.wrong(
        lambda folds: np.mean([right / max(rows, 1) for right, rows in folds]),
        "On [(1, 1), (0, 0)] BMA made no mistake, and yet it returns 0.5.",
    )
    key.wrong(
        lambda folds: np.mean([right / rows for right, rows in folds if rows]),
        "Better. But on [(1, 1), (2, 5)], does every row count the same?",
    )


def leave_one_out(key: AnswerKey) -> None:
    def isolated_over_linked(removed: int) -> Any:
        linked = (n_ck - removed + 1 / (C * r)) / (n_c - removed + 1 / C)
        return (n_k - removed + 1 / r) / (n - removed + 1) / linked

    B, C, r, n, n_c, n_k, n_ck = key.symbols("B C r n n_c n_k n_ck")
    key.answer = B * isolated_over_linked(1)
    key.wrong(B * isolated_over_linked(0), "Your estimates still count the held-out row.")
    key.wrong(B / isolated_over_linked(1), "That adds the row's evidence a second time.")
