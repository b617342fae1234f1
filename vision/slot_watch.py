"""What is known of each slot in a video. A slot is read when it comes to rest, and hardly ever otherwise."""

from collections import deque
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from referee.board import Slot, all_slots
from referee.reading import Odds
from referee.tiles import Tile
from vision.grid import Grid, Image, Points, centres
from vision.network import Floats
from vision.rest import Rest
from vision.slot_reader import PLAINLY_EMPTY, SlotReader, is_covered
from vision.slots import NUDGES, Sights, averaged
from vision.thumbnails import Cells, lamp_change, unlikeness
from vision.tints import Tints

# A slot is read again in the next frames until it is this sure, which evens out noise.
_CONFIDENT = 0.99
# Or this sure, if all that is left is the room kept for an unknown icon, which no further look takes away.
_BUT_FOR_AN_ICON, _PLAIN_ICON = 0.975, np.log(0.999)
# A slot that never rests (a television behind a clear tray, a flickering lamp) is read this often anyway.
_POLL_S = 0.7
# After this long, what is beside the stand is a mug and not a hand.
_LONGEST_HELD_S = 4.0
# A light or a passer-by can stay through several rests, so the room is compared with this many.
_RESTS_KEPT = 6
# As multiples of the least change that counts as movement.
_FAINTLY, _PLAINLY = 0.4, 2.0


@dataclass
class _Watch:
    looks: list[Sights] = field(default_factory=list)
    # Whether another look would add nothing.
    known: bool = False
    # None while the slot is covered or moving.
    odds: Odds | None = None
    # Where the last tile seen here was, in pixels.
    middle: Points | None = None
    read_at: float = 0.0
    # What a slot that never rests looked like at the last poll, and whether the one before agreed.
    polled: Odds | None = None
    restless: bool = False
    # Since when something new has been just outside the stand, next to its tile.
    held_since: float | None = None
    # The thumbnail at the last rest that showed this slot, and whether it was empty. A hand can rest too.
    in_view: Floats | None = None
    was_empty: bool = False
    # The thumbnails at the last rests at which it read as empty, even beside a covered slot.
    seemed_empty: deque[Floats] = field(default_factory=lambda: deque(maxlen=_RESTS_KEPT))
    # The looks that showed it empty when the stand was last at rest.
    as_empty: list[Sights] = field(default_factory=list)


