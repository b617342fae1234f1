"""`quatro tournament`. Its many commands are loaded only when one is asked for, so the others start fast."""

import typer


def register(app: typer.Typer) -> None:
    passed_on = {"allow_extra_args": True, "ignore_unknown_options": True, "allow_interspersed_args": False}
    app.command(add_help_option=False, context_settings=passed_on)(tournament)


def tournament(context: typer.Context) -> None:
    """Run a whole event: players, seating, tables, judges and standings."""
    from quatro.cli import tidy_flags
    from quatro.event.commands import app

    group = typer.main.get_command(app)
    tidy_flags(group)
    with group.make_context("tournament", context.args or ["--help"], context.parent) as inner:
        group.invoke(inner)
