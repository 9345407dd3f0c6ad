"""`credalnb reproduce`: run the paper's experiments, and the studies that test its claims."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from inspect import cleandoc
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from credalnb.cli.files import OverwriteOption, check_output, write_file, write_plot
from credalnb.cli.messages import progress, remark
from credalnb.cli.options import FormatOption, JobsOption, SeedOption
from credalnb.cli.output import Format, say, show
from credalnb.errors import InputError
from credalnb.experiments.studies import STUDIES, find_study, usual_datasets
from credalnb.wording import counted

if TYPE_CHECKING:
    from credalnb.experiments.reproduction import Protocol, Results

RUNS = 10


def reproduce(
    studies: Annotated[
        list[str] | None, Argument(metavar="[STUDY]...", help="What to run.  [default: table1]")
    ] = None,
    data: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Use only this one of the paper's data sets. Repeatable."),
    ] = None,
    runs: Annotated[
        int, Option(min=1, max=100, metavar="N", help="Runs of 10-fold cross-validation.")
    ] = RUNS,
    seed: SeedOption = 0,
    jobs: JobsOption = -1,
    output: Annotated[
        Path, Option(metavar="FOLDER", help="Where to write STUDY.json and the plots.")
    ] = Path("credalnb-results"),
    overwrite: OverwriteOption = False,
    plots: Annotated[bool, Option(help="Whether to draw the plots.")] = True,
    stored: Annotated[
        bool, Option("--stored", help="Take the results that come with the package; run nothing.")
    ] = False,
    format: FormatOption = "table",
) -> None:
    """Run the paper's experiments, and test its claims.

    \b
    The studies:
    {studies}
      all            all of them, which takes some minutes

    The 31 data sets are read from the folder CREDALNB_DATA, or else downloaded once.
    """
    chosen = choose(studies or ["table1"], data or [])
    if len(chosen) > 1 and format != "table":
        raise InputError(f"--format {format} prints one study; name one, or read the result files")
    if stored and (data or runs != RUNS or seed):
        raise InputError("--stored runs nothing, so leave out --data, --runs and --seed")
    from credalnb.experiments import reproduction

    for study in chosen:
        output_files(output, study, plots, overwrite)
    protocol = reproduction.Protocol(runs, seed, jobs)
    for results in map(reproduction.stored, chosen) if stored else run(chosen, protocol):
        # Checked again, since minutes may have passed.
        file, *pictures = output_files(output, results.study, plots, overwrite)
        write_file(file, results.to_json())
        for picture in pictures:
            draw = resolve_name(f"credalnb.plots.{find_study(results.study).PLOTS[picture.stem]}")
            write_plot(picture, draw(results.rows))
        print_results(results, format)
        remark(f"wrote {', '.join(map(str, [file, *pictures]))}")


reproduce.__doc__ = cleandoc(str(reproduce.__doc__)).format(
    studies="\n".join(f"  {name:<15}{summary}" for name, summary in STUDIES.items())
)


def choose(studies: list[str], data: list[str]) -> dict[str, Sequence[str]]:
    """The data sets of each study that was asked for."""
    names = [name for s in map(str.lower, studies) for name in (STUDIES if s == "all" else [s])]
    typed = [name.strip().lower().replace("_", "-") for names in data for name in names.split(",")]
    subset = list(dict.fromkeys(name.removeprefix("paper/") for name in typed))
    usual = {name: usual_datasets(name) for name in names}
    return dict.fromkeys(usual, subset) if subset else usual


def run(chosen: dict[str, Sequence[str]], protocol: "Protocol") -> "Iterator[Results]":
    """Run each study. All the data are loaded first, so that a missing file stops nothing late."""
    from credalnb.data import load_paper_dataset
    from credalnb.experiments.reproduction.protocol import FOLDS, run_study

    needed, tables = dict.fromkeys(name for names in chosen.values() for name in names), {}
    with progress("Loading the data", len(needed)) as step:
        for name in needed:
            tables[name] = load_paper_dataset(name)
            step()
    for study, names in chosen.items():
        with progress(study, len(names) * protocol.runs * FOLDS) as step:
            subset = {name: tables[name] for name in names}
            results = run_study(study, subset, replace(protocol, on_fold=step))
        yield results


def print_results(results: "Results", format: Format) -> None:
    """The report for a reader, or every row for a program."""
    if format == "table":
        title, table, notes = find_study(results.study).report(results.rows)
        say(f"{title} ({counted(results.runs, 'run')}, seed {results.seed})\n")
        show(table, digits=1)
        say(f"\n{notes}\n")
    else:
        show(results.rows, format)


def output_files(folder: Path, study: str, plots: bool, overwrite: bool) -> list[Path]:
    """The paths of a study's result file and plots, if they may be written."""
    pictures = [folder / f"{name}.png" for name in find_study(study).PLOTS if plots]
    paths = [folder / f"{study}.json", *pictures]
    for path in paths:
        check_output(path, overwrite)
    return paths
