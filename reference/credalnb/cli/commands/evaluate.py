"""`credalnb evaluate`: cross-validate a classifier on a table."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from credalnb.cli.messages import progress, remark
from credalnb.cli.models import ModelOptions
from credalnb.cli.options import DataArgument, FormatOption, JobsOption, SeedOption
from credalnb.cli.output import show, show_json
from credalnb.cli.tables import TableOptions
from credalnb.wording import counted, listed

if TYPE_CHECKING:
    from credalnb.data import Table

FOLDS = 10
MEANINGS = {
    "accuracy": "the best guess is right",
    "accuracy_determinate": "  where the set has one class",
    "accuracy_indeterminate": "  where the set has several",
    "determinacy": "the set has one class",
    "set_accuracy": "a set of several holds the true class",
    "set_size": "classes in a set of several",
    "discounted_accuracy": "a right set of two earns 0.50",
    "u65": "a right set of two earns 0.65",
    "u80": "a right set of two earns 0.80",
}


def evaluate(
    data: DataArgument,
    columns: TableOptions,
    model: ModelOptions,
    folds: Annotated[
        int | None, Option(min=2, metavar="K", help=f"Folds in each run; {FOLDS} by default.")
    ] = None,
    runs: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="How many times to deal the folds anew.")
    ] = 10,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    format: FormatOption = "table",
) -> None:
    """Cross-validate a classifier on a table.

    The folds are stratified, and numeric columns are cut anew inside each. A score is taken over
    the held-out rows of all the runs; sd is its standard deviation from run to run.
    """
    table = columns.read(data)
    from credalnb.experiments.cross_validation import cross_predict

    estimator = model.fit(table)  # a bad option is refused here, before the folds start
    folds = folds or min(FOLDS, len(table.y))
    with progress("Cross-validating", folds * runs) as step:
        result = cross_predict(estimator, table.X, table.y, folds, runs, seed, jobs, step)
    remark_on_rare_classes(table, folds)
    remark(f"{model.model}: {counted(runs, 'run')} of {folds} folds, seed {seed}")

    scores, sd = result.scores(), result.scores_by_run().std().to_dict()
    if format == "json":
        protocol = {"folds": folds, "runs": runs, "seed": seed}
        show_json({**scores, "sd": sd, "data": table.name, "model": model.model, **protocol})
    else:
        meanings = {"meaning": [MEANINGS[name] for name in scores]} if format == "table" else {}
        show({"score": scores, "value": scores.values(), "sd": sd.values(), **meanings}, format)


def remark_on_rare_classes(table: "Table", folds: int) -> None:
    """Say which classes cannot appear in every fold."""
    if rare := [label for label, n in table.y.value_counts(sort=False).items() if 0 < n < folds]:
        remark(f"some test folds lack the classes with fewer than {folds} rows: {listed(rare)}")
