"""`credalnb classify`: learn from one table and answer the rows of another."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from credalnb.cli.messages import remark
from credalnb.cli.models import ModelOptions
from credalnb.cli.options import FormatOption, TrainArgument
from credalnb.cli.output import Format, as_tuples, show
from credalnb.cli.tables import NewSheetOption, TableOptions
from credalnb.errors import InputError
from credalnb.wording import counted

if TYPE_CHECKING:
    import numpy as np


def classify(
    train: TrainArgument,
    new: Annotated[
        str, Argument(metavar="NEW", help="A file of rows to classify; columns go by name.")
    ],
    columns: TableOptions,
    model: ModelOptions,
    new_sheet: NewSheetOption = None,
    critical: Annotated[
        bool,
        Option("--critical", help="cma: add the logit of the least epsilon that gives one class."),
    ] = False,
    exact_bounds: Annotated[
        bool, Option("--exact-bounds", help="cma: the exact bounds, for up to 20 features.")
    ] = False,
    format: FormatOption = "table",
) -> None:
    """Give each new row a set of classes and a best guess.

    The table shows the probability of the best guess with its lower and upper bound; CSV and JSON
    have them for every class. With three or more classes the bounds may be wider than need be,
    unless you ask for --exact-bounds. A row's number is the one that a spreadsheet shows.
    """
    for option, given in {"--critical": critical, "--exact-bounds": exact_bounds}.items():
        if given and (model.model != "cma" or model.non_mar):
            raise InputError(f"{option} needs --model cma without --non-mar; leave one of them out")
    table = columns.read(train, optional_id=True)
    rows = columns.read_new(new, table, new_sheet)
    from credalnb.experiments.metrics import predict_set

    fitted = model.fit(table)
    classes, guesses = fitted.classes_.tolist(), fitted.predict(rows.X)
    sets = predict_set(fitted, rows.X)
    numbers = {"probability": fitted.predict_proba(rows.X)}
    if hasattr(fitted, "predict_proba_bounds"):
        exact = {"exact": True} if exact_bounds else {}
        numbers["lower"], numbers["upper"] = fitted.predict_proba_bounds(rows.X, **exact)

    answers = {
        "row": rows.rows,
        "id": rows.ids,
        "actual": rows.y if rows.y is not None and rows.y.notna().any() else None,
        "set": as_tuples(sets, classes),
        "best_guess": guesses,
        **number_columns(numbers, classes, guesses[:, None] == fitted.classes_, format),
        "critical_log_odds": fitted.critical_log_odds(rows.X) if critical else None,
    }
    several = int((sets.sum(axis=1) > 1).sum())
    remark(f"{model.model}: {counted(len(sets), 'row')}, {several:,} with more than one class")
    show({name: column for name, column in answers.items() if column is not None}, format)


def number_columns(
    numbers: dict[str, "np.ndarray"], classes: list[str], is_guess: "np.ndarray", format: Format
) -> dict[str, Any]:
    """Lay out arrays of shape (rows, classes) in the way that suits the format."""
    if format == "table":
        return {name: array[is_guess] for name, array in numbers.items()}
    if format == "csv":
        return {
            f"{name}({label})": array[:, c]
            for c, label in enumerate(classes)
            for name, array in numbers.items()
        }
    return {name: dict(zip(classes, array.T, strict=True)) for name, array in numbers.items()}
