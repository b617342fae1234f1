"""What is known of each slot in a video. A slot is read when it comes to rest, and hardly ever otherwise."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from referee.board import TRAYS, Slot, all_slots
from referee.reading import LEAST_ODDS, Odds
from referee.tiles import TILES, Tile
from vision.grid import Grid, Image, Points, centres
from vision.icon_key import IconKey
from vision.rest import Cells, Rest
from vision.slots import COVERED, EMPTY, NUDGES, Sights, averaged, glimpse, with_icons

if TYPE_CHECKING:
    from vision.profile import Profile

# A tile further than this from the middle of its slot is in the air or in someone's fingers.
_SEATED = (0.22, 0.26)
_CENTRED = 0.06
# A slot is read again in the next frames until it is this sure, which evens out noise.
_CONFIDENT = 0.99
# A slot that never rests (a television behind a clear tray, a flickering lamp) is read this often anyway.
_POLL_S = 0.7
# After this long, what is beside the stand is a mug and not a hand.
_LONGEST_HELD_S = 4.0
_EMPTY: Odds = {None: 1.0}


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
    held_since: float | None = None
    # The looks that showed it empty when the stand was last at rest.
    as_empty: list[Sights] = field(default_factory=list)


class SlotWatch:
    def __init__(self, t: float, rows: int, profile: "Profile | None", key: IconKey) -> None:
        self._slots = {slot: _Watch(read_at=t) for slot in all_slots(rows)}
        self._profile, self._key = profile, key
        self._stirred: set[int] = set()
        self._at_last_rest: set[Tile | None] = set()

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
            self._stirred.add(tray)
            if watch.looks:
                watch.read_at, watch.polled, watch.restless = t, None, False
            watch.looks, watch.middle, watch.known = [], None, False
            if not watch.restless:
                watch.odds, moved = None, True
        return moved

    def due(self, t: float, settled: Cells) -> list[Slot]:
        """The slots that are worth reading in this frame."""
        return [
            slot
            for (slot, watch), at_rest in zip(self._slots.items(), settled[1:-1, 1:-1].flat, strict=True)
            if (not watch.known if at_rest else t - watch.read_at >= _POLL_S)
        ]

    def read(self, t: float, image: Image, grid: Grid, slots: list[Slot], rest: Rest) -> None:
        settled, altered = rest.settled(t), cache(rest.altered)
        for slot in slots:
            watch = self._slots[slot]
            # Most slots that a hand passes are empty, look as they did, and have nothing below to
            # hold a tile up.
            if watch.as_empty and settled[slot] and self._is_over_a_gap(slot) and not altered()[slot]:
                watch.looks, watch.odds, watch.known = watch.as_empty.copy(), _EMPTY, True
                continue
            sight, offset = self._sight(image, grid, slot, watch)
            watch.read_at = t
            if self._is_held_from_the_side(t, image, grid, slot, sight, rest):
                watch.odds, watch.known = None, False
            elif settled[slot]:
                watch.looks.append(sight)
                alike = [look for look in watch.looks if look.icon_features.size == sight.icon_features.size]
                watch.odds = self._odds(averaged(alike) if len(alike) > 1 else sight, offset)
                watch.known = not _doubtful(watch.odds) or len(watch.looks) >= len(NUDGES)
                watch.middle = grid.pixels(centres([slot])[0] + offset) if sight.tile[0] > 0.8 else None
            else:
                odds = self._odds(sight, offset)
                watch.restless = _agree(odds, watch.polled)
                watch.polled, watch.odds = odds, odds if watch.restless else None

    def read_newcomers(self, t: float, image: Image, grid: Grid, rest: Rest) -> None:
        """Take a second look at each new tile, now that the hand and its shadow are gone."""
        settled = rest.settled(t)
        names = {slot: max(odds, key=odds.__getitem__) for slot, odds in self.odds().items()}
        new = [
            slot for slot, name in names.items() if name and name not in self._at_last_rest and settled[slot]
        ]
        self._at_last_rest = set(names.values())
        # A pale tile can land unnoticed, but only on top of a tray near which something moved.
        for tray in sorted(self._stirred):
            free = [slot for slot, name in names.items() if slot.tray == tray and not name and settled[slot]]
            new += free[:1]
        self._stirred = set()
        for slot in new:
            self._slots[slot].looks = []
        self.read(t, image, grid, new, rest)

    def remember(self) -> None:
        """The stand is at rest: note which slots are plainly empty."""
        for watch in self._slots.values():
            watch.as_empty = watch.looks.copy() if watch.odds == _EMPTY else []

    def _is_over_a_gap(self, slot: Slot) -> bool:
        return slot.row > 1 and self._slots[Slot(slot.tray, slot.row - 1)].odds == _EMPTY

    def _is_held_from_the_side(
        self, t: float, image: Image, grid: Grid, slot: Slot, sight: Sights, rest: Rest
    ) -> bool:
        """Fingers that hold a tile before the stand cover the next slot. An end tray has none on one side."""
        watch = self._slots[slot]
        if slot.tray not in (1, TRAYS) or sight.tile[0] < 0.5:
            watch.held_since = None
            return False
        beside = Slot(0 if slot.tray == 1 else TRAYS + 1, slot.row)
        if watch.held_since is None and watch.as_empty and rest.altered()[beside]:
            watch.held_since = t
        if watch.held_since is None or t - watch.held_since > _LONGEST_HELD_S:
            return False
        return bool(glimpse(grid.crops(image, centres([beside]))).state.argmax() == COVERED)

    def _sight(self, image: Image, grid: Grid, slot: Slot, watch: _Watch) -> tuple[Sights, Points]:
        middle = centres([slot])
        aim = middle if watch.middle is None else grid.points(watch.middle)[None]
        aim = aim + NUDGES[len(watch.looks) % len(NUDGES)]
        sight = glimpse(crop := grid.crops(image, aim))
        if sight.tile[0] > 0.5 and np.abs(sight.offset).max() > _CENTRED:
            aim = aim + sight.offset
            sight = glimpse(crop := grid.crops(image, aim))
        if self._profile or sight.tile[0] > 0.02:
            sight = with_icons(sight, crop)
        return sight, (aim + sight.offset - middle)[0]

    def _odds(self, sight: Sights, offset: Points) -> Odds | None:
        if sight.tile[0] > 0.5 and (np.abs(offset) > _SEATED).any():
            return None
        if self._profile:
            sight = self._profile.adapt(sight)
        elif sight.icon_features.size:
            self._key.note(sight)
            sight = self._key.apply(sight)
        state = np.exp(sight.state[0])
        if state[COVERED] > 0.5:
            return None
        empty = float(state[EMPTY] / (1 - state[COVERED]))
        if empty > 1 - LEAST_ODDS * len(TILES):
            return _EMPTY
        chances = np.exp(sight.names()[0]) * (1 - empty)
        odds = [(None, empty), *zip(TILES, chances.tolist(), strict=True)]
        return {tile: round(chance, 4) for tile, chance in odds if chance >= LEAST_ODDS}


def _doubtful(odds: Odds | None) -> bool:
    return odds is not None and max(odds.values()) < _CONFIDENT


def _agree(one: Odds | None, other: Odds | None) -> bool:
    return bool(one and other and max(one, key=one.__getitem__) == max(other, key=other.__getitem__))
