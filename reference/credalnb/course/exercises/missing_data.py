"""Chapters 15 and 15b: cells that are missing for a reason."""

from collections.abc import Sequence
from fractions import Fraction

from credalnb.course.checking import AnswerKey
from credalnb.exact import cma, learn
from credalnb.exact.counts import Instance
from credalnb.exact.network import estimates
from credalnb.examples import EMAILS
from credalnb.extensions.brute_force import table_completions
from credalnb.extensions.completions import shares


def reasons(key: AnswerKey) -> None:
    key.answer = ["MAR", "MNAR", "MCAR"]
    key.wrong(["MNAR", "MNAR", "MCAR"], "In the first case, can we see what the chance depends on?")
    key.wrong(["MCAR", "MNAR", "MCAR"], "In the first case, is the chance the same for everyone?")
    key.wrong(["MAR", "MNAR", "MAR"], "The third is MAR too, but a more specific word fits.")


def tables(key: AnswerKey) -> None:
    ham, spam, pooled = (len(shares(cells, n_states=3)) for cells in (2, 3, 5))
    key.answer = ham * spam
    key.wrong(3**5, "That counts the ways to fill in the cells. Many give the same counts.")
    key.wrong(ham + spam, "Each way for ham goes with each way for spam.")
    key.wrong(pooled, "A table keeps the classes apart.")


def safe_bound(key: AnswerKey) -> None:
    def offer(yes: int, no: int) -> Fraction:
        return estimates({"yes": yes, "no": no}, Fraction(1, 2))["yes"]

    key.answer = offer(1, 4) / offer(3, 0)
    key.wrong(offer(1, 3) / offer(2, 0), "That skips the missing cells. Fill them in.")
    key.wrong(offer(2, 3) / offer(2, 1), "That is the best completion for ham. You want the worst.")


def kink(key: AnswerKey) -> None:
    from sympy import solve

    a1, a2, b1, b2, x = key.symbols("a1 a2 b1 b2 x", positive=None)
    [key.answer] = solve(a1 * (b2 + x) - a2 * (b1 + x), x)
    key.wrong(-key.answer, "Check the sign: put your x back into both expressions.")


def every_completion(key: AnswerKey) -> None:
    def ratio(rows: Sequence[Instance], mail: Instance) -> Fraction:
        return cma.least_ratio(learn(rows), mail, "spam", "ham", 0.1)

    def answer(rows: Sequence[Instance], mail: Instance) -> Fraction:
        return min(ratio(filled, mail) for filled in table_completions(rows, [("no", "yes")], [0]))

    def all_alike(rows: Sequence[Instance], mail: Instance) -> Fraction:
        return min(ratio([(k or fill, *rest) for k, *rest in rows], mail) for fill in ("no", "yes"))

    gaps = [(None, "no", "ham"), (None, "no", "spam"), (None, "yes", "ham")]
    key.cases = [([*EMAILS, *gaps[:n]], (k, "no")) for n in (1, 2, 3) for k in ("no", "yes")]
    key.answer = answer
    key.wrong(all_alike, "Some completion still gives a lower ratio than it returns.")
    key.wrong(ratio, "That skips the missing cells. Fill them in.")
    key.forbidden = ["credalnb.extensions.missing_cma"]
