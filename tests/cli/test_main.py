import os
import pkgutil
import subprocess
import sys
import warnings
from importlib.metadata import version

import pytest

from credalnb.cli import commands
from credalnb.cli.app import COMMANDS
from credalnb.cli.tables import TableOptions
from tests.cli.running import run

HEAVY = {"numpy", "pandas", "scipy", "sklearn", "sympy", "matplotlib", "rich", "jupytext"}


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], text=True, check=False, **options)


def reading_does(monkeypatch, action):
    read = TableOptions.read
    monkeypatch.setattr(TableOptions, "read", lambda *given: action() or read(*given))


def test_help_lists_every_command_and_loads_no_heavy_library():
    done = python("-X", "importtime", "-m", "credalnb", "--help", capture_output=True)
    assert done.returncode == 0
    assert not HEAVY & {line.split()[-1] for line in done.stderr.splitlines()}
    listed = done.stdout.split("Commands:\n")[1].splitlines()
    assert [line.split()[0] for line in listed] == list(COMMANDS)
    modules = {module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)}
    assert modules == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    outcome = run(capsys, command, "--help")
    assert outcome.code == 0
    assert outcome.out.startswith(f"Usage: credalnb {command}")


def test_no_arguments_show_the_help(capsys):
    assert run(capsys) == run(capsys, "--help")


def test_version(capsys):
    assert run(capsys, "--version").out == f"credalnb {version('credalnb')}\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evalute", "Did you mean 'evaluate'?"),
        ("evaluate", "credalnb evaluate --help"),
        ("evaluate iris --fold 3", "--folds"),
        ("evaluate iris --folds three", "--folds"),
        ("evaluate iris --seed -1", "--seed"),
        ("evaluate iris --jobs 0", "every core"),
        ("evaluate iris --format xml", "'csv'"),
        ("evaluate iris --runs 2 --runs=3", "--runs is given 2 times"),
        ("evaluate iris --header --no-header", "--header is given 2 times"),
        ("query iris -n 2 --rows 3", "--rows is given 2 times"),
        ("evaluate iris --target age", "--target names no column"),
        ("evaluate nowhere.csv", "nowhere.csv"),
    ],
)
def test_a_mistyped_command_gets_one_line(arguments, message, capsys):
    outcome = run(capsys, *arguments.split())
    assert message in outcome.error
    assert outcome.err.count("\n") == 1


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (PermissionError(13, "Permission denied", "a\x1b.csv"), r"a\x1b.csv: Permission denied"),
        (MemoryError(), "out of memory"),
    ],
)
def test_a_failure_of_the_system_gets_one_line(error, line, capsys, monkeypatch):
    def fail():
        raise error

    reading_does(monkeypatch, fail)
    assert line in run(capsys, "evaluate", "iris").error


def test_an_interrupt_ends_quietly(capsys, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    reading_does(monkeypatch, interrupt)
    outcome = run(capsys, "evaluate", "iris")
    assert (outcome.code, outcome.out, outcome.err) == (130, "", "")


@pytest.mark.filterwarnings("always")
def test_a_warning_is_one_plain_line_however_often_it_is_raised(capsys, monkeypatch):
    def warn_twice():
        for _ in range(2):
            warnings.warn("take care", stacklevel=1)

    reading_does(monkeypatch, warn_twice)
    lines = run(capsys, "compare", "contact-lenses", "--rows", 1).err.splitlines()
    assert [line for line in lines if "take care" in line] == ["warning: take care"]


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    arguments = ("-m", "credalnb", "datasets", "--format", "csv")
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    done = python(*arguments, stdout=writer, stderr=subprocess.PIPE, env=buffered)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("unbuffered", ["1", ""])
def test_output_that_is_cut_short_is_an_error(unbuffered, tmp_path):
    script = (
        "import resource, credalnb.cli as cli, credalnb.cli.commands.datasets as command\n"
        "command.datasets = lambda: print('x' * 5000, end='')\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        "raise SystemExit(cli.main(['datasets']))"
    )
    with (tmp_path / "out").open("w") as out:
        environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
        done = python("-Bc", script, stdout=out, stderr=subprocess.PIPE, env=environment)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "too large" in done.stderr


def test_an_ascii_console_spells_out_what_it_cannot_show_and_csv_stays_utf_8():
    script = (
        "from credalnb.cli import output, whole_output\n"
        "with whole_output():"
        " output.show({'\\u03b8': [1]}); output.show({'\\u03b8': [1]}, 'csv')"
    )
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = python("-c", script, capture_output=True, encoding="utf-8", env=ascii_only)
    assert done.stdout.splitlines() == ["\\u03b8", "-", "1", "θ", "1"]
