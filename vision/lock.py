"""Holding on to the stand in a video: finding it, and following it when it is knocked."""

from collections.abc import Collection, Iterator
from itertools import compress, islice

import numpy as np

from referee.board import TRAYS, Slot, all_slots
from vision.corners import Corners, check_corners
from vision.finder import Finder, windows
from vision.fit import fitted_to_all
from vision.grid import Grid, Image, Points, centres, rectangle
from vision.locate import Located, locate

# Searching is spread over frames, so that it never holds up commands on a slow computer.
_WINDOWS_A_FRAME, _LIKELIEST = 24, 8
_WINDOWS_ASIDE, _LARGE_WINDOWS = 8, 64
# In slots. Less than this is not worth a new grid.
_NUDGE = 0.05
_UNMOVED, _STRAIN, _KNOCK = 0.1, 0.14, 0.2
# One glance that finds the stand unmoved, and is surer than this, needs no others.
_PLAIN = 0.95
# A stand is in plain view with no more slots covered than this.
_FEW = 3
# Two grids that fit the tiles equally well differ in merit by up to this much.
_CHANCE_MERIT = 0.2
# Lettering on the base can pass for tiles under those played, but not as surely as this.
_NO_LETTERING = 0.997


class Lock:
    def __init__(self, corners: Corners | None, rows: int) -> None:
        self.grid: Grid | None = None
        # Whether the grid was given, or has been seen at rest with a few tiles properly in it.
        self.borne_out = False
        self._mirrored = False
        self._given, self._rows = corners, rows
        # The grid before the tiles of later moves had a say in it.
        self._rough: Grid | None = None
        # Where the network saw the stand when the grid was taken. It may err, but errs alike until a knock.
        self._seen: Grid | None = None
        self._windows: Iterator[Points] = iter(())

    def find(self, image: Image, wary: bool = False, tiles: Collection[Slot] = ()) -> bool:
        """Take the given corners, or search a little further. If `wary`, a stand must be in plain view."""
        if self._given is not None:
            self._take_given(image, self._given)
            return True
        batch = list(islice(self._windows, _WINDOWS_A_FRAME))
        if not batch:
            self._windows = windows(image)
            batch = list(islice(self._windows, _WINDOWS_A_FRAME))
        else:
            # A stand that has just been put down is most likely large and upright.
            batch = [*islice(filter(_is_upright, windows(image)), _LIKELIEST), *batch]
        located = locate(image, self._rows, batch)
        if located is None or (wary and (self._topples(located) or not _in_plain_view(located, tiles))):
            return False
        self._hold(self._lined_up(located, tiles), located.grid)
        return True

    def look_elsewhere(self, image: Image) -> bool:
        """An empty stand may be a radiator, or the top of a clear one that ends at the table's far edge.

        Search a little further, and move to any stand that holds tiles.
        """
        assert self.grid
        batch = list(islice(self._windows, _WINDOWS_ASIDE))
        if not batch:
            self._windows = islice(windows(image), _LARGE_WINDOWS)
        located = locate(image, self._rows, batch, besides=self._seen)
        if located is None or located.support < 1 or located.covered > _FEW or self._topples(located):
            located = self._further_down(image)
        # A first tile that has only just landed here is not read yet.
        if located is None or Located.through(image, self._flipped(self.grid)).support > 0:
            return False
        self._hold(located.grid, located.grid)
        return True

    def _further_down(self, image: Image) -> Located | None:
        assert self.grid
        before = self._flipped(self.grid)
        finder = Finder(image)
        lead = finder.approach(before.pixels(rectangle(0, self._rows, TRAYS, -self._rows / 2)))
        seen = finder.confirm(lead.corners) if lead and _lowered_by(before, lead.corners) > 0.5 else None
        if seen is None or _lowered_by(before, seen.corners) < 1:
            return None
        lower = Located.at(image, Grid(seen.corners, self._rows))
        return lower if lower.support > 0 and lower.covered <= _FEW and not _on_lettering(lower) else None

    def check(
        self,
        image: Image,
        wary: bool,
        tiles: Collection[Slot] = (),
        thorough: bool = False,
        fits: bool = False,
    ) -> bool:
        """Is the stand still near its place?

        If it has moved, the grid follows. `thorough` also asks the tiles. A grid that `fits` some gives way
        only to a better one.
        """
        assert self.grid
        # The network cannot find every stand. One that it missed from the start stays where it was given.
        if self._seen is None:
            return True
        before, finder = self._flipped(self.grid), Finder(image)
        lead = finder.approach(before.corners)
        if lead and not thorough and lead.sureness > _PLAIN and self._moved(lead.corners) <= _UNMOVED:
            return True
        seen = lead and finder.confirm(lead.corners)
        if seen is None:
            return False
        if not thorough and self._moved(seen.corners) <= _KNOCK:
            return True
        rough = Grid(seen.corners, self._rows)
        after = Located.through(image, rough)
        if wary and after.covered > _FEW and not _shows_all(after.sights.tile > 0.5, tiles):
            return False
        after = after.refined(image)
        grid = self._lined_up(after, tiles)
        if _apart(before, grid) <= _KNOCK:
            self._seen = rough
        elif wary and not _in_plain_view(after, tiles):
            return False
        elif not (thorough or fits) or self._is_better(after, Located.through(image, before)):
            self._hold(grid, rough)
        return True

    @property
    def drawn_aside(self) -> bool:
        """Tiles have drawn the grid away from where the network sees the stand."""
        return bool(self.grid and self._seen and _apart(self._seen, self._flipped(self.grid)) > _KNOCK)

    def strained(self, middles: dict[Slot, Points]) -> bool:
        """Whether most tiles are further from their slots than play in the trays can explain."""
        assert self.grid
        if not middles:
            return False
        misses = self.grid.points([*middles.values()]) - centres([*middles])
        return bool(np.median(np.abs(misses).max(1)) > _STRAIN)

    def tighten(self, middles: dict[Slot, Points], plain: bool) -> bool:
        """Fit the grid to the tiles as they are at rest, and tell whether it changed.

        `plain`: all looks well.
        """
        assert self.grid and self._rough
        self.borne_out |= plain and len(middles) >= _FEW
        # A tray that hangs in the air has nothing on its floor.
        tiles = stacked(middles)
        better = fitted_to_all(self._rough, tiles, np.array([middles[slot] for slot in tiles]))
        if not tiles or np.abs(self.grid.points(better.corners) - self.grid.outline).max() < _NUDGE:
            return False
        self.grid = better
        return True

    def mirror(self) -> None:
        self._mirrored = not self._mirrored
        if self.grid and self._rough:
            self.grid, self._rough = self.grid.mirrored(), self._rough.mirrored()

    def _take_given(self, image: Image, corners: Corners) -> None:
        check_corners(corners, image)
        given, found = Grid(corners, self._rows), Finder(image).close_in(corners)
        seen = found and Grid(found.corners, self._rows)
        self._hold(Located.at(image, given).grid, seen if seen and _apart(given, seen) < 0.5 else None)
        self._given, self.borne_out = None, True

    def _moved(self, corners: Points) -> float:
        """How far the network sees the stand from its grid, or from where it last saw it."""
        assert self.grid and self._seen
        now = Grid(corners, self._rows)
        return min(_apart(self._flipped(self.grid), now), _apart(self._seen, now))

    def _topples(self, located: Located) -> bool:
        """It is turned, though the grid is upright. A stand with one tile or none looks alike any way up."""
        return bool(self.grid and self.grid.upright and not located.grid.upright and located.support < 2)

    def _is_better(self, after: Located, before: Located) -> bool:
        # An arm along the bottom row passes for the base, and the tiles above it for a whole stand.
        if self.borne_out:
            return after.snugness > before.snugness + 0.5
        if _lowered_by(before.grid, after.grid.corners) > 0.5 and _on_lettering(after):
            return False
        return after.merit > before.merit + _CHANCE_MERIT

    def _lined_up(self, located: Located, tiles: Collection[Slot]) -> Grid:
        """A knock leaves the tiles in their slots, which tells a grid that is one tray out."""
        before = {(TRAYS + 1 - tray if self._mirrored else tray, row) for tray, row in tiles}
        now = list(compress(all_slots(self._rows), located.seated))
        if self.grid and now and tiles:
            # An arm can pass for the stand's edge. But a stand does not move without its tiles.
            seen = self.grid.points(located.grid.pixels(centres(now) + located.sights.offset[located.seated]))
            same = np.abs(seen[:, None] - centres([*tiles])).max(2) < _UNMOVED
            # One that floats is in a tray that is out for a Swap.
            resting = same[[now.index(slot) for slot in stacked(now) or now]]
            if same.any(0).all() or resting.any(1).all():
                return self._flipped(self.grid)

        def misses(shift: int) -> int:
            shown = {(tray, row) for tray, row in before if 1 <= tray + shift <= TRAYS}
            return len(shown ^ {(tray - shift, row) for tray, row in now})

        shift = min((0, -1, 1), key=misses)
        return located.grid.shifted(shift, 0) if 2 * misses(shift) + 2 <= misses(0) else located.grid

    def _flipped(self, grid: Grid) -> Grid:
        """In a mirror, from the grid as it is found to the grid as it is read, or back."""
        return grid.mirrored() if self._mirrored else grid

    def _hold(self, grid: Grid, seen: Grid | None) -> None:
        self.grid = self._rough = self._flipped(grid)
        self._seen, self.borne_out, self._windows = seen, False, iter(())


