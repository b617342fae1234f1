"""Moves that are tapped in. They reach the referee as readings of a stand on which nothing is in doubt."""

from referee import placement, words
from referee.board import Board, Slot, all_slots
from referee.commands import Accept
from referee.errors import BadInput
from referee.reading import RESTS_S, Reading
from referee.status import Phase
from referee.tiles import Action, Tile
from table.hosting.refusals import Refused, Why
from table.table import Table


def place(table: Table, t: float, tile: Tile, tray: int) -> None:
    """A Push is pushed at once, unless it is a foul or may stay."""
    board = table.status.board
    _expect(table, Phase.PLAYING)
    check_unplayed(board, tile)
    if not placement.has_room(board, tile, tray):
        raise BadInput(words.tray_full(tile, tray))
    dropped = board.drop(tile, tray)
    # Above a full tray a tile is out of sight, so only the result of its push can be shown.
    _show(table, t, dropped.push(tray) if placement.is_full(board, tray) else dropped)
    if table.status.phase is Phase.PUSH_OWED:
        push(table, t)


def check_unplayed(board: Board, tile: Tile, but_in: Slot | None = None) -> None:
    for slot, placed in board.placed():
        if placed == tile and slot != but_in:
            raise BadInput(words.already_played(tile, slot))


def push(table: Table, t: float) -> None:
    _expect(table, Phase.PLAYING, Phase.PUSH_OWED)
    owed = table.game.owed or table.game.kept
    if not owed or owed.tile.action is not Action.PUSH:
        raise Refused(Why.NOT_NOW)
    _show(table, t, table.status.board.push(owed.slot.tray))


def swap(table: Table, t: float, one: int, other: int) -> None:
    _expect(table, Phase.SWAP_OWED)
    if one == other:
        raise BadInput(words.SWAP_WITH_ITSELF)
    board = table.status.board
    if board.tray(one) or board.tray(other):
        _show(table, t, board.swap(one, other))
    else:
        table.obey(Accept(), t)


def mend(table: Table, t: float) -> None:
    _expect(table, Phase.FOUL)
    _show(table, t, table.game.board)


def catch_up(table: Table, t: float) -> None:
    """After an undo or a new game the referee waits for the stand to match, and no camera will tell it."""
    status = table.status
    waits = status.phase is Phase.UNSURE and not status.choices and status.board != table.game.board
    if table.clearing or waits:
        _show(table, t, table.game.board)


def _expect(table: Table, *phases: Phase) -> None:
    """A line that waits for a ruling holds nothing up."""
    phase = Phase.PLAYING if table.status.phase is Phase.UNSURE else table.status.phase
    if phase not in phases:
        raise Refused(Why.NOT_NOW)


def _show(table: Table, t: float, board: Board) -> None:
    """The referee wants some changes to last, in case a tray is only in the air."""
    slots = {slot: {board.at(slot): 1.0} for slot in all_slots(board.rows)}
    # With no sight of the stand as it was, the referee could not tell that this change is the newest.
    before = {slot: {table.status.board.at(slot): 1.0} for slot in slots}
    table.see(Reading(t, before, RESTS_S[0], rows=board.rows))
    for still in RESTS_S:
        table.see(Reading(t, slots, still, rows=board.rows))
        if table.status.board == board:
            return
