"""The list of `quatro tournament`'s commands."""

from collections.abc import Callable

import typer

from quatro.event import entering, handing_out, judging, keeping, playing, serving

_EXAMPLES = """
quatro tournament demo: rehearse in the browser

quatro tournament new cup.db --players class.xlsx --rounds 5 --final 4

quatro tournament serve cup.db --lan: run it in the browser; a new name makes an event

quatro tournament serve cup.db 0 1 phone --lan: the same, with two webcams and a phone at the first tables
"""
_PANELS: dict[str, list[Callable[..., None]]] = {
    "The day": [serving.serve, serving.join, serving.demo, handing_out.codes, handing_out.print_page],
    "Players": [
        entering.new,
        entering.add,
        entering.players,
        entering.edit,
        entering.check_in,
        entering.withdraw,
    ],
    "Rounds": [playing.pair, playing.swap, playing.publish, playing.undo, playing.result, playing.standings],
    "Judging": [handing_out.judges, judging.clock, judging.calls, judging.rule],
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
        app.command("print" if _command is handing_out.print_page else None, rich_help_panel=_panel)(_command)
