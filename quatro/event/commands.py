"""The list of `quatro tournament`'s commands."""

from collections.abc import Callable

import typer

from quatro.event import entering, keeping, playing

_EXAMPLES = """
quatro tournament new cup.db --players class.xlsx --rounds 5 --final 4

quatro tournament pair cup.db

quatro tournament result cup.db --table 1 --winner Ann
"""
_PANELS: dict[str, list[Callable[..., None]]] = {
    "Players": [entering.new, entering.add, entering.players, entering.check_in, entering.withdraw],
    "Rounds": [playing.pair, playing.swap, playing.publish, playing.undo, playing.result, playing.standings],
    "The file": [
        keeping.settings,
        keeping.log,
        keeping.export,
        keeping.backup,
        keeping.restore,
        keeping.erase,
    ],
}

app = typer.Typer(
    help="Run a whole event: players, seating, tables, judges and standings.",
    epilog=_EXAMPLES,
    add_completion=False,
)
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        app.command(rich_help_panel=_panel)(_command)
