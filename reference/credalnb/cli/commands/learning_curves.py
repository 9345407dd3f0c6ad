"""`credalnb learning-curves`: compare the active-learning strategies with two baselines."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from credalnb.cli.files import OverwriteOption, check_output, check_plot, write_file, write_plot
from credalnb.cli.messages import progress, remark
from credalnb.cli.options import FormatOption, JobsOption, SeedOption
from credalnb.cli.output import say, show
from credalnb.cli.tables import TableOptions
from credalnb.errors import InputError
from credalnb.wording import counted

LEGEND = """
area: mean test accuracy along the curve, in %. gain: area less that of random in the same run.
lead: area less that of uncertainty. +/-: half of a 95% interval over the runs.
tied: % of the pool with the same score as the row chosen."""


def learning_curves(
    data: Annotated[
        list[str] | None,
        Argument(metavar="[DATA]...", help="Fully labelled files, or names from `datasets`."),
    ] = None,
    *,
    columns: TableOptions,
    study: Annotated[
        bool, Option("--study", help="Use the 21 UCI sets of the stored results.")
    ] = False,
    runs: Annotated[int, Option(min=2, max=1000, metavar="N", help="Paired runs.")] = 30,
    budget: Annotated[int, Option(min=1, metavar="N", help="Labels to buy in a run.")] = 60,
    batch: Annotated[int, Option(min=1, metavar="N", help="Labels bought between fits.")] = 2,
    max_rows: Annotated[
        int, Option(min=3, metavar="N", help="Rows that a run draws from a larger table.")
    ] = 3000,
    output: Annotated[
        Path | None, Option(metavar="FILE.json", help="Save the results, with the curves.")
    ] = None,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE.png", help="Draw one table's curves, or the gains on several."),
    ] = None,
    overwrite: OverwriteOption = False,
    seed: SeedOption = 0,
    jobs: JobsOption = 1,
    format: FormatOption = "table",
) -> None:
    """Test whether choosing rows to label beats random, and plain uncertainty.

    It hides the labels of a table, lets each strategy buy them back, and measures naive Bayes on
    a held-out third. All strategies get the same splits, so they are compared run by run.
    """
    if bool(data) == study:
        raise InputError("give either DATA, such as iris, or --study")
    if output:
        if output.suffix.lower() != ".json" or output.is_dir():
            raise InputError("--output needs a file whose name ends in .json")
        check_output(output, overwrite)
    if plot:
        check_plot(plot, overwrite)
    from credalnb.experiments import learning_curves as experiment
    from credalnb.experiments.reproduction.results import Results, by_data_set

    sources = dict.fromkeys(data or [f"paper/{name}" for name in experiment.STUDY_SETS])
    tables = [columns.read(source, keep_unused_classes=True) for source in sources]
    names = [table.name.removeprefix("paper/") for table in tables]
    protocol = {"runs": runs, "budget": budget, "batch": batch, "max_rows": max_rows, "seed": seed}
    summaries = {}
    with progress("Labelling", runs * len(tables)) as step:
        for source, name, table in zip(sources, names, tables, strict=True):
            curves = experiment.learning_curves(
                table.X,
                table.y,
                table.classes,
                numeric_features=table.numeric_features,
                **protocol,
                jobs=jobs,
                on_run=step,
            )
            summaries[name if names.count(name) == 1 else source] = curves.summary()
            sample = f" on {max_rows:,} rows drawn anew for each" if len(table.y) > max_rows else ""
            bought = counted(int(curves.labels[-1]), "label")
            remark(f"{name}: {runs} runs{sample}, {bought} in batches of {batch}, seed {seed}")
    rows = by_data_set(summaries)

    shown = rows.assign(verdict=experiment.verdicts(rows))
    shown["lead_verdict"] = experiment.verdicts(rows, "lead")
    if format != "json":  # which alone has room for the curves
        shown = shown.drop(columns=["labels", "accuracy", "accuracy_margin"])
    if format == "table":
        shown[shown.select_dtypes(float).columns] *= 100
        show(shown.rename(columns=lambda name: name.replace("_margin", " +/-")), digits=1)
        say(LEGEND)
    else:
        show(shown, format)
    if output:
        write_file(output, Results("learning_curves", runs, seed, rows).to_json())
    if plot:
        from credalnb.plots.learning_curves import plot_curves, plot_gains

        write_plot(plot, (plot_curves if len(tables) == 1 else plot_gains)(rows))
