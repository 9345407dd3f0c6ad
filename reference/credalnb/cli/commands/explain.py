"""`credalnb explain`: why a credal classifier gives a row the answer that it does."""

from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from credalnb.cli.files import OverwriteOption, check_plot, write_plot
from credalnb.cli.messages import remark
from credalnb.cli.models import ModelOptions
from credalnb.cli.options import FormatOption, TrainArgument
from credalnb.cli.output import Format, say, show, show_json
from credalnb.cli.row_choice import RowChoice
from credalnb.cli.tables import NewSheetOption, TableOptions
from credalnb.errors import InputError

if TYPE_CHECKING:
    from credalnb.extensions.explanations import Explanation

MAX_TERMS = 500_000  # rows × pairs × features, in JSON or CSV


def explain(
    train: TrainArgument,
    choice: RowChoice,
    columns: TableOptions,
    model: ModelOptions,
    new: Annotated[
        str | None, Argument(metavar="NEW", help="A file with the rows to explain.")
    ] = None,
    new_sheet: NewSheetOption = None,
    pairs: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Pairs of classes.  [default: 3; all in JSON and CSV]"),
    ] = None,
    features: Annotated[
        int, Option(min=1, metavar="N", help="Features in the text and the plot.")
    ] = 8,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the first pair to a PNG, SVG or PDF.")
    ] = None,
    overwrite: OverwriteOption = False,
    format: FormatOption = "table",
) -> None:
    """Say in plain words why a row gets its answer.

    A few sentences give the answer, what speaks for each class, and why the data do or do not
    settle it. Tables follow, with what each feature adds to the log ratio of two classes.

    \b
    The rows come from one of three places:
      NEW                all its rows (at most 100), or one with --row or --row-id
      TRAIN              one, with --row or --row-id; it is left out of the training
      --cell NAME=VALUE  one, typed in; the other cells are missing
    """
    if model.model not in ("cma", "ncc"):
        raise InputError(f"explain needs --model cma or --model ncc, not {model.model}")
    if plot:
        check_plot(plot, overwrite)
    choice.check(new)
    table = columns.read(train, optional_id=bool(new))
    rows = choice.take(table, columns.read_new(new, table, new_sheet) if new else None)
    if plot and len(rows.labels) > 1:
        raise InputError("--plot draws one row; choose it with --row")

    fitted = model.fit(rows.training)
    explanations = [fitted.explain(rows.X.iloc[[i]]) for i in range(len(rows.labels))]
    if format != "table":
        check_size(explanations, pairs)
    from credalnb.extensions import report

    names = [", ".join(f"{key} {report.shown(v)}" for key, v in row.items()) for row in rows.labels]
    if plot:
        from credalnb.plots.explanation import plot_explanation

        figure = plot_explanation(explanations[0], features=features, row=names[0] or None)
        write_plot(plot, figure)
        remark(f"wrote {plot}")
    if format == "table":
        texts = [report.text(why, pairs or report.PAIRS, features) for why in explanations]
        say("\n\n".join(f"== {n} ==\n{t}" if n else t for n, t in zip(names, texts, strict=True)))
    else:
        print_data(rows.labels, [report.as_data(why, pairs) for why in explanations], format)


def check_size(explanations: list["Explanation"], pairs: int | None) -> None:
    sizes = (len(why.pairs[:pairs]) * len(why.features) for why in explanations)
    if any(total > MAX_TERMS for total in accumulate(sizes)):
        raise InputError(f"rows × pairs × features is over {MAX_TERMS:,}; use --pairs or --row")


def print_data(labels: list[dict[str, Any]], rows: list[dict[str, Any]], format: Format) -> None:
    """JSON has an object for each row. CSV has a line for each row, pair and feature."""
    if format == "json":
        show_json([label | row for label, row in zip(labels, rows, strict=True)])
        return
    lines = [
        label
        | {key: pair[key] for key in ("a", "b", "dominates", "class_term")}
        | term
        | {"cost_term": pair["cost_term"]}
        for label, row in zip(labels, rows, strict=True)
        for pair in row["pairs"]
        for term in pair["features"]
    ]
    show(lines, format)
