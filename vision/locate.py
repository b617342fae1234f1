"""From a picture to an exact grid: found or given, the right way up, and not in a mirror."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from referee.board import all_slots
from vision.finder import Finder
from vision.fit import look_through, mirror_evidence, refine
from vision.grid import Grid, Image, Points, centres
from vision.slots import COVERED, Sights

# Log-odds beyond which a picture is taken as mirrored. Most are not.
MIRRORED = 2.0
_PLAINLY = 0.93
_HEIGHTS = (0.85, 1.17, 0.72, 1.4, 1.8)


@dataclass(frozen=True)
class Located:
    grid: Grid
    # A look at `all_slots`.
    sights: Sights

    @classmethod
    def at(cls, image: Image, rough: Grid) -> "Located":
        return cls.through(image, rough).refined(image)

    @classmethod
    def through(cls, image: Image, grid: Grid) -> "Located":
        """The grid as it is."""
        return cls(grid, look_through(image, grid))

    def refined(self, image: Image) -> "Located":
        """The top of a stand is hard to see, so if tiles fit badly other heights are tried."""
        best = Located(*refine(image, self.grid, self.sights))
        for factor in _HEIGHTS:
            if best.misfits < 2:
                break
            rough = self.grid.stretched(factor)
            other = Located(*refine(image, rough, look_through(image, rough)))
            best = other if other.support > best.support + 1 else best
        return best

    @property
    def misfits(self) -> int:
        """Slots where something like a tile is seen that does not sit on those below."""
        return int(((self.sights.tile > 0.5) & ~self._stacked).sum())

    @property
    def _stacked(self) -> np.ndarray:
        return np.asarray(np.cumprod(self.seated.reshape(-1, self.grid.rows), 1).reshape(-1) > 0)

    @property
    def covered(self) -> int:
        return int((self.sights.state.argmax(1) == COVERED).sum())

    @property
    def seated(self) -> np.ndarray:
        """Which slots hold a tile that sits where the grid expects it."""
        return np.asarray((self.sights.tile > 0.8) & (np.abs(self.sights.offset).max(1) < 0.17))

    @property
    def snugness(self) -> float:
        """The tiles that sit in their slots, each counting for less the further it is from the middle."""
        return float((1 - 2 * np.abs(self.sights.offset[self.seated]).max(1, initial=0)).sum())

    @property
    def support(self) -> float:
        """Tiles that are stacked on the floor count for this grid, and all others against."""
        stacked = self._stacked
        upright = np.exp(self.sights.upside_down[stacked, 0])
        return float((0.5 + upright).sum() - ((self.sights.tile > 0.8) & ~stacked).sum())

    @property
    def merit(self) -> float:
        """One row of tiles fits a grid of any height, but is hard to read through a wrong one."""
        seen = self.sights[self.seated]
        return self.support + self.snugness + float(np.exp(seen.number.max(1) + seen.action.max(1)).sum())


def locate(image: Image, rows: int, windows: Iterable[Points], besides: Grid | None = None) -> Located | None:
    """The best stand that these windows lead to."""
    best: tuple[float, Located] | None = None
    for found in Finder(image).search(windows, [besides.corners] if besides else []):
        located = Located.at(image, Grid(found.corners, rows))
        # Without tiles to tell, much in a room looks like a stand on its side.
        upright = located.grid.upright
        merit = 20 * found.sureness + located.support + 3 * upright
        if best is None or merit > best[0]:
            best = merit, located
        if located.support >= max(3, 1.1 * located.seated.sum()) or (
            upright and found.sureness > _PLAINLY and located.support >= 0
        ):
            break
    return best[1] if best else None


def unmirrored(image: Image, located: Located) -> Located:
    grid = located.grid
    if mirror_evidence(image, grid, centres(all_slots(grid.rows))[located.seated][:12]) > MIRRORED:
        return Located.at(image, grid.mirrored())
    return located
