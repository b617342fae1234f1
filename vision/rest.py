"""Which cells of a grid are at rest, judged on a thumbnail so that a still frame costs next to nothing."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.grid import Grid, Image
from vision.network import Floats

Cells = NDArray[np.bool_]

CELL_PX = 10
# A cell has changed when its pattern differs by this share of its brightness. Light scales a cell as a whole.
CHANGE = 0.04
# However noisy the camera, a pale tile in a pale tray must still count.
_MOST_CHANGE = 0.09
# Passing shadows stir a cell. It takes this many times as much to mean that the cell holds something else.
_ALTERED = 2.0
_SHADE_WEIGHT = 0.3
# A cell is at rest once it has not changed for this long.
SETTLE_S = 0.12
# A whole cell turning this much lighter, darker or another colour counts like a change of pattern.
_LEVEL_WEIGHT = 0.1
# The offset keeps the noise of dark pixels from counting as a large share.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 24)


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


def unlikeness(now: Floats, before: Floats, flat: bool = False) -> Floats:
    """The `difference` that neither a trembling camera nor a shadow explains.

    With `flat`, a cell that has turned another colour as a whole counts in full.
    """
    near = np.ones((3, 3), np.uint8)
    gap = now - np.clip(now, cv2.erode(before, near), cv2.dilate(before, near))
    # A shadow changes brightness alone, and every tile has a colour.
    gap = cv2.transform(gap, np.eye(3) - (1 - _SHADE_WEIGHT) / 3)
    return _spread(gap, 1 if flat else _LEVEL_WEIGHT, bands=True)


def darkening(now: Floats, before: Floats) -> Floats:
    """How much each cell has lost in the colour where it has lost most."""
    loss = cv2.resize(before - now, None, fx=1 / CELL_PX, fy=1 / CELL_PX, interpolation=cv2.INTER_AREA)
    return np.asarray(loss.max(2)[::-1].T, np.float32)


def _spread(gap: np.ndarray, level_weight: float, bands: bool) -> Floats:
    gap = cv2.blur(gap, (2, 2))
    size = (gap.shape[1] // CELL_PX, gap.shape[0] // CELL_PX)
    level = cv2.resize(gap, size if bands else (size[0], gap.shape[0]), interpolation=cv2.INTER_AREA)
    even = cv2.resize(level * level, size, interpolation=cv2.INTER_AREA)
    power = cv2.resize(gap * gap, size, interpolation=cv2.INTER_AREA)
    spread = np.maximum(power - (1 - level_weight**2) * even, 0)
    return np.asarray(np.sqrt(spread.sum(2) / 3)[::-1].T, np.float32)


def copy_cells(onto: Floats, source: Floats, cells: Cells) -> None:
    chosen = cells.T[::-1].repeat(CELL_PX, 0).repeat(CELL_PX, 1)
    np.copyto(onto, source, where=chosen[..., None])


class Rest:
    """Follows the thumbnails of one grid."""

    def __init__(self, t: float, first: Floats) -> None:
        self.latest = first
        # Each cell as it was when it last changed, so that a slow drift adds up to a change.
        self._anchor = first.copy()
        self.changed_at = np.full(difference(first, first).shape, t)
        self._noise = 0.0
        self._at_last_rest = first

    @property
    def threshold(self) -> float:
        return min(max(CHANGE, 2.2 * self._noise), _MOST_CHANGE)

    def update(self, t: float, latest: Floats) -> Cells:
        """The cells that have changed."""
        gaps = difference(latest, self._anchor, bands=False)
        changed = gaps > self.threshold
        # Most cells are still from one look to the next, so the middle one measures the camera's noise.
        # It falls fast and rises slowly.
        steps = difference(latest, self.latest, bands=False).ravel()
        middle = float(np.partition(steps, steps.size // 2)[steps.size // 2])
        self._noise += min(middle - self._noise, 0.01) * 0.3
        if changed.any():
            copy_cells(self._anchor, latest, changed)
            self.changed_at[changed] = t
        self.latest = latest
        return changed

    def settled(self, t: float) -> Cells:
        return np.asarray(t - self.changed_at >= SETTLE_S)

    def altered(self) -> Cells:
        """The cells that show something else than when `remember` was last called."""
        return unlikeness(self.latest, self._at_last_rest) > _ALTERED * self.threshold

    def remember(self) -> None:
        self._at_last_rest = self.latest

    def reframe(self, latest: Floats) -> None:
        """The grid was adjusted: the new thumbnail differs, though nothing moved."""
        self.latest, self._anchor = latest, latest.copy()
