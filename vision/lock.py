"""Holding on to the stand in a video: finding it, and following it when it is knocked."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from referee.board import TRAYS, Slot
from vision.corners import Corners, check_corners
from vision.finder import Finder, windows
from vision.fit import fitted, refine
from vision.grid import Grid, Image, Points
from vision.locate import Located, locate

# Searching is spread over frames, so that it never holds up commands on a slow computer.
_WINDOWS_A_FRAME = 24
# In slots. Less than this is not worth a new grid.
_NUDGE = 0.05
_KNOCK = 0.2


class Lock:
    def __init__(self, corners: Corners | None, rows: int) -> None:
        self.grid: Grid | None = None
        self.mirrored = False
        self._given, self._rows = corners, rows
        # The grid before any tile had a say in it.
        self._rough: Grid | None = None
        # The network cannot find every stand. One that it missed from the start stays where it was given.
        self.can_find = True
        self._windows: Iterator[Points] = iter(())

    def find(self, image: Image) -> bool:
        """Take the given corners, or search a little further."""
        if self._given is not None:
            check_corners(self._given, image)
            seen = Finder(image).close_in(self._given)
            rough, self._given = Grid(self._given, self._rows), None
            self.can_find = seen is not None and _apart(rough, Grid(seen.corners, self._rows)) < 0.5
            self._hold(refine(image, rough)[0])
            return True
        batch = list(islice(self._windows, _WINDOWS_A_FRAME))
        if not batch:
            self._windows = windows(image)
            batch = list(islice(self._windows, _WINDOWS_A_FRAME))
        located = locate(image, self._rows, batch)
        if located:
            self._windows = iter(())
            self._hold(located.grid)
        return located is not None

    def check(self, image: Image) -> bool:
        """After a large change, is the stand still near its place? If it has moved, the grid follows."""
        assert self.grid
        if not self.can_find:
            return True
        before = self.grid.mirrored() if self.mirrored else self.grid
        seen = Finder(image).close_in(before.corners)
        if seen is None:
            return False
        rough = Grid(seen.corners, self._rows)
        if _apart(before, rough) > _KNOCK:
            after = Located(*refine(image, rough))
            if _apart(before, after.grid) > _KNOCK:
                self._hold(after.grid)
        return True

    def tighten(self, middles: dict[Slot, Points]) -> bool:
        """Fit the grid to the tiles as they are now. Tells whether it changed."""
        assert self.grid and self._rough
        # A tray that hangs in the air has nothing on its floor.
        stacked = [
            slot for slot in middles if all(Slot(slot.tray, row) in middles for row in range(1, slot.row))
        ]
        better = fitted(self._rough, stacked, np.array([middles[slot] for slot in stacked]))
        if not stacked or np.abs(self.grid.points(better.corners) - self.grid.outline).max() < _NUDGE:
            return False
        self.grid = better
        return True

    def mirror(self) -> None:
        self.mirrored = not self.mirrored
        if self.grid and self._rough:
            self.grid, self._rough = self.grid.mirrored(), self._rough.mirrored()

    def _hold(self, grid: Grid) -> None:
        self.grid = self._rough = grid.mirrored() if self.mirrored else grid


def _apart(one: Grid, other: Grid) -> float:
    """In slots, at the floor and the middle of the stand. Its top is too vague to go by."""
    points = np.array([(0, 0), (TRAYS, 0), (TRAYS / 2, one.rows / 2)], np.float64)
    return float(np.abs(one.points(other.pixels(points)) - points).max())