def stacked(tiles: Collection[Slot]) -> list[Slot]:
    """Those that rest on the floor, or on others that do."""
    return [slot for slot in tiles if all(Slot(slot.tray, row) in tiles for row in range(1, slot.row))]


def _is_upright(window: Points) -> bool:
    return Grid(window).upright


def _lowered_by(grid: Grid, corners: Points) -> float:
    """How many rows below the grid's floor both of these bottom corners lie."""
    return -float(grid.points(corners)[2:, 1].max())


def _on_lettering(located: Located) -> bool:
    bottom = located.sights.tile[:: located.grid.rows]
    return bool((bottom[bottom > 0.5] < _NO_LETTERING).any())


def _in_plain_view(located: Located, tiles: Collection[Slot]) -> bool:
    """A dark sleeve may pass for empty slots, but then the tiles that were there are missing."""
    few_covered = located.covered <= _FEW and located.seated.sum() >= (len(tiles) // 2 or len(tiles))
    return few_covered or _shows_all(located.seated, tiles)


def _shows_all(shown: np.ndarray, tiles: Collection[Slot]) -> bool:
    """Then it is the stand, however many slots a pattern behind clear trays seems to cover."""
    return bool(shown.sum() >= len(tiles) >= _FEW)


def _apart(one: Grid, other: Grid) -> float:
    """In slots, at the floor and the middle of the stand. Its top is too vague to go by."""
    points = np.array([(0, 0), (TRAYS, 0), (TRAYS / 2, one.rows / 2)], np.float64)
    return float(np.abs(one.points(other.pixels(points)) - points).max())
