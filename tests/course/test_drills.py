"""Every drill, over many seeds."""

import inspect
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction as F
from hashlib import sha256
from itertools import product
from math import factorial, prod

import numpy as np
import pytest
from bs4 import BeautifulSoup

from credalnb.course.chapters import chapter_files, chapter_number
from credalnb.course.drills import DRILLS, homework_seed
from credalnb.course.drills.writing import spelled
from credalnb.vectorized.mdl import gain_and_cost
from tests.classroom.handed_in import export_of, marks_of

# Students' homework is drawn again when it is marked. A change here changes their marks, so give
# a changed drill a new name. Each digest covers the numbers and answers of seeds 0 to 999.
DIGESTS = {
    "drill.estimate": "6c38794df726",
    "drill.two_estimates": "f758e33f29ed",
    "drill.marginal_likelihood": "69fbde4831b0",
    "drill.bayes_factor": "205258da124e",
    "drill.sum_over_graphs": "8115b0639544",
    "drill.link_probability": "a5e4e4b45431",
    "drill.dash_cooper_product": "66af0f7bb4e2",
    "drill.summary_estimate": "3525d368ab31",
    "drill.three_classes": "786df9debcb5",
    "drill.probability_bounds": "fbc34ebcfae2",
    "drill.worst_endpoint": "058f8cfa1d00",
    "drill.least_ratio": "3b734e643706",
    "drill.mdl_cut": "05c44ac3a515",
    "drill.naive_credal_ratio": "f71403cc6120",
    "drill.query_score": "0bb48ad99812",
    "drill.set_utility": "85782e45f0cc",
    "drill.costs": "85c739268283",
}
PINNED = {
    "drill.estimate": ("yes = 3; no = 15; s = 8", ["7/26"]),
    "drill.least_ratio": ("rho = [[1, 2, 1], [1, 2, 3]]; theta = 1/3; epsilon = 1/5", ["27/65"]),
    "drill.mdl_cut": ("left = [13, 2]; right = [3, 14]", ["0.3773", "0.2575", "yes"]),
    "drill.costs": ("ratio = [1/15, 2/3]; costs = [9, 2]", ["3/10", "1/3", "{ill, well}"]),
}


def rising(x, n):
    return prod(x + i for i in range(n))


def bracket(p, isolated, linked):
    return (1 - p) * isolated + p * linked


def percent(text):
    return F(text.rstrip("%")) / 100


class ByHand:
    """Each drill's answers from its numbers, by the chapters' formulas and without the package."""

    def estimate(yes, no, s):
        return [F(2 * yes + s, 2 * (yes + no + s))]

    def two_estimates(rows, c, state, s):
        k, table = ["short", "medium", "long"].index(state), {row[0]: row[1:] for row in rows}
        totals = [sum(column) for column in zip(*table.values(), strict=True)]
        return [
            (table[c][k] + s / 9) / (sum(table[c]) + s / 3),
            (totals[k] + s / 3) / (sum(totals) + s),
        ]

    def marginal_likelihood(column, alpha):
        each = alpha / (2 if column[0] in ("yes", "no") else 3)
        return [
            prod(rising(each, n) for n in Counter(column).values()) / rising(alpha, len(column))
        ]

    def bayes_factor(rows):
        linked = prod(F(factorial(u) * factorial(v), factorial(u + v + 1)) for _, u, v in rows)
        u, v = (rows[0][k] + rows[1][k] for k in (1, 2))
        return [linked, linked / F(6 * factorial(u + 1) * factorial(v + 1), factorial(u + v + 3))]

    def sum_over_graphs(factors, predictions):
        offer, signed = factors
        weights = [1, signed, offer, offer * signed]
        total = sum(w * p for w, p in zip(weights, predictions, strict=True))
        return [weights[-1] / sum(weights), total / sum(weights)]

    def link_probability(p, b):
        return [b * p / (b * p + 1 - p)]

    def dash_cooper_product(rhos, theta, p):
        spam = theta * prod(bracket(p, a, linked) for a, linked, _ in rhos)
        ham = (1 - theta) * prod(bracket(p, a, linked) for a, _, linked in rhos)
        return [spam / (spam + ham)]

    def summary_estimate(linked, isolated, p, b):
        return [(b * p * linked + (1 - p) * isolated) / (b * p + 1 - p)]

    def three_classes(rows, pair):
        names = "work", "home", "spam"
        corners = [dict(zip(names, map(percent, row[1:]), strict=True)) for row in rows]
        kept = {b for b in names if not any(all(P[a] > P[b] for P in corners) for a in names)}
        return [min(P[pair[0]] / P[pair[1]] for P in corners), kept]

    def probability_bounds(ratios):
        return [ratios[0] / (1 + ratios[0]), 1 / (1 + ratios[1])]

    def worst_endpoint(rho, epsilon):
        a, spam, ham = rho
        f, p = min((bracket(p, a, spam) / bracket(p, a, ham), p) for p in (epsilon, 1 - epsilon))
        return [p, f]

    def least_ratio(rhos, theta, epsilon):
        def ratio(corner):
            pairs = zip(corner, rhos, strict=True)
            return prod(bracket(p, a, spam) / bracket(p, a, ham) for p, (a, spam, ham) in pairs)

        return [theta / (1 - theta) * min(map(ratio, product((epsilon, 1 - epsilon), repeat=2)))]

    def mdl_cut(left, right):
        gain, cost = gain_and_cost(np.array(left), np.array(right))
        return [pytest.approx(gain), pytest.approx(cost), "yes" if gain > cost else "no"]

    def naive_credal_ratio(counts, s, x):
        (_, n_a, *agree_a), (_, n_b, *agree_b) = counts
        spam = (n_a + s - x) * prod(F(n, n_a + s - x) for n in agree_a)
        return [spam / ((n_b + x) * prod(F(n + x, n_b + x) for n in agree_b))]

    def query_score(rows):
        ends = {row: (percent(low), percent(high)) for row, low, high in rows}
        return list(max((-max(a / (1 - a), (1 - b) / b), row) for row, (a, b) in ends.items()))

    def set_utility(sets, truths, name):
        worth = {"u65": [1, F("0.65"), F(7, 15)], "u80": [1, F("0.8"), F("0.6")]}[name]
        rows = zip(sets, truths, strict=True)
        return [F(sum(worth[len(kept) - 1] for kept, c in rows if c in kept), len(sets))]

    def costs(ratio, costs):
        low, high = (r * costs[0] / costs[1] for r in ratio)
        return [low, 1 / high, {"ill"} if low > 1 else {"well"} if high < 1 else {"ill", "well"}]


