"""The README's first command and its example run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

from credalnb.cli import main

README = Path(__file__).resolve().parents[1] / "README.md"
TEXT = README.read_text(encoding="utf-8")


def test_the_first_command_evaluates_data(capsys):
    command = re.search(r"^uv run credalnb (.*)", TEXT, re.MULTILINE)[1]
    assert main(shlex.split(command, comments=True)) == 0
    assert "determinacy" in capsys.readouterr().out


def test_the_example_runs():
    result = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_every_link_leads_to_a_file():
    targets = re.findall(r"\]\((?!https:)([^)]+)\)", TEXT)
    assert targets
    assert [target for target in targets if not (README.parent / target).exists()] == []
