"""Telling a tray that is out of the base from one that is empty."""

from collections.abc import Mapping

import numpy as np

from referee.board import TRAYS, Slot
from referee.reading import Odds
from vision.network import Floats
from vision.rest import Cells, copy_cells, difference

# A tray that looks odd for this long is back, and the light or the room has changed.
_LONGEST_OUT_S = 20.0


class Lifted:
    """Remembers how each slot looked when it was empty with its tray in place."""

    def __init__(self, first: Floats) -> None:
        self._seated = first.copy()
        self._known: Cells = np.zeros(difference(first, first).shape, bool)
        self._out_since: dict[int, float] = {}

    def trays(
        self, t: float, latest: Floats, odds: Mapping[Slot, Odds], threshold: float, still: bool
    ) -> frozenset[int]:
        empty, holds_tiles = np.zeros_like(self._known), set()
        for slot, chances in odds.items():
            if chances.get(None, 0) > 0.5:
                empty[slot] = True
            else:
                holds_tiles.add(slot.tray)
        compared = empty & self._known
        odd = (compared & (difference(latest, self._seated) > 1.5 * threshold)).sum(1)
        out = {
            tray
            for tray in range(1, TRAYS + 1)
            if tray not in holds_tiles and odd[tray] >= max(2, 0.7 * compared[tray].sum())
        }
        # Nobody has that many hands.
        if len(out) > 3:
            out = set()
        self._out_since = {tray: self._out_since.get(tray, t) for tray in out}
        out = {tray for tray in out if t - self._out_since[tray] < _LONGEST_OUT_S}
        if still:
            empty[list(out)] = False
            copy_cells(self._seated, latest, empty)
            self._known |= empty
        return frozenset(out)
