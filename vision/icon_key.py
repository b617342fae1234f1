"""Reading icons by their likeness to the set's own, for artwork that the network has not seen.

Blue 3 with an icon can only be a Swap. Once it has been seen, it shows what a Swap looks like.
"""

import numpy as np

from referee.tiles import TILES, Action, Tile
from vision.network import Floats
from vision.slots import Sights

_ICONS = [action for action in Action if action]
_SURE, _PLAIN = 0.9, 0.997
# The cosine between icon shapes that parts like from unlike, how fast the log-odds grow from there,
# and how far.
# Glare can spoil a likeness more easily than make one.
_ALIKE, _STEEP, _MOST_AGAINST, _MOST_FOR = 0.88, 50, -3, 5


class IconKey:
    def __init__(self) -> None:
        self._known: dict[Tile, Floats] = {}

    def note(self, sights: Sights) -> None:
        """Keep the icons of those tiles that colour, number and having an icon are enough to name."""
        chances = np.exp(sights.names_by_any_icon()) * sights.tile[:, None]
        for row in np.flatnonzero(chances.max(1) >= _SURE):
            if (tile := TILES[chances[row].argmax()]).action:
                self._known[tile] = _unit(sights.icon_shape[row])

    def knows(self, glimpsed: Sights) -> bool:
        """Whether it is plainly a tile whose icon is kept, so that a closer look would add nothing."""
        (chances,) = np.exp(glimpsed.names())
        return bool(chances.max() > _PLAIN and TILES[chances.argmax()] in self._known)

    def apply(self, sights: Sights) -> Sights:
        """Share out anew the chance of an icon. Whether there is one is left as it was."""
        if not self._known:
            return sights
        likeness = _unit(sights.icon_shape) @ np.stack([*self._known.values()], 1)
        scores = sights.evidence("action")[:, 1:]
        for column, action in enumerate(_ICONS):
            if any(examples := [tile.action is action for tile in self._known]):
                nearest = likeness[:, examples].max(1)
                scores[:, column] += np.clip((nearest - _ALIKE) * _STEEP, _MOST_AGAINST, _MOST_FOR)
        return sights.with_icons(scores)


def _unit(features: Floats) -> Floats:
    return np.asarray(features / (np.linalg.norm(features, axis=-1, keepdims=True) + 1e-9), np.float32)
