"""`credalnb classify`: learn from one table and answer the rows of another."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from credalnb.cli.messages import progress, remark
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
        bool | None,
        Option(
            "--exact-bounds/--outer-bounds",
            help="cma: search for the exact bounds (the default), or take the quick outer ones.",
            show_default=False,
        ),
    ] = None,
    format: FormatOption = "table",
) -> None:
    """Give each new row a set of classes and a best guess.

    The table shows the probability of the best guess with its lower and upper bound; CSV and JSON
    have them for every class. CMA's bounds are its least and greatest value over the priors. If
    any row has only outer bounds, which may be wider, a column says so. A row's number is the one
    that a spreadsheet shows.
    """
    for option, given in {"--critical": critical, "--exact-bounds": exact_bounds}.items():
        if given and (model.model != "cma" or model.non_mar):
            raise InputError(f"{option} needs --model cma without --non-mar; leave one of them out")
    table = columns.read(train, optional_id=True)
    rows = columns.read_new(new, table, new_sheet)
    from credalnb.experiments.metrics import predict_set

    fitted = model.fit(table)
    classes, guesses = fitted.classes_.tolist(), fitted.predict(rows.X)
    numbers, bounds = {"probability": fitted.predict_proba(rows.X)}, None
    with budget_remarks(rows.rows):
        sets = predict_set(fitted, rows.X)
        if model.model == "cma":
            with progress("bounds", len(sets)) as step:
                bounds = fitted.predict_proba_bounds(rows.X, exact_bounds, step)
        elif model.model == "ncc":
            bounds = fitted.predict_proba_bounds(rows.X)
    if bounds:
        numbers["lower"], numbers["upper"] = bounds

    answers = {
        "row": rows.rows,
        "id": rows.ids,
        "actual": rows.y if rows.y is not None and rows.y.notna().any() else None,
        "set": as_tuples(sets, classes),
        "best_guess": guesses,
        **number_columns(numbers, classes, guesses[:, None] == fitted.classes_, format),
        "bounds": kinds_of_bounds(bounds.exact) if bounds else None,
        "critical_log_odds": fitted.critical_log_odds(rows.X) if critical else None,
    }
    several = int((sets.sum(axis=1) > 1).sum())
    remark(f"{model.model}: {counted(len(sets), 'row')}, {several:,} with more than one class")
    show({name: column for name, column in answers.items() if column is not None}, format)


@contextmanager
def budget_remarks(row_numbers: "np.ndarray") -> Iterator[None]:
    """Name the rows on which the search ran out of its budget as the output numbers them."""
    from credalnb.estimators.bounds import SearchBudgetWarning

    with warnings.catch_warnings(record=True) as caught:
        yield
    for warning in (record.message for record in caught):
        if isinstance(warning, SearchBudgetWarning):
            remark(warning.naming(row_numbers[warning.rows]))
        else:
            warnings.warn(warning, stacklevel=1)


def kinds_of_bounds(exact: "np.ndarray") -> list[str] | None:
    """A column that marks the outer bounds, with a remark. None if every row's are exact."""
    if exact.all():
        return None
    remark("outer bounds hold every prior's probability, but may be wider than the exact ones")
    return ["exact" if is_exact else "outer" for is_exact in exact.tolist()]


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
