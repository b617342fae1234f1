"""Telling an empty slot from what passes for one: a plain sleeve, or the room behind a lifted tray."""

from collections.abc import Mapping

import cv2
import numpy as np

from referee.board import TRAYS, Slot
from referee.reading import Odds
from vision.network import Floats
from vision.thumbnails import Cells, copy_cells, darkening, difference, lamp_change, steadied, unlikeness

# What looks odd for this long is neither: the light or the room has changed.
_LONGEST_OUT_S, _LONGEST_COVERED_S = 20.0, 15.0
_FOREIGN = 0.13


class EmptyLooks:
    """Remembers how each slot looked when it was empty with its tray in place."""

    def __init__(self, first: Floats) -> None:
        self._looks, self._last = first.copy(), first
        # The looks at the last rest with every slot in view. Since then a sleeve may have been learnt.
        self._plain_looks = first.copy()
        self._known: Cells = np.zeros(difference(first, first).shape, bool)
        self._held_tiles = self._known.copy()
        self._out_since: dict[int, float] = {}
        self._foreign_since = np.full(self._known.shape, np.inf)

    def review(
        self, t: float, latest: Floats, odds: Mapping[Slot, Odds], threshold: float, still: bool
    ) -> tuple[dict[Slot, Odds], frozenset[int]]:
        """The odds less the slots that are covered after all, and the trays that seem to be out."""
        lamp = lamp_change(latest, self._last)
        self._looks += lamp
        self._plain_looks += lamp
        self._last = latest
        empty, tiles = np.zeros_like(self._known), np.zeros_like(self._known)
        for slot, chances in odds.items():
            (empty if chances.get(None, 0) > 0.5 else tiles)[slot] = True
        out = self._lifted(t, latest, empty & self._known, empty[:, 1] & ~tiles.any(1), threshold)
        empty[list(out)] = False
        odd = unlikeness(latest, self._looks, flat=True) > _FOREIGN
        foreign = self._foreign(t, latest, empty, odd)
        # The rig's LEDs only add light. But if a tile seems to have gone, any doubt is enough.
        covered = foreign
        if foreign.any():
            covered = foreign & (self._held_tiles | (darkening(latest, self._looks) > _FOREIGN))
            covered &= self._part_of_an_arm(odd, foreign, ~(empty | tiles), out)
        if still:
            # The strips beside the end trays, unless an arm lies across them.
            plain = np.zeros_like(self._known)
            plain[[0, -1]] = ((empty & ~foreign) | tiles)[[1, -2]]
            copy_cells(self._looks, latest, plain)
            copy_cells(self._looks, latest, empty & ~foreign)
            self._known |= empty & ~foreign
            self._held_tiles = self._held_tiles & ~(empty & ~foreign) | tiles
            if not out and ((empty & ~covered) | tiles)[1:-1, 1:-1].all():
                self._plain_looks = self._looks.copy()
        return {slot: chances for slot, chances in odds.items() if not covered[slot]}, out

    def shows(self, slot: Slot, latest: Floats, threshold: float) -> bool:
        """Whether the slot looks just as it did when it was empty."""
        return bool(self._known[slot] and unlikeness(latest, self._looks)[slot] < threshold)

    def _part_of_an_arm(self, odd: Cells, foreign: Cells, unread: Cells, out: frozenset[int]) -> Cells:
        """An arm is wider than a tray, and ends in a hand or reaches in from outside."""
        unread[list(out)] = False
        unread[[0, -1]], unread[:, [0, -1]] = odd[[0, -1]], odd[:, [0, -1]]
        hidden = foreign | unread
        _, patches = cv2.connectedComponents(hidden.astype(np.uint8))
        # A tray that looks odd by itself has only been swapped.
        wide = np.roll(hidden, 1, 0) | np.roll(hidden, -1, 0)
        return np.asarray(wide & np.isin(patches, patches[unread]))

    def _lifted(
        self, t: float, latest: Floats, compared: Cells, bare: Cells, threshold: float
    ) -> frozenset[int]:
        odd = (compared & (difference(latest, steadied(self._looks, latest)) > 1.5 * threshold)).sum(1)
        out = {
            tray
            for tray in range(1, TRAYS + 1)
            if bare[tray] and odd[tray] >= max(2, 0.7 * compared[tray].sum())
        }
        # Nobody has that many hands.
        if len(out) > 3:
            out = set()
        self._out_since = {tray: self._out_since.get(tray, t) for tray in out}
        return frozenset(tray for tray in out if t - self._out_since[tray] < _LONGEST_OUT_S)

    def _foreign(self, t: float, latest: Floats, empty: Cells, odd: Cells) -> Cells:
        foreign = self._known & empty & odd
        if foreign.any():
            foreign &= unlikeness(latest, self._plain_looks, flat=True) > _FOREIGN
        # A slot that has never been seen empty goes by the one above it: an arm is thicker than a row.
        for row in range(foreign.shape[1] - 2, 0, -1):
            foreign[:, row] |= empty[:, row] & ~self._known[:, row] & foreign[:, row + 1]
        self._foreign_since = np.where(foreign, np.minimum(self._foreign_since, t), np.inf)
        return np.asarray(foreign & (t - self._foreign_since < _LONGEST_COVERED_S))
