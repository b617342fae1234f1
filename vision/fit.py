"""Making a rough grid exact, on the tiles that stand in it."""

from itertools import product

import numpy as np

from referee.board import TRAYS, Slot, all_slots
from vision.decode import height_odds
from vision.grid import Grid, Image, Points, centres
from vision.network import Floats
from vision.slots import EMPTY, Sights, glimpse

# Standard deviations in slots. The top of a stand is vague, as trays may reach above their last row.
_CORNER_ERROR = np.array([(0.12, 0.25), (0.12, 0.25), (0.08, 0.1), (0.08, 0.1)])
# Corners also err together: the whole grid slips sideways, or its top is too high or low.
_SLIP, _STRETCH = np.tile((0.15, 0), 4), np.array((0, 0.6, 0, 0.6, 0, 0, 0, 0))
_SPREAD = np.diag(_CORNER_ERROR.ravel() ** 2) + np.outer(_SLIP, _SLIP) + np.outer(_STRETCH, _STRETCH)
_WHITENING = np.linalg.inv(np.linalg.cholesky(_SPREAD))
_TILE_ERROR = 0.03
# A pattern behind clear trays can put the corners out by this many times as much.
_MISLED = 5
# In slots: a tile that a grid plainly misses, and one that it fits.
_MISSED, _FITS = 0.14, 0.07


def _bends(points: Points, rows: int) -> Points:
    """How each point moves with each of the eight small changes that a homography allows."""
    x, y = (points / (TRAYS, rows) - 0.5).T
    one, none = np.ones_like(x), np.zeros_like(x)
    across = [one, x, y, none, none, none, x * x * TRAYS, x * y * TRAYS]
    up = [none, none, none, one, x, y, x * y * rows, y * y * rows]
    return np.stack([np.stack(across, 1), np.stack(up, 1)], 1)


def fitted(rough: Grid, slots: list[Slot], pixels: Points, slack: float = 1) -> Grid:
    """The grid that puts these slots on these pixels, and otherwise stays near the rough one."""
    if not slots:
        return rough
    at_tiles, at_corners = _bends(centres(slots), rough.rows), _bends(rough.outline, rough.rows)
    misses = rough.points(pixels) - centres(slots)
    anchor = _WHITENING @ at_corners.reshape(-1, 8) / slack
    change = np.zeros(8)
    # A tile that disagrees with the rest counts for less and less.
    for tolerance in (0.3, 0.15, 0.08, 0.08):
        trust = 1 / (1 + ((misses - at_tiles @ change) ** 2).sum(1) / tolerance**2) / _TILE_ERROR
        system = np.vstack([(at_tiles * trust[:, None, None]).reshape(-1, 8), anchor])
        change = np.linalg.lstsq(system, np.append(misses * trust[:, None], np.zeros(8)), rcond=None)[0]
    return Grid(rough.pixels(rough.outline + at_corners @ change), rough.rows)


def fitted_to_all(rough: Grid, slots: list[Slot], pixels: Points) -> Grid:
    """The same, but far from the rough grid if that is what it takes to fit every tile."""

    def worst(grid: Grid) -> float:
        return float(np.abs(grid.points(pixels) - centres(slots)).max())

    near = fitted(rough, slots, pixels)
    if not slots or worst(near) < _MISSED:
        return near
    far = fitted(rough, slots, pixels, _MISLED)
    return far if worst(far) < _FITS else near


def look_through(image: Image, grid: Grid) -> Sights:
    """At `all_slots`."""
    return glimpse(grid.crops(image, centres(all_slots(grid.rows))))


def refine(image: Image, rough: Grid, sights: Sights) -> tuple[Grid, Sights]:
    """From a rough grid and a look through it, the exact grid and a look through that."""
    grid, sights = _settle(image, rough, sights)
    shift = _likeliest_shift(image, grid, sights)
    if shift == (0, 0):
        return grid, sights
    grid = grid.shifted(*shift)
    return _settle(image, grid, look_through(image, grid))


def _settle(image: Image, rough: Grid, sights: Sights) -> tuple[Grid, Sights]:
    grid, slots = rough, all_slots(rough.rows)
    points = centres(slots)
    for _ in range(4):
        tiles = sights.tile > 0.6
        measured = grid.pixels(points + sights.offset)[tiles]
        better = fitted(rough, [slot for slot, tile in zip(slots, tiles, strict=True) if tile], measured)
        moved = np.abs(grid.points(better.pixels(points)) - points).max(1)
        if moved.max() < 0.04:
            break
        # A plainly empty slot is still empty a little to one side.
        again = (np.exp(sights.state[:, EMPTY]) < 0.95) | (moved > 0.25)
        grid = better
        if again.any():
            sights = sights.updated(again, glimpse(grid.crops(image, points[again])))
    return grid, sights


def _likeliest_shift(image: Image, grid: Grid, sights: Sights) -> tuple[int, int]:
    """A grid that is a whole tray or row out fits its tiles perfectly.

    But tiles then float, or lie outside it.
    """
    tile = _with_surroundings(image, grid, sights)
    stray = np.log(1.02 - tile)

    def likelihood(shift: tuple[int, int]) -> float:
        part = np.s_[1 + shift[0] : 1 + shift[0] + TRAYS, 1 + shift[1] : 1 + shift[1] + grid.rows]
        # Whatever is not a tile may as well be empty here: the base and the room are neither.
        plain = np.log(np.stack([1 - tile[part], tile[part], 0 * tile[part]], -1) + 1e-6)
        stacked = height_odds(plain.reshape(-1, 3)).max(1).sum()
        return float(stacked + stray.sum() - stray[part].sum() - 3 * np.abs(shift).sum())

    return max(product((0, -1, 1), (0, -1, 1)), key=likelihood)


def _with_surroundings(image: Image, grid: Grid, sights: Sights) -> Floats:
    """The chance of a tile at [tray, row], with one more all round.

    Only places where one could rest are read.
    """
    tile = np.zeros((TRAYS + 2, grid.rows + 2), np.float32)
    tile[1:-1, 1:-1] = sights.tile.reshape(TRAYS, grid.rows)
    if tile.max() < 0.6:
        return tile
    for tray, row in product(range(TRAYS + 2), range(grid.rows + 2)):
        beside = tray in (0, TRAYS + 1)
        if (beside or row in (0, grid.rows + 1)) and (row <= 2 or tile[tray, row - 1] > 0.3):
            tile[tray, row] = glimpse(grid.crops(image, centres([Slot(tray, row)]))).tile[0]
    # Lettering on the base looks fairly like a tile, so there only a near certainty counts.
    tile[:, 0] **= 20
    return tile


def mirror_evidence(image: Image, grid: Grid, points: Points) -> float:
    """Log-odds that the tiles at these grid points are seen in a mirror."""
    if not len(points):
        return 0.0
    crops = grid.crops(image, points)
    as_is, flipped = glimpse(crops), glimpse(crops[:, :, ::-1])
    evidence = np.clip((np.diff(as_is.mirrored) - np.diff(flipped.mirrored))[:, 0] / 2, -5, 5)
    # A 0 is its own mirror image, so one alone must not decide. Nor a faint 3: turned, it nearly is.
    read = np.stack([as_is.number.argmax(1), flipped.number.argmax(1)])
    weak = (read == 0).any(0) | ((read == 3).any(0) & (np.abs(evidence) < 4))
    return float(np.where(weak, np.clip(evidence, -2, 2), evidence).sum())
