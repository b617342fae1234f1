"""Decides when a step that the tracker saw is announced: at once, at the next rest, or after a question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from referee import words
from referee.board import Slot
from referee.events import Event, Kind
from referee.following.arrivals import SLOWEST_DROP_S
from referee.following.doubt import Weighed, weigh
from referee.following.fitting import Base
from referee.following.log import Log
from referee.following.pieces import Piece, as_board
from referee.following.position import Position
from referee.following.steps import Dropped, Order, Pushed, Step, Swapped, action_of, order_cost
from referee.following.tracker import Change, Tracker
from referee.game import HAND
from referee.reading import LONG_REST_S, Reading
from referee.tiles import Action, Tile

# A tile believed this much is announced as it lands. One believed less waits for a look at rest.
CONFIDENT = 0.95
# Unless it is this sure whether a tile asks for a Swap, a Push or neither, the referee waits to see.
SURE_OF_ACTION = 0.8
# For a Swap or a Push, which will show at once. A single look at a clear icon gives 98%.
SURE_OF_DUE_ACTION = 0.975
# Two drops and a Push take at least this long.
QUICKEST_PUSH_S = 1.5
MOST_CHOICES = 4
MOST_ORDERS = 24


@dataclass(frozen=True, slots=True)
class Question:
    message: str
    slots: tuple[Slot, ...]
    choices: tuple[Tile, ...]
    # The piece whose name is asked. None when the question is which of the choices went in first.
    piece: Piece | None = None


@dataclass(slots=True)
class _Waiting:
    """Steps that were seen together, in each order that they may have had."""

    orders: Sequence[Order]
    in_known_order: bool = True
    # A drop among them that was announced before the others came into view.
    announced: Dropped | None = None

    def takes_in(self, later: Sequence[Order]) -> bool:
        """Learn from the steps seen next. True if they may have come earlier, and so now belong to these."""
        step, *more = later[0]
        if isinstance(step, Pushed | Swapped):
            self.orders = [order for order in self.orders if _asks_for(order[-1], step)] or self.orders
        if not isinstance(step, Dropped) or more or len(later) > 1:
            return False
        earlier = [(*order[:-1], step, order[-1]) for order in self.orders if _may_follow(order[-1], step)]
        if not earlier or len(self.orders) > MOST_ORDERS:
            return False
        self.orders = sorted([*((*order, step) for order in self.orders), *earlier], key=order_cost)
        return True


class Judge:
    def __init__(self, log: Log, tracker: Tracker) -> None:
        self.question: Question | None = None
        self._log, self._tracker = log, tracker
        self._waiting: list[_Waiting] = []
        self._last_piece: Piece | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def goals(self) -> list[Base]:
        """The stands that people may go back to: before a foul, or before a step that is not judged yet."""
        position = self._log.position
        if position.game.over:
            return []
        goals = [self._log.base(position.game.board)] if position.trouble else []
        if self._waiting:
            goals.append(self._log.base(position.stand)._replace(retracts=True))
        return goals

    def take(self, change: Change) -> None:
        if change.rebuilt:
            stand = self._log.position.stand
            if self._waiting and as_board(change.rebuilt.stacks, stand.rows) == stand:
                # It was taken back before it was judged, so it never happened.
                self._waiting, self.question = [], None
            else:
                self._waiting.append(_Waiting([(change.rebuilt,)]))
        if change.orders[0] and not (self._waiting and self._waiting[-1].takes_in(change.orders)):
            self._waiting.append(self._maybe_earlier(change.orders) or self._after_the_last(change.orders))

    def _after_the_last(self, orders: Sequence[Order]) -> _Waiting:
        """A tile that was hidden all through the last move and its action may have come before them."""
        last, new = self._last_piece, _dropped(orders[0])
        self._last_piece = max(new, key=lambda piece: piece.arrival.by, default=last)
        unseen = last and new and not self._log.last_drop and not self._waiting
        return _Waiting(
            orders, in_known_order=not (unseen and last and new[0].arrival.after < last.arrival.after)
        )

    def _maybe_earlier(self, orders: Sequence[Order]) -> _Waiting | None:
        """A tile that was hidden may have gone in before the one last announced, and that may matter."""
        if self._waiting or not self._log.last_drop or len(orders) > 1 or len(orders[0]) > 1:
            return None
        (before, last), (new,) = self._log.last_drop, orders[0]
        if not isinstance(new, Dropped) or not _may_follow(last, new):
            return None
        both = [(last, new), (new, last)]
        if _outcome(before, both[0]) == _outcome(before, both[1]):
            return None
        self._log.retract_last_drop()
        return _Waiting(both, announced=last)

    def answer(self, tile: Tile) -> None:
        assert self.question
        if self.question.piece:
            self.question.piece.tell(tile)
        else:
            head = self._waiting[0]
            index = _first_difference(head.orders)
            head.orders = [order for order in head.orders if _dropped(order)[index].tile == tile]

    def advance(self, reading: Reading, insist: bool = False) -> list[Event]:
        """Announce what can be. With `insist`, or once play has gone on, doubts are settled by guessing."""
        events: list[Event] = []
        while self._waiting:
            head = self._waiting[0]
            played_on = insist or any(not _is_action(s) for w in self._waiting[1:] for s in w.orders[0])
            if len(head.orders) > 1 and (question := self._choose_order(head, played_on)):
                patient = reading.still < LONG_REST_S and self._action_will_tell(head)
                return events if patient else events + self._ask(question)

            step, *rest = head.orders[0]
            played_on = played_on or not all(map(_is_action, rest))
            weighed = weigh(self._log.position, step, self._log.pieces_for(step))
            last = not rest and len(self._waiting) == 1
            if not insist and isinstance(step, Dropped) and _too_soon(step.piece, weighed, reading, last):
                return events
            piece = weighed.doubtful or (self._unknown_action(step, weighed, reading) if last else None)
            if piece and not played_on:
                patient = not weighed.doubtful and reading.still < LONG_REST_S
                return events if patient else events + self._ask(self._about(piece))

            self.question = None
            events += self._announce(step, head)
            head.orders = [tuple(rest)]
            if not rest:
                del self._waiting[0]
        return events

    def _announce(self, step: Step, head: _Waiting) -> list[Event]:
        if isinstance(step, Dropped) and (doubt := self._unseen_push(step)):
            self._log.turn_in_doubt = True
            return [*self._log.add_step(step, in_known_order=False), doubt]
        unplaced = isinstance(step, Dropped) and step.piece.arrival.maybe_elsewhere
        spared = unplaced and weigh(self._log.position, step, ()).verdict.foul
        events = self._log.add_step(step, head.in_known_order and not spared)
        if announced := head.announced:
            head.announced = None
            if step == announced:
                return []
            events.insert(0, Event(Kind.UNDO, words.came_later(announced.piece.tile)))
        if isinstance(step, Dropped) and step.piece.beliefs()[step.piece.tile] < CONFIDENT:
            return [replace(event, guess=True) if event.kind is Kind.PLACE else event for event in events]
        return events

    def _unseen_push(self, step: Dropped) -> Event | None:
        """A Push tile alone in a tray that was long hidden may have landed on a tile that nobody saw."""
        position, tile, arrival = self._log.position, step.piece.tile, step.piece.arrival
        alone = not position.stand.tray(step.tray)
        skipped = position.game.owed and not position.game.owed.optional
        if tile.action is not Action.PUSH or not alone or position.trouble or skipped:
            return None
        foul = bool(weigh(position, step, ()).verdict.foul)
        if arrival.covered_for > SLOWEST_DROP_S or (foul and arrival.by - arrival.after > QUICKEST_PUSH_S):
            return Event(Kind.UNSURE, words.maybe_pushed(tile, step.tray, foul), tray=step.tray)
        return None

    def _unknown_action(self, step: Step, weighed: Weighed, reading: Reading) -> Piece | None:
        """The tile, if it is unclear what it obliges its player to do. What they do next will tell."""
        if not isinstance(step, Dropped) or any(weighed.verdict) or self._log.position.game.over:
            return None
        owes = {Action.SWAP: Action.SWAP, Action.PUSH: Action.PUSH}.get
        beliefs = step.piece.beliefs()
        same = sum(
            belief for tile, belief in beliefs.items() if owes(tile.action) is owes(step.piece.tile.action)
        )
        # A Swap or a Push is due at once, so a smaller doubt is worth the wait, though not a question.
        due = owes(step.piece.tile.action) and reading.still < LONG_REST_S
        return step.piece if same < (SURE_OF_DUE_ACTION if due else SURE_OF_ACTION) else None

    def _choose_order(self, head: _Waiting, played_on: bool) -> Question | None:
        """Leave one order in `head`, or ask which it was."""
        outcomes = {order: _outcome(self._log.position, order) for order in head.orders}
        head.orders = sorted(head.orders, key=lambda order: outcomes[order].fouls)
        if len(set(outcomes.values())) > 1:
            index = _first_difference(head.orders)
            if index >= 0 and not played_on:
                pieces = list(dict.fromkeys(_dropped(order)[index] for order in head.orders))
                choices = tuple(piece.tile for piece in pieces)
                return Question(words.which_first(choices), self._slots_of(pieces), choices)
            head.in_known_order = False
        head.orders = head.orders[:1]
        return None

    def _action_will_tell(self, head: _Waiting) -> bool:
        """The tile that came last is about to show itself by its Swap or Push."""
        last = head.orders[0][-1]
        acts = isinstance(last, Dropped) and last.piece.tile.action in (Action.SWAP, Action.PUSH)
        return acts and len(self._waiting) == 1 and not self.question

    def _about(self, piece: Piece) -> Question:
        rivals = [tile for tile in piece.beliefs() if tile != piece.tile]
        choices = (piece.tile, *rivals)[:MOST_CHOICES]
        slots = self._slots_of([piece])
        return Question(words.which_tile(slots[0] if slots else None, choices), slots, choices, piece)

    def _slots_of(self, pieces: list[Piece]) -> tuple[Slot, ...]:
        slots = {piece: slot for slot, piece in self._tracker.pieces.items()}
        return tuple(slots[piece] for piece in pieces if piece in slots)

    def _ask(self, question: Question) -> list[Event]:
        asked, self.question = self.question, question
        if asked and asked.piece is question.piece and (asked.piece or asked.choices == question.choices):
            return []
        return [Event(Kind.UNSURE, question.message, tray=question.slots[0].tray if question.slots else None)]


def _too_soon(piece: Piece, weighed: Weighed, reading: Reading, last: bool) -> bool:
    """A foul or a win waits until the tile is surely in its tray, and a doubt for a better look."""
    if piece.rested or reading.t - piece.arrival.by >= LONG_REST_S:
        return False
    if not last:
        return any(weighed.verdict) and not reading.still
    return any(weighed.verdict) or bool(weighed.doubtful) or piece.beliefs()[piece.tile] < CONFIDENT


def _is_action(step: Step) -> bool:
    return isinstance(step, Pushed | Swapped)


def _asks_for(last: Step, action: Pushed | Swapped) -> bool:
    if not isinstance(last, Dropped) or last.piece.tile.action is not action_of(action):
        return False
    return isinstance(action, Swapped) or action.tray == last.tray


def _may_follow(last: Step, new: Dropped) -> bool:
    """Whether the step that was seen first may be a drop that really came second."""
    if not isinstance(last, Dropped) or last.tray == new.tray:
        return False
    return not last.piece.arrival.surely_before(new.piece.arrival)


def _dropped(order: Order) -> list[Piece]:
    return [step.piece for step in order if isinstance(step, Dropped)]


def _first_difference(orders: Sequence[Order]) -> int:
    """How many tiles went in before the orders part ways; -1 if they differ only in their actions."""
    for index, pieces in enumerate(zip(*map(_dropped, orders), strict=True)):
        if len(set(pieces)) > 1:
            return index
    return -1


class _Outcome(NamedTuple):
    calls: frozenset[tuple[Kind, str | None, Tile | None]]
    turn: int
    # Only once the bag is too low to fill them: from then on they decide who is skipped.
    hands: tuple[int, ...]

    @property
    def fouls(self) -> int:
        return sum(kind is Kind.ILLEGAL for kind, _, _ in self.calls)


def _outcome(position: Position, order: Order) -> _Outcome:
    """The fouls and the win that this order would bring, and who would be next."""
    events: list[Event] = []
    for step in order:
        position, more = position.judge(step)
        events += more
    calls = frozenset((e.kind, e.player, e.tile) for e in events if e.kind in (Kind.ILLEGAL, Kind.WIN))
    game = position.game.without_action()
    return _Outcome(calls, game.turn, game.hands if game.bag < HAND else ())
