"""Whether a verdict rests on a tile that may have been misread."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from referee.board import Board
from referee.following.ledger import Ledger
from referee.following.pieces import Piece
from referee.following.position import Position, calls_for
from referee.following.steps import Dropped, Pushed, Rebuilt, Step, Swapped
from referee.game import Game
from referee.tiles import Tile

# A foul or a win is called only if it is less likely than this to be a misreading.
DOUBT_IN_A_CALL = 0.03
# A move that seems ordinary is asked about if it is this likely to be a foul or a win after all.
DOUBT_IN_A_MOVE = 0.3


class Verdict(NamedTuple):
    foul: bool = False
    win: bool = False


class Weighed(NamedTuple):
    verdict: Verdict
    # The piece to ask about, if the verdict is in doubt.
    doubtful: Piece | None = None


def weigh(position: Position, step: Step, pieces: Iterable[Piece]) -> Weighed:
    """Try each rival name of each piece, one at a time, and see how much belief changes the verdict."""
    if (
        isinstance(step, Rebuilt)
        or position.game.over
        or (position.trouble and not isinstance(step, Dropped))
    ):
        return Weighed(Verdict())
    ledger = position.let_stand()[0].ledger
    new = step.piece if isinstance(step, Dropped) else None
    verdict = _verdict(ledger.game, step, new.tile if new else None)
    doubts = {}
    for piece in pieces:
        if piece.beyond_doubt:
            continue
        doubts[piece] = 0.0
        for rival, belief in piece.beliefs().items():
            if rival == piece.tile:
                continue
            if piece is new:
                other = _verdict(ledger.game, step, rival)
            else:
                other = _verdict(_renamed(ledger, piece.tile, rival), step, new.tile if new else None)
            doubts[piece] += belief * (other != verdict)
    if sum(doubts.values()) < (DOUBT_IN_A_CALL if any(verdict) else DOUBT_IN_A_MOVE):
        return Weighed(verdict)
    return Weighed(verdict, max(doubts, key=doubts.__getitem__))


def _verdict(game: Game, step: Dropped | Pushed | Swapped, tile: Tile | None) -> Verdict:
    if game.over:
        return Verdict(win=game.winner is not None)
    if isinstance(step, Dropped):
        assert tile
        if game.check(tile, step.tray):
            return Verdict(foul=True)
        game = game.drop(tile, step.tray)
    elif not calls_for(game, step):
        return Verdict(foul=True)
    else:
        game = game.push() if isinstance(step, Pushed) else game.swap(step.one, step.other)
    return Verdict(win=game.winner is not None)


def _renamed(ledger: Ledger, tile: Tile, rival: Tile) -> Game:
    """The game if that tile were its rival. For the last tile played, that also changes what is owed."""
    game = ledger.game
    if (found := ledger.last_play()) and found[1].tile == tile and rival.action is not tile.action:
        before, play = found
        if before.game.board.drop(tile, play.tray) == game.board:
            return before.game.drop(rival, play.tray, counts=not (play.allowed or play.guess))
    trays = tuple(tuple(rival if other == tile else other for other in tray) for tray in game.board.trays)
    return replace(game, board=Board(trays, game.board.rows))
