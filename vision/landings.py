"""When a new tile landed, found by looking back through the last thumbnails for its likeness.

A slot is read only once it is at rest, which an arm can put off for longer than lies between two quick
moves. But the tile nearly always shows for a moment on its way down.
"""

from collections import deque
from collections.abc import Mapping

import cv2
import numpy as np

from referee.board import Slot
from referee.reading import Landing, Odds
from vision.network import Floats
from vision.thumbnails import CELL_PX

# About four seconds of movement.
_MOST_LOOKS = 56
# A tile may be in view for this long before its slot stirs.
_ON_ITS_WAY_S = 0.45
# In thumbnail pixels: how far to the side of its tray a tile may be, and how much of its rim is left out.
_SIDEWAYS, _RIM = 2, 1
# A patch shows the tile if it differs from it by less than these shares of what the place differed at rest,
# and of the geometric mean of that and the tile's own contrast.
_THAN_BEFORE, _ALIKE = 0.6, 0.8
# A shadow dims a tile as a whole.
_SHADE_DISCOUNT = 0.8


class Landings:
    def __init__(self) -> None:
        self._looks: deque[tuple[float, Floats]] = deque(maxlen=_MOST_LOOKS)
        self._empty: set[Slot] = set()
        # Slots that were empty when last seen, and since when they have been out of sight.
        self._hidden_since: dict[Slot, float] = {}

    def note(self, t: float, thumbnail: Floats) -> None:
        self._looks.append((t, thumbnail))

    @property
    def noted_at(self) -> float:
        return self._looks[-1][0] if self._looks else 0.0

    def of_new_tiles(self, t: float, odds: Mapping[Slot, Odds], at_rest: Floats) -> dict[Slot, Landing]:
        """`at_rest` is the thumbnail of the stand when it was last still."""
        empty = {slot for slot, chances in odds.items() if chances.get(None, 0.0) >= 0.5}
        since = dict.fromkeys(self._empty - empty, t) | self._hidden_since
        self._empty, self._hidden_since = empty, {slot: at for slot, at in since.items() if slot not in odds}
        new = [slot for slot in since if slot in odds and slot not in empty]
        return {slot: self._look_back(slot, since[slot], at_rest) for slot in new}

    def _look_back(self, slot: Slot, hidden_since: float, at_rest: Floats) -> Landing:
        now = self.noted_at
        # A camera that is plugged in again may start its clock anew.
        hidden_since = min(hidden_since, now)
        recent = [(t, look) for t, look in self._looks if hidden_since - _ON_ITS_WAY_S <= t <= now]
        shows = _likeness(slot, [at_rest, *(look for _, look in recent)])
        # The tile's own height is the third from last, give or take a pixel.
        seated = [t for (t, _), at in zip(recent, shows, strict=True) if at[-4:-1].any()]
        falling = [t for (t, _), at in zip(recent, shows, strict=True) if at[:-6].any() and t not in seated]
        last = max(falling, default=None)
        first = (t for t in seated if t >= max(hidden_since, last or 0.0))
        return Landing(None if last is None else round(now - last, 3), round(now - next(first, now), 3))


def _likeness(slot: Slot, looks: list[Floats]) -> np.ndarray:
    """For each look but the first, the heights in the tray at which it shows the last look's tile."""
    floor, left = len(looks[0]) - slot.row * CELL_PX, slot.tray * CELL_PX - _SIDEWAYS
    sharp = np.vstack([look[: floor + 2, left : left + CELL_PX + 2 * _SIDEWAYS] for look in looks])
    # One above the other, so that one search covers them all.
    strips = np.asarray(cv2.GaussianBlur(sharp, (3, 3), 0.8), np.float32)
    side = CELL_PX - 2 * _RIM
    tile = strips[-2 - _RIM - side : -2 - _RIM, _SIDEWAYS + _RIM : -_SIDEWAYS - _RIM]
    gaps = cv2.matchTemplate(strips, tile, cv2.TM_SQDIFF) / tile.size
    shade = cv2.blur(strips.mean(2), (side, side), anchor=(0, 0))[: 1 - side, : 1 - side] - tile.mean()
    least = np.sqrt(np.maximum(gaps - _SHADE_DISCOUNT * shade**2, 0)).min(1)
    heights = np.append(least, np.zeros(side - 1)).reshape(len(looks), -1)[:, : 1 - side]
    before, now = heights[0], heights[1:]
    return np.asarray(now < np.minimum(_THAN_BEFORE * before, _ALIKE * np.sqrt(before * tile.std())))
