"""`quatro check`: judge typed games."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from quatro.output import counted, emit, say, warn
from referee.errors import BadInput

_EXAMPLES = """
A record has 'players: Ann, Bob', then one move a line: 'B3 5', 'green 0 4', 'R4S 4 swap 3 4', 'pass'.

Exit status: 0 if every move is legal, 1 if one is not, 2 if a record cannot be read.
"""

RecordsArgument = Annotated[
    list[Path], typer.Argument(metavar="RECORD...", help="Text files, one game each.")
]
EventsOption = Annotated[bool, typer.Option("--json", help="Print one JSON event a line.")]


def register(app: typer.Typer) -> None:
    app.command(epilog=_EXAMPLES)(check)


def check(paths: RecordsArgument, as_json: EventsOption = False) -> None:
    """Judge typed games."""
    judge_each(paths, lambda path: _count_fouls(path, as_json))


def judge_each(paths: list[Path], count_fouls: Callable[[Path], int]) -> None:
    """One bad record does not stop the others. The exit status is the worst of them."""
    worst = 0
    for path in paths:
        try:
            worst = max(worst, 1 if count_fouls(path) else 0)
        except BadInput as error:
            warn(error)
            worst = 2
    raise typer.Exit(worst)


def _count_fouls(path: Path, as_json: bool) -> int:
    from quatro.files import record_text
    from quatro.terminal.text import labelled, show_stand
    from referee.events import Kind
    from referee.moves import start_event
    from referee.records import parse

    with record_text(path) as text:
        game, verdicts = parse(text).judge()
    fouls = sum(event.kind is Kind.ILLEGAL for _, event in verdicts)
    start = start_event(game, str(path))
    if as_json:
        emit(start.as_json())
        for line, event in verdicts:
            emit(event.as_json() | {"line": line})
        return fouls

    say(f"{path}: {start.message}")
    for line, event in verdicts:
        say(f"{line:>4}  {labelled(event.kind, event.message)}")
    say()
    show_stand(game.board, tuple(slot for line in game.lines for slot in line.cells))
    outcome = "A draw" if game.drawn else f"{game.player} {'won' if game.over else 'is to move'}"
    say(f"{outcome} after {counted(game.moves, 'move')}, with {counted(fouls, 'foul')}.")
    return fouls
