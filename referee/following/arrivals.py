"""When each new tile went in, as nearly as the hands in front of the stand let anyone tell."""

from collections.abc import Collection, Mapping

from referee.board import TRAYS, Slot
from referee.following.pieces import Arrival, Stacks, likeliest
from referee.reading import LONG_REST_S, Odds, Reading
from referee.tiles import Tile

# A tile is still this long after it lands.
LANDING_S = 0.3
# A tile waits this long for a hand to uncover a tray, if that tray was hidden just before its own.
LONGEST_WAIT_S, QUICK_SUCCESSION_S = 0.6, 1.0


class Arrivals:
    def __init__(self, rows: int, stacks: Stacks) -> None:
        self._rows = rows
        # When each tray was last seen with no new tile.
        self._no_new_tile = dict.fromkeys(range(1, TRAYS + 1), 0.0)
        self.start_from(stacks)

    def start_from(self, stacks: Stacks) -> None:
        """Everything up to this stand is explained."""
        self._heights = [len(stack) for stack in stacks]
        # Where a new tile would first show in each tray.
        self._tops = [Slot(tray, min(height + 1, self._rows)) for tray, height in enumerate(self._heights, 1)]
        # When each strange slot first looked so.
        self._since: dict[Slot, float] = {}
        # When each tile first showed on top of a tray. It may be carried off before it is seen clearly.
        self._glimpses: dict[tuple[int, Tile | None], float] = {}
        # When a tray's next slot was last the only one around that moved, as it is while a tile lands.
        self._landings: dict[int, float] = {}

    def see(self, reading: Reading, strange: Mapping[Slot, Odds]) -> None:
        if strange or self._since:
            self._since = {
                slot: t for slot, t in self._since.items() if slot in strange or slot not in reading.slots
            } | {slot: self._since.get(slot, reading.t) for slot in strange}
        for top in self._tops:
            if top in strange:
                self._glimpses.setdefault((top.tray, likeliest(strange[top])), reading.t)
            elif top in reading.slots:
                if (under := strange.get(Slot(top.tray, top.row - 1))) and likeliest(under) is None:
                    # The tile under it seems gone too: a plain sleeve, or a tray in the air.
                    continue
                self._no_new_tile[top.tray] = reading.t
                self._landings.pop(top.tray, None)
            elif not reading.still and self._moves_alone(top, reading):
                self._landings.setdefault(top.tray, reading.t)

    def _moves_alone(self, slot: Slot, reading: Reading) -> bool:
        tray, row = slot
        around = (Slot(tray + right, row + up) for right in (-1, 0, 1) for up in (0, 1) if right or up)
        inside = [near for near in around if 1 <= near.tray <= TRAYS and near.row <= self._rows]
        return len(inside) > 1 and all(near in reading.slots for near in inside)

    def forget_glimpses(self, reading: Reading) -> None:
        """The stand is as it was, so a tile that is gone from a slot in view was only held there."""
        if self._glimpses:
            self._glimpses = {
                key: t for key, t in self._glimpses.items() if self._tops[key[0] - 1] not in reading.slots
            }

    def seen_for(self, slot: Slot, t: float) -> float:
        return t - self._since.get(slot, t)

    def unchecked_for(self, tray: int, t: float) -> float:
        """How long a new tile may have been in this tray unseen."""
        return t - self._no_new_tile[tray]

    def one_is_hidden_again(self, reading: Reading) -> bool:
        """A tile was glimpsed a moment ago, and is behind a hand now."""
        landed = (self._tops[tray - 1] for tray, t in self._landings.items() if reading.t - t < LONG_REST_S)
        return any(top not in reading.slots and not self._moves_alone(top, reading) for top in landed) or any(
            slot not in reading.slots
            and slot.row > self._heights[slot.tray - 1]
            and reading.t - t < LONG_REST_S
            for slot, t in self._since.items()
        )

    def one_may_have_come_first(self, new: Collection[Slot], reading: Reading) -> bool:
        """Another tray was covered before any of these new tiles could have gone in, and still is."""
        if any(self.seen_for(slot, reading.t) >= LONGEST_WAIT_S for slot in new):
            return False
        earliest = min(self._no_new_tile[slot.tray] for slot in new)
        return any(
            top not in reading.slots and 0 < earliest - self._no_new_tile[top.tray] < QUICK_SUCCESSION_S
            for top in self._tops
        )

    def of(self, slot: Slot, odds: Odds, source: int, t: float) -> Arrival:
        """For the new tile in `slot`, whose tray stood at `source` before any Swap."""
        by = self._since.get(slot, t)
        if source != slot.tray and (glimpsed := self._glimpses.get((source, likeliest(odds)))):
            return Arrival(min(self._no_new_tile[source], glimpsed), min(glimpsed, by), source)
        if source in self._landings and self._landings[source] <= by:
            by = self._landings[source]
            return Arrival(max(self._no_new_tile[source], by - LANDING_S), by)
        return Arrival(min(self._no_new_tile[source], by), by)
