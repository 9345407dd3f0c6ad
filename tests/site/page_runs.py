"""Run a chapter's cells as its page does, with only the libraries that a browser has.

This is a program, since the tests' own process has imported the others. It prints the faults.
"""

import html
import re
import sys
from pathlib import Path
from types import SimpleNamespace

from credalnb.course.chapters import read_chapter
from credalnb.course.libraries import LIBRARIES
from docs.hooks.live_cells import live_cells
from docs.page.cells import answer, run

STATES = {"plain": {None}, "answer": {"blank"}, "solution": {None, "right"}}


def leave_only_the_browsers_libraries():
    def is_absent(name):
        package = name.partition(".")[0]
        return package not in {*sys.stdlib_module_names, *LIBRARIES, "credalnb", "docs"}

    def find_spec(name, *_):
        if is_absent(name) and not name.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    for name in [name for name in sys.modules if is_absent(name) and not name.startswith("_")]:
        del sys.modules[name]
    sys.meta_path.insert(0, SimpleNamespace(find_spec=find_spec))


def faults(path):
    live = live_cells(path, read_chapter(path))
    leave_only_the_browsers_libraries()
    for cell in live.values():
        if cell["role"] not in STATES:
            continue
        code, earlier = cell["code"], [live[index]["code"] for index in cell["after"]]
        is_answer = cell["role"] == "answer"
        result = answer(cell["name"], code, earlier, code) if is_answer else run(code, earlier)
        if result["state"] not in STATES[cell["role"]]:
            shown = html.unescape(re.sub(r"<.*?>", "", result["html"]))
            yield f"--- In the page, this cell:\n{cell['code']}\n--- gives:\n{shown}"


if __name__ == "__main__":
    sys.exit("\n\n".join(faults(Path(sys.argv[1]))) or None)
