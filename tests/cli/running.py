"""Run the command line inside the test's process."""

import json
from dataclasses import dataclass

from credalnb.cli import main


@dataclass(frozen=True)
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        """The one line of a refusal, which prints no result."""
        assert (self.code, self.out) == (2, "")
        last = self.err.splitlines()[-1]
        assert last.startswith("error: ")
        return last


def run(capsys, *arguments):
    code = main([*map(str, arguments)])
    return Outcome(code, *capsys.readouterr())


def write_rows(path, header, rows):
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in (header, *rows)), "utf-8")
    return path
