"""Arguments and options that several commands take."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from credalnb.cli.output import Format


def check_jobs(jobs: int) -> int:
    """joblib counts back from all cores with negative numbers, and has no meaning for 0."""
    if jobs == 0:
        raise BadParameter("give 1 or more, or -1 for every core.")
    return jobs


TrainArgument = Annotated[
    str, Argument(metavar="TRAIN", help="Labelled rows: a file, or a name from `datasets`.")
]
FormatOption = Annotated[Format, Option("--format", help="How to print the result.")]
SeedOption = Annotated[
    int, Option("--seed", min=0, metavar="N", help="The same seed gives the same result.")
]
JobsOption = Annotated[
    int,
    Option("--jobs", callback=check_jobs, metavar="N", help="Processes to use; -1 is every core."),
]
