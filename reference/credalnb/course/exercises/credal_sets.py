"""Chapter 5: credal sets and dominance."""

from fractions import Fraction
from itertools import count, permutations

from credalnb.conformance.mistakes import MISTAKES
from credalnb.conformance.route import Route
from credalnb.course.checking import AnswerKey
from credalnb.exact import cma, learn
from credalnb.examples import EMAILS

suspect = MISTAKES["ExitAfterDrop"]

TABLE = {"a": "1 1 1/2 2", "b": "1/3 1 1/4 3/2", "c": "1/2 4/5 1 5/4", "d": "1/8 1/5 1/8 1"}
RATIOS = {
    (a, b): Fraction(entry)
    for a, row in TABLE.items()
    for b, entry in zip(TABLE, row.split(), strict=True)
}


def read_the_set(key: AnswerKey) -> None:
    key.answer = set(cma.undominated(RATIOS))
    key.wrong(set(MISTAKES["NonStrict"].undominated(RATIOS)), "Is a tie a win?")
    key.wrong(set(TABLE), "One entry above 1 is enough to drop a class.")
    key.wrong({"d"}, "Give the classes that are left, not those that are dropped.")


def bounds(key: AnswerKey) -> None:
    lower, upper = (bound["a"] for bound in Route().bounds(RATIOS))
    key.answer = [lower, upper]
    key.wrong([upper, lower], "Give the lower bound first.")
    key.wrong([1 / (1 / lower - 1), 1 / (1 / upper - 1)], "Each sum includes class a itself.")


def copies_needed(key: AnswerKey) -> None:
    def answer(row: tuple[str, str], e: float) -> int:
        return next(k for k in count(1) if len(cma.predict_set(learn(EMAILS * k), row, e)) == 1)

    rows = [("no", "yes"), ("yes", "no"), ("yes", "yes")]
    key.cases = [(row, e) for row in rows for e in (0.1, 0.001)]
    key.answer = answer
    key.wrong(lambda row, e: 6 * answer(row, e), "Count the copies, not the e-mails.")
    key.wrong(lambda row, e: answer(row, 1e-5), "Pass epsilon on, or you get the default.")


def early_exit(key: AnswerKey) -> None:
    key.cases = [(RATIOS,)]
    for order in permutations((9, 2, 3)):  # one class beats the other two, which are incomparable
        low = dict(zip("abc", order, strict=True))
        key.cases += [({(a, b): Fraction(low[a], low[b] + (a != b)) for a in low for b in low},)]
    key.answer = lambda ratios: set(cma.undominated(ratios))
    key.wrong(suspect.undominated, "With three classes, it still keeps one that is dominated.")
    key.wrong(MISTAKES["NonStrict"].undominated, "Now a tie drops a class.")
    key.forbidden = ["credalnb.exact.cma.undominated"]


def settled(key: AnswerKey) -> None:
    epsilon = key.symbols("epsilon")
    odds = (1 - epsilon) / epsilon
    key.answer = odds**2
    key.wrong(odds, "That brings the most doubtful prior only as far as one half.")
    key.wrong(1 / epsilon, "That brings the most doubtful prior only to about one half.")
    key.wrong(1 / epsilon**2, "That is the size of it. Now keep the factors 1 − ε.")
