"""What happened on the stand, one deed at a time, and the orders in which it can have happened."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

from referee.board import TRAYS, Slot
from referee.following.fitting import NO_ICON, Fit, Swaps
from referee.following.pieces import Piece, Stacks
from referee.following.view import cost_of
from referee.tiles import Action

# An order that costs this much more than the best is ruled out.
ORDER_MARGIN = 1.5
# For putting a tile after a deed that it surely came before, and after a tile that it probably came before.
SEEN_EARLIER = 4.0
HIDDEN_EARLIER = 0.2
# For an action by an earlier tile, where a new one could have done it: it would have been seen sooner.
LATE_ACTION = 0.5
# For a tile after an action, both unseen. Hands that finish an action leave; hurried ones stay.
AFTER_AN_ACTION = 0.4
# For a tile before an action, though its slot still seemed empty. That may have been a plain sleeve.
EMPTY_LATER = 0.8
# A Swap or a Push is not done within this many seconds of its tile's drop.
QUICKEST_ACTION_S = 0.5


@dataclass(frozen=True, slots=True)
class Dropped:
    piece: Piece
    tray: int


@dataclass(frozen=True, slots=True)
class Pushed:
    tray: int
    # The tile dropped just before, if it is in this tray.
    by: Piece | None


@dataclass(frozen=True, slots=True)
class Swapped:
    one: int
    other: int
    by: Piece | None


@dataclass(frozen=True, slots=True)
class Rebuilt:
    """The stand is now like this, and no drop, push or swap made it so."""

    stacks: Stacks
    # False if it may be the camera that is wrong, or moves that it missed.
    by_hand: bool = True
    # It is a stand that people had reason to go back to, such as the one before a foul.
    put_back: bool = False


Step = Dropped | Pushed | Swapped | Rebuilt
Order = tuple[Step, ...]


class TrayMoves(NamedTuple):
    """For trays that hold tiles: when the bottom one last showed in its place, and first did not."""

    in_place: dict[int, float]
    disturbed: dict[int, float]


def action_of(step: Pushed | Swapped) -> Action:
    return Action.PUSH if isinstance(step, Pushed) else Action.SWAP


def orders(fit: Fit, new: Mapping[Slot, Piece], rows: int, moves: TrayMoves) -> list[Order]:
    """The likely orders of a fit's deeds, best first."""
    drops: list[tuple[Piece, ...]] = [()] * TRAYS
    pushes = [0] * TRAYS
    for tray, account in enumerate(fit.trays, 1):
        drops[account.source - 1] = tuple(piece for slot, piece in new.items() if slot.tray == tray)
        pushes[account.source - 1] = account.pushed
    queues = [_Queue(*parts) for parts in zip(fit.base.stacks, drops, pushes, strict=True)]
    found = [order for swaps in fit.swaps for order in _interleave(queues, swaps, fit.base.actor, rows)]
    costs = {order: order_cost(order) + _timing_cost(order, moves) for order in found}
    least = min(costs.values(), default=0.0)
    return sorted((order for order in costs if costs[order] < least + ORDER_MARGIN), key=costs.__getitem__)


@dataclass(frozen=True, slots=True)
class _Queue:
    """A tray, and what has yet to happen to it."""

    stack: tuple[Piece, ...]
    drops: tuple[Piece, ...]
    pushes: int


def _interleave(queues: list[_Queue], swaps: Swaps, actor: Piece | None, rows: int) -> Iterator[Order]:
    overfull = any(len(queue.stack) > rows for queue in queues)
    ways: list[tuple[Step, list[_Queue], Swaps, Piece | None]] = []
    for index, queue in enumerate(queues):
        before, after = queues[:index], queues[index + 1 :]
        if queue.drops and not overfull:
            piece = queue.drops[0]
            rest = _Queue((*queue.stack, piece), queue.drops[1:], queue.pushes)
            ways.append((Dropped(piece, index + 1), [*before, rest, *after], swaps, piece))
        if queue.pushes and (len(queue.stack) > rows or not overfull):
            push = Pushed(index + 1, actor if queue.stack[-1] is actor else None)
            ways.append(
                (push, [*before, _Queue(queue.stack[1:], queue.drops, queue.pushes - 1), *after], swaps, None)
            )
    if swaps and not overfull:
        one, other = swaps[0]
        moved = list(queues)
        moved[one - 1], moved[other - 1] = moved[other - 1], moved[one - 1]
        ways.append((Swapped(one, other, actor), moved, swaps[1:], None))
    if not ways and not overfull:
        yield ()
    for step, next_queues, next_swaps, next_actor in ways:
        for later in _interleave(next_queues, next_swaps, next_actor, rows):
            yield (step, *later)


def _timing_cost(order: Order, moves: TrayMoves) -> float:
    """For tiles on the wrong side of a Swap or Push, going by when its trays were seen to move."""
    cost = 0.0
    for index, step in enumerate(order):
        if not isinstance(step, Pushed | Swapped):
            continue
        trays = (step.tray,) if isinstance(step, Pushed) else (step.one, step.other)
        earlier, later = (
            [drop.piece.arrival for drop in part if isinstance(drop, Dropped)]
            for part in (order[:index], order[index:])
        )
        unmoved = [moves.in_place[tray] for tray in trays if tray in moves.in_place]
        if step.by:
            unmoved.append(step.by.arrival.after + QUICKEST_ACTION_S)
        if unmoved:
            cost += SEEN_EARLIER * sum(arrival.by <= max(unmoved) for arrival in later)
        begun = [moves.disturbed[tray] for tray in trays if tray in moves.disturbed]
        # If its own tile was not in yet, the tray was only misread.
        if begun and step.by and step.by.arrival.after < max(begun):
            cost += EMPTY_LATER * sum(arrival.after >= max(begun) for arrival in earlier)
    return cost


def order_cost(order: Order) -> float:
    cost = 0.0
    for step in order:
        if isinstance(step, Pushed | Swapped):
            cost += (
                cost_of(step.by.chance_of(action_of(step)), NO_ICON) if step.by else NO_ICON + ORDER_MARGIN
            )
    if order and not isinstance(order[0], Dropped):
        cost += LATE_ACTION
    for before, step in pairwise(order[1:]):
        cost += AFTER_AN_ACTION * (isinstance(step, Dropped) and not isinstance(before, Dropped))
    drops = [step for step in order if isinstance(step, Dropped)]
    cost += SEEN_EARLIER * sum(drop.piece.arrival.tray not in (None, drop.tray) for drop in drops)
    for first, second in combinations([drop.piece.arrival for drop in drops], 2):
        if second.surely_before(first):
            cost += SEEN_EARLIER
        elif second.probably_before(first):
            cost += HIDDEN_EARLIER
    return cost
