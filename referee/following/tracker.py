"""Follows the physical stand from reading to reading. It knows gravity and the tile list, and no rule."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from referee.board import TRAYS, Slot
from referee.following import readiness, rebuilding
from referee.following.arrivals import Arrivals
from referee.following.blind_spots import BlindSpots
from referee.following.fitting import MAY_BE, Base, Fit
from referee.following.pieces import Piece, Stacks, likeliest, placed
from referee.following.putting_back import PUT_BACK, best_of
from referee.following.steps import Dropped, Order, Pushed, Rebuilt, Swapped, action_of, orders
from referee.following.view import View, arm_along, emptiness, hand_at_a_corner, hidden_alone, in_the_clear
from referee.reading import BRIEF_REST_S, LASTING_REST_S, LONG_REST_S, Odds, Reading
from referee.tiles import Action

EMPTY: Stacks = ((),) * TRAYS
ALL_TRAYS = range(1, TRAYS + 1)
# A Swap or a repair takes out no more trays than this at once.
MOST_IN_THE_AIR = 2
# When more trays than this change at once, the camera is a likelier culprit than a player.
MOST_TAMPERED = 3
# An arm on the table hides no more rows than this.
SLEEVE_ROWS = 2
# A hand that points down hides at least this many.
HAND_ROWS = 3
# Nobody holds a tile still in front of a slot for this long.
LONGEST_HOVER_S = 5.0
# A tray hidden for this long may have been given a tile before a Swap that is only now complete.
QUICKEST_SWAP_S = 1.5


class Change(NamedTuple):
    """First `rebuilt`, then the deeds in one of the `orders`."""

    rebuilt: Rebuilt | None = None
    orders: Sequence[Order] = ((),)


class Tracker:
    def __init__(self, rows: int, stacks: Stacks) -> None:
        self.rows = rows
        self.stacks = stacks
        self.pieces = placed(stacks)
        # Whether the last reading showed nothing that the known stand leaves unexplained.
        self.agrees = False
        # The last tile dropped, until something else happens.
        self._actor: Piece | None = None
        # The stand before that tile, should it turn out to have been only held in front of its slot.
        self._before_drop: Base | None = None
        # Until then, not even a rest proves that it was let go.
        self._held_until = 0.0
        # Trays never seen empty: whatever is in them was there before the camera.
        self._unseen = set() if self.pieces else set(ALL_TRAYS)
        self._misread: dict[Slot, Odds] = {}
        self._arrivals = Arrivals(rows, stacks)
        self._last = Reading(0.0, {})
        self._handled: set[int] = set()
        self._away_since: dict[int, float] = {}
        self._blind = BlindSpots()
        # The first rest at which the stand showed something that is still unexplained.
        self._puzzled_since: float | None = None

    def see(self, reading: Reading, goals: Sequence[Base], finished: bool) -> Change | None:
        """What has changed, once that is sure. `goals` are stands that people may be putting back."""
        self._note_second_looks(reading)
        pieces, misread = self.pieces, self._misread
        strange = {
            slot: odds
            for slot, odds in reading.slots.items()
            if not (pieces[slot].shows_in(odds) if slot in pieces else odds.get(None, 0.0) >= 0.5)
            and misread.get(slot) != odds
        }
        self._blind.see(reading, calm=not strange)
        self._arrivals.see(reading, strange, self._blind.now)
        in_view = {slot.tray for slot in reading.slots}
        if len(in_view) > MOST_IN_THE_AIR:
            self._handled |= set(ALL_TRAYS) - in_view
        self._handled = {t for t in self._handled if (t, 1) in strange or (t, 1) not in reading.slots}
        if self._unseen:
            self._unseen -= {slot.tray for slot in reading.slots if slot.row == 1 and slot not in strange}
        self.agrees = not strange
        change = self._explain(reading, strange, goals, finished) if strange else None
        if reading.still and (self.agrees or self._puzzled_since is None):
            self._puzzled_since = None if self.agrees else reading.t
        if self.agrees:
            self._away_since = {t: s for t, s in self._away_since.items() if Slot(t, 1) not in reading.slots}
            self._arrivals.forget_glimpses(reading)
            self._look(reading)
        return change

    def reconsider(self) -> None:
        """A person has changed a name or a goal, so what passed for a misreading may not be one."""
        self._misread = {}

    def _note_second_looks(self, reading: Reading) -> None:
        """If nothing has moved since the last reading, a tile that reads otherwise is still the same tile."""
        last, self._last = self._last, reading
        # A tapped move takes no time: its two readings are a before and an after, not two looks.
        if reading.still < last.still or not 0 < round(reading.t - last.t, 2) <= reading.still:
            return
        for slot, piece in self.pieces.items():
            before, now = last.slots.get(slot), reading.slots.get(slot)
            if before and now and piece.shows_in(before) and not piece.shows_in(now):
                piece.disguise = likeliest(now)

    def _explain(
        self, reading: Reading, strange: dict[Slot, Odds], goals: Sequence[Base], finished: bool
    ) -> Change | None:
        view = View(reading, self.pieces, self.rows, self._handled)
        if self._unseen:
            shown = list(filter(view.shows_tile, strange))
            if len(shown) > 1 and any(slot.tray in self._unseen for slot in shown):
                return self._rebuild(reading, view, ALL_TRAYS, ())
        if self._emptied(reading, view, finished):
            return self._commit(EMPTY, Change(Rebuilt(EMPTY)))

        bases = [Base(self.stacks, self._actor), *(goal._replace(cost=PUT_BACK) for goal in goals)]
        if self._before_drop and self._actor and (not self._actor.rested or reading.t < self._held_until):
            bases.append(self._before_drop)
        fit = best_of(view, bases, patient=True)
        if away := readiness.trays_in_the_air(fit, view):
            if not self._waited_enough(reading, away, bool(fit.new_slots)):
                return None
            fit = best_of(view, bases, patient=False)

        changed = readiness.changed_slots(fit, self.pieces)
        if any(view.at(home) is None for _, home in readiness.doubles(fit, view)):
            return None
        watched = any(map(self._arrivals.seen_to_fall, fit.new_slots))
        if trays := readiness.unexplained_trays(fit, view, watched):
            return self._rebuild(reading, view, trays | {slot.tray for slot in changed}, goals)
        if not changed:
            self._excuse(
                {slot: odds for slot, odds in strange.items() if view.at(slot) or slot in self.pieces}
            )
            return None
        if self._awaits_a_hidden_tile(fit, view, reading, bool(goals)):
            return None
        return self._follow(fit, view, reading) if self._ready(fit, view, reading, changed) else None

    def _emptied(self, reading: Reading, view: View, finished: bool) -> bool:
        held = [tray for tray in ALL_TRAYS if self.stacks[tray - 1]]
        if len(held) <= (0 if finished else MOST_IN_THE_AIR) or any(map(view.shows_tile, reading.slots)):
            return False
        bare = set(filter(view.shows_nothing, held))
        if len(bare) < len(held):
            # A pattern in the room can pass for a hand. More tiles must have gone than a sleeve could hide.
            gone = [slot for slot in self.pieces if slot.tray in bare]
            return (
                len(bare) > MOST_IN_THE_AIR
                and max(slot.row for slot in gone) > (0 if finished else SLEEVE_ROWS)
                and reading.still >= LONG_REST_S
            )
        # With a tray or two still in the air, the rest are empty all the same.
        wait = LONG_REST_S if finished or len(bare - view.unsteady) > MOST_IN_THE_AIR else LASTING_REST_S
        return reading.still >= (wait if view.unsteady else BRIEF_REST_S)

    def _long_enough(self, reading: Reading) -> bool:
        """A long rest, or a brief one after a lasting puzzle: brisk players never give a long one."""
        puzzled_for = 0.0 if self._puzzled_since is None else reading.t - self._puzzled_since
        return reading.still >= (BRIEF_REST_S if puzzled_for >= LASTING_REST_S else LONG_REST_S)

    def _waited_enough(self, reading: Reading, away: set[int], new_tiles: bool) -> bool:
        """Whether trays that show nothing are back in the base, and so really are empty."""
        self._away_since = {tray: self._away_since.get(tray, reading.t) for tray in away}
        if new_tiles and reading.still and self._may_have_pushed_itself_out(away):
            # Nobody plays on in the middle of a Swap.
            return True
        if new_tiles and reading.t - max(self._away_since.values()) >= LASTING_REST_S:
            return True
        return reading.still >= LASTING_REST_S and not away & reading.lifted

    def _may_have_pushed_itself_out(self, away: set[int]) -> bool:
        actor = self._actor
        alone = all(self.stacks[tray - 1] == (actor,) for tray in away)
        return bool(actor and alone and actor.chance_of(Action.PUSH) > MAY_BE)

    def _awaits_a_hidden_tile(self, fit: Fit, view: View, reading: Reading, disputed: bool) -> bool:
        """Whether something that a hand is hiding may have happened before what the fit shows."""
        if fit.new_slots:
            return (
                self._arrivals.one_is_hidden_again(reading)
                or self._arrivals.one_may_have_come_first(fit, reading)
                or any(
                    Slot(tray, 1) not in reading.slots and reading.t - t < LASTING_REST_S
                    for tray, t in self._away_since.items()
                )
            )
        # The last tile may be done with, if it could swap two empty trays or was a foul.
        if fit.swaps == ((),) or not (disputed or fit.base.stacks.count(()) >= 2):
            return False
        return reading.still < LONG_REST_S and any(
            self._arrivals.unchecked_for(fit.trays[tray - 1].source, reading.t) > QUICKEST_SWAP_S
            for tray in readiness.hidden_tops(fit, view, self._blind.now)
            if fit.trays[tray - 1].source == tray
        )

    def _ready(self, fit: Fit, view: View, reading: Reading, changed: set[Slot]) -> bool:
        hidden = {slot for slot in changed if view.at(slot) is None}
        if fit.swaps[0] and not fit.surprising and reading.still >= LONG_REST_S:
            # Tiles that show in their new tray have left the old one, whatever shows there.
            hidden &= {*placed(fit.kept), *fit.new_slots}
        # Slots that glare hides for good must not hold up a Swap or a Push that the others show.
        blind = self._blind.now
        glare = self._long_enough(reading) or all(hidden_alone(reading, slot, blind) for slot in hidden)
        spare = glare and (len(changed) > 2 or hidden <= blind) and hidden.isdisjoint(fit.new_slots)
        if len(hidden) > spare * max(1, len(hidden & blind)):
            return False
        if not all(self._let_go(slot, reading) for slot in readiness.may_be_held(fit)):
            return False
        if fit.base.stacks == self.stacks and not fit.surprising:
            return True
        trays = {slot.tray for slot in changed}
        steady = trays.isdisjoint(view.unsteady) and all(view.at(Slot(tray, 1)) for tray in trays)
        unseen = (*readiness.hidden_tops(fit, view), *readiness.under_an_arm(fit, view))
        if fit.surprising and any(fit.swaps[0] or tray in trays for tray in unseen):
            # The tile that asked for it may be behind a hand: a Swap tile in any tray, a Push in its own.
            steady = False
        return reading.still >= (BRIEF_REST_S if steady else LASTING_REST_S)

    def _let_go(self, slot: Slot, reading: Reading) -> bool:
        """Whether a new tile is in its tray, and not in a hand before it."""
        if self._arrivals.seen_for(slot, reading.t) >= LONGEST_HOVER_S:
            return True
        if self._arrivals.came_from_the_side(slot):
            return False
        unseen_fall = self._arrivals.showed_without_a_fall(slot)
        if unseen_fall:
            signs = self._arrivals.may_be_held_from_the_side(slot) + (not self._arrivals.stirred_above(slot))
            if reading.still < (0, BRIEF_REST_S, LONG_REST_S)[signs]:
                return False
        no_hand, fell = self._blind.now, self._arrivals.seen_to_fall(slot)
        if unseen_fall and reading.still < LONG_REST_S:
            no_hand = self._blind.apart_from_hands(reading)
        if reading.still and fell:
            # What was covered well before it fell is not covered by its hand.
            no_hand = no_hand | self._blind.hidden_for(LONG_REST_S, reading.t)
            higher = {min(slot.row + HAND_ROWS, self.rows), self.rows}
            if all((slot.tray, row) in reading.slots for row in higher):
                # A hand that had lowered it would reach higher.
                no_hand.add(Slot(slot.tray, slot.row + 1))
        rested = reading.still >= (LONG_REST_S if unseen_fall else BRIEF_REST_S)
        return in_the_clear(reading, slot, no_hand) and (
            fell or rested or not hand_at_a_corner(reading, slot, no_hand)
        )

    def _follow(self, fit: Fit, view: View, reading: Reading) -> Change:
        company = list(placed(fit.base.stacks).values())
        new: dict[Slot, Piece] = {}
        uncovered = self._arrivals.an_empty_tray_was_just_uncovered(reading.t)
        for slot in fit.new_slots:
            odds = view.at(slot)
            assert odds
            arrival = self._arrivals.of(slot, odds, fit.trays[slot.tray - 1], reading.t)
            if uncovered and readiness.may_have_swapped_in(fit, view, slot.tray):
                arrival = arrival._replace(maybe_elsewhere=True)
            new[slot] = Piece(odds, arrival, [*company, *new.values()])
        stacks = tuple(
            (*kept, *(piece for slot, piece in new.items() if slot.tray == tray))
            for tray, kept in enumerate(fit.kept, 1)
        )
        ways = orders(fit, new, self.rows, self._arrivals.moves)
        self._learn_icons(fit.base, ways[0])
        rebuilt = Rebuilt(fit.base.stacks, put_back=True) if fit.base.stacks != self.stacks else None
        if any(map(self._arrivals.showed_without_a_fall, new)):
            self._held_until = reading.t + LONGEST_HOVER_S
        change = self._commit(stacks, Change(rebuilt, ways))
        match ways[0]:
            case ():
                self._actor = fit.base.actor
            case (Dropped(),):
                self._before_drop = fit.base._replace(cost=PUT_BACK, retracts=True)
        return change

    def _learn_icons(self, base: Base, order: Order) -> None:
        """What follows a tile is evidence for its icon, the hardest part to read."""
        for step in order:
            if isinstance(step, Pushed | Swapped) and step.by:
                step.by.acted(action_of(step))
        if base.actor and order and isinstance(order[0], Dropped):
            alone = (base.actor,) in base.stacks
            obliged = {Action.PUSH: not alone, Action.SWAP: base.stacks.count(()) < 2}
            base.actor.did_not_act([action for action in obliged if obliged[action]])

    def _rebuild(
        self, reading: Reading, view: View, trays: Collection[int], goals: Sequence[Base]
    ) -> Change | None:
        lasting = reading.still >= LASTING_REST_S
        make_do, blind = bool(self._unseen) or self._long_enough(reading), self._blind.now

        def will_not_show(slot: Slot) -> bool:
            return lasting or (make_do and (slot in blind or hidden_alone(reading, slot, blind)))

        if not all(view.at(Slot(tray, 1)) or will_not_show(Slot(tray, 1)) for tray in ALL_TRAYS):
            # What is missing may be in a tray that is out of sight.
            return None
        gone = [slot for slot in self.pieces if view.at(slot) and not view.shows_tile(slot)]
        if not lasting and any(
            arm_along(reading, slot.row, blind) or not in_the_clear(reading, slot, blind) for slot in gone
        ):
            # A plain sleeve can pass for empty slots, beside those that its hand covers.
            return None
        counted = rebuilding.heights(view, self.stacks, trays, insist=will_not_show)
        if (
            counted is None
            or reading.still < BRIEF_REST_S
            or not (lasting or view.unsteady.isdisjoint(trays))
        ):
            return None
        slots = [
            Slot(tray, row) for tray in trays for row in range(1, min(counted[tray - 1] + 1, self.rows) + 1)
        ]
        # Bad light would spoil more than one tray.
        one = len(trays) == 1
        clear = all(view.shows_clearly(slot) or (one and self._has_stayed(view, slot)) for slot in slots)
        if not (clear or make_do):
            return None

        present = list(self.pieces.values())
        missing = {
            piece: None for goal in goals for piece in placed(goal.stacks).values() if piece not in present
        }
        stacks = rebuilding.rebuild(view, self.stacks, trays, counted, missing, reading.t)
        if stacks == self.stacks:
            self._excuse({slot: reading.slots[slot] for slot in slots if slot in reading.slots})
            return None
        new = {slot: p for slot, p in placed(stacks).items() if p not in present and p not in missing}
        by_hand = clear and len(trays) <= MOST_TAMPERED
        for (tray, row), piece in new.items():
            if len(new) == 1 and row == len(stacks[tray - 1]):
                before = (*stacks[: tray - 1], stacks[tray - 1][:-1], *stacks[tray:])
                return self._commit(stacks, Change(Rebuilt(before, by_hand), [(Dropped(piece, tray),)]))
        return self._commit(stacks, Change(Rebuilt(stacks, by_hand and not new)))

    def _has_stayed(self, view: View, slot: Slot) -> bool:
        odds = view.at(slot)
        return bool(odds and slot in self.pieces and self.pieces[slot].shows_in(odds))

    def _excuse(self, misread: dict[Slot, Odds]) -> None:
        self._misread |= misread
        self.agrees = True

    def _commit(self, stacks: Stacks, change: Change) -> Change:
        self.stacks, self.pieces, self.agrees = stacks, placed(stacks), True
        self._arrivals.start_from(stacks)
        self._actor = _likeliest_actor(change.orders)
        self._before_drop = self._puzzled_since = None
        self._unseen, self._misread, self._away_since = set(), {}, {}
        return change

    def _look(self, reading: Reading) -> None:
        news = False
        for slot, piece in self.pieces.items():
            odds = reading.slots.get(slot)
            if odds is None or piece.needs_no_look(odds) or emptiness(odds) >= 0.5:
                continue
            if reading.still >= LONG_REST_S or in_the_clear(reading, slot, self._blind.now):
                news |= piece.look(odds, reading.still)
        if news:
            for piece in self.pieces.values():
                if not piece.known:
                    piece.rename()


def _likeliest_actor(ways: Sequence[Order]) -> Piece | None:
    """Of the tiles that may have come last, the one that a Swap or a Push would most likely belong to."""
    if not (ways[0] and isinstance(ways[0][-1], Dropped)):
        return None
    last = [order[-1].piece for order in ways if isinstance(order[-1], Dropped)]
    return max(last, key=lambda piece: piece.tile.action in (Action.SWAP, Action.PUSH))
