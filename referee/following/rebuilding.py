"""Reading the stand afresh, when no drops, pushes and swaps explain it."""

from collections.abc import Callable, Collection, Iterable

from referee.board import TRAYS, Slot
from referee.following.pieces import Arrival, Piece, Stacks, likeliest, look_alike, placed
from referee.following.view import MISREAD, View, misfit_of


def heights(
    view: View, stacks: Stacks, trays: Collection[int], insist: Callable[[Slot], bool]
) -> list[int] | None:
    """How many tiles each of these trays shows; the others are as they were.

    None while that is hidden, unless we `insist` on a slot above the known tiles: the tray ends there.
    """
    counted = [len(stack) for stack in stacks]
    for tray in trays:
        row = 1
        while view.shows_tile(Slot(tray, row)):
            row += 1
        hidden = row <= view.rows and view.at(Slot(tray, row)) is None
        if hidden and not (insist(Slot(tray, row)) and row > counted[tray - 1]):
            return None
        counted[tray - 1] = row - 1
    return counted


def rebuild(
    view: View, stacks: Stacks, trays: Collection[int], counted: list[int], missing: Iterable[Piece], t: float
) -> Stacks:
    """Fill these trays with the pieces that were in them or are `missing`, and new ones where none fits."""
    slots = {
        slot: odds
        for tray in trays
        for row in range(1, counted[tray - 1] + 1)
        if (odds := view.at(slot := Slot(tray, row)))
    }
    pool = [piece for tray in trays for piece in stacks[tray - 1]] + list(missing)
    pairs = [(misfit_of(odds, piece), slot, piece) for slot, odds in slots.items() for piece in pool]
    rows = {piece: slot.row for slot, piece in placed(stacks).items()}
    found: dict[Slot, Piece] = {}
    for cost, slot, piece in sorted(pairs, key=lambda pair: pair[:2]):
        read = likeliest(slots[slot])
        # Tiles only sink, so one that both rose and changed its look is rather a new one.
        rose = slot.row > rows.get(piece, slot.row)
        fits = cost < min(MISREAD) or (read and look_alike(read, piece.tile) and not rose)
        if fits and slot not in found and piece not in found.values():
            found[slot] = piece

    company = [piece for tray in range(1, TRAYS + 1) if tray not in trays for piece in stacks[tray - 1]]
    company += found.values()
    for piece in found.values():
        piece.meet(company)
    for slot, odds in slots.items():
        if slot not in found:
            found[slot] = Piece(odds, Arrival(t, t), company)
            company.append(found[slot])
    return tuple(
        tuple(found[Slot(tray, row)] for row in range(1, height + 1)) if tray in trays else stacks[tray - 1]
        for tray, height in enumerate(counted, 1)
    )
