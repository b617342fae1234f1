"""When each new tile went in, as nearly as the hands in front of the stand let anyone tell."""

from collections.abc import Mapping, Set
from math import inf

from referee.board import TRAYS, Slot
from referee.following.fitting import Fit, TrayFit
from referee.following.pieces import Arrival, Stacks, likeliest
from referee.following.steps import TrayMoves
from referee.following.view import hand_at_a_side
from referee.reading import LASTING_REST_S, LONG_REST_S, Landing, Odds, Reading
from referee.tiles import Tile

# A tile is still this long after it lands.
LANDING_S = 0.3
# A tile that is seen on its way down lands about this much later.
FALL_S = 0.12
# A tile waits this long for a hand to uncover a tray, if that tray was hidden just before its own.
LONGEST_WAIT_S, QUICK_SUCCESSION_S = 0.6, 1.0
# One drop's hand seldom hides a tray for longer than this.
SLOWEST_DROP_S = 2.0
# A tile that falls into its slot can be read within this long.
SETTLING_S = 0.6
# The camera's next look comes later than this.
ONE_LOOK_S = 0.1


class Arrivals:
    def __init__(self, rows: int, stacks: Stacks) -> None:
        self._rows = rows
        # When each tray was last seen with no new tile.
        self._no_new_tile = dict.fromkeys(range(1, TRAYS + 1), 0.0)
        # When the top of each tray was then first covered. Nothing is reported in between if nothing moves.
        self._covered: dict[int, float] = {}
        # When the slot above that was last covered.
        self._covered_above: dict[int, float] = {}
        # When anything higher up in the tray was last covered.
        self._covered_higher: dict[int, float] = {}
        self._lifted: frozenset[int] = frozenset()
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
        self._stirred: dict[int, float] = {}
        # What the camera saw of each new tile before it could read it, and when it said so.
        self._landings: dict[Slot, tuple[float, Landing]] = {}
        # New tiles that have had a covered slot beside them, at rest.
        self._touched: set[Slot] = set()
        # Play has gone on beside these, so no hand makes them seem lifted. They were swapped, most likely.
        self._odd_looking = self._lifted
        # Since each tray last showed as it was: those with something at the top, and at the bottom.
        self._reached_over: set[int] = set()
        self._reached_under: set[int] = set()
        # When an empty tray last came back into view, after longer than a drop takes.
        self._uncovered = -inf
        self.moves = TrayMoves({}, {})

    def see(self, reading: Reading, strange: Mapping[Slot, Odds], blind: Set[Slot]) -> None:
        if strange or self._since:
            self._since = {
                slot: t for slot, t in self._since.items() if slot in strange or slot not in reading.slots
            } | {slot: self._since.get(slot, reading.t) for slot in strange}
        for slot, landing in reading.landings.items():
            self._landings.setdefault(slot, (reading.t, landing))
        self._landings = {slot: landing for slot, landing in self._landings.items() if slot in self._since}
        self._touched &= self._since.keys()
        if reading.still:
            self._touched.update(top for top in self._tops if top in strange and hand_at_a_side(reading, top))
        self._lifted, self._odd_looking = reading.lifted, self._odd_looking & reading.lifted
        for top in self._tops:
            bottom = Slot(top.tray, 1)
            self._note_reach(top, bottom, reading, strange)
            if top != bottom and bottom in strange:
                self.moves.disturbed.setdefault(top.tray, reading.t)
            elif top != bottom and bottom in reading.slots:
                self.moves.in_place[top.tray] = reading.t
                self.moves.disturbed.pop(top.tray, None)
            self._covered.setdefault(top.tray, reading.t)
            if Slot(top.tray, top.row + 1) not in reading.slots:
                self._covered_above[top.tray] = reading.t
            elif top in blind:
                # Only glare or a pattern covers it so far.
                self._covered[top.tray] = reading.t
            higher = range(top.row + 1, self._rows + 1)
            if not higher or any((top.tray, row) not in reading.slots for row in higher):
                self._covered_higher[top.tray] = reading.t
            if top in strange:
                self._glimpses.setdefault((top.tray, likeliest(strange[top])), reading.t)
            elif top in reading.slots:
                if top.tray in self._lifted - self._odd_looking or _floats(top, reading, strange):
                    # Its emptiness tells nothing: a plain sleeve, a tray in the air, or a hidden Push.
                    continue
                self._no_new_tile[top.tray] = reading.t
                self._stirred.pop(top.tray, None)
                hidden_for = reading.t - self._covered.pop(top.tray)
                if top == bottom and hidden_for > SLOWEST_DROP_S:
                    self._uncovered = reading.t
            elif not reading.still and self._moves_alone(top, reading):
                self._stirred.setdefault(top.tray, reading.t)

    def _note_reach(self, top: Slot, bottom: Slot, reading: Reading, strange: Mapping[Slot, Odds]) -> None:
        if top in strange or top not in reading.slots:
            self._reached_over.add(top.tray)
        elif bottom not in reading.slots:
            self._reached_under.add(top.tray)
        elif bottom not in strange:
            self._reached_over.discard(top.tray)
            self._reached_under.discard(top.tray)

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

    def _first_read(self, slot: Slot, t: float) -> float:
        """As a tile. While its tray was out for a Swap, the slot may have looked strange for longer."""
        return self._landings[slot][0] if slot in self._landings else self._since.get(slot, t)

    def seen_to_fall(self, slot: Slot) -> bool:
        return slot in self._landings and self._landings[slot][1].falling is not None

    def showed_without_a_fall(self, slot: Slot) -> bool:
        return slot in self._landings and not self.seen_to_fall(slot)

    def stirred_above(self, slot: Slot) -> bool:
        """Something was higher up in its tray, as a tile is on its way down."""
        since = self._covered.get(slot.tray, 0.0) - QUICK_SUCCESSION_S
        return self._covered_higher.get(slot.tray, -inf) >= since

    def may_be_held_from_the_side(self, slot: Slot) -> bool:
        """Fingers from beside the stand cover no slot, and a hand that has rested may then pass for empty."""
        return slot.tray in (1, TRAYS) or slot in self._touched

    def came_from_the_side(self, slot: Slot) -> bool:
        """Nothing passed above it, so a hand the colour of the wall may hold it."""
        if slot.row <= self._heights[slot.tray - 1]:
            # To push the old tile out, it would first have lain on top of it.
            return slot.tray in self._reached_under - self._reached_over
        if not self.showed_without_a_fall(slot) or slot.tray not in self._covered:
            return False
        covered, read = self._covered[slot.tray], self._landings[slot][0]
        return self._covered_above.get(slot.tray, 0.0) < covered < read - SETTLING_S

    def unchecked_for(self, tray: int, t: float) -> float:
        """How long a new tile may have been in this tray unseen."""
        return t - self._no_new_tile[tray]

    def an_empty_tray_was_just_uncovered(self, t: float) -> bool:
        return t - self._uncovered < QUICK_SUCCESSION_S

    def one_is_hidden_again(self, reading: Reading) -> bool:
        """A tile was glimpsed a moment ago, and is behind a hand now."""
        landed = (self._tops[tray - 1] for tray, t in self._stirred.items() if reading.t - t < LONG_REST_S)
        return any(top not in reading.slots and not self._moves_alone(top, reading) for top in landed) or any(
            slot not in reading.slots
            and slot.row > self._heights[slot.tray - 1]
            and reading.t - t < LONG_REST_S
            for slot, t in self._since.items()
        )

    def one_may_have_come_first(self, fit: Fit, reading: Reading) -> bool:
        """Another tray was covered before any of the new tiles could have gone in, and still is."""
        shown = min(self._first_read(slot, reading.t) for slot in fit.new_slots)
        # A Swap shows only when both trays are back, and the hands begin to leave only then.
        waited = reading.t - (max(shown, *self._since.values()) if fit.swaps[0] else shown)
        if waited >= LONGEST_WAIT_S:
            return False
        sources = {fit.trays[slot.tray - 1].source for slot in fit.new_slots}
        earliest = min(self._covered.get(tray, reading.t) for tray in sources)
        # One arm may have covered both at once. That is every drop, so it counts only if the arm stayed,
        # or for one more look if it was slow.
        stayed = reading.t - earliest > (SETTLING_S if waited < ONE_LOOK_S else SLOWEST_DROP_S)
        least = -LANDING_S if stayed else 0
        return any(
            top not in reading.slots and least < earliest - self._covered[top.tray] < QUICK_SUCCESSION_S
            for top in self._tops
        )

    def of(self, slot: Slot, odds: Odds, account: TrayFit, t: float) -> Arrival:
        """For the new tile in `slot`, given what has happened to its tray."""
        arrival = self._between(slot, odds, account, t)
        return arrival._replace(covered_for=arrival.by - self._covered.get(account.source, arrival.by))

    def _between(self, slot: Slot, odds: Odds, account: TrayFit, t: float) -> Arrival:
        source, by = account.source, self._since.get(slot, t)
        if source != slot.tray and (glimpsed := self._glimpses.get((source, likeliest(odds)))):
            return Arrival(min(self._no_new_tile[source], glimpsed), min(glimpsed, by), source)
        after = min(self._no_new_tile[source], by)
        # A Swap or a Push also brings a tile down into a slot.
        if source == slot.tray and not account.pushed and slot in self._landings:
            return _seen_to_land(*self._landings[slot], after, self._covered.get(source, after))
        stirred = self._stirred.get(source)
        # A fingertip on its way to another tray stirs a top slot just as a tile does.
        if stirred is None or stirred > by or self._tops[source - 1].row == self._rows:
            return Arrival(after, by)
        if slot.row > len(account.kept) + 1:
            # That was the tile under this one landing.
            return Arrival(stirred, by)
        return Arrival(max(after, stirred - LANDING_S), stirred)


def _floats(top: Slot, reading: Reading, strange: Mapping[Slot, Odds]) -> bool:
    """The tile that was under this slot does not show."""
    under = Slot(top.tray, top.row - 1)
    return under in strange or (under.row > 0 and under not in reading.slots)


def _seen_to_land(t: float, landing: Landing, after: float, covered: float) -> Arrival:
    by = t - landing.seated
    if landing.falling is None:
        if landing.seated >= SETTLING_S:
            # It took long to be read after that one glimpse, so a hand may have passed for it.
            return Arrival(min(after, by), t)
        # Its own hand would have shown it, so in a quick exchange it likelier went in behind another's arm.
        return Arrival(min(after, by), by, hint=by - FALL_S if by - after < LONG_REST_S else None)
    falling = t - landing.falling
    # The longer arms move about before a slot, the likelier one of them is to pass for its tile.
    # But no arm stays for long: then it was a pattern in the room that hid the slot.
    if not QUICK_SUCCESSION_S <= falling - covered <= LASTING_REST_S:
        after = max(after, falling)
    return Arrival(min(after, by), by, hint=min(falling + FALL_S, by))
