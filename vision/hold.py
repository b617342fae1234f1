"""All that is known through one position of the stand. A knock throws it away."""

from referee.board import TRAYS, Slot
from vision.empty_looks import EmptyLooks
from vision.grid import Grid, Image
from vision.landings import Landings
from vision.rest import Rest
from vision.scenery import Scenery
from vision.slot_reader import SlotReader
from vision.slot_watch import SlotWatch
from vision.thumbnails import Cells, difference, thumbnail

# A tile that is let go has landed after this long.
_FALL_S = 0.35


class Hold:
    def __init__(self, t: float, image: Image, grid: Grid, reader: SlotReader) -> None:
        self.rest = Rest(t, thumbnail(image, grid))
        self.slots = SlotWatch(t, grid.rows, reader)
        self.empty_looks = EmptyLooks(self.rest.latest)
        self.scenery = Scenery()
        self.landings = Landings()
        self.moved_at = t
        self._size = TRAYS * grid.rows
        self.tiles: list[Slot] = []
        # Trays whose tiles have gone since the last rest.
        self._cleared: set[int] = set()
        self.note_place()

    def is_shaking(self, t: float) -> bool:
        return bool(self.rest.settled(t).mean() < 0.6)

    def stirs_above(self, t: float) -> bool:
        """Something has just moved where tiles go in."""
        return bool(t - self.rest.changed_at[1:-1, -2:].max() < _FALL_S)

    def note_place(self) -> None:
        """The stand is known to be in its place just now."""
        self._in_place, self.tiles = self.rest.latest, [*self.slots.middles()] or self.tiles

    def note_rest(self, t: float) -> None:
        self.tiles, self._cleared = [], set()
        self.note_place()
        self.rest.remember()
        self.slots.remember(t, self.rest)

    def reframe(self, image: Image, grid: Grid) -> None:
        """The grid was adjusted a little."""
        self.rest.reframe(thumbnail(image, grid))
        self.slots.reframe()

    def seems_knocked(self) -> bool:
        """Hands change a few slots.

        A knock changes every tile, and most slots or the whole line of the base.
        """
        differs = self._differs()
        if self.tiles and sum(not differs[slot] for slot in self.tiles) >= min(2, len(self.tiles)):
            return False
        return bool(differs[1:-1, 1:-1].mean() > 0.6 or differs[1:-1, :2].any(1).sum() >= TRAYS - 1)

    def being_emptied(self) -> bool:
        """More trays have gone than a Swap takes. A base without its trays is not known for a stand."""
        odds = self.slots.odds()
        bottoms = (slot for slot in self.tiles if slot.row == 1 and slot in odds)
        self._cleared |= {slot.tray for slot in bottoms if odds[slot].get(None, 0.0) > 0.5}
        return len(self._cleared) > 2

    def top_is_in_place(self) -> bool:
        """Even while the light flickers."""
        return bool(self._differs(bands=False)[1:-1, -3:-1].mean() < 0.25)

    def _differs(self, bands: bool = True) -> Cells:
        return difference(self.rest.latest, self._in_place, bands=bands) > self.rest.threshold

    def base_altered(self) -> bool:
        """Since the last rest. It may have been an arm."""
        return bool(self.rest.altered()[1:-1, 0].sum() >= TRAYS - 2)

    def seems_askew(self) -> bool:
        """Slots that cannot be read and tiles that float are what a wrong grid would show."""
        odds, tiles = self.slots.odds(), self.slots.middles()
        floating = any(row > 1 and Slot(tray, row - 1) not in tiles for tray, row in tiles)
        return floating or len(odds) < self._size