@pytest.fixture(scope="module", params=DRILLS)
def drawn(request):
    return request.param, [DRILLS[request.param].draw(seed) for seed in range(1000)]


def digest(problems):
    text = "\n".join(f"{problem.record} {problem.answers}" for problem in problems)
    return sha256(text.encode()).hexdigest()[:12]


def test_no_release_changes_the_draws(drawn):
    name, problems = drawn
    assert digest(problems) == DIGESTS[name]


@pytest.mark.slow
def test_the_pages_python_draws_the_same():
    """It has 32 bits. The sandbox runs it, and the exercise is right only if the digests agree."""
    code = f"""from hashlib import sha256
from credalnb.course.drills import DRILLS
{inspect.getsource(digest)}
found = {{name: digest(map(drill.draw, range(1000))) for name, drill in DRILLS.items()}}
check("one_prior.estimate", 1 / 3 if found == {DIGESTS} else str(found))"""
    [marks] = marks_of(export_of({"one_prior.estimate": code}), time_limit=120)
    assert marks["one_prior.estimate"].state == "right", marks


@pytest.mark.parametrize("name", PINNED)
def test_a_student_keeps_their_homework(name):
    problem = DRILLS[name].draw(homework_seed("Week 1", "s001"))
    assert (problem.record, problem.answers) == PINNED[name]


def test_the_answers_are_those_of_the_chapters_formulas(drawn):
    name, problems = drawn
    by_hand = getattr(ByHand, name.removeprefix("drill."))
    for problem in problems:
        assert [key.answer for key in problem.keys] == by_hand(*problem.numbers.values())


def test_each_is_small_enough_for_a_pencil_and_its_solution_reaches_the_answer(drawn):
    for problem in drawn[1]:
        whole_numbers = re.findall(r"(?<![.\d])\d+", problem.question + problem.solution)
        assert max(map(int, whole_numbers)) < 2500
        assert all(answer in problem.solution for answer in problem.answers)


def test_the_answer_is_right_and_each_mistake_gets_its_own_feedback(drawn):
    for problem in drawn[1]:
        assert problem.mark(problem.answers)
        for key in problem.keys:
            assert key.mistakes
            for mistake, feedback in key.mistakes:
                verdict = key.mark(mistake)
                assert (verdict.state, verdict.feedback) == ("wrong", feedback)


def test_three_digits_tell_the_answer_from_the_mistakes(drawn):
    def rounded(value):
        return f"{float(value):#.3g}" if isinstance(value, F | float) else spelled(value)

    for problem in drawn[1][:25]:
        values = [rounded(key.answer) for key in problem.keys]
        assert problem.mark(values)
        for index, key in enumerate(problem.keys):
            for mistake, _ in key.mistakes:
                verdict = problem.mark([*values[:index], rounded(mistake), *values[index + 1 :]])
                assert verdict.state == "wrong"


def test_a_neighbours_values_are_seldom_right(drawn):
    alike = Counter(tuple(problem.answers) for problem in drawn[1])
    assert sum(n * (n - 1) for n in alike.values()) / (1000 * 999) < 0.03


@pytest.mark.parametrize("drill", DRILLS.values(), ids=DRILLS)
def test_each_has_a_chapter_a_method_and_well_formed_text(drill):
    assert drill.chapter in map(chapter_number, chapter_files())
    assert drill.function.__doc__
    problem = drill.draw(0)
    for html in problem.question, problem.solution, *problem.labels:
        assert str(BeautifulSoup(html, "html.parser")) == html


def test_fields_that_are_empty_or_unreadable():
    problem = DRILLS["drill.worst_endpoint"].draw(0)
    p, f = problem.answers
    assert problem.mark(["", " "]).state == "blank"
    assert problem.mark([p, ""]).feedback == "Part 2: It is not answered yet."
    assert problem.mark(["1/", f]).state == "wrong"
    assert DRILLS["drill.worst_endpoint"].method in problem.mark([p, "77"]).feedback


def test_an_id_may_be_typed_in_any_case_and_with_spaces():
    assert homework_seed("Week 1", " S 001\n") == homework_seed("week 1", "ｓ００１")
    assert homework_seed("Week 1", "1s001") != homework_seed("Week 11", "s001")


def test_drills_load_no_library():
    code = """import sys
from credalnb.course.drills import DRILLS
problems = [drill.draw(0) for drill in DRILLS.values()]
assert all(problem.mark(problem.answers) for problem in problems)
assert not {"numpy", "sympy", "jupytext"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True)
