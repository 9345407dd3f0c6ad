"""A chapter runs again exactly when its output could have changed."""

import json
import os
import shutil
import subprocess
import sys

CHAPTER = """# %% [markdown]
# # 1. A title
#
# !!! goals
#     None.

# %%
import uuid
from credalnb.examples import EMAILS
print("rows", len(EMAILS), "run", uuid.uuid4().hex)
"""

# All the builds share one process, as those of `mkdocs serve` do.
BUILDS = """
import credalnb.examples, json, logging, re
from pathlib import Path
from mkdocs.commands.build import build
from mkdocs.config import load_config

def shown_after(file=None, addition=""):
    if file:
        with open(file, "a", encoding="utf-8") as opened:
            opened.write(addition)
    hooks = ["docs/hooks/chapters.py"]
    build(load_config(nav=["learn/01_cached.py"], hooks=hooks, strict=False))
    page = Path("site/learn/01_cached.html").read_text(encoding="utf-8")
    return re.search(r"rows (\\d+) run (\\w+)", page).groups()

if __name__ == "__main__":
    logging.basicConfig()
    print(json.dumps({
        "first": shown_after(),
        "nothing": shown_after(),
        "package": shown_after("reference/credalnb/examples.py", "EMAILS = EMAILS * 2"),
        "package's data": shown_after("reference/credalnb/new.json", "{}"),
        "hook": shown_after("docs/hooks/rules.py", "# edited"),
        "chapter": shown_after("docs/learn/01_cached.py", "# edited"),
    }))
"""


def test_a_cached_chapter_outlives_no_change(tmp_path, pytestconfig):
    root = pytestconfig.rootpath
    for folder in "reference", "docs/hooks", "docs/page", "docs/theme":
        shutil.copytree(root / folder, tmp_path / folder)
    for file in "mkdocs.yml", "pyproject.toml":
        shutil.copy(root / file, tmp_path)
    (tmp_path / "docs/learn").mkdir()
    (tmp_path / "docs/learn/01_cached.py").write_text(CHAPTER, encoding="utf-8")
    (tmp_path / "builds.py").write_text(BUILDS, encoding="utf-8")
    variables = os.environ | {"PYTHONPATH": str(tmp_path / "reference")}
    done = subprocess.run(
        [sys.executable, "builds.py"], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    shown = json.loads(done.stdout)

    assert shown.pop("nothing") == shown["first"]
    assert [rows for rows, _ in shown.values()] == ["6", "12", "12", "12", "12"]
    assert len({run for _, run in shown.values()}) == len(shown)
    assert len(list((tmp_path / ".cache/site").iterdir())) == 1  # only today's code has results
