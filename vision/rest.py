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
_ALTERED = 1.5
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


def difference(one: Floats, other: Floats) -> Floats:
    """How much each cell of two thumbnails differs.

    Cell [tray, row] is that slot; 0 is left of or below them.
    """
    gap = cv2.blur(one - other, (2, 2))
    size = (gap.shape[1] // CELL_PX, gap.shape[0] // CELL_PX)
    level = cv2.resize(gap, size, interpolation=cv2.INTER_AREA)
    power = cv2.resize(gap * gap, size, interpolation=cv2.INTER_AREA)
    spread = np.maximum(power - (1 - _LEVEL_WEIGHT**2) * level * level, 0)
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
        gaps = difference(latest, self._anchor)
        changed = gaps > self.threshold
        # Most cells are still from one look to the next, so the middle one measures the camera's noise.
        # It falls fast and rises slowly.
        steps = difference(latest, self.latest).ravel()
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
        # An edge that has moved by a pixel shows only that the camera trembles.
        near = np.ones((3, 3), np.uint8)
        least, most = cv2.erode(self._at_last_rest, near), cv2.dilate(self._at_last_rest, near)
        return difference(self.latest, np.clip(self.latest, least, most)) > _ALTERED * self.threshold

    def remember(self) -> None:
        self._at_last_rest = self.latest

    def reframe(self, latest: Floats) -> None:
        """The grid was adjusted: the new thumbnail differs, though nothing moved."""
        self.latest, self._anchor = latest, latest.copy()
