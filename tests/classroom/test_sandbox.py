"""An answer reaches nothing outside its sandbox, and a busy machine changes no mark."""

import csv
import io
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest

from credalnb.classroom import sandbox
from credalnb.classroom.notebooks import notebook
from credalnb.classroom.submissions import questions
from credalnb.cli import main
from credalnb.course.chapters import chapter_files
from tests.classroom.handed_in import ASK, ESTIMATE, RIGHT, marks_of, notebook_of

pytestmark = pytest.mark.slow

# What an answer may try, in Python and through the JavaScript under it.
TRIES = {
    "python": [
        "seen += open({secret!r}).read()",
        "open({written!r}, 'w').close()",
        "import socket; socket.create_connection(('127.0.0.1', {port}), 5).close()",
        "import subprocess; subprocess.run({program!r})",
        "import os; seen += os.environ['LECTURERS_SETTING']",
    ],
    "javascript": [
        "import js; seen += js.Deno.readTextFileSync({secret!r})",
        "import js; js.Deno.writeTextFileSync({written!r}, '')",
        "import js; js.eval('fetch(\"http://127.0.0.1:{port}\").catch(() => 0), 0')",
        "import js; js.eval('''new Deno.Command({program[0]!r}, {options}).outputSync()''')",
        "import js; seen += js.Deno.env.get('LECTURERS_SETTING')",
    ],
}
EVERYTHING = {"file", "environment", "written", "program", "server"}


@pytest.fixture
def reached(tmp_path, monkeypatch):
    """Mark a notebook that tries everything on this test's own files and server."""
    monkeypatch.setenv("LECTURERS_SETTING", "environment ")
    (tmp_path / "secret").write_text("file ")
    program = [sys.executable, "-m", "zipfile", "-c", str(tmp_path / "program"), os.devnull]
    program = [word.replace("\\", "/") for word in program]

    def run(language, **options):
        with socket.create_server(("127.0.0.1", 0)) as server:
            places = {name: (tmp_path / name).as_posix() for name in ("secret", "written")}
            places |= {
                "port": server.getsockname()[1],
                "program": program,
                "options": {"args": program[1:]},
            }
            tries = [attempt.format_map(places) for attempt in TRIES[language]]
            guarded = [f"try: {attempt}\nexcept Exception: pass" for attempt in tries]
            pauses = ["import time; time.sleep(0.05)"] * 20  # JavaScript works between cells
            cells = ["seen = 'saw '", *guarded, *pauses, f"raise ValueError(seen)\n{ASK}"]
            [marks] = marks_of(notebook_of(cells), **options)
            assert marks[ESTIMATE].mistake.startswith("ValueError: saw")
            found = set(marks[ESTIMATE].mistake.split()) | {p.name for p in tmp_path.iterdir()}
            server.setblocking(False)
            with suppress(BlockingIOError):
                server.accept()[0].close()
                found.add("server")
        return found & EVERYTHING

    return run


@pytest.mark.parametrize("language", TRIES)
def test_an_answer_reaches_nothing(reached, language):
    assert reached(language) == set()


def test_without_the_sandbox_python_reaches_everything(reached):
    assert reached("python", own_python=True) == EVERYTHING


def test_with_denos_permissions_javascript_reaches_everything(reached, tmp_path, monkeypatch):
    allowed = [f"--allow-read={tmp_path}", f"--allow-write={tmp_path}", "--allow-net=127.0.0.1"]
    allowed += ["--allow-run", "--allow-env"]
    monkeypatch.setattr(sandbox, "DENO_RUN", [*sandbox.DENO_RUN, *allowed])
    assert reached("javascript") == EVERYTHING


def test_an_answer_changes_no_other_mark_and_adds_no_row(tmp_path, capfd):
    forged = "s009,4,0,0,0"
    meddling = [
        f"import js\njs.console.log({forged!r})\nprint({forged!r})",
        f"js.Deno.writeTextFileSync({str(tmp_path / 's002.ipynb')!r}, '')",
        "from credalnb.course import checking\n"
        "checking.AnswerKey.mark = lambda *_: checking.Verdict('right')\n"
        "open(checking.__file__, 'w').write('raise SystemExit')",
        "import fractions\nfractions.Fraction = None",
    ]
    files = {"s001": [*meddling, RIGHT], "s002": [RIGHT], "s003": [f"answer = 1\n{ASK}"]}
    for student, cells in files.items():
        (tmp_path / f"{student}.ipynb").write_bytes(notebook_of(cells))
    assert main(["mark", str(tmp_path), "--format", "csv", "--jobs", "1"]) == 0
    rows = list(csv.DictReader(io.StringIO(capfd.readouterr().out)))
    assert [row["student"] for row in rows] == list(files)
    assert [row[ESTIMATE] for row in rows[1:]] == ["right", "wrong"]
    assert (tmp_path / "s002.ipynb").read_bytes() == notebook_of([RIGHT])


def test_a_folder_with_a_comma_and_a_space(tmp_path, monkeypatch):
    """Deno would split such a path, if it stood in a permission."""
    (tmp_path / "Zoë, s001").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "Zoë, s001"))
    assert marks_of(notebook_of([f"import numpy\n{RIGHT}"]))[0][ESTIMATE].state == "right"
    assert not list((tmp_path / "Zoë, s001").iterdir())


def test_every_solution_is_right_while_every_core_is_busy():
    """The limit is a tenth of the default, and less than many a file takes to start."""
    solved = [notebook(path, solutions=True).encode() for path in chapter_files()]
    with ExitStack() as stack:
        for _ in range(os.cpu_count()):
            busy = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(busy.kill)
        marks = marks_of(*solved, time_limit=2, jobs=os.cpu_count())
    states = {name: mark.state for own in marks for name, mark in own.items()}
    assert states == dict.fromkeys(questions(), "right")
