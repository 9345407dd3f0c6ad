"""How long a reader waits for a verdict, in Chromium on a local server."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from credalnb.course.chapters import chapter_files, read_chapter
from docs.hooks.live_cells import live_cells
from docs.tools.browser import chromium, serve, visit
from tests.benchmarks.harness import duration, seconds
from tests.site.student import answer_cell, fill, press_run

PARTIAL = Path(__file__).parents[2] / "docs/tools/partial.py"
RUN = """async ([name, ...args]) => {
  const { call } = await import("../assets/live/python.js");
  return (await call(name, ...args)).state;
}"""


def solutions():
    """By exercise number: the call that Check makes when the answer is the solution."""
    found = {}
    for path in chapter_files():
        live = live_cells(path, read_chapter(path))
        for cell in live.values():
            if cell["role"] == "answer":
                answer = cell
            elif cell["role"] == "solution" and "check(" in cell["code"]:
                codes = [live[index]["code"] for index in [*cell["after"], cell["index"]]]
                given, own = codes[: len(answer["after"])], codes[len(answer["after"]) :]
                arguments = answer["name"], "\n\n".join(own), given, answer["code"]
                found[answer["number"]] = "page.cells.answer", *arguments
    return found


def verdicts():
    """Verdicts in the page: a first one starts Python, with an empty cache"""
    solved = solutions()

    def wait_for(page, number):
        states = []
        taken = seconds(lambda: states.append(page.evaluate(RUN, solved[number])))
        assert states == ["right"], number
        return taken

    def first(number):
        with visit(browser, url) as (page, _):
            return wait_for(page, number)

    def row(verdict, number, taken):
        return {"verdict": verdict, "exercise": number, "time": duration(taken)}

    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, PARTIAL, folder, "learn/01_one_prior.py"], check=True)
        with chromium(shutil.which("chromium")) as browser, serve(Path(folder)) as site:
            url = f"{site}learn/01_one_prior.html"
            with visit(browser, url) as (page, _):
                cell = answer_cell(page, 1)
                typing = seconds(lambda: (fill(cell, ["1/3"]), press_run(cell)))
                yield row("the first of chapter 1", "1.1", typing)
                page.evaluate(RUN, ["page.cells.run", "import numpy, sympy"])
                later = {number: wait_for(page, number) for number in solved}
            in_order = sorted(later, key=later.get)
            median, slowest = in_order[len(in_order) // 2], in_order[-1]
            yield row(f"a later one, median of {len(later)}", median, later[median])
            yield row("a later one, slowest", slowest, later[slowest])
            formulas = [number for number in in_order if "sympy" in str(solved[number])]
            firsts = {number: first(number) for number in {slowest, *formulas[-2:]}}
            worst = max(firsts, key=firsts.get)
            yield row("a first one, slowest of the heaviest exercises", worst, firsts[worst])
