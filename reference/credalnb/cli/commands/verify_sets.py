"""`credalnb verify-sets`: check another program's sets on the user's own table."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from credalnb.cli.commands.verify import FAILED
from credalnb.cli.models import EpsilonOption, ModelOptions, StrengthOption
from credalnb.cli.options import TrainArgument
from credalnb.cli.output import say, show, show_json
from credalnb.cli.tables import NewSheetOption, TableOptions
from credalnb.errors import InputError
from credalnb.wording import counted, listed


def verify_sets(
    train: TrainArgument,
    new: Annotated[str, Argument(metavar="NEW", help="The rows that your program classified.")],
    sets: Annotated[
        Path, Argument(help="Its sets: one to a line, or a CSV file with a column named set.")
    ],
    algorithm: Annotated[Literal["cma", "ncc"], Option(help="What your program computes.")],
    columns: TableOptions,
    epsilon: EpsilonOption = None,
    prior_strength: StrengthOption = None,
    new_sheet: NewSheetOption = None,
    format: Annotated[Literal["text", "json"], Option(help="How to print the report.")] = "text",
) -> None:
    """Check your own sets for your own table.

    It lists the rows that differ, each with the D that decides it, and says which known bugs or
    conventions give your sets.
    """
    model = ModelOptions(algorithm, epsilon, prior_strength)
    table = columns.read(train, optional_id=True, keep_unused_classes=True)
    rows, fitted = columns.read_new(new, table, new_sheet), model.fit(table)
    classes = fitted.classes_.tolist()
    given = read_sets(sets, classes, columns.encoding)
    if len(given) != len(rows.X):
        raise InputError(
            f"{sets} has {counted(len(given), 'set')} for the {len(rows.X):,} rows of {new}"
        )

    from credalnb.conformance.diagnosis.diagnose import Diagnosis
    from credalnb.conformance.diagnosis.own_table import compare_sets, difference
    from credalnb.conformance.diagnosis.report import explanation

    comparisons = compare_sets(algorithm, fitted, rows.X, given)
    numbered = zip(rows.rows, comparisons, strict=True)
    found = [{"row": int(row)} | difference(c, classes) for row, c in numbered if not c.agrees]
    if format == "json":
        diagnosis = Diagnosis(comparisons).as_json() if found else {"mistakes": [], "account": None}
        header = {"format": "credalnb-sets-report", "version": 1, "passed": not found}
        causes = {key: diagnosis[key] for key in ("mistakes", "account")}
        show_json(header | {"rows": len(given), "differences": found} | causes)
    elif found:
        show(found, digits=6)
        say("\nA class is dropped if its margin, D[rival, class], is above 0.\n")
        say("\n".join(explanation(Diagnosis(comparisons))))
        say(f"\nFAIL: {len(found):,} of the {len(given):,} sets differ.")
    else:
        say(f"PASS: all {len(given):,} sets are right.")
    if found:
        raise Exit(FAILED)


def read_sets(path: Path, classes: list[str], encoding: str | None) -> list[list[int]]:
    """The set on each line that is not blank, or in each cell of the column named set."""
    from credalnb.conformance.programs.commands import read_set
    from credalnb.data.files import naming, read_grid, read_text
    from credalnb.data.grid import Options

    with naming(path):
        lines = [line for line in read_text(path, encoding).splitlines() if line.strip()]
        headings = " ".join(line for line in lines[:10] if read_set(line, classes) is None)
        if re.search(r"(?i)\bset\b", headings):
            column = read_grid(path, Options(encoding=encoding, header=True)).get("set")
            lines = column.as_typed().astype(object).fillna("").tolist() if column else lines
        sets = [read_set(line, classes) for line in lines]
        if None in sets:
            at = sets.index(None)
            raise InputError(
                f"set {at + 1}, {lines[at][:100]!r}, is not a list of the classes {listed(classes)}"
            )
    return [sorted(set(kept or ())) for kept in sets]
