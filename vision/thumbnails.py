"""Tiny pictures of the stand, and ways to compare them cell by cell."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.grid import Grid, Image
from vision.network import Floats

Cells = NDArray[np.bool_]

CELL_PX = 10
# How much it counts that a whole cell has turned lighter, darker or another colour, beside a change
# of pattern.
_LEVEL_WEIGHT = 0.1
_SHADE_WEIGHT = 0.3
# A shadow changes brightness alone, and every tile has a colour.
_UNSHADING = np.eye(3) - (1 - _SHADE_WEIGHT) / 3
_NEAR = np.ones((3, 3), np.uint8)
# The offset keeps the noise of dark pixels from counting as a large share.
BLACK = 24
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + BLACK)


def thumbnail(image: Image, grid: Grid) -> Floats:
    """The slots and one cell all round, top first, as logarithms of brightness."""
    wide = grid.face_on(image, (2 * CELL_PX, 2 * CELL_PX), margin=1, smooth=False)
    return np.asarray(
        cv2.LUT(cv2.resize(wide, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), _LOGARITHM), np.float32
    )


def difference(one: Floats, other: Floats, bands: bool = True) -> Floats:
    """How much each cell of two thumbnails differs.

    Cell [tray, row] is that slot; 0 is left of or below them. Without `bands`, level stripes such as mains
    flicker draws count as little as a change of light.
    """
    return _spread(one - other, _LEVEL_WEIGHT, bands)


def steadied(before: Floats, now: Floats) -> Floats:
    """`before`, as like `now` as moving its edges by a pixel can make it."""
    return np.asarray(cv2.min(cv2.max(now, cv2.erode(before, _NEAR)), cv2.dilate(before, _NEAR)), np.float32)


def unlikeness(now: Floats, before: Floats, flat: bool = False) -> Floats:
    """The `difference` that neither a trembling camera nor a shadow explains.

    With `flat`, a cell that has turned another colour as a whole counts in full.
    """
    unshaded = cv2.transform(now - steadied(before, now), _UNSHADING)
    return _spread(unshaded, 1 if flat else _LEVEL_WEIGHT, bands=True)


def lamp_change(now: Floats, before: Floats) -> Floats:
    """What to add to `before` for its light. Lamps change the whole picture, and hands less than half."""
    gains = (now[2::5, 2::5] - before[2::5, 2::5]).reshape(-1, 3)
    # The median, at a fraction of what `np.median` costs.
    median = np.sort(gains, 0)[len(gains) // 2]
    # A whole row, since numpy is slow to add three numbers at a time.
    return np.tile(median, (now.shape[1], 1))


def cell_colours(picture: Floats) -> Floats:
    """Each cell's mean blue, green and red."""
    means = cv2.resize(picture, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA)
    return np.asarray(means[::-1].transpose(1, 0, 2), np.float32)


def darkening(now: Floats, before: Floats) -> Floats:
    """How much each cell has lost in the colour where it has lost most."""
    return np.asarray(cell_colours(before - now).max(2), np.float32)


def _spread(gap: np.ndarray, level_weight: float, bands: bool) -> Floats:
    size = (gap.shape[1] // CELL_PX, gap.shape[0] // CELL_PX)
    level = cv2.resize(gap, size if bands else (size[0], gap.shape[0]), interpolation=cv2.INTER_AREA)
    # Blurred only now: a neighbour that was noted in another light would bleed in as an edge.
    pattern = cv2.blur(gap - cv2.resize(level, gap.shape[1::-1], interpolation=cv2.INTER_NEAREST), (2, 2))
    even, uneven = (cv2.resize(part * part, size, interpolation=cv2.INTER_AREA) for part in (level, pattern))
    spread = uneven + level_weight**2 * even
    return np.asarray(np.sqrt(spread.sum(2) / 3)[::-1].T, np.float32)


def copy_cells(onto: Floats, source: Floats, cells: Cells) -> None:
    chosen = cells.T[::-1].repeat(CELL_PX, 0).repeat(CELL_PX, 1)
    np.copyto(onto, source, where=chosen[..., None])
