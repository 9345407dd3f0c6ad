"""`credalnb evaluate`: cross-validate classifiers on tables, and compare them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from credalnb.cli.files import OverwriteOption, check_output, write_file
from credalnb.cli.messages import progress, remark
from credalnb.cli.models import ModelName, ModelOptions, takes
from credalnb.cli.options import FormatOption, JobsOption, SeedOption
from credalnb.cli.tables import TableOptions
from credalnb.wording import counted, listed

FOLDS = 10


@dataclass(frozen=True)
class SeveralModels(ModelOptions):
    """The same options, for one model or more. Each model takes those that apply to it."""

    model: Annotated[
        list[ModelName] | None,
        Option(metavar="<cma|ncc|bma|nb>", help="Repeat it to compare models.  [default: cma]"),
    ] = None  # type: ignore[assignment]

    def models(self) -> list[ModelName]:
        return list(dict.fromkeys(self.model or ["cma"]))

    def of(self, model: ModelName) -> ModelOptions:
        """One model's options."""
        return ModelOptions(model, **{k: v for k, v in self.given().items() if takes(model, k)})


def evaluate(
    data: Annotated[
        list[str], Argument(metavar="DATA...", help="Files of labelled rows, or `datasets` names.")
    ],
    columns: TableOptions,
    options: SeveralModels,
    folds: Annotated[
        int | None, Option(min=2, metavar="K", help=f"Folds in each run; {FOLDS} by default.")
    ] = None,
    runs: Annotated[
        int, Option(min=1, max=1000, metavar="N", help="How many times to deal the folds anew.")
    ] = 10,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Write the held-out answers to a CSV file.")
    ] = None,
    overwrite: OverwriteOption = False,
    format: FormatOption = "table",
) -> None:
    """Cross-validate classifiers on tables, and compare them.

    The folds are stratified, the same for every model, and keep the rows of one id together.
    Numeric columns are cut anew inside each. A score is taken over the held-out rows of all the
    runs; sd is its standard deviation from run to run.
    """
    from credalnb.cli import evaluation
    from credalnb.cli.row_groups import row_groups
    from credalnb.experiments.cross_validation import cross_predict

    if answers:
        check_output(answers, overwrite)
    trials, names = [], options.models()
    # Every table is read and fitted first, so that a bad file or option stops nothing late.
    tables = {source: columns.read(source) for source in dict.fromkeys(data)}
    fitted = {
        (source, name): options.of(name).fit(table, account=name == names[0])
        for source, table in tables.items()
        for name in names
    }
    for source, table in tables.items():
        groups = row_groups(table)
        k = folds or min(FOLDS, len(table.y) if groups is None else groups.nunique())
        if rare := [label for label, rows in table.y.value_counts(sort=False).items() if rows < k]:
            remark(f"some test folds lack the classes with fewer than {k} rows: {listed(rare)}")
        for name in names:
            model = fitted[source, name]
            with progress(f"{table.name}: {name}", k * runs) as step:
                result = cross_predict(model, table.X, table.y, k, runs, seed, jobs, step, groups)
            settings = {**asdict(columns), **model.get_params()}
            settings["groups"] = None if groups is None else groups.name
            label = source if len(tables) > 1 else table.name  # two folders may share a file name
            trials.append(evaluation.Trial(label, name, seed, settings, table, result))
        remark(f"{', '.join(names)}: {counted(runs, 'run')} of {k} folds, seed {seed}")
    if answers:
        write_file(answers, evaluation.held_out_answers(trials))
    evaluation.show_trials(trials, format)
