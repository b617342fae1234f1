"""A game of UNO Quatro read back from its journal or from a bug report."""

from typing import Any

from referee.board import Board
from referee.events import Kind
from referee.status import Phase, Status
from referee.tiles import TILES
from table.entries import Setup
from table.reading_back import Saved
from table.replay import Replay

_UNPLAYED = (Kind.START, Kind.NOTE, Kind.CORRECTED)


class SavedGame(Saved[Replay]):
    GAME = "quatro"
    setup: Setup

    @property
    def was_played(self) -> bool:
        """Emptying the stand starts a game, which often nobody plays."""
        return any(self.status.board.trays) or any(said["event"] not in _UNPLAYED for said in self.verdicts)

    def _read(self, begin: dict[str, Any], standing: dict[str, Any]) -> None:
        self.setup = Setup.from_json(begin)
        board = Board.parse(standing["board"], self.setup.rows)
        if max(map(len, board.trays)) > len(TILES):
            raise ValueError("no stand looks like that")
        players, turn = tuple(map(str, standing["players"])), standing["turn"]
        self.status = Status(Phase(standing["phase"]), board, players, turn, "", moves=int(standing["moves"]))
        self.winner = players[turn] if self.status.phase is Phase.WON else None

    def _begin(self) -> Replay:
        return Replay(self.setup)
