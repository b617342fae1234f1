"""One reading, with whatever gravity forbids taken out of it."""

from collections.abc import Mapping, Set
from functools import cache
from itertools import accumulate
from math import log

from referee.board import TRAYS, Slot
from referee.following.pieces import Piece, differences, likeliest
from referee.reading import BRIEF_REST_S, Odds, Reading
from referee.tiles import Tile

# Costs are negative logarithms of odds: an explanation that costs 2.3 more is ten times less likely.
# The most that it costs to misread a known tile's colour, number or icon, or to misread it altogether.
MISREAD = (6.2, 7.6, 5.3)
GROSS_MISREAD = 9.2
# The most that it costs to take a slot for empty when it reads as a tile.
MISSED_TILE = 12.0
CLEARLY = 0.9
ARM_TRAYS = 3


def cost_of(odds: float, at_most: float) -> float:
    return min(-log(odds), at_most) if odds > 0 else at_most


def misfit(odds: Odds | None, tile: Tile | None) -> float:
    """How badly a slot's reading fits this content. A hidden slot fits anything."""
    if odds is None:
        return 0.0
    p = odds.get(tile, 0.0)
    if p >= CLEARLY:
        return 0.0
    if tile is None:
        return 2 * cost_of(p, MISSED_TILE / 2)
    read = likeliest(odds)
    if read is None:
        return GROSS_MISREAD if odds[read] >= CLEARLY else cost_of(p, GROSS_MISREAD)
    if read == tile:
        return -log(p)
    misread = sum(cost for cost, differs in zip(MISREAD, differences(read, tile), strict=True) if differs)
    return cost_of(p, min(misread, GROSS_MISREAD))


def misfit_of(odds: Odds | None, piece: Piece) -> float:
    cost = misfit(odds, piece.tile)
    if cost and piece.face != piece.tile:
        cost = min(cost, misfit(odds, piece.face))
    return min(cost, misfit(odds, piece.disguise)) if cost and piece.disguise else cost


def emptiness(odds: Odds) -> float:
    return odds.get(None, 0.0)


@cache
def _slots_by_tray(rows: int) -> list[list[Slot]]:
    return [[Slot(tray, row) for row in range(1, rows + 1)] for tray in range(1, TRAYS + 1)]


class View:
    """`trays[tray - 1][row - 1]` holds a slot's odds, or None if it tells nothing."""

    def __init__(self, reading: Reading, known: Mapping[Slot, Piece], rows: int, handled: Set[int]) -> None:
        self.rows = rows
        # Trays that something has hidden from top to bottom since they were last seen unchanged.
        self.handled = handled
        self.trays = [list(map(reading.slots.get, tray)) for tray in _slots_by_tray(rows)]
        # Trays that seem out of the base, or that show tiles with nothing under them.
        self.unsteady = {tray for tray in reading.lifted if self.shows_nothing(tray)}
        for tray, column in enumerate(self.trays, 1):
            if column[0] is None and _raised(column, known):
                column[:] = [None] * rows
                self.unsteady.add(tray)
            self._ground(tray, column, known)
        # For each tray, what it costs to say that it holds no more than 0, 1, 2... tiles.
        self.cost_if_empty_above = [
            [*accumulate((misfit(odds, None) for odds in reversed(column)), initial=0.0)][::-1]
            for column in self.trays
        ]

    def at(self, slot: Slot) -> Odds | None:
        return self.trays[slot.tray - 1][slot.row - 1] if slot.row <= self.rows else None

    def shows_tile(self, slot: Slot) -> bool:
        odds = self.at(slot)
        return odds is not None and emptiness(odds) < 0.5

    def shows_nothing(self, tray: int) -> bool:
        """No tile shows in the tray, and its bottom slot is seen to be empty."""
        column = self.trays[tray - 1]
        return column[0] is not None and all(odds is None or emptiness(odds) >= 0.5 for odds in column)

    def shows_clearly(self, slot: Slot) -> bool:
        """Sure of all but the icon and the colour, which a known tile does not need."""
        odds = self.at(slot)
        if odds is None:
            return False
        read = likeliest(odds)
        if read is None:
            return odds[read] >= CLEARLY
        return sum(p for tile, p in odds.items() if tile and tile.number == read.number) >= CLEARLY

    def _ground(self, tray: int, column: list[Odds | None], known: Mapping[Slot, Piece]) -> None:
        gap = None
        for index, odds in enumerate(column):
            if odds is None:
                continue
            if emptiness(odds) >= 0.5:
                if gap is None and emptiness(odds) >= CLEARLY:
                    gap = index
            elif gap is not None:
                piece = known.get(Slot(tray, index + 1))
                if piece and piece.shows_in(odds):
                    # It still rests where it did, so the slot that reads empty below it is misread.
                    column[gap:index] = [None] * (index - gap)
                    gap = None
                else:
                    column[index] = None
                    self.unsteady.add(tray)


def _raised(column: list[Odds | None], known: Mapping[Slot, Piece]) -> bool:
    """Tiles only ever sink in a tray, so one that shows higher up than it was is in a tray in the air."""
    reads = {likeliest(odds): row for row, odds in enumerate(column, 1) if odds and emptiness(odds) < 0.5}
    return bool(reads) and any(reads.get(piece.face, 0) > slot.row for slot, piece in known.items())


def in_the_clear(reading: Reading, slot: Slot, blind: Set[Slot]) -> bool:
    """The slot is in view, and so are those around it, as they are not when a hand holds a tile there."""
    return slot in reading.slots and amid_slots_in_view(reading, slot, blind)


def amid_slots_in_view(reading: Reading, slot: Slot, blind: Set[Slot]) -> bool:
    return all(near in reading.slots for near in _around(slot, reading.rows) - blind)


def hand_at_a_corner(reading: Reading, slot: Slot, blind: Set[Slot]) -> bool:
    """Thin fingers can pass for empty slots, and then the hand shows only at a tile's upper corners."""
    corners = _around(Slot(slot.tray, slot.row + 1), reading.rows) - blind
    return any(near.row == slot.row + 1 <= reading.rows and near not in reading.slots for near in corners)


def hand_at_a_side(reading: Reading, slot: Slot) -> bool:
    return any(near.row == slot.row and near not in reading.slots for near in _around(slot, reading.rows))


def arm_along(reading: Reading, row: int, blind: Set[Slot]) -> bool:
    """Much of the row is hidden, so the rest of it may be behind a plain part of the same sleeve."""
    hidden = {Slot(tray, row) for tray in range(1, TRAYS + 1)} - reading.slots.keys() - blind
    return len(hidden) >= ARM_TRAYS


def hidden_alone(reading: Reading, slot: Slot, blind: Set[Slot]) -> bool:
    """At rest, with nothing else newly hidden around it. That is glare or a pattern behind it, not a hand."""
    at_rest = reading.still >= BRIEF_REST_S and slot not in reading.slots
    return at_rest and amid_slots_in_view(reading, slot, blind)


def _around(slot: Slot, rows: int) -> set[Slot]:
    tray, row = slot
    around = (Slot(tray - 1, row), Slot(tray + 1, row), Slot(tray, row - 1), Slot(tray, row + 1))
    return {near for near in around if 1 <= near.tray <= TRAYS and 1 <= near.row <= rows}
