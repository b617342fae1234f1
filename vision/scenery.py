"""Things behind a clear tray that look like a tile. They would keep the tray from ever seeming at rest."""

from referee.board import Slot
from referee.reading import Odds

# A tile in someone's fingers does not hang over an empty slot for this long.
_LASTING_S = 2.5
# And it reads plainly.
_PLAIN = 0.9


class Scenery:
    def __init__(self) -> None:
        self._floating_since: dict[Slot, float] = {}
        self._known: set[Slot] = set()

    def taken_out(self, t: float, odds: dict[Slot, Odds]) -> dict[Slot, Odds]:
        """The odds, with lone lookalikes that hang over an empty slot read as empty.

        Lower rows come first.
        """
        clean = dict(odds)

        def emptiness(slot: Slot) -> float | None:
            return clean[slot].get(None, 0.0) if slot in clean else None

        for slot, chances in odds.items():
            here = chances.get(None, 0.0)
            below = emptiness(Slot(slot.tray, slot.row - 1)) if here < _PLAIN else 0.0
            above = emptiness(Slot(slot.tray, slot.row + 1))
            if below is not None and below < 0.5:
                self._floating_since.pop(slot, None)
                self._known.discard(slot)
            elif below is not None and (above is None or above > 0.5):
                since = self._floating_since.setdefault(slot, t)
                if max(chances.values()) < _PLAIN or t - since >= _LASTING_S:
                    self._known.add(slot)
            if slot in self._known:
                clean[slot] = {None: 1.0}
        return clean
