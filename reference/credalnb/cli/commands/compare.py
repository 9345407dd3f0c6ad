"""`credalnb compare`: the three routes side by side."""

import sys
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from credalnb.cli.messages import progress, remark
from credalnb.cli.models import EpsilonOption, ModelOptions, StrengthOption
from credalnb.cli.options import FormatOption
from credalnb.cli.output import show, show_json
from credalnb.cli.tables import TableOptions
from credalnb.errors import InputError

if TYPE_CHECKING:
    from credalnb.data import Table
    from credalnb.experiments.routes import RouteAnswer


def compare(
    columns: TableOptions,
    data: Annotated[
        str | None,
        Argument(metavar="DATA", help="A small table: a file or a name. By default, six e-mails."),
    ] = None,
    rows: Annotated[
        int, Option(min=1, metavar="N", help="How many distinct rows to answer, from the top.")
    ] = 4,
    epsilon: EpsilonOption = None,
    prior_strength: StrengthOption = None,
    format: FormatOption = "table",
) -> None:
    """Show that three routes give one answer, and time them.

    Enumeration visits every graph and every corner of the priors. The factorized route takes one
    step per feature. Both work in exact fractions, which JSON shows; the vectorized route works in
    floats. "min a/b" is the least P(a)/P(b) over the priors. The exit code is 1 if the routes
    disagree.
    """
    options = ModelOptions("cma", epsilon, prior_strength)
    table = running_example(columns) if data is None else columns.read(data)
    from credalnb.experiments import routes

    problem = routes.Problem(options.fit(table, account=False), table.X, table.y, rows)
    answers: dict[str, list[RouteAnswer]] = {name: [] for name in routes.ROUTES}
    seconds, numbers = {}, table.rows[problem.rows].tolist()
    with progress("Comparing", len(answers) * len(numbers)) as step:
        for name, route in routes.ROUTES.items():
            start = perf_counter()
            for answer in route(problem):
                answers[name].append(answer)
                step()
            seconds[name] = perf_counter() - start
    gaps = [routes.gap(problem, *three) for three in zip(*answers.values(), strict=True)]
    agree = all(gap <= routes.TOLERANCE for gap in gaps)

    if format == "json":
        sys.set_int_max_str_digits(0)  # the fractions can be longer than Python cares to print
        report = {}
        for name, given in answers.items():
            records = [{"row": row, **a._asdict()} for row, a in zip(numbers, given, strict=True)]
            report[name] = {"seconds": seconds[name], "answers": records}
        show_json({"agree": agree, "classes": problem.classes, "routes": report})
    else:
        show(side_by_side(answers, seconds, numbers, problem.classes), format, digits=9)
    if not agree:
        remark("The routes disagree. Please report this table as a fault.")
        raise Exit(1)
    remark(f"The fractions are equal, and the floats within a relative {max(gaps):.0e} of them.")
    if [a.set for a in answers["factorized"]] != [a.set for a in answers["vectorized"]]:
        remark("A set differs because floats take a ratio within 1e-9 of 1 for a tie.")


def running_example(columns: TableOptions) -> "Table":
    """The six e-mails, numbered from 1."""
    from credalnb.data import table_of_rows
    from credalnb.examples import EMAIL_COLUMNS, EMAILS

    if columns != TableOptions():
        raise InputError("the column options have no effect without a table; name one as DATA")
    table = table_of_rows("e-mails", EMAIL_COLUMNS, EMAILS)
    remark(f"{table.name}: {table.description}")
    return table


def side_by_side(
    answers: dict[str, list["RouteAnswer"]],
    seconds: dict[str, float],
    rows: list[int],
    classes: list,
) -> dict[str, Any]:
    """For each row, the best class's probability, its least ratios and the set; then the times."""
    lines: list[tuple[Any, ...]] = []
    for row, *three in zip(rows, *answers.values(), strict=True):
        best = three[0].posterior.index(max(three[0].posterior))
        lines.append((row, f"P({classes[best]})", *(float(a.posterior[best]) for a in three)))
        for other, name in enumerate(classes):
            if other != best:
                ratios = (float(a.least_ratios[best][other]) for a in three)
                lines.append((row, f"min {classes[best]}/{name}", *ratios))
        lines.append((row, "set", *(a.set for a in three)))
    lines.append(("all", "milliseconds", *(f"{1000 * s:.1f}" for s in seconds.values())))
    return dict(zip(["row", "quantity", *answers], zip(*lines, strict=True), strict=True))
