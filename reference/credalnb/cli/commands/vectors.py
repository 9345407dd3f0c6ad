"""`credalnb vectors`"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from credalnb.cli.files import OverwriteOption, check_output, write_file
from credalnb.cli.messages import remark
from credalnb.errors import InputError

AlgorithmOption = Annotated[
    list[str] | None,
    Option(
        "--algorithm",
        metavar="NAMES",
        help="Any of nb,bma,cma,ncc,mdl,active,committee.  [default: all but nb]",
    ),
]
VersionOption = Annotated[
    int | None, Option(min=1, metavar="N", help="An earlier version of the published cases.")
]


def vectors(
    output: Annotated[
        Path | None,
        Argument(help="The file to write, or for csv the folder. Standard output if left out."),
    ] = None,
    algorithm: AlgorithmOption = None,
    format: Annotated[
        Literal["json", "csv", "requests", "schema"],
        Option(help="requests is the lines that `verify --command` sends; schema describes json."),
    ] = "json",
    vectors_version: VersionOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write test vectors for another implementation.

    Each case has its inputs and the expected value of every stage. Check your answers to them
    with `credalnb verify`.
    """
    from credalnb.conformance.cases.formats import (
        csv_tables,
        request_lines,
        schema_json,
        vectors_json,
    )
    from credalnb.conformance.cases.vectors import VERSION, published

    version = vectors_version or VERSION
    if format == "csv":
        if output is None or output.is_file():
            raise InputError("the CSV tables need a folder: credalnb vectors --format csv FOLDER")
        tables = csv_tables(published(algorithm, version), version)
        for name in tables:
            check_output(output / name, overwrite)
        for name, text in tables.items():
            write_file(output / name, text)
        remark(f"Wrote {', '.join(tables)} to {output}.")
        return
    if format == "schema":
        text = schema_json()
    else:
        cases = published(algorithm, version)
        text = vectors_json(cases, version) if format == "json" else request_lines(cases)
    if output is None:
        print(text, end="", flush=True)
    else:
        check_output(output, overwrite)
        write_file(output, text)
        remark(f"Wrote {output}.")
