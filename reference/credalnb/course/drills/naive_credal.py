"""Drills on the naive credal classifier, and on choosing a row to label with it."""

from fractions import Fraction

from credalnb.course.drills.dice import Dice
from credalnb.course.drills.problem import Problem, drill
from credalnb.course.drills.writing import grid, paragraphs, times
from credalnb.exact import Counts, enumeration, naive_credal
from credalnb.exact.counts import CountTable


@drill("11", "The naive credal ratio")
def naive_credal_ratio(dice: Dice) -> Problem:
    """Add x ham rows that agree with the e-mail in every feature, and s − x spam rows that agree
    in none. Then take naive Bayes' ratio from the plain frequencies."""
    rows = {c: dice.number(3, 8) for c in ("spam", "ham")}
    agreeing = [{c: dice.number(1, n - 1) for c, n in rows.items()} for _ in range(2)]
    s, x = dice.pick([(3, 1), (3, 2), (4, 1), (4, 3)])
    tables: list[CountTable] = [
        {c: {"yes": n[c], "no": rows[c] - n[c]} for c in rows} for n in agreeing
    ]
    ratio = naive_credal.ratio(Counts(rows, tables), ["yes", "yes"], "spam", "ham", s)
    counts = [[c, rows[c], *(n[c] for n in agreeing)] for c in rows]
    question = paragraphs(
        "A new e-mail makes an offer and is signed. The training rows have no missing cell.",
        grid(["class", "all rows", "with an offer", "signed"], counts),
        f"With s = {s}, what is the naive credal ratio R(x) of spam to ham at x = {x}?",
    )
    problem = Problem({"counts": counts, "s": s, "x": x}, question)
    spam, ham = rows["spam"] + s - x, rows["ham"] + x
    key = problem.ask(f"R({x})", ratio(x))
    key.wrong(ratio(s - x), "x is the number of imaginary rows that go to ham.")
    key.wrong(ratio(x) * ham / spam, "Multiply by the ratio of the two classes' rows too.")
    key.wrong(1 / ratio(x), "That is upside down. Spam goes above the line.")
    factors = (f"{n['spam']}/{spam} × {ham}/{n['ham'] + x}" for n in agreeing)
    problem.solution = paragraphs(
        f"Spam grows to {spam} rows, with no more that agree. Ham grows to {ham}, with {x} more "
        f"agreeing in each feature. So R({x}) = {spam}/{ham} × {times(factors)} = {ratio(x)}."
    )
    return problem


@drill("12", "Which row to query?")
def query_score(dice: Dice) -> Problem:
    """A row has two least ratios: spam to ham at its lower bound, and ham to spam at its upper
    bound. Its score is minus the greater of the two. The row with the highest score is queried."""
    bounds = {}
    for row in 1, 2, 3:
        low = dice.number(3, 35)
        bounds[row] = [Fraction(low, 50), Fraction(low + dice.number(2, 12), 50)]
    least = {}
    for row, ends in bounds.items():
        ratios = enumeration.least_ratios([{"spam": p, "ham": 1 - p} for p in ends])
        least[row] = ratios["spam", "ham"], ratios["ham", "spam"]
    scores = {row: -max(pair) for row, pair in least.items()}
    last, middle, first = sorted(scores, key=lambda row: scores[row])
    percents = [[row, *(f"{100 * p}%" for p in ends)] for row, ends in bounds.items()]
    question = paragraphs(
        "Three e-mails wait for a label, spam or ham.",
        grid(["e-mail", "lower P(spam)", "upper P(spam)"], percents),
        "Credal uncertainty scores each by −max exp D[a, b]. "
        "What is the highest score, and which e-mail is queried?",
    )
    problem = Problem({"bounds": percents}, question)
    key = problem.ask("the highest score", scores[first])
    key.wrong(-scores[first], "The score has a minus sign.")
    key.wrong(-min(least[first]), "Take the greater of a row's two least ratios.")
    key.wrong(scores[middle], "That is one e-mail's score, but another's is higher.")
    key.wrong(scores[last], "That is the lowest score. The highest is the nearest to 0.")
    key = problem.ask("the e-mail (1, 2 or 3)", first)
    key.wrong(last, "That is the clearest e-mail. Query the one with the highest score.")
    problem.solution = paragraphs(
        grid(
            ["e-mail", "least spam / ham", "least ham / spam", "score"],
            ([row, *least[row], scores[row]] for row in bounds),
        ),
        f"The highest score is {scores[first]}, so e-mail {first} is queried.",
    )
    return problem
