"""Assemble the typer application from the modules in `commands/`."""

from collections import Counter
from collections.abc import Callable
from dataclasses import is_dataclass
from importlib import import_module
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

COMMANDS = (  # in the order of --help
    *("evaluate", "classify", "explain", "query", "datasets"),
    *("compare", "reproduce", "learning-curves"),
    *("vectors", "verify", "verify-sets", "homework", "mark", "worksheets", "notebooks"),
)


class Command(TyperCommand):
    """A command that refuses a repeated option, where typer would keep its last value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for parameter, times in Counter(given).items():
            if times > 1 and not parameter.multiple:
                ctx.fail(f"{parameter.opts[-1]} is given {times} times; give it once")
        return super().parse_args(ctx, args)


def build_app(only: str | None = None) -> typer.Typer:
    """The application. If `only` names a command, the others are not loaded."""
    # Plain help prints in half the time of rich's, and reads no markup into brackets.
    app = typer.Typer(
        callback=credalnb,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [only] if only in COMMANDS else COMMANDS:
        identifier = name.replace("-", "_")
        module = import_module(f"credalnb.cli.commands.{identifier}")
        app.command(name, cls=Command)(spread_groups(getattr(module, identifier)))
    return app


def spread_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Turn each dataclass parameter into one option per field, so that commands share options."""
    parameters = signature(command, eval_str=True).parameters
    groups: dict[str, Any] = {
        name: p.annotation for name, p in parameters.items() if is_dataclass(p.annotation)
    }
    fields = {name: signature(group, eval_str=True).parameters for name, group in groups.items()}

    def run(**values: Any) -> None:
        gathered = {
            name: group(**{field: values.pop(field) for field in fields[name]})
            for name, group in groups.items()
        }
        command(**values, **gathered)

    spread = [p for name, own in parameters.items() for p in fields.get(name, {name: own}).values()]
    keywords = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in spread]
    vars(run)["__signature__"] = Signature(keywords)
    run.__annotations__ = {p.name: p.annotation for p in spread}
    run.__doc__ = command.__doc__
    return run


def print_version(wanted: bool) -> None:
    """Answer `--version`."""
    if wanted:
        from importlib.metadata import version

        typer.echo(f"credalnb {version('credalnb')}")
        raise typer.Exit


def credalnb(
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Classifiers that answer with a set of classes when the data cannot single one out.

    Start with: credalnb evaluate iris
    """
