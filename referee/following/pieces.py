"""A physical tile on the stand, and the evidence for which of the 44 it is."""

from collections.abc import Collection, Iterable
from functools import cache
from math import prod
from typing import NamedTuple

from referee.board import Board, Slot
from referee.reading import BRIEF_REST_S, LONG_REST_S, Odds
from referee.tiles import TILES, Action, Tile

# How often a reading is wrong about the colour, the number and the icon however sure it says it is.
BLUNDERS = (1e-4, 5e-5, 2e-4)
# A piece believed this much, at rest, keeps its name whatever later looks say.
KNOWN = 0.95
# Looks at one tile share their mistakes, so all of them together count as no more than this many.
MOST_LOOKS = 1.5
# The camera gives about this much at most.
SUREST_LOOK = 0.997
# What a look that disagrees with a known name counts for.
DISSENT = 0.25
# A tile that plainly reads as another number has this chance of being so. No foul or win then rests on it.
OTHER_NUMBER = 0.1
# Once announced, a name gives way only to one this many times likelier.
STICKINESS = 3.0
# A name believed less than this is not worth thinking about.
RIVAL = 0.004
# The odds of a Swap or Push after a tile without that icon, and of none after a tile that obliges one.
UNCALLED_ACTION = 0.01
SKIPPED_ACTION = 0.2
# Players who take turns do not land two tiles closer together than this.
QUICKEST_TURN_S = 0.15
_SAME_FRAME_S = 0.01

WITH_ICON = {action: [tile for tile in TILES if tile.action is action] for action in Action}


def likeliest(odds: Odds) -> Tile | None:
    return max(odds, key=odds.__getitem__)


def differences(one: Tile, other: Tile) -> tuple[bool, bool, bool]:
    return one.colour != other.colour, one.number != other.number, one.action != other.action


def look_alike(one: Tile, other: Tile) -> bool:
    """Bad light turns one colour into another, and icons are small. A wrong number is another matter."""
    return one.number == other.number and sum(differences(one, other)) <= 1


@cache
def _blunders(read: Tile) -> tuple[float, ...]:
    return tuple(
        prod(odds for odds, differs in zip(BLUNDERS, differences(read, tile), strict=True) if differs) / 2
        for tile in TILES
    )


def _likelihoods(odds: Odds) -> list[float]:
    occupied = {tile: p for tile, p in odds.items() if tile}
    if not occupied:
        return [1.0] * len(TILES)
    total = sum(occupied.values())
    floors = _blunders(max(occupied, key=occupied.__getitem__))
    return [max(occupied.get(tile, 0.0) / total, floor) for tile, floor in zip(TILES, floors, strict=True)]


def _top(likelihoods: list[float]) -> Tile:
    return TILES[likelihoods.index(max(likelihoods))]


class Arrival(NamedTuple):
    """A tile went in between the last time its slot was seen empty and the first time it was seen there."""

    after: float
    by: float
    # Where its tray stood when it was first seen, if that tray has been moved since.
    tray: int | None = None
    # When it seemed to land, if the camera could tell.
    hint: float | None = None
    # How long its slot was seen to be covered. `after` may lie far earlier, before a still spell.
    covered_for: float = 0.0
    # It may have gone into another tray, which a Swap has brought here.
    maybe_elsewhere: bool = False

    @property
    def likeliest(self) -> float:
        return (self.after + self.by) / 2 if self.hint is None else self.hint

    def probably_before(self, other: "Arrival") -> bool:
        if abs(self.likeliest - other.likeliest) < QUICKEST_TURN_S:
            # Too close for two turns: one tile, carried past the other's tray, was taken for both.
            gap = other.after + other.by - self.after - self.by
            # If even that tells nothing, hands reach their trays in the order of play.
            return gap > 0 if abs(gap) > _SAME_FRAME_S else self.covered_for > other.covered_for
        return self.likeliest < other.likeliest

    def surely_before(self, other: "Arrival") -> bool:
        return self.by <= other.after or self.by - other.after < QUICKEST_TURN_S <= other.by - self.after


