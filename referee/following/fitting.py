"""Which drops, pushes and swaps turn a known stand into the one in view.

Trays move whole, tiles enter at the top and leave at the bottom. So each tray in view is one of the known
trays, less some tiles at the bottom, plus some new ones on top.
"""

from collections.abc import Iterator
from itertools import combinations, permutations
from typing import NamedTuple

from referee.board import TRAYS, Slot
from referee.following.pieces import WITH_ICON, Piece, Stacks, likeliest, look_alike
from referee.following.view import MISREAD, View, cost_of, emptiness, misfit_of
from referee.reading import Odds
from referee.tiles import Action

MOST_DROPS = 3
MOST_PUSHES = 2

# What each deed costs, in the units of `view.misfit`. None depends on whether the deed is legal.
DROP = 3.0
# A new tile that reads as one already on the stand: one of the two is misread.
DOUBLE = 3.0
ACTION = 1.5
# On top of ACTION, for a push by a tile that was never seen before it pushed.
UNSEEN_PUSH = 2.0
# Instead, when a hand hid the tray and its only tile has clearly become another, however alike they are.
HIDDEN_PUSH = 0.3
CLEARLY_NOT, CLEARLY_PUSH = 0.002, 0.97
# On top of ACTION, at most, when no tile seems to have that icon.
NO_ICON = 7.5
TAKEN_OUT = 6.0
IN_THE_AIR = 5.0
# On top of ACTION, at most, when a tile may well have that icon.
LIKELY_ICON = 2.0
# A tile with this chance of a Swap icon may be the reason why a tray is gone.
MAY_BE = 0.1

Swaps = tuple[tuple[int, int], ...]


class Base(NamedTuple):
    """A stand to explain from. `actor` is its last tile, if no action has followed that one yet."""

    stacks: Stacks
    actor: Piece | None
    cost: float = 0.0
    # To go back to it is to say that the last tile was only held in front of its slot.
    retracts: bool = False


class TrayFit(NamedTuple):
    cost: float
    # The part of the cost that is blamed on the reading.
    misread: float
    source: int
    # The known pieces that are still in it, from the bottom.
    kept: tuple[Piece, ...]
    pushed: int = 0
    dropped: int = 0
    taken: int = 0
    away: bool = False


class Fit(NamedTuple):
    cost: float
    base: Base
    trays: tuple[TrayFit, ...]
    # Each way of doing the swaps that gives this order of trays.
    swaps: tuple[Swaps, ...] = ((),)

    @property
    def new_slots(self) -> list[Slot]:
        return [
            Slot(tray, len(fit.kept) + n)
            for tray, fit in enumerate(self.trays, 1)
            for n in range(1, fit.dropped + 1)
        ]

    @property
    def kept(self) -> Stacks:
        return tuple(fit.kept for fit in self.trays)

    @property
    def surprising(self) -> bool:
        """It has a Swap or a Push that no tile seems to have asked for."""
        usual = self.base.cost + ACTION * len(self.swaps[0])
        for fit in self.trays:
            usual += fit.misread + DROP * fit.dropped + ACTION * fit.pushed
            usual += UNSEEN_PUSH * min(fit.pushed, fit.dropped)
        return self.cost - usual > LIKELY_ICON

    @property
    def away(self) -> set[int]:
        return {tray for tray, fit in enumerate(self.trays, 1) if fit.away}


def icon_chance(odds: Odds | None, action: Action) -> float:
    return 1.0 if odds is None else sum(odds.get(tile, 0.0) for tile in WITH_ICON[action])


def best_fit(view: View, base: Base, patient: bool) -> Fit:
    """With `patient`, a tray that shows nothing is taken to be in the air, not emptied."""
    fitter = _Fitter(view, base, patient)
    trays = tuple(fitter.tray(tray, tray) for tray in range(1, TRAYS + 1))
    best = Fit(base.cost + sum(fit.cost for fit in trays), base, trays)
    suspects = [fit.source for fit in trays if fit.misread > 1 or fit.taken or fit.pushed or fit.dropped]
    moves = {(tray, source) for tray in suspects for source in _sources(view, base.stacks, tray)}
    if not moves:
        return best
    for order, swaps in _tray_orders(moves, fitter.swap_costs(best)).items():
        trays = tuple(fitter.tray(tray, source) for tray, source in enumerate(order, 1))
        fit = Fit(base.cost + sum(fit.cost for fit in trays), base, trays, tuple(swaps))
        if fit.cost < best.cost:
            cost = fit.cost + sum(fitter.swap_costs(fit)[: len(swaps[0])])
            best = min(best, fit._replace(cost=cost), key=lambda fit: fit.cost)
    return best


def _sources(view: View, stacks: Stacks, tray: int) -> Iterator[int]:
    """The other trays that this one could be, going by any tile that it shows."""
    for index, odds in enumerate(view.trays[tray - 1]):
        if odds and (read := likeliest(odds)):
            for source, stack in enumerate(stacks, 1):
                for piece in stack[index : index + 1 + MOST_PUSHES]:
                    alike = piece.face.number == read.number and look_alike(read, piece.face)
                    if source != tray and (alike or read == piece.disguise):
                        yield source


