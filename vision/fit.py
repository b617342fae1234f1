"""Making a rough grid exact, on the tiles that stand in it."""

from itertools import product

import numpy as np

from referee.board import TRAYS, Slot, all_slots
from vision.decode import height_odds
from vision.grid import Grid, Image, Points, centres
from vision.slots import Sights, glimpse

# Standard deviations in slots. The top of a stand is vague, as trays may reach above their last row.
_CORNER_ERROR = np.array([(0.12, 0.25), (0.12, 0.25), (0.08, 0.1), (0.08, 0.1)])
_TILE_ERROR = 0.03


def _bends(points: Points, rows: int) -> Points:
    """How each point moves with each of the eight small changes that a homography allows."""
    x, y = (points / (TRAYS, rows) - 0.5).T
    one, none = np.ones_like(x), np.zeros_like(x)
    across = [one, x, y, none, none, none, x * x * TRAYS, x * y * TRAYS]
    up = [none, none, none, one, x, y, x * y * rows, y * y * rows]
    return np.stack([np.stack(across, 1), np.stack(up, 1)], 1)


def fitted(rough: Grid, slots: list[Slot], pixels: Points) -> Grid:
    """The grid that puts these slots on these pixels, and otherwise stays near the rough one."""
    if not slots:
        return rough
    at_tiles, at_corners = _bends(centres(slots), rough.rows), _bends(rough.outline, rough.rows)
    misses = rough.points(pixels) - centres(slots)
    anchor = (at_corners / _CORNER_ERROR[..., None]).reshape(-1, 8)
    change = np.zeros(8)
    # A tile that disagrees with the rest counts for less and less.
    for tolerance in (0.3, 0.15, 0.08, 0.08):
        trust = 1 / (1 + ((misses - at_tiles @ change) ** 2).sum(1) / tolerance**2) / _TILE_ERROR
        system = np.vstack([(at_tiles * trust[:, None, None]).reshape(-1, 8), anchor])
        change = np.linalg.lstsq(system, np.append(misses * trust[:, None], np.zeros(8)), rcond=None)[0]
    return Grid(rough.pixels(rough.outline + at_corners @ change), rough.rows)


def refine(image: Image, rough: Grid) -> tuple[Grid, Sights]:
    """The exact grid, and a look at `all_slots` through it."""
    grid, sights = _settle(image, rough)
    shift = _likeliest_shift(image, grid, sights)
    return (grid, sights) if shift == (0, 0) else _settle(image, grid.shifted(*shift))


def _settle(image: Image, grid: Grid) -> tuple[Grid, Sights]:
    slots, rough = all_slots(grid.rows), grid
    points = centres(slots)
    sights = glimpse(grid.crops(image, points))
    for _ in range(4):
        tiles = sights.tile > 0.6
        measured = grid.pixels(points + sights.offset)[tiles]
        better = fitted(rough, [slot for slot, tile in zip(slots, tiles, strict=True) if tile], measured)
        if np.abs(grid.points(better.corners) - grid.outline).max() < 0.04:
            break
        grid, sights = better, glimpse(better.crops(image, points))
    return grid, sights


def _likeliest_shift(image: Image, grid: Grid, sights: Sights) -> tuple[int, int]:
    """A grid that is a whole tray or row out fits its tiles perfectly. But tiles then float, or lie outside it."""
    if sights.tile.max() < 0.6:
        return 0, 0
    around = [Slot(tray, row) for tray in range(TRAYS + 2) for row in range(grid.rows + 2)]
    inside = np.array([1 <= tray <= TRAYS and 1 <= row <= grid.rows for tray, row in around])
    state = np.empty((len(around), 3), np.float32)
    state[inside], state[~inside] = sights.state, glimpse(grid.crops(image, centres(around)[~inside])).state
    state = state.reshape(TRAYS + 2, grid.rows + 2, 3)
    stray = np.log(1.02 - np.exp(state[..., 1]))

    def likelihood(shift: tuple[int, int]) -> float:
        part = np.s_[1 + shift[0] : 1 + shift[0] + TRAYS, 1 + shift[1] : 1 + shift[1] + grid.rows]
        # Whatever is not a tile may as well be empty here: the base and the room are neither.
        tile = np.exp(state[part][..., 1])
        plain = np.log(np.stack([1 - tile, tile, np.zeros_like(tile)], -1) + 1e-6)
        stacked = height_odds(plain.reshape(-1, 3)).max(1).sum()
        return float(stacked + stray.sum() - stray[part].sum() - 3 * np.abs(shift).sum())

    return max(product((0, -1, 1), (0, -1, 1)), key=likelihood)


def mirror_evidence(image: Image, grid: Grid, points: Points) -> float:
    """Log-odds that the tiles at these grid points are seen in a mirror."""
    if not len(points):
        return 0.0
    crops = grid.crops(image, points)
    as_is, flipped = glimpse(crops).mirrored, glimpse(crops[:, :, ::-1]).mirrored
    return float(np.clip((np.diff(as_is) - np.diff(flipped)) / 2, -5, 5).sum())
