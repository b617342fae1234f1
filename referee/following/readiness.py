"""Whether the best explanation of a reading is good enough to act on."""

from collections.abc import Mapping, Set

from referee.board import Slot
from referee.following.fitting import MAY_BE, MOST_DROPS, Fit, icon_chance
from referee.following.pieces import Piece, Stacks, likeliest, look_alike, placed
from referee.following.view import MISREAD, View, misfit_of
from referee.tiles import Action


def changed_slots(fit: Fit, pieces: Mapping[Slot, Piece]) -> set[Slot]:
    kept = placed(fit.kept)
    return {slot for slot in (*kept, *pieces) if kept.get(slot) is not pieces.get(slot)} | set(fit.new_slots)


def doubles(fit: Fit, view: View) -> list[tuple[Slot, Slot]]:
    """Each new tile that reads as a known one, with the slot of that one, if it does not show there too."""
    kept = placed(fit.kept)
    homes = {piece.face: slot for slot, piece in kept.items()}
    found = []
    for slot in fit.new_slots:
        read = likeliest(view.at(slot) or {None: 1.0})
        if read and read in homes:
            odds = view.at(homes[read]) or {None: 1.0}
            at_home = likeliest(odds)
            if not (at_home and (at_home == kept[homes[read]].tile or look_alike(at_home, read))):
                found.append((slot, homes[read]))
    return found


def unexplained_trays(fit: Fit, view: View, watched: bool = False) -> set[int]:
    """Trays in which tiles were moved by hand. One tile that reads as another is only a misreading.

    `watched`: a new tile was seen to fall, so there is enough to go by for one more move.
    """
    trays = {tray for tray, account in enumerate(fit.trays, 1) if account.taken}
    actions = len(fit.swaps[0]) + sum(account.pushed for account in fit.trays)
    if len(fit.new_slots) > MOST_DROPS + watched or actions > min(len(fit.new_slots) + 1, MOST_DROPS):
        # Too much has happened to tell in what order, or more than those tiles could have asked for.
        trays |= {t for t, a in enumerate(fit.trays, 1) if a.dropped or a.pushed or a.source != t}
    for tray, account in enumerate(fit.trays, 1):
        next_free = Slot(tray, len(account.kept) + account.dropped + 1)
        if view.shows_tile(next_free) and view.shows_clearly(next_free):
            trays.add(tray)
    for slot, home in doubles(fit, view):
        trays |= {slot.tray, home.tray}
    strangers = [
        slot
        for slot, piece in placed(fit.kept).items()
        if misfit_of(view.at(slot), piece) > MISREAD[0] and _other_number(view, slot, piece)
    ]
    if trays or len(strangers) > 1:
        trays |= {slot.tray for slot in strangers}
    return trays


def hidden_tops(fit: Fit, view: View, blind: Set[Slot] = frozenset()) -> list[int]:
    """The trays in which one more tile would not show, but for those where it never will."""
    heights = enumerate((len(account.kept) + account.dropped for account in fit.trays), 1)
    tops = (Slot(tray, min(height + 1, view.rows)) for tray, height in heights)
    return [top.tray for top in tops if view.at(top) is None and top not in blind]


def under_an_arm(fit: Fit, view: View) -> list[int]:
    """The trays that are hidden below and above their next slot. A plain sleeve passes for empty."""
    heights = enumerate((len(account.kept) + account.dropped for account in fit.trays), 1)
    columns = ((tray, height, view.trays[tray - 1]) for tray, height in heights if height)
    return [
        tray for tray, height, column in columns if column[height - 1] is None and None in column[height:]
    ]


def may_be_swapping(fit: Fit, view: View) -> bool:
    """Whether the last tile, a new one or a hidden one may be a Swap tile."""
    chances = [icon_chance(view.at(slot), Action.SWAP) for slot in fit.new_slots]
    if fit.base.actor:
        chances.append(fit.base.actor.chance_of(Action.SWAP))
    return max(chances, default=0.0) > MAY_BE or bool(hidden_tops(fit, view))


def may_have_swapped_in(fit: Fit, view: View, tray: int) -> bool:
    """Whether the tray holds only new tiles, and came with a Swap tile whose Swap has not shown."""
    account = fit.trays[tray - 1]
    if account.kept or account.pushed or fit.swaps != ((),):
        return False
    return any(icon_chance(view.at(slot), Action.SWAP) > 0.5 for slot in fit.new_slots)


def trays_in_the_air(fit: Fit, view: View) -> set[int]:
    """A tray that a Push seems to have left empty may just as well be out for a Swap."""
    bare = {
        t
        for t, account in enumerate(fit.trays, 1)
        if account.pushed and not (account.kept or account.dropped)
    }
    if bare and fit.swaps == ((),) and may_be_swapping(fit, view):
        return fit.away | bare
    return fit.away | (bare & view.unsteady)


def redrops(fit: Fit, view: View, stacks: Stacks) -> bool:
    """Whether it has a tile taken out and dropped in again, where that tile has simply stayed in its tray."""
    if fit.swaps != ((),) or any(account.pushed for account in fit.trays):
        return False
    for slot in fit.new_slots:
        under, read = fit.trays[slot.tray - 1].kept, likeliest(view.at(slot) or {None: 1.0})
        # Trays that hold one tile are all alike below it, so only its place can tell which one this is.
        for stack in stacks if under else [stacks[slot.tray - 1]]:
            if stack and stack[:-1] == under and (read is None or look_alike(read, stack[-1].face)):
                return True
    return False


def returns(put_back: Fit, played: Fit, view: View) -> bool:
    """Whether the one new tile of `played` looks like the missing one that belongs in its slot."""
    if len(played.new_slots) != 1:
        return False
    (slot,) = played.new_slots
    piece, odds = placed(put_back.kept).get(slot), view.at(slot)
    read = likeliest(odds) if odds else None
    return bool(piece and read and look_alike(read, piece.face))


def may_be_held(fit: Fit) -> list[Slot]:
    """The new tiles that nothing but their own slot vouches for. Each could be in a hand, in front of it."""
    return [
        Slot(tray, len(account.kept) + account.dropped)
        for tray, account in enumerate(fit.trays, 1)
        if account.dropped and account.source == tray and not (account.pushed and account.kept)
    ]


def _other_number(view: View, slot: Slot, piece: Piece) -> bool:
    read = likeliest(view.at(slot) or {None: 1.0})
    return read is not None and read.number != piece.tile.number and view.shows_clearly(slot)
