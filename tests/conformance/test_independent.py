"""A JavaScript implementation, written from the documentation alone, passes the vectors."""

from pathlib import Path

import pytest

from credalnb.cli import main
from tests.conformance.implementations import shell_command

SCRIPT = Path(__file__).parent / "independent" / "credal.mjs"


@pytest.mark.slow
def test_an_implementation_written_from_the_pages_passes_every_stage(program, capsys):
    command = shell_command(program("node"), SCRIPT)

    code = main(["verify", "--complete", "--command", command])

    report = capsys.readouterr().out
    assert code == 0, report
    assert "PASS: every stage of all" in report
    assert "not checked" not in report
