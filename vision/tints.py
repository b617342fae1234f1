"""Coloured light on one tray, as from the rig's LEDs, which would misname a tile that lands in it.

The tray's other slots tell: each is compared with how it looked before.
"""

from collections.abc import Mapping

import numpy as np

from referee.board import TRAYS, Slot
from referee.reading import Odds
from vision.grid import Image
from vision.network import Floats
from vision.thumbnails import BLACK, cell_colours

# As a logarithm: how much more one colour must have gained than another.
_LEAST = 0.15
# In the colour that a light spares, a slot loses no more than a shadow takes, and gains next to nothing.
_SPARED = (-0.7, 0.2)
# Light that stays this long is the room's.
_LONGEST_S = 30.0
_WITNESSES = 3


class Tints:
    def __init__(self) -> None:
        # What each slot held, and its colour, when its tray was last at rest in plain light.
        self._plain: dict[Slot, tuple[int | None, Floats]] = {}
        self._noted_at: dict[int, float] = {}

    def remember(self, t: float, latest: Floats, odds: Mapping[Slot, Odds]) -> None:
        """The stand is at rest."""
        gains, colours = self._gains(latest, odds), cell_colours(latest)
        for tray in range(1, TRAYS + 1):
            lit = _tint(gains, Slot(tray, 1)) is not None and len(self._changed(tray, odds)) <= 1
            if not lit or t - self._noted_at[tray] > _LONGEST_S:
                self._noted_at[tray] = t
                self._plain |= {s: (_content(odds[s]), colours[s]) for s in odds if s.tray == tray}

    def on_new_tile(self, slot: Slot, latest: Floats, odds: Mapping[Slot, Odds]) -> Floats | None:
        """The logarithm of what the light adds to blue, green and red, if the slot was empty before it."""
        if slot not in self._plain or self._plain[slot][0] is not None:
            return None
        # After a Swap it is another tray, perhaps of another colour.
        return None if self._changed(slot.tray, odds) - {slot} else _tint(self._gains(latest, odds), slot)

    def _changed(self, tray: int, odds: Mapping[Slot, Odds]) -> set[Slot]:
        seen = (slot for slot in odds if slot.tray == tray and slot in self._plain)
        return {slot for slot in seen if _content(odds[slot]) != self._plain[slot][0]}

    def _gains(self, latest: Floats, odds: Mapping[Slot, Odds]) -> dict[Slot, Floats]:
        """For the slots that hold what they did, less what lamps have done to them all."""
        same = [
            slot for slot, (held, _) in self._plain.items() if slot in odds and _content(odds[slot]) == held
        ]
        if not same:
            return {}
        colours = cell_colours(latest)
        gains = np.array([colours[slot] - self._plain[slot][1] for slot in same])
        return dict(zip(same, gains - np.sort(gains, 0)[len(same) // 2], strict=True))


def _content(odds: Odds) -> int | None:
    """The number, since the light may change the colour."""
    tile = max(odds, key=odds.__getitem__)
    return tile.number if tile else None


def _tint(gains: Mapping[Slot, Floats], at: Slot) -> Floats | None:
    near = sorted((slot for slot in gains if slot.tray == at.tray), key=lambda slot: abs(slot.row - at.row))
    if len(near) < 2:
        return None
    each = np.array([gains[slot] for slot in near[:_WITNESSES]])
    spared = each.min(1, keepdims=True)
    if spared.min() < _SPARED[0] or spared.max() > _SPARED[1] or each.max(1).min() < _LEAST / 2:
        return None
    tint = (each - spared).min(0)
    return np.asarray(tint, np.float32) if tint.max() > _LEAST else None


def untinted(crops: Image, tint: Floats) -> Image:
    return np.asarray(np.clip((crops + np.float32(BLACK)) * np.exp(-tint) - BLACK, 0, 255), np.uint8)
