"""Finding the game that a table was playing when it stopped."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from referee.errors import BadInput
from table.entries import Setup
from table.journal import Damaged, read_entries
from table.replay import Replay
from table.saved import SavedGame
from table.shelf import InPlay, Lease, Shelf

# Far more than the games that other tables on one computer can have started since.
_GAMES_SEARCHED = 1000


class Unfinished(NamedTuple):
    saved: SavedGame
    game: Replay
    # None if its journal must not be written to, so that the game goes on in a copy.
    lease: Lease | None


def find_unfinished(
    shelf: Shelf, is_ours: Callable[[Setup], bool], warn: Callable[[str], None]
) -> Unfinished | None:
    """The newest game that `is_ours`, replayed to where it stopped. Of a damaged one, what is whole."""
    for number in shelf.numbers()[:_GAMES_SEARCHED]:
        path = shelf.path(number)
        try:
            # The first entry says whose game it is, and reading no more keeps a full shelf quick.
            begun = read_entries(path, most=1)
            if begun and is_ours(SavedGame(path, begun).setup):
                return _take_up(path, warn)
        except BadInput as error:
            warn(str(error))
    return None


def _take_up(path: Path, warn: Callable[[str], None]) -> Unfinished | None:
    try:
        entries, whole = read_entries(path), True
    except Damaged as damage:
        warn(str(damage))
        entries, whole = damage.entries, False
    saved = SavedGame(path, entries)
    try:
        replayed = saved.replay()
    except BadInput:
        warn(f"Game {saved.path.stem} cannot go on. Please send `quatro games report {saved.path.stem}`.")
        return None
    try:
        lease = Lease(saved.path) if whole else None
    except InPlay:
        return None
    except sqlite3.Error:
        lease = None
    if replayed.changed:
        warn("This release judges the saved game differently. Check the stand and whose turn it is.")
    return Unfinished(saved, replayed.game, lease)