class Piece:
    """`tile` is its name for now. Pieces that were ever on the stand together never share a name."""

    def __init__(self, odds: Odds, arrival: Arrival, company: Iterable["Piece"]) -> None:
        self.arrival = arrival
        self.announced = False
        self.known = False
        # Seen in its slot while the stand was at rest, so it was not just held in front of it.
        self.rested = False
        self._told = False
        self._met = list(company)
        self._last_look = odds
        self._looks = 1
        self._mean = _likelihoods(odds)
        # What the camera takes it for, which need not be its name.
        self.face = _top(self._mean)
        # What else the camera has taken it for, at a time when it cannot have been replaced.
        self.disguise: Tile | None = None
        self._dissent: tuple[Odds, float] | None = None
        self._by_deeds = dict.fromkeys(TILES, 1.0)
        self._weigh()
        self.tile = self._best_free()
        for other in self._met:
            other._met.append(self)
        self.rename()

    def meet(self, others: Iterable["Piece"]) -> None:
        for other in others:
            if other is not self and other not in self._met:
                self._met.append(other)
                other._met.append(self)
                if other.tile == self.tile:
                    other.tile = other._best_free()

    def shows_in(self, odds: Odds) -> bool:
        if odds.get(self.tile, 0.0) >= 0.5 or odds.get(self.face, 0.0) >= 0.5:
            return True
        return self.disguise is not None and odds.get(self.disguise, 0.0) >= 0.5

    def needs_no_look(self, odds: Odds) -> bool:
        misread = self._told and (self.face != self.tile or self.disguise)
        return self._settled and not self._dissent and not misread and self.shows_in(odds)

    @property
    def _settled(self) -> bool:
        """Until then, looks that agree with a known name still add to the evidence."""
        return self.known and (self._told or self._clear_lead)

    def look(self, odds: Odds, still: float) -> bool:
        """Take in what its slot reads as now. True if that may have changed anything."""
        if self._told and odds.get(self.tile, 0.0) >= KNOWN:
            # The camera now agrees with the person, so what it first took this for can be another tile.
            self.face, self.disguise, self._dissent = self.tile, None, None
            self._mean = _likelihoods(odds)
        if self._settled or (self.known and (self._dissent or odds.get(self.tile, 0.0) < 0.5)):
            return self._note_dissent(odds, still)
        # The look that every tile gets at rest cannot differ from a first one that left no doubt.
        again = not self.rested and still >= BRIEF_REST_S and odds.get(self.face, 0.0) >= SUREST_LOOK
        fresh = again or odds != self._last_look
        if fresh:
            self._last_look = odds
            self._looks += 1
            share = 1 / self._looks
            pairs = zip(self._mean, _likelihoods(odds), strict=True)
            self._mean = [old ** (1 - share) * new**share for old, new in pairs]
            self.face = _top(self._mean)
            self._weigh()
        if still >= BRIEF_REST_S:
            self.rested = True
            self.known |= self._weights[self.tile] >= KNOWN
        return fresh

    def acted(self, action: Action) -> None:
        """The Swap or Push that followed it says what its icon is, but nothing about its face."""
        faces = {tile[:2] for tile, weight in self._weights.items() if weight > 0.05}
        fitting = [t for t in TILES if t.action is action and (self.tile.action is action or t[:2] in faces)]
        self._discount(set(TILES).difference(fitting), UNCALLED_ACTION)

    def did_not_act(self, actions: Collection[Action]) -> None:
        if not self.known:
            self._discount([tile for tile in TILES if tile.action in actions], SKIPPED_ACTION)

    def tell(self, tile: Tile) -> None:
        """A person has named it."""
        self._told = self.known = self.rested = True
        self._weights = {other: float(other == tile) for other in TILES}
        self.favourite = tile
        self._take(tile)

    def beliefs(self) -> dict[Tile, float]:
        """The names worth thinking about, likeliest first. It can have another's only if that one has not."""
        if self.beyond_doubt:
            return {self.tile: 1.0}
        holders = {other.tile: other for other in self._met}
        # Any other name for this piece would leave its own to one that wants it.
        gain = max((p._weights[self.tile] / p._weights[p.tile] for p in self._wanting_mine()), default=1.0)
        least = RIVAL * self._weights[self.tile]
        weights = {self.tile: self._weights[self.tile]}
        for tile, weight in self._weights.items():
            if tile == self.tile or weight * gain < least:
                continue
            if holder := holders.get(tile):
                second_best = holder._weights[holder._best_free(giving_way_to=self)]
                weight *= second_best / holder._weights[tile]
            else:
                weight *= gain
            if weight >= least:
                weights[tile] = weight
        total = sum(weights.values())
        return {
            tile: weights[tile] / total for tile in sorted(weights, key=weights.__getitem__, reverse=True)
        }

    @property
    def beyond_doubt(self) -> bool:
        """Cheap, and True for most pieces most of the time."""
        return self._told or (self._clear_lead and self.favourite == self.tile and not self._wanting_mine())

    def chance_of(self, action: Action) -> float:
        """By its own looks alone."""
        return sum(self._weights[tile] for tile in WITH_ICON[action])

    def rename(self, stickiness: float = STICKINESS) -> None:
        beliefs = self.beliefs()
        best = next(iter(beliefs))
        if beliefs[best] > beliefs[self.tile] * (stickiness if self.announced else 1):
            self._take(best)

    def _wanting_mine(self) -> list["Piece"]:
        return [other for other in self._met if other.favourite == self.tile]

    def _take(self, tile: Tile) -> None:
        self.tile = tile
        for other in self._met:
            if other.tile == tile:
                other._told = other.known = False
                other._weigh()
                other.tile = other._best_free()

    def _best_free(self, giving_way_to: "Piece | None" = None) -> Tile:
        taken = {other.tile for other in self._met if other is not giving_way_to}
        if giving_way_to:
            taken.add(self.tile)
        return max(
            (tile for tile in TILES if tile not in taken), key=self._weights.__getitem__, default=TILES[0]
        )

    def _note_dissent(self, odds: Odds, still: float) -> bool:
        dissent = None
        if not self.shows_in(odds) and not self._told and (read := likeliest(odds)):
            # Bad light does not change a tile's number for long. A hand may have changed the tile.
            replaced = still >= LONG_REST_S and read.number != self.tile.number
            dissent = (odds, 1.0 if replaced else DISSENT)
            if self._dissent and self._dissent[0] == odds:
                dissent = max(dissent, self._dissent, key=lambda look: look[1])
        if dissent == self._dissent:
            return False
        self._dissent = dissent
        self._weigh()
        return True

    def _discount(self, tiles: Collection[Tile], factor: float) -> None:
        for tile in tiles:
            self._by_deeds[tile] *= factor
        self._weigh()
        self.rename(stickiness=1.0)

    def _weigh(self) -> None:
        if self._told:
            return
        power = min(self._looks, MOST_LOOKS)
        weights = [p**power * self._by_deeds[tile] for tile, p in zip(TILES, self._mean, strict=True)]
        if self._dissent:
            odds, share = self._dissent
            weights = [weight * p**share for weight, p in zip(weights, _likelihoods(odds), strict=True)]
            if (read := likeliest(odds)) and read.number != self.face.number and odds[read] >= KNOWN:
                at = TILES.index(read)
                weights[at] = max(weights[at], OTHER_NUMBER * max(weights))
        total = sum(weights)
        self._weights = {tile: weight / total for tile, weight in zip(TILES, weights, strict=True)}
        # What it would be called if tiles could appear twice.
        self.favourite, second = sorted(TILES, key=self._weights.__getitem__, reverse=True)[:2]
        self._clear_lead = self._weights[second] < RIVAL * self._weights[self.favourite]


# The trays from the left, each from the bottom up.
Stacks = tuple[tuple[Piece, ...], ...]


def pieces_named(board: Board) -> Stacks:
    """New pieces for a board that has not been seen, but is taken on trust."""
    made: dict[Tile, Piece] = {}
    for _, tile in board.placed():
        made[tile] = Piece({tile: 1.0}, Arrival(0.0, 0.0), made.values())
        made[tile].rested = True
    return tuple(tuple(made[tile] for tile in tray) for tray in board.trays)


def placed(stacks: Stacks) -> dict[Slot, Piece]:
    return {
        Slot(tray, row): piece for tray, stack in enumerate(stacks, 1) for row, piece in enumerate(stack, 1)
    }


def as_board(stacks: Stacks, rows: int) -> Board:
    return Board(tuple(tuple(piece.tile for piece in stack) for stack in stacks), rows)
