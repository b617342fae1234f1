"""One slot of one frame, read as odds."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from referee.board import Slot
from referee.reading import LEAST_ODDS, Odds
from referee.tiles import TILES
from vision.blue_light import blueness
from vision.grid import Grid, Image, Points, centres
from vision.icon_key import IconKey
from vision.network import Floats
from vision.slots import COVERED, EMPTY, Sights, glimpse, with_closeups
from vision.tints import untinted

if TYPE_CHECKING:
    from vision.profile import Profile

PLAINLY_EMPTY: Odds = {None: 1.0}
# A tile further than this from the middle of its slot is in the air or in someone's fingers.
_SEATED = (0.22, 0.26)
_CENTRED = 0.06
# The chance that what seems a light on a tray is something behind it.
_NO_TINT = 0.1


class SlotReader:
    def __init__(self, profile: "Profile | None") -> None:
        self._profile, self._key = profile, IconKey()

    def sight(
        self, image: Image, grid: Grid, slot: Slot, aim: Points, tint: Callable[[Slot], Floats | None]
    ) -> tuple[Sights, Points]:
        """A look near the grid point `aim`, and how far any tile is from the middle of the slot."""
        sight = glimpse(crop := grid.crops(image, aim[None]))
        if sight.tile[0] > 0.5 and np.abs(sight.offset).max() > _CENTRED:
            aim = aim + sight.offset[0]
            sight = glimpse(crop := grid.crops(image, aim[None]))
        if self._profile or (sight.tile[0] > 0.02 and (not self._key.knows(sight) or blueness(crop[0]))):
            sight = with_closeups(sight, crop)
        if sight.tile[0] > 0.5 and (light := tint(slot)) is not None:
            plain = glimpse(untinted(crop, light)).colour
            colour = np.logaddexp(plain + np.log(1 - _NO_TINT), sight.colour + np.log(_NO_TINT))
            sight = replace(sight, colour=colour.astype(np.float32))
        return sight, (aim + sight.offset - centres([slot]))[0]

    def odds(self, sight: Sights, offset: Points) -> Odds | None:
        """None if the slot is covered, or its tile is not seated."""
        if sight.tile[0] > 0.5 and (np.abs(offset) > _SEATED).any():
            return None
        if self._profile:
            sight = self._profile.adapt(sight)
        elif sight.icon_features.size:
            self._key.note(sight)
            sight = self._key.apply(sight)
        state = np.exp(sight.state[0])
        if state[COVERED] > 0.5:
            return None
        empty = float(state[EMPTY] / (1 - state[COVERED]))
        if empty > 1 - LEAST_ODDS * len(TILES):
            return PLAINLY_EMPTY
        chances = np.exp(sight.names()[0]) * (1 - empty)
        odds = [(None, empty), *zip(TILES, chances.tolist(), strict=True)]
        return {tile: round(chance, 4) for tile, chance in odds if chance >= LEAST_ODDS}


def is_covered(image: Image, grid: Grid, slot: Slot) -> bool:
    return bool(glimpse(grid.crops(image, centres([slot]))).state.argmax() == COVERED)
