"""Noticing from the first tiles of a video that it is in a mirror."""

from collections.abc import Iterable

from referee.board import TRAYS, Slot
from vision.fit import mirror_evidence
from vision.grid import Grid, Image, centres

# Log-odds that turn the grid round, which two vague tiles cannot reach, and that close the question.
_MIRRORED, _SETTLED = 4.0, 12.0


class MirrorWatch:
    def __init__(self, settled: bool) -> None:
        self._odds = -2 * _SETTLED if settled else 0.0
        self._asked: set[Slot] = set()
        # A mirror that is noticed late must not renumber the trays in the middle of a game.
        self._reversed = False

    @property
    def settled(self) -> bool:
        return self._odds < -_SETTLED

    def notices(self, image: Image, grid: Grid, tiles: Iterable[Slot]) -> bool:
        """Whether these tiles show that the grid must be turned round."""
        fresh = [slot for slot in tiles if slot not in self._asked]
        self._asked.update(fresh)
        self._odds += mirror_evidence(image, grid, centres(fresh))
        if self._odds <= _MIRRORED:
            return False
        self._reversed ^= len(self._asked) > len(fresh)
        self._odds, self._asked = -self._odds, set()
        return True

    def as_played(self, slot: Slot) -> Slot:
        return Slot(TRAYS + 1 - slot.tray, slot.row) if self._reversed else slot

    def stand_emptied(self) -> None:
        self._reversed = False
