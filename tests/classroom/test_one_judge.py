"""The page, an export and a notebook give an answer the same verdict, and it is the true one."""

import random
import textwrap

import pytest

from credalnb.classroom.submissions import questions
from credalnb.course.chapters import chapter_files, read_chapter
from docs.hooks.live_cells import live_cells
from docs.page import cells as page
from tests.classroom.handed_in import CAUTIOUS, ESTIMATE, chapter_with, export_of, marks_of

WINNERS = "def winners(mail, priors):\n    return "
SPAM_WINS = "{'spam' if spam_probability(network, mail, p) > 0.5 else 'ham' for p in %s}"
ANSWER = "def credal_answer(low, high):\n    return "
KEPT = "{c for c, kept in [('spam', high %s 0.5), ('ham', low <= 0.5)] if kept}"
ANSWERS = {
    ESTIMATE: {
        "right": ["answer = Fraction(1, 3)", "a = [0]\nb = a\nb[0] = 1 / 3\nanswer = a[0]"],
        "wrong": ["answer = 0.3", "answer = 1 / 0", "answer = thrid", "answer = (1 / 3"],
        "blank": ["answer = ..."],
        "unmarked": ["import absent\nanswer = absent.third"],
    },
    "one_prior.tipping_point": {"right": ["p = 0.055", "p = %time 11 / 200"], "wrong": ["p = 0.5"]},
    "one_prior.answers": {
        "right": [WINNERS + SPAM_WINS % "priors"],
        "wrong": [WINNERS + SPAM_WINS % "priors[:1]", WINNERS + "priors[9]"],
    },
    CAUTIOUS: {"right": [ANSWER + KEPT % ">="], "wrong": [ANSWER + KEPT % ">", ANSWER + "1 / 0"]},
}
HARMLESS = [
    *("", "# a comment", "print('ε')", "spare = [1, 2]", "import math", "1 + 1", "display(1)"),
    *("for _ in range(3):\n    print(_)", "%matplotlib inline", "def f(x: Tuple): pass"),
]
CHECKS = ["{}", "print({})", "verdict = {}", "if True:\n    {}", "{0}\n{0}", "", "# {}"]


def draw(name, rng):
    """An answer cell, and the verdict that it earns."""
    state = rng.choice(list(ANSWERS[name]))
    call = questions()[name].starters[0].splitlines()[-1]
    parts = [rng.choice(ANSWERS[name][state]), rng.choice(CHECKS).format(call)]
    for _ in range(rng.randrange(4)):
        parts.insert(rng.randrange(len(parts) + 1), rng.choice(HARMLESS))
    if rng.random() < 0.1:
        state, parts = "wrong", ["1 / 0", *parts]
    code = "\n".join(parts).strip()
    return textwrap.indent(code, "    ") if rng.random() < 0.1 else code, state


@pytest.mark.parametrize(
    ("own_python", "students"), [(True, 6), pytest.param(False, 25, marks=pytest.mark.slow)]
)
def test_random_answers_with_harmless_extra_lines(own_python, students):
    path, rng = chapter_files()[0], random.Random(students)
    live = live_cells(path, read_chapter(path))
    asked = {cell["name"]: cell for cell in live.values() if cell["role"] == "answer"}

    def in_the_page(name, code):
        earlier = [live[index]["code"] for index in asked[name]["after"]]
        return page.answer(name, code, earlier, asked[name]["code"])["state"]

    drawn = [{name: draw(name, rng) for name in ANSWERS} for _ in range(students)]
    files = []
    for own in drawn:
        files.append(export_of({name: code for name, (code, _) in own.items()}))
        files.append(chapter_with({name: [code] for name, (code, _) in own.items()}))
    marks = marks_of(*files, own_python=own_python, jobs=2)
    for own, export, notebook in zip(drawn, marks[::2], marks[1::2], strict=True):
        for name, (code, state) in own.items():
            assert (in_the_page(name, code), notebook[name].state) == (state, state), code
            if "Mark it in the sandbox" not in export[name].feedback:
                assert export[name][:2] == notebook[name][:2], code
