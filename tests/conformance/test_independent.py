"""A JavaScript implementation, written from the documentation alone, passes the vectors."""

import shlex
from pathlib import Path

from credalnb.cli import main

SCRIPT = Path(__file__).parent / "independent" / "credal.mjs"


def test_an_implementation_written_from_the_pages_passes_every_stage(program, capsys):
    command = shlex.join([str(program("node")), str(SCRIPT)])

    code = main(["verify", "--complete", "--command", command])

    report = capsys.readouterr().out
    assert code == 0, report
    assert "PASS: every stage of all" in report
    assert "not checked" not in report
