"""`quatro serve`: any number of tables, run from their pages."""

from pathlib import Path
from typing import Annotated

import typer

from quatro.commands import with_groups
from quatro.seeing import RowsOption, chosen_rows
from quatro.serving import ServingOptions
from referee.errors import BadInput

MOST_TABLES = 256

_EXAMPLES = """
quatro serve --lan: one table with no camera, where the moves are tapped in

quatro serve 0 1 phone --tables 8 --lan: two webcams, a phone and five tables of taps

Each game is saved as it goes, and the same command carries on with them all.
"""


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(serve)


@with_groups
def serve(
    specs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SOURCE]...",
            help="One for each table: a camera or video as for `watch`, phone, or taps.",
        ),
    ] = None,
    tables: Annotated[
        int | None, typer.Option(metavar="N", help="This many tables in all. The rest have no camera.")
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start afresh instead of carrying on.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON event a line.")] = False,
    set_file: Annotated[
        Path | None,
        typer.Option("--set", metavar="FILE", help="A profile from `quatro teach` for every table."),
    ] = None,
    rows: RowsOption = None,
    *,
    serving: ServingOptions,
) -> None:
    """Host any number of tables, each with a page of its own."""
    from quatro.hall import run_hall
    from quatro.no_camera import TAPS
    from quatro.terminal.screens import JsonScreen, Screen
    from table.sight import Sight
    from vision.profile import Profile

    specs = specs or []
    least = max(len(specs), 1)
    count = least if tables is None else tables
    if not least <= count <= MOST_TABLES:
        raise BadInput(f"There cannot be {count} tables. Give --tables from {least} to {MOST_TABLES}.")

    def new_sight() -> Sight:
        """Each table goes on improving a copy of its own."""
        profile = Profile.load(set_file) if set_file else None
        return Sight(rows=chosen_rows(rows, profile), profile=profile)

    screen = JsonScreen() if as_json else Screen()
    run_hall(specs + [TAPS] * (count - len(specs)), new_sight, serving, screen, resume=not new)
