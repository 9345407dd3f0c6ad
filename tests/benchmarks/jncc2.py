"""The naive credal classifier beside JNCC2, the authors' program, whose jar $JNCC2_JAR names."""

import os
import tempfile
from functools import partial
from pathlib import Path

from credalnb import NaiveCredalClassifier
from credalnb.data import load_table, read_new_rows
from tests.benchmarks import tables
from tests.benchmarks.commands import PROGRAM, run
from tests.benchmarks.harness import Race


def write_arff(path, frame):
    kinds = {
        name: "numeric" if column.dtype == float else f"{{{','.join(sorted(set(column)))}}}"
        for name, column in frame.items()
    }
    header = "".join(f"@attribute {name} {kind}\n" for name, kind in kinds.items())
    rows = frame.to_csv(index=False, header=False, float_format="%.3f")
    path.write_text(f"@relation table\n{header}@data\n{rows}")


def in_python(folder):
    table = load_table(Path(folder, "train.arff"))
    new = read_new_rows(Path(folder, "new.arff"), table)
    return NaiveCredalClassifier().fit(table.X, table.y).predict_set(new.X)


def as_command(folder):
    run(folder, PROGRAM, "classify", "train.arff", "new.arff", "--model", "ncc", "--format", "csv")


def jncc2():
    """The naive credal classifier on two ARFF files"""
    for work, ours, kind, shape in [
        ("NCC: read, fit and `predict_set`", in_python, "numbers", (150, 4, 3)),
        ("NCC: read, fit and `predict_set`", in_python, "numbers", (5_000, 10, 3)),
        ("NCC: read, fit and `predict_set`", in_python, "words", (5_000, 20, 5)),
        ("`classify --model ncc`", as_command, "numbers", (150, 4, 3)),
        ("`classify --model ncc`", as_command, "words", (20_000, 20, 5)),
    ]:
        X, y = (tables.words if kind == "words" else tables.measurements)(*shape)
        frame = tables.frame(X, [f"c{label}".replace(" ", "") for label in y])
        with tempfile.TemporaryDirectory() as folder:
            write_arff(Path(folder, "train.arff"), frame)
            write_arff(Path(folder, "new.arff"), frame.drop(columns="class"))
            race = Race(f"{work}, {kind}", tables.size(*shape), partial(ours, folder))
            race.headline = kind == "words" or ours is as_command
            if jar := os.environ.get("JNCC2_JAR"):
                command = ["java", "-jar", Path(jar).resolve(), ".", "train.arff", "new.arff"]
                race.peer_name = "JNCC2, with Java's start-up"
                race.peer = partial(run, folder, *command, "unknownclasses")
            yield race
