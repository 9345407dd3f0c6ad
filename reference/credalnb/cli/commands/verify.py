"""`credalnb verify`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from credalnb.cli.commands.vectors import AlgorithmOption, VersionOption
from credalnb.cli.options import SeedOption
from credalnb.cli.output import say, show_json
from credalnb.errors import InputError

FAILED = 1


def verify(
    answers: Annotated[
        Path | None, Argument(help="A JSON file of answers to the cases of `credalnb vectors`.")
    ] = None,
    command: Annotated[
        str | None,
        Option(
            help="A shell command that reads cases and writes answers, one JSON object a line. Or "
            "one that is handed {train.arff} and {test.arff}, or the same in .csv, and prints a "
            "set or a posterior for each row."
        ),
    ] = None,
    algorithm: AlgorithmOption = None,
    complete: Annotated[
        bool, Option("--complete", help="Fail unless every stage of every case is answered.")
    ] = False,
    random: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Try N fresh cases on the command, and shrink a failure."),
    ] = None,
    seed: SeedOption = 0,
    tolerance: Annotated[
        float, Option(metavar="X", help="A float passes within X times max(1, |expected|).")
    ] = 1e-9,
    huge_tolerance: Annotated[
        float, Option(metavar="X", help="From 100,000 rows on, it also passes within X.")
    ] = 1e-6,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="Stop a command that gives no answer for so long.")
    ] = 20,
    epsilon: Annotated[
        float, Option(metavar="X", help="The ε of a classifier that is handed tables.")
    ] = 1e-5,
    prior_strength: Annotated[float, Option(metavar="X", help="Its prior strength.")] = 1,
    vectors_version: VersionOption = None,
    format: Annotated[Literal["text", "json"], Option(help="How to print the report.")] = "text",
) -> None:
    """Check another implementation and say what it computes.

    Give a file of answers, or a program as --command. It may answer only some algorithms and
    stages.
    """
    if (answers is None) == (command is None):
        raise InputError('give either a file of answers or --command "your program"')
    if random and answers:
        raise InputError("--random needs --command: a file cannot answer fresh cases")
    if seed and not random:
        raise InputError("--seed has no effect without --random N")
    if not 0 < timeout < float("inf"):
        raise InputError(f"--timeout must be a number of seconds above 0, not {timeout}")

    from credalnb.conformance.cases.stages import read_algorithms
    from credalnb.conformance.cases.vectors import VERSION, Tolerance
    from credalnb.conformance.programs.commands import FILE, FileCommand, ask_program
    from credalnb.conformance.verifying import Verification

    limits, version = Tolerance(tolerance, huge_tolerance), vectors_version or VERSION
    run = Verification(read_algorithms(algorithm), limits, complete, random or 0, seed, version)
    takes_tables = FILE.search(command or "")
    if (epsilon, prior_strength) != (1e-5, 1) and not takes_tables:
        raise InputError(
            "each case brings its own settings; leave out --epsilon and --prior-strength"
        )
    if answers:
        report = run.check_file(answers)
    elif takes_tables:
        classifier = FileCommand(str(command), timeout, run.algorithms, epsilon, prior_strength)
        report = run.check_tables(classifier)
    else:
        report = run.check_stages(partial(ask_program, str(command), timeout))
    if format == "json":
        show_json(report.as_json())
    else:
        say(str(report))
    if not report.passed:
        raise Exit(FAILED)
