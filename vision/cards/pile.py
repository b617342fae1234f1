"""The cards that were seen to be laid, and what a card in plain view says has happened to them."""

from dataclasses import dataclass

import numpy as np

from referee.classic.reading import Change
from vision.cards.naming import Sighting
from vision.cards.search import alike
from vision.cards.snapshots import Snapshot, share
from vision.grid import Points

# In card widths: a card has not moved, or has only been jogged.
STILL, _JOGGED = 0.04, 0.3
_REMEMBERED = 12
# Less of a card than this, sticking out from under another, tells nothing.
_SLIVER = 0.03


@dataclass
class Laid:
    quad: Points
    scores: Points
    # The table when this card was last on top.
    snapshot: Snapshot

    def has_face_of(self, card: Sighting) -> bool:
        return bool(np.exp(self.scores + card.scores).sum() > 0.1)

    def is_(self, card: Sighting) -> bool:
        """A card does not change its face where it lies, so a very close fit outweighs a doubtful name."""
        close = alike(self.quad, card.quad, STILL)
        return close and (self.has_face_of(card) or min(self.scores.max(), card.scores.max()) < np.log(0.9))


class Pile:
    def __init__(self) -> None:
        self.cards: list[Laid] = []

    def top_of(self, bare: list[Sighting], now: Snapshot) -> Sighting | None:
        """Of the cards with none on them, the one that came last. Others may lie beside the pile."""
        if not self.cards:
            return min(bare, key=lambda card: card.buried - 0.001 * card.width, default=None)
        top = self.cards[-1]
        changed = now.unlike(top.snapshot)
        fresh = [
            card for card in bare if not top.is_(card) and share(now.inside([card.quad]), changed) > 0.03
        ]
        same = [card for card in bare if top.is_(card)]
        if same:
            # Whatever came later lies apart from it, or on one corner.
            fresh = [card for card in fresh if share(now.inside([card.quad]), changed) > 0.25]
            fresh = [card for card in fresh if not any(laid.is_(card) for laid in self.cards)]
        return min(fresh or same or bare, key=lambda card: card.buried, default=None)

    def is_plainly_new(self, card: Sighting) -> bool:
        """Otherwise it takes a view with no hand in it to tell what happened."""
        return not any(laid.has_face_of(card) for laid in self.cards[-2:]) and not self._depth(card)

    def explain(self, card: Sighting, now: Snapshot) -> tuple[Change, int] | None:
        """How this card came to be on top, and how many were lifted. None if a hand may be the reason."""
        if not self.cards:
            return Change.LAID, 0
        top, stays = self.cards[-1], self._stays(card, now)
        if depth := self._depth(card):
            gone = now.inside(laid.quad for laid in self.cards[-depth:])
            if share(gone, now.unlike(self.cards[-depth - 1].snapshot)) < 0.15:
                return Change.LIFTED, depth
            if not (
                depth == 1
                and card.buried < 0.05
                and share(now.inside([top.quad]), now.inside([card.quad])) > 0.2
            ):
                return None
        if top.has_face_of(card) and stays is not True and not depth:
            return Change.SHIFTED, 0
        for under in self.cards[-2:-1]:
            gone = alike(under.quad, card.quad, _JOGGED) if stays is None else not stays
            if gone and under.has_face_of(card):
                return Change.LIFTED, 1
        return Change.LAID, 0

    def apply(self, change: Change, lifted: int, card: Sighting, scores: Points, now: Snapshot) -> None:
        if change is not Change.LAID:
            del self.cards[-lifted - 1 :]
        self.cards = [*self.cards[1 - _REMEMBERED :], Laid(card.quad, scores, now)]

    def came_alone(self, now: Snapshot) -> bool:
        """Whether nothing but the top card has joined the pile since the one before was on top."""
        if len(self.cards) < 2:
            return True
        under, top = self.cards[-2:]
        around = now.inside([top.quad], 2.2) & ~now.inside([top.quad], 1.12)
        stray = np.count_nonzero(around & now.unlike(under.snapshot))
        return bool(stray < _SLIVER * np.count_nonzero(now.inside([top.quad])))

    def _depth(self, card: Sighting) -> int:
        """How many were laid after it, if it is one from before in its old place."""
        return next((at for at, laid in enumerate(reversed(self.cards)) if laid.is_(card)), 0)

    def _stays(self, card: Sighting, now: Snapshot) -> bool | None:
        """Whether the last top card still lies there, going by what of it this one leaves bare."""
        top = self.cards[-1]
        whole = now.inside([top.quad], 0.96)
        bare = whole & ~now.inside([card.quad], 1.06)
        if share(whole, bare) < _SLIVER:
            return None
        return share(bare, now.unlike(top.snapshot)) < 0.12
