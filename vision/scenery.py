"""Things behind a clear tray that look like a tile. They would keep the tray from ever seeming at rest."""

from collections.abc import Callable

from referee.board import Slot
from referee.reading import Odds

# A tile in someone's fingers does not hang over an empty slot for this long.
_LASTING_S = 2.5
# And it reads plainly.
_PLAIN = 0.9
# A look is vague if no name stands out and the slot may be empty. Even a hard tile is surely a tile.
_MAYBE_EMPTY, _VAGUE = 0.01, 0.7


class Scenery:
    def __init__(self) -> None:
        self._floating_since: dict[Slot, float] = {}
        self._known: set[Slot] = set()
        # Those that were known when their tray filled up to them.
        self._reached: set[Slot] = set()
        # Whether each slot was vague from the start, before anything could have been dropped into it.
        self._vague_at_first: dict[Slot, bool] = {}

    def taken_out(
        self, t: float, odds: dict[Slot, Odds], as_when_empty: Callable[[Slot], bool]
    ) -> dict[Slot, Odds]:
        """The odds, with lone lookalikes that hang over an empty slot read as empty.

        So do slots that were vague from the start, while they still are, and lookalikes that a tray has
        filled up to, while they look as they did. Lower rows come first.
        """
        clean = dict(odds)

        def emptiness(slot: Slot) -> float | None:
            return clean[slot].get(None, 0.0) if slot in clean else None

        for slot, chances in odds.items():
            here = chances.get(None, 0.0)
            below = emptiness(Slot(slot.tray, slot.row - 1)) if here < _PLAIN else 0.0
            above = emptiness(Slot(slot.tray, slot.row + 1))
            topmost = above is None or above > 0.5
            if below is not None and below < 0.5:
                self._floating_since.pop(slot, None)
                self._reached |= self._known & {slot}
                self._known.discard(slot)
            elif below is not None and topmost:
                since = self._floating_since.setdefault(slot, t)
                if max(chances.values()) < _PLAIN or t - since >= _LASTING_S:
                    self._known.add(slot)
            vague = here >= _MAYBE_EMPTY and max(chances.values()) < _VAGUE
            patterned = self._vague_at_first.setdefault(slot, vague)
            stays = slot in self._reached and max(chances.values()) < _PLAIN and as_when_empty(slot)
            if slot in self._known or (topmost and (stays or (patterned and vague))):
                clean[slot] = {None: 1.0}
        return clean
