"""Which cells of a grid are at rest, judged on a thumbnail so that a still frame costs next to nothing."""

import numpy as np

from vision.network import Floats
from vision.thumbnails import Cells, copy_cells, difference, unlikeness

# A cell has changed when its pattern differs by this share of its brightness. Light scales a cell as a whole.
CHANGE = 0.04
# However noisy the camera, a pale tile in a pale tray must still count.
_MOST_CHANGE = 0.09
# Passing shadows stir a cell. It takes this many times as much to mean that the cell holds something else.
_ALTERED = 2.0
# A cell is at rest once it has not changed for this long.
SETTLE_S = 0.12


class Rest:
    """Follows the thumbnails of one grid."""

    def __init__(self, t: float, first: Floats) -> None:
        self.latest = first
        # Each cell as it was when it last changed, so that a slow drift adds up to a change.
        self._anchor = first.copy()
        self.changed_at = np.full(difference(first, first).shape, t)
        self._noise = 0.0
        self.at_last_rest = first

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

    def altered(self, by: float = _ALTERED) -> Cells:
        """The cells that show something else than when `remember` was last called."""
        return unlikeness(self.latest, self.at_last_rest) > by * self.threshold

    def remember(self) -> None:
        self.at_last_rest = self.latest

    def reframe(self, latest: Floats) -> None:
        """The grid was adjusted: the new thumbnail differs, though nothing moved."""
        self.latest, self._anchor = latest, latest.copy()
