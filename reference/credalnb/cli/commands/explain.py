"""`credalnb explain`: why CMA gives a row the answer that it does."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from credalnb.cli.files import check_picture, write_picture
from credalnb.cli.messages import remark
from credalnb.cli.models import ModelOptions
from credalnb.cli.options import FormatOption, TrainArgument
from credalnb.cli.output import Format, say, show, show_json
from credalnb.cli.row_choice import RowChoice
from credalnb.cli.tables import NewSheetOption, TableOptions
from credalnb.errors import InputError

if TYPE_CHECKING:
    from credalnb.extensions.witnesses import Explanation

MAX_TERMS = 500_000  # rows × pairs × features, in JSON or CSV
SIGNATURE = "credalnb explain"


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
    format: FormatOption = "table",
) -> None:
    """Say which priors and features decide a row's answer.

    For each pair of classes that matters, it shows how much each feature can add to their log
    ratio, which features leave the answer open, and which features the worst prior links. JSON and
    CSV give those priors in full.

    \b
    The rows come from one of three places:
      NEW                all its rows (at most 100), or one with --row or --row-id
      TRAIN              one, with --row or --row-id; it is left out of the training
      --cell NAME=VALUE  one, typed in; the other cells are missing
    """
    if model.model != "cma":
        raise InputError(f"explain is about link priors, and needs --model cma, not {model.model}")
    if plot:
        check_picture(plot, SIGNATURE)
    choice.check(new)
    table = columns.read(train, optional_id=bool(new))
    rows = choice.take(table, columns.read_new(new, table, new_sheet) if new else None)
    if plot and len(rows.labels) > 1:
        raise InputError("--plot draws one row; choose it with --row")

    fitted = model.fit(rows.training)
    explanations = [fitted.explain(rows.X.iloc[[i]]) for i in range(len(rows.labels))]
    if format != "table":
        check_size(explanations, pairs)
    if plot:
        draw(explanations[0], features, plot)
    if format == "table":
        print_text(rows.labels, explanations, pairs, features)
    else:
        print_data(rows.labels, explanations, pairs, format)


def check_size(explanations: list["Explanation"], pairs: int | None) -> None:
    terms = 0
    for why in explanations:
        if (terms := terms + len(why.pairs[:pairs]) * len(why.features)) > MAX_TERMS:
            raise InputError(
                f"rows × pairs × features is more than {MAX_TERMS:,}; use --pairs or --row"
            )


def draw(explanation: "Explanation", features: int, path: Path) -> None:
    from credalnb.plots.explanation import plot_explanation

    write_picture(path, plot_explanation(explanation, features=features), SIGNATURE)
    remark(f"wrote {path}")


def print_text(
    labels: list[dict[str, Any]], explanations: list["Explanation"], pairs: int | None, most: int
) -> None:
    from credalnb.extensions import report

    texts = []
    for label, why in zip(labels, explanations, strict=True):
        heading = ", ".join(f"{key} {report.shown(value)}" for key, value in label.items())
        title = f"== {heading} ==\n" if heading else ""
        texts.append(title + report.text(why, pairs or report.PAIRS, most))
    say("\n\n".join(texts))


def print_data(
    labels: list[dict[str, Any]],
    explanations: list["Explanation"],
    pairs: int | None,
    format: Format,
) -> None:
    """JSON has an object for each row. CSV has a line for each row, pair and feature."""
    from credalnb.extensions.report import as_data

    rows = [(label, as_data(why, pairs)) for label, why in zip(labels, explanations, strict=True)]
    if format == "json":
        show_json([label | row for label, row in rows])
        return
    lines = [
        label | {key: pair[key] for key in ("a", "b", "dominates", "class_term")} | term
        for label, row in rows
        for pair in row["pairs"]
        for term in pair["features"]
    ]
    show({key: [line[key] for line in lines] for key in lines[0]}, format)
