"""Hand a command a training file and a test file, and read the sets that it prints."""

import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from credalnb.categories import MISSING
from credalnb.conformance.answers import Fault, shorten
from credalnb.conformance.program import run
from credalnb.conformance.requests import Json
from credalnb.conformance.tables import TableClassifier
from credalnb.errors import InputError

FILE = re.compile(r"\{((?:train|test)(?:\.\w+)?)\}")
SEPARATORS = " \t,;|{}[]()\"'"


class FileCommand(TableClassifier):
    """A shell command. The placeholders in it say what it is handed."""

    def __init__(
        self, command: str, timeout: float, algorithms: list[str], epsilon: float, strength: float
    ) -> None:
        files = set(FILE.findall(command))
        if files not in ({"train.arff", "test.arff"}, {"train.csv", "test.csv"}):
            raise InputError(
                "the command needs {train.arff} and {test.arff}, or {train.csv} and {test.csv}"
            )
        self.command, self.timeout, self.arff = command, timeout, "train.arff" in files
        told = [name for name in ("epsilon", "strength") if f"{{{name}}}" in command]
        declared = ["n_classes", "n_states"] if self.arff else []
        super().__init__(algorithms, told + declared, epsilon, strength)

    def classify(self, request: Json, instances: list[list[int]]) -> list | None:
        training = [[*row, c] for row, c in zip(request["rows"], request["labels"], strict=True)]
        test = [[*row, MISSING] for row in instances] if self.arff else instances
        command = self.command
        for name in ("epsilon", "strength"):
            command = command.replace(f"{{{name}}}", str(request.get(name, "")))
        with TemporaryDirectory(prefix="credalnb-", ignore_cleanup_errors=True) as folder:
            for name, rows in (("train", training), ("test", test)):
                path = Path(folder, f"{name}.{'arff' if self.arff else 'csv'}")
                path.write_text(table_text(request, rows, self.arff), newline="\n")
                command = command.replace(f"{{{path.name}}}", f'"{path}"')
            result = run(command, self.timeout)
        if result.fault:
            raise Fault("\n".join([result.fault, *result.complaint]))
        names = [f"c{c}" for c in range(request["n_classes"])]
        sets = [kept for line in result.lines if (kept := read_set(line, names)) is not None]
        if result.lines and len(sets) != len(instances):
            raise Fault(
                f"The program printed {len(sets)} sets for {len(instances)} test rows. Print one "
                f"line for each, such as: c0 c1. Its output began: {shorten(result.lines[0])}"
            )
        return sets or None


def table_text(request: Json, rows: list[list[int]], arff: bool) -> str:
    """Rows as ARFF or CSV, with features f0, f1, ..., states s0, s1, ... and classes c0, c1, ..."""
    columns = {f"f{i}": [f"s{k}" for k in range(r)] for i, r in enumerate(request["n_states"])}
    if len(rows[0]) > len(columns):
        columns["class"] = [f"c{c}" for c in range(request["n_classes"])]
    declared = [f"@attribute {name} {{{','.join(states)}}}" for name, states in columns.items()]
    lines = ["@relation credalnb", *declared, "@data"] if arff else [",".join(columns)]
    missing = "?" if arff else ""
    for row in rows:
        cells = zip(columns.values(), row, strict=True)
        lines.append(",".join(missing if k == MISSING else states[k] for states, k in cells))
    return "\n".join(lines) + "\n"


def read_set(line: str, classes: Sequence[str]) -> list[int] | None:
    """The classes that a line names. None if it holds anything else but separators and brackets."""
    names = "|".join(re.escape(name) for name in sorted(classes, key=len, reverse=True))
    between = f"[^{re.escape(SEPARATORS)}]"
    pieces = re.split(f"(?<!{between})({names})(?!{between})", line)
    if "".join(pieces[::2]).strip(SEPARATORS):
        return None
    return [classes.index(name) for name in pieces[1::2]]
