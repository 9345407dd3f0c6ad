"""`credalnb datasets`: the names that can stand in for a file."""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from credalnb.cli.messages import remark
from credalnb.cli.options import FormatOption
from credalnb.cli.output import show


def datasets(
    credit: Annotated[bool, Option("--credit", help="Show who made each set.")] = False,
    format: FormatOption = "table",
) -> None:
    """List the data sets that commands take by name.

    The offline sets need no network. The others are downloaded when first used, or read from the
    folder that the environment variable CREDALNB_DATA names. paper/NAME is the paper's own file of
    a set that is also offline. CSV and JSON always carry the credit.
    """
    from credalnb.data import DATASETS

    if format != "table":
        show([asdict(dataset) for dataset in DATASETS.values()], format)
    elif credit:
        show({"name": list(DATASETS), "credit": [each.credit for each in DATASETS.values()]})
    else:
        fields = ("name", "rows", "features", "classes")
        table = {field: [getattr(each, field) for each in DATASETS.values()] for field in fields}
        table["source"] = ["built in" if each.offline else "download" for each in DATASETS.values()]
        show(table)
        remark("If you use a set, name its makers: credalnb datasets --credit")
