"""Every step and command of one game, so that all verdicts can be reached again when a tile is renamed."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from referee import moves, words
from referee.board import Board
from referee.events import Event, Kind
from referee.following.doubt import weigh
from referee.following.fitting import Base
from referee.following.ledger import Ledger
from referee.following.pieces import Arrival, Piece, Stacks, as_board, placed
from referee.following.position import Judged, Position
from referee.following.steps import Dropped, Rebuilt, Step
from referee.game import Game
from referee.tiles import Tile

Entry = Callable[[Position], Judged]


class Log:
    def __init__(self, ledger: Ledger, stacks: Stacks) -> None:
        """`stacks` holds the pieces of the ledger's board."""
        self._opening = self.position = Position(ledger, ledger.game.board)
        self._entries: list[Entry] = []
        # If the last entry was a drop: that, and the position before it.
        self.last_drop: tuple[Position, Dropped] | None = None
        # A whole turn may have gone by unseen, and nobody has said whether it did.
        self.turn_in_doubt = False
        # Each piece, the last seen last, with the name that it had when the verdicts were reached.
        self._names: dict[Piece, Tile] = {}
        self._enrol(placed(stacks).values())

    def add(self, entry: Entry) -> list[Event]:
        self.last_drop = None
        self._entries.append(entry)
        self.position, events = entry(self.position)
        return events

    def add_step(self, step: Step, in_known_order: bool = True) -> list[Event]:
        pieces = self.pieces_for(step)
        self._enrol(pieces)
        by_anyone = self.turn_in_doubt

        def entry(position: Position) -> Judged:
            weighed = weigh(position, step, pieces)
            guess = not in_known_order or weighed.doubtful is not None or (by_anyone and weighed.verdict.win)
            after, events = position.judge(step, guess)
            return after, [replace(e, guess=True) if guess and e.kind is Kind.PLACE else e for e in events]

        before = self.position
        events = self.add(entry)
        if isinstance(step, Dropped):
            self.last_drop = before, step
        return events

    def retract_last_drop(self) -> None:
        assert self.last_drop
        self.position, self.last_drop = self.last_drop[0], None
        self._entries.pop()

    def undo(self, stacks: Stacks) -> list[Event]:
        """`stacks` is the stand as it is, which after the end of a game can be anything."""
        self._enrol(placed(stacks).values())
        return self.add(lambda position: position.undone(as_board(stacks, position.stand.rows)))

    def reopen(self, game: Game) -> None:
        """The same steps, played by other players."""
        self._opening = Position(Ledger(game), game.board)
        self.rejudge()

    def pieces_for(self, step: Step) -> list[Piece]:
        """The pieces that the verdict on a step can rest on."""
        if isinstance(step, Rebuilt):
            return list(placed(step.stacks).values())
        pieces = list(placed(self._stacks(self.position.stand)).values())
        return [*pieces, step.piece] if isinstance(step, Dropped) else pieces

    def base(self, board: Board) -> Base:
        """A board of this game, as a stand that the tracker can explain from."""
        stacks, game = self._stacks(board), self.position.game
        owed = (game.owed or game.kept) if board == game.board else None
        return Base(stacks, placed(stacks).get(owed.slot) if owed else None)

    def catch_up(self) -> list[Event]:
        """If pieces have been renamed, say so, and whatever is different now because of it."""
        renamed = {piece: was for piece, was in self._names.items() if piece.tile != was}
        if not renamed:
            return []
        self._names = {piece: piece.tile for piece in self._names}
        return [
            *(Event(Kind.CORRECTED, words.corrected(was, p.tile), tile=p.tile) for p, was in renamed.items()),
            *self.rejudge(),
        ]

    def rejudge(self) -> list[Event]:
        old, position = self.position, self._opening
        last: list[Event] = []
        for entry in self._entries:
            try:
                position, last = entry(position)
            except moves.ImpossibleMove:
                # Under the new names this cannot have happened. Later steps show where that leaves the stand.
                last = []
        self.position, self.last_drop = position, None

        old_foul, foul = (p.trouble.foul if p.trouble else None for p in (old, position))
        if foul:
            return [] if old_foul and old_foul.reason is foul.reason else [foul]
        if old.trouble and not position.trouble:
            return last
        if (position.game.winner, position.game.drawn) == (old.game.winner, old.game.drawn):
            return []
        return moves.ending(position.game, position.game)

    def _enrol(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            piece.announced = True
            self._names[piece] = self._names.pop(piece, piece.tile)

    def _stacks(self, board: Board) -> Stacks:
        by_name = {tile: piece for piece, tile in self._names.items()}
        for _, tile in board.placed():
            if tile not in by_name:
                # An undo has gone back to before this log began.
                by_name[tile] = Piece({tile: 1.0}, Arrival(0.0, 0.0), ())
                self._enrol([by_name[tile]])
        return tuple(tuple(by_name[tile] for tile in tray) for tray in board.trays)
