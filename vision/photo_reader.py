"""Reading the stand in one photo."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

import numpy as np

from referee.board import ROWS, TRAYS, Slot, all_slots
from referee.errors import BadInput
from referee.tiles import TILES, Tile
from referee.wording import refusal, say
from vision.corners import Corners, check_corners
from vision.decode import filled, without_twins
from vision.finder import windows
from vision.grid import Grid, Image, Points, centres
from vision.icon_key import IconKey
from vision.locate import Located, locate, unmirrored
from vision.quality import advise
from vision.slots import COVERED, NUDGES, Sights, averaged, glimpse, see

if TYPE_CHECKING:
    from vision.profile import Profile

# A slot is named only when the answer is at least this likely.
SURE = 0.85


class NoStand(BadInput):
    def __init__(self, advice: list[str]) -> None:
        self.advice = advice or [say("seeing.advice.wholeStand")]
        super().__init__(" ".join([say("seeing.advice.noStand"), *self.advice]))


@dataclass(frozen=True)
class PhotoReading:
    grid: Grid
    # A tile, `None` for an empty slot, or "?" where the picture does not tell.
    slots: dict[Slot, Tile | Literal["?"] | None]
    advice: list[str]

    def board(self) -> list[str]:
        """One line a row, top first."""
        return [
            " ".join(str(self.slots[Slot(tray, row)] or ".") for tray in range(1, TRAYS + 1))
            for row in range(self.grid.rows, 0, -1)
        ]


def read_photo(
    image: Image, corners: Corners | None = None, rows: int = ROWS, profile: "Profile | None" = None
) -> PhotoReading:
    """Report what is on the stand, legal or not. Raises `NoStand` if there is none."""
    located = find_stand(image, corners, rows, profile is None or profile.tells_mirrors)
    sights = look_closely(image, located.grid, tile_middles(located))
    if profile:
        sights = profile.adapt(sights)
    else:
        key = IconKey()
        key.note(sights)
        sights = key.apply(sights)
    there = filled(sights.state)
    chances = np.zeros((len(there), len(TILES)), np.float32)
    shown = (there > 0.5) & (np.exp(sights.state[:, COVERED]) < 0.5) & (sights.tile > 0.1)
    chances[shown] = without_twins(sights.names()[shown]) * there[shown, None]
    slots: dict[Slot, Tile | Literal["?"] | None] = {}
    for slot, names, full, tile in zip(all_slots(rows), chances, there, sights.tile, strict=True):
        # Something that looks like a tile and floats is no proof of an empty slot.
        slots[slot] = (
            TILES[names.argmax()] if names.max() >= SURE else None if full < 1 - SURE and tile < SURE else "?"
        )
    advice = advise(image, located.grid) if "?" in slots.values() else []
    return PhotoReading(located.grid, slots, advice)


def find_stand(image: Image, corners: Corners | None, rows: int, trust_network: bool = True) -> Located:
    """Without `trust_network`, the tiles are not asked about a mirror or the number of rows."""
    if corners is not None:
        check_corners(corners, image)
    located = (
        locate(image, rows, windows(image)) if corners is None else Located.at(image, Grid(corners, rows))
    )
    if located is None:
        raise NoStand(advise(image))
    if not trust_network:
        return located
    _check_rows(image, located)
    return unmirrored(image, located)


def _check_rows(image: Image, located: Located) -> None:
    """Tiles above the top row would go unreported. One may just be on its way into a full tray."""
    rows = located.grid.rows
    full = np.flatnonzero(located.seated.reshape(TRAYS, rows).all(1)).tolist()
    above = centres([Slot(tray + 1, rows + 1) for tray in full])
    if len(full) > 1 and (glimpse(located.grid.crops(image, above)).tile > 0.8).sum() > 1:
        raise refusal("seeing.advice.rows", rows=rows, more=rows + 1)


def tile_middles(located: Located) -> Points:
    """Grid points of `all_slots`, each moved onto its tile: a lens bends the grid, and tiles have play."""
    sights = located.sights
    return (
        centres(all_slots(located.grid.rows))
        + np.clip(sights.offset, -0.3, 0.3) * (sights.tile > 0.6)[:, None]
    )


def look_closely(image: Image, grid: Grid, points: Points) -> Sights:
    return averaged([see(grid.crops(image, points + nudge)) for nudge in NUDGES])