def _tray_orders(moves: set[tuple[int, int]], swap_costs: list[float]) -> dict[tuple[int, ...], list[Swaps]]:
    """Where each tray may have come from. Two swaps need two Swap tiles; other muddles are tampering."""
    ways: list[Swaps] = [(pair,) for pair in sorted({(min(move), max(move)) for move in moves})]
    if swap_costs[1] < ACTION + LIKELY_ICON:
        ways += permutations(combinations(sorted({tray for move in moves for tray in move}), 2), 2)
    orders: dict[tuple[int, ...], list[Swaps]] = {}
    for swaps in ways:
        order = list(range(1, TRAYS + 1))
        for one, other in swaps:
            order[one - 1], order[other - 1] = order[other - 1], order[one - 1]
        orders.setdefault(tuple(order), []).append(swaps)
    return orders


def _replaced(odds: Odds | None, stack: tuple[Piece, ...]) -> bool:
    """Whether a lone tile reads as another, or as a Push though it never looked like one."""
    if len(stack) != 1 or not odds:
        return False
    now_a_push = icon_chance(odds, Action.PUSH) > CLEARLY_PUSH
    never_a_push = stack[0].chance_of(Action.PUSH) < 1 - CLEARLY_PUSH
    return odds.get(stack[0].face, 0.0) < CLEARLY_NOT or (now_a_push and never_a_push)


class _Fitter:
    def __init__(self, view: View, base: Base, patient: bool) -> None:
        self._view, self._base, self._patient = view, base, patient
        self._on_stand = [piece.tile for stack in base.stacks for piece in stack]
        self._fits: dict[tuple[int, int], TrayFit] = {}

    def tray(self, tray: int, source: int) -> TrayFit:
        """The best account of what shows at `tray`, if the tray there is the one that stood at `source`."""
        if (tray, source) not in self._fits:
            self._fits[tray, source] = min(self._accounts(tray, source), key=lambda fit: fit.cost)
        return self._fits[tray, source]

    def swap_costs(self, fit: Fit) -> list[float]:
        """What a first and a second swap cost, going by the icons of the tiles that could have asked."""
        chances = [icon_chance(odds, Action.SWAP) for odds in map(self._view.at, fit.new_slots) if odds]
        if self._base.actor:
            chances.append(self._base.actor.chance_of(Action.SWAP))
        return sorted(ACTION + cost_of(chance, NO_ICON) for chance in (*chances, 0, 0))

    def _accounts(self, tray: int, source: int) -> Iterator[TrayFit]:
        column, stack = self._view.trays[tray - 1], self._base.stacks[source - 1]
        above = self._view.cost_if_empty_above[tray - 1]
        replaced = source == tray and tray in self._view.handled and _replaced(column[0], stack)
        all_stayed = max(self._misread(column, stack), min(MISREAD) if replaced else 0.0)
        unchanged = all_stayed + above[len(stack)]
        yield TrayFit(unchanged, unchanged, source, stack)
        if unchanged < ACTION:
            return
        if self._patient and self._view.shows_nothing(tray):
            yield TrayFit(IN_THE_AIR, 0.0, source, stack, away=True)

        unseen_push = HIDDEN_PUSH if replaced else UNSEEN_PUSH
        for pushed in range(min(len(stack), MOST_PUSHES) + 1):
            kept = stack[pushed:]
            misread = self._misread(column, kept) if pushed else all_stayed
            new = column[len(kept) : len(kept) + MOST_DROPS]
            for dropped in range(len(new) + 1):
                if dropped:
                    misread += self._misread_if_new(new[dropped - 1])
                if misread + DROP * dropped > unchanged:
                    break
                deeds = DROP * dropped + self._push_cost(stack, new[:dropped], pushed, unseen_push)
                rest = misread + above[len(kept) + dropped]
                if kept or dropped or not self._patient or self._pushed_itself_out(stack):
                    yield TrayFit(deeds + rest, rest, source, kept, pushed, dropped)

        for taken in range(1, len(stack) + 1):
            kept = stack[:-taken]
            if kept or not self._patient:
                rest = self._misread(column, kept) + above[len(kept)]
                yield TrayFit(TAKEN_OUT + rest, rest, source, kept, taken=taken)

    def _pushed_itself_out(self, stack: tuple[Piece, ...]) -> bool:
        if stack != (self._base.actor,):
            return False
        return stack[0].chance_of(Action.PUSH) > 0.5 and stack[0].chance_of(Action.SWAP) < MAY_BE

    def _push_cost(
        self, stack: tuple[Piece, ...], new: list[Odds | None], pushes: int, unseen: float
    ) -> float:
        if not pushes:
            return 0.0
        costs = [unseen + cost_of(icon_chance(odds, Action.PUSH), NO_ICON) for odds in new]
        if stack[-1] is self._base.actor:
            costs.append(cost_of(stack[-1].chance_of(Action.PUSH), NO_ICON))
        return ACTION * pushes + sum(sorted(costs + [NO_ICON] * pushes)[:pushes])

    @staticmethod
    def _misread(column: list[Odds | None], pieces: tuple[Piece, ...]) -> float:
        return sum(misfit_of(odds, piece) for odds, piece in zip(column, pieces, strict=False))

    def _misread_if_new(self, odds: Odds | None) -> float:
        if odds is None:
            return 0.0
        occupied = 1 - emptiness(odds)
        if occupied < 0.5:
            return 2 * cost_of(occupied, NO_ICON)
        return cost_of(occupied - sum(odds.get(tile, 0.0) for tile in self._on_stand), DOUBLE)