class SlotWatch:
    def __init__(self, t: float, rows: int, reader: SlotReader) -> None:
        self._slots = {slot: _Watch(read_at=t) for slot in all_slots(rows)}
        self._reader, self._tints = reader, Tints()
        self._at_last_rest: dict[Slot, Tile | None] = {}
        # The thumbnail when the stand was last at rest with nothing in front of it.
        self._in_plain_view: Floats | None = None

    def odds(self) -> dict[Slot, Odds]:
        return {slot: watch.odds for slot, watch in self._slots.items() if watch.odds is not None}

    def middles(self) -> dict[Slot, Points]:
        """Where the tiles are, in pixels."""
        return {slot: watch.middle for slot, watch in self._slots.items() if watch.middle is not None}

    def disturb(self, t: float, changed: Cells) -> bool:
        """Forget the slots that changed. Tells whether something moved in front of the stand."""
        moved = False
        for tray, row in np.argwhere(changed).tolist():
            watch = self._slots.get(Slot(tray, row))
            if watch is None:
                continue
            if watch.looks:
                watch.read_at, watch.polled, watch.restless = t, None, False
            watch.looks, watch.middle, watch.known = [], None, False
            if not watch.restless:
                watch.odds, moved = None, True
        return moved

    def reframe(self) -> None:
        """A tile that was not seated in the old grid may be in the new."""
        for watch in self._slots.values():
            if watch.odds is None and watch.middle is not None:
                watch.looks, watch.known = [], False

    def due(self, t: float, settled: Cells) -> list[Slot]:
        """The slots that are worth reading in this frame."""
        return [
            slot
            for (slot, watch), at_rest in zip(self._slots.items(), settled[1:-1, 1:-1].flat, strict=True)
            if (not watch.known if at_rest else t - watch.read_at >= _POLL_S)
        ]

    def read(self, t: float, image: Image, grid: Grid, slots: list[Slot], rest: Rest) -> None:
        settled, altered = rest.settled(t), cache(rest.altered)

        def tint(slot: Slot) -> Floats | None:
            return self._tints.on_new_tile(slot, rest.latest, self.odds())

        for slot in slots:
            watch = self._slots[slot]
            # Most slots that a hand passes are empty, look as they did, and have nothing below to
            # hold a tile up.
            if watch.as_empty and settled[slot] and not (self._could_hold(slot) or altered()[slot]):
                watch.looks, watch.odds, watch.known = watch.as_empty.copy(), PLAINLY_EMPTY, True
                continue
            aim = centres([slot])[0] if watch.middle is None else grid.points(watch.middle)
            sight, offset = self._reader.sight(
                image, grid, slot, aim + NUDGES[len(watch.looks) % len(NUDGES)], tint
            )
            watch.read_at = t
            if self._is_held_from_outside(t, image, grid, slot, sight, rest):
                watch.odds, watch.known = None, False
            elif settled[slot]:
                watch.looks.append(sight)
                alike = [look for look in watch.looks if look.icon_features.size == sight.icon_features.size]
                watch.odds = self._reader.odds(averaged(alike) if len(alike) > 1 else sight, offset)
                watch.known = not _worth_another_look(watch.odds, sight) or len(watch.looks) >= len(NUDGES)
                watch.middle = grid.pixels(centres([slot])[0] + offset) if sight.tile[0] > 0.8 else None
            else:
                odds = self._reader.odds(sight, offset)
                watch.restless = _agree(odds, watch.polled)
                watch.polled, watch.odds = odds, odds if watch.restless else None

    def read_newcomers(self, t: float, image: Image, grid: Grid, rest: Rest) -> None:
        """Take a second look at each new tile, now that the hand and its shadow are gone."""
        settled = rest.settled(t)
        names = {slot: max(odds, key=odds.__getitem__) for slot, odds in self.odds().items()}
        old = set(self._at_last_rest.values())
        new = [slot for slot, name in names.items() if name and name not in old and settled[slot]]
        # A pale tile can land almost unnoticed.
        tinged = rest.altered(_FAINTLY)
        new += [slot for slot, name in names.items() if not name and tinged[slot] and self._could_hold(slot)]
        # A hand as dark as what is behind it can leave unnoticed too.
        new += [slot for slot in self._slots if slot not in names and settled[slot] and self._is_lone(slot)]
        for slot in new:
            self._slots[slot].looks = []
        self.read(t, image, grid, new, rest)
        self._at_last_rest = names

    def remember(self, t: float, rest: Rest) -> None:
        """The stand is at rest: note the light, and which slots are plainly empty."""
        odds = self.odds()
        self._tints.remember(t, rest.latest, odds)
        if len(odds) == len(self._slots):
            self._in_plain_view = rest.latest
        for slot, watch in self._slots.items():
            watch.as_empty = watch.looks.copy() if watch.odds == PLAINLY_EMPTY else []
            if watch.as_empty:
                watch.seemed_empty.append(rest.latest)
            # Among covered slots, one that seems empty may be a plain part of the hand.
            if watch.odds is not None and (watch.middle is not None or self._is_lone(slot)):
                watch.in_view, watch.held_since = rest.latest, None
                watch.was_empty = watch.odds.get(None, 0.0) >= 0.5

    def _is_lone(self, slot: Slot) -> bool:
        """The slots on either side of it are in view."""
        beside = (self._slots.get(Slot(slot.tray + right, slot.row)) for right in (-1, 1))
        return all(watch is None or watch.odds is not None for watch in beside)

    def _could_hold(self, slot: Slot) -> bool:
        return slot.row == 1 or self._slots[Slot(slot.tray, slot.row - 1)].odds != PLAINLY_EMPTY

    def _was_pushed_in(self, slot: Slot) -> bool:
        """The tile that it held is now in the slot below."""
        below, held = self._slots.get(Slot(slot.tray, slot.row - 1)), self._at_last_rest.get(slot)
        return bool(held and below and below.odds and below.odds.get(held, 0.0) > 0.5)

    def _is_held_from_outside(
        self, t: float, image: Image, grid: Grid, slot: Slot, sight: Sights, rest: Rest
    ) -> bool:
        """Fingers that hold a tile before the stand cover the next slot, unless it is at an edge."""
        watch, (tray, row) = self._slots[slot], slot
        around = Slot(tray - 1, row), Slot(tray + 1, row), Slot(tray, row + 1)
        outside = [near for near in around if near not in self._slots]
        if not outside or sight.tile[0] < 0.5 or self._was_pushed_in(slot):
            watch.held_since = None
            return False
        before = rest.at_last_rest if watch.in_view is None else watch.in_view
        least = _PLAINLY * rest.threshold
        if not (watch.was_empty or unlikeness(rest.latest, before)[slot] > least):
            return False
        # The room itself may pass for a hand, so the place must also have changed. Skin has little pattern.
        # But what changed may be that an arm has left, or that the light is another.
        for earlier in (before, self._in_plain_view, *watch.seemed_empty):
            if outside and earlier is not None:
                odd = unlikeness(rest.latest, earlier + lamp_change(rest.latest, earlier), flat=True) > least
                outside = [near for near in outside if odd[near]]
        if not any(is_covered(image, grid, near) for near in outside):
            return False
        watch.held_since = t if watch.held_since is None else watch.held_since
        return t - watch.held_since <= _LONGEST_HELD_S


def _worth_another_look(odds: Odds | None, sight: Sights) -> bool:
    enough = _BUT_FOR_AN_ICON if sight.action[0, 1:].max() > _PLAIN_ICON else _CONFIDENT
    return odds is not None and max(odds.values()) < enough


def _agree(one: Odds | None, other: Odds | None) -> bool:
    return bool(one and other and max(one, key=one.__getitem__) == max(other, key=other.__getitem__))
