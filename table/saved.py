"""A game read back from its journal or from a bug report."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from referee.board import TRAYS, Board
from referee.errors import BadInput
from referee.events import Event, Kind
from referee.status import Phase, Status
from referee.tiles import TILES
from table.entries import Setup
from table.journal import Entry
from table.replay import Replay, same_verdicts

_UNPLAYED = (Kind.START, Kind.NOTE, Kind.CORRECTED)


@dataclass(frozen=True, slots=True)
class Replayed:
    game: Replay
    events: list[Event]
    # The entries, from 1, that are now judged otherwise than they were announced.
    changed: list[int]


class SavedGame:
    """A game as it was announced. Only `replay` asks the referee again."""

    def __init__(self, path: Path, entries: list[Entry]) -> None:
        self.path = path
        self.entries = entries
        with self._reading("its entries make no sense"):
            self.setup = Setup.from_json(entries[0]["begin"])
            self.started = datetime.fromisoformat(entries[0]["started"])
            self.began_t, self.last_t = _time(entries[0]["t"]), max(_time(entry["t"]) for entry in entries)
            self.verdicts: list[dict[str, Any]] = [
                _checked(verdict, entry["t"]) for entry in entries for verdict in entry.get("verdicts", ())
            ]
            last = next(entry["standing"] for entry in reversed(entries) if "standing" in entry)
            board = Board.parse(last["board"], self.setup.rows)
            if len(board.trays) != TRAYS or max(map(len, board.trays)) > len(TILES):
                raise ValueError("no stand looks like that")
            players = tuple(map(str, last["players"]))
            self.status = Status(
                Phase(last["phase"]), board, players, last["turn"], "", moves=int(last["moves"])
            )
            self.winner = players[last["turn"]] if self.status.phase is Phase.WON else None

    @property
    def was_played(self) -> bool:
        """Emptying the stand starts a game, which often nobody plays."""
        return any(self.status.board.trays) or any(said["event"] not in _UNPLAYED for said in self.verdicts)

    def replay(self) -> Replayed:
        with self._reading("its players make no sense"):
            replayed = Replayed(Replay(self.setup), [], [])
        for seq, entry in enumerate(self.entries, 1):
            with self._reading(f"entry {seq} cannot be replayed"):
                events = replayed.game.judge(entry)
                replayed.events.extend(events)
                if "resumed" not in entry and not same_verdicts(events, entry):
                    replayed.changed.append(seq)
        return replayed

    @contextlib.contextmanager
    def _reading(self, cause: str) -> Iterator[None]:
        """A bug report comes from a stranger and can hold anything, so any error is the file's."""
        try:
            yield
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"[:100]
            raise BadInput(f"{self.path}: {cause} ({detail}). Try another copy of it.") from error


def _time(t: Any) -> float:
    if not 0 <= t < 1e10:
        raise ValueError(f"{t} is not a time")
    return float(t)


def _checked(verdict: dict[str, Any], t: float) -> dict[str, Any]:
    return verdict | {
        "event": str(verdict["event"]),
        "t": _time(verdict.get("t", t)),
        "message": str(verdict["message"]),
    }
