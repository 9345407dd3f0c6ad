"""The notebooks that earlier releases made still run, and are marked as they were."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from credalnb.classroom.submissions import HEADING, questions
from credalnb.cli import main
from credalnb.course.chapters import CHECK

pytestmark = pytest.mark.slow

# The commit, and the number of its exercises.
RELEASES = {"0.1.0": ("cc57ad8", 66), "0.2.0": ("77ca27f", 97), "0.3.0": ("22c2ffc", 97)}
RUN_WHOLE = """
import json, pathlib, sys, traceback
import matplotlib.pyplot

for path in map(pathlib.Path, sys.argv[1:]):
    names = {"__name__": "__main__"}
    for cell in json.loads(path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            try:
                exec("".join(cell["source"]), names)
            except Exception:
                print("BROKEN", path.name, cell["id"], traceback.format_exc(), file=sys.stderr)
                break
    matplotlib.pyplot.close("all")
"""


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return RELEASES[request.param]


@pytest.fixture(scope="module")
def notebooks(release, tmp_path_factory, pytestconfig, program):
    """What `credalnb notebooks --solutions` wrote in that release."""
    archive = [program("git"), "archive", "--format=zip", release[0], "reference", "docs/learn"]
    found = subprocess.run(archive, cwd=pytestconfig.rootpath, capture_output=True)
    if found.returncode:
        pytest.skip("needs the git history")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(io.BytesIO(found.stdout)).extractall(folder)
    (folder / "class").mkdir()
    command = [sys.executable, "-m", "credalnb", "notebooks", "class/course", "--solutions"]
    environment = {**os.environ, "PYTHONPATH": str(folder / "reference")}
    subprocess.run(command, cwd=folder, env=environment, check=True)
    return folder / "class"


def test_they_run_from_top_to_bottom(notebooks, tmp_path):
    solved = sorted(notebooks.glob("**/*solutions/*.ipynb"))
    assert len(solved) >= 15
    command = [sys.executable, "-c", RUN_WHOLE, *solved]
    environment = {**os.environ, "MPLBACKEND": "agg"}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0 and "BROKEN" not in run.stderr, run.stderr


def test_their_solutions_are_right_and_their_untouched_exercises_blank(
    release, notebooks, tmp_path, capsys
):
    def marked(folder, *options):
        assert main(["mark", str(folder), "--format", "json", *options]) == 0
        report = json.loads(capsys.readouterr().out)
        assert report["mistakes"] == []
        return report["students"]

    rows = marked(notebooks)
    for row in (row for row in rows if row["unmarked"]):  # some of 0.1.0's use scipy
        assert release == RELEASES["0.1.0"] and "It needs the module" in row["problem"]
        (tmp_path / row["student"]).mkdir()
        shutil.copy(notebooks / row["file"], tmp_path / row["student"])
        row["right"] = marked(tmp_path / row["student"], "--own-python")[0]["right"]
    solved = [row for row in rows if "solutions/" in row["file"]]
    fresh = [row for row in rows if row not in solved]
    assert sum(row["right"] for row in solved) == sum(row["blank"] for row in fresh) == release[1]


def test_their_titles_and_answer_cells_are_known(notebooks):
    """A change to either needs an entry in earlier_starters.json."""
    for path in (notebooks / "course").glob("*.ipynb"):
        title = None
        for cell in json.loads(path.read_bytes())["cells"]:
            text = "".join(cell["source"])
            if heading := HEADING.search(text):
                title = heading[1]
            elif title and cell["cell_type"] == "code":
                for question in (questions()[name] for name in CHECK.findall(text)):
                    assert title in (question.title, *question.earlier_titles)
                    assert text in question.starters
