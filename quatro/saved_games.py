"""Finding and printing saved games, for `quatro games`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from quatro import settings
from quatro.output import counted, emit, say
from quatro.terminal.text import clock, labelled, result, show_stand
from referee.errors import BadInput
from referee.status import Status
from table.journal import Damaged, read_entries
from table.report import unpack
from table.saved import SavedGame
from table.shelf import Shelf

Warn = Callable[[str], None]

_ON_THE_SHELF = re.compile(r"(?i)[0-9]{1,9}|last")


def shelf() -> Shelf:
    return Shelf(settings.games_folder())


def load_game(number: int, warn: Warn) -> SavedGame:
    """Of a damaged game, with a warning, the part that is whole."""
    path = shelf().path(number)
    try:
        entries = read_entries(path)
    except Damaged as damage:
        if not damage.entries:
            raise
        warn(str(damage))
        entries = damage.entries
    if not entries:
        raise BadInput(
            f"Game {number} was cut off before it began. `quatro games delete {number}` removes it."
        )
    return SavedGame(path, entries)


def readable_games(warn: Warn) -> Iterator[SavedGame]:
    for number in shelf().numbers():
        try:
            yield load_game(number, warn)
        except BadInput as error:
            warn(str(error))


def find_number(name: str) -> int:
    """`last` is the newest game in which something happened."""
    if name.lower() == "last":
        for game in readable_games(lambda _: None):
            if game.was_played:
                return int(game.path.stem)
    elif _ON_THE_SHELF.fullmatch(name) and int(name) in shelf().numbers():
        return int(name)
    raise BadInput(f"There is no game {name!r}. `quatro games` lists them.")


def find_game(name: str, warn: Warn) -> SavedGame:
    return load_game(find_number(name), warn) if _ON_THE_SHELF.fullmatch(name) else unpack(Path(name))


def summary(game: SavedGame) -> dict[str, object]:
    return {
        "game": int(game.path.stem),
        "started": game.started.isoformat(),
        "source": game.setup.source,
        "players": game.status.players,
        "moves": game.status.moves,
        "phase": game.status.phase,
        "winner": game.winner,
    }


def print_game(game: SavedGame, verdicts: Sequence[Mapping[str, Any]], status: Status, as_json: bool) -> None:
    if as_json:
        for verdict in verdicts:
            emit(verdict)
        return
    say(f"{game.started:%Y-%m-%d %H:%M}, from {game.setup.source}, with {game.setup.rules}")
    for verdict in verdicts:
        say(f"{clock(verdict['t'] - game.began_t):>6}  {labelled(verdict['event'], verdict['message'])}")
    say()
    show_stand(status.board, status.marked)
    say(f"After {counted(status.moves, 'move')}: {result(status)}.")
