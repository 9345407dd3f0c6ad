"""Chapter 9c: CMA against a threshold."""

from math import sqrt

from credalnb.course.checking import AnswerKey


def more_runs(key: AnswerKey) -> None:
    def margin(second_term: float, J: int) -> float:
        return 3 * sqrt(second_term / (1 / J + second_term))

    key.answer = margin(1 / 4, 50)
    key.wrong(key.answer**2 / 3, "The margin follows the square root of the variance.")
    key.wrong(margin(1 / 5, 50), "Divide the test rows by the training rows, not by all the rows.")
    key.wrong(margin(1 / 4, 10), "J counts the folds of all the runs.")
    key.tolerance = 0.002


def correction(key: AnswerKey) -> None:
    J, rho = key.symbols("J rho")
    variance = (1 + (J - 1) * rho) / J  # of the mean, if each difference has the variance 1
    key.answer = variance / (1 - rho)
    key.wrong(variance, "That assumes that S² is right on average. Find its expected value.")
    key.wrong(1 / J, "That holds only if the differences are independent.")
