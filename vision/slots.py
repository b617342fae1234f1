"""What the networks make of the crops of slots."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import accumulate, pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from referee.tiles import TILES, Action, Colour
from vision.blue_light import MAY_BE_INK, blueness, less_blue
from vision.closeups import read_icons, read_numerals, reread_icon, reread_numeral
from vision.glyphs import FEATURES
from vision.grid import CROP, Image
from vision.network import Floats, Network, log_softmax

EMPTY, TILE, COVERED = range(3)
# The network's output, in order, with the width of each part. The fifth mark is "none".
HEADS = {"state": 3, "colour": 4, "number": 6, "action": 4, "mark": 5, "upside_down": 2, "mirrored": 2}
_PARTS = list(pairwise([0, *accumulate([*HEADS.values(), 2]), None]))
# For each of the 44 tiles, which answer of each head is the right one.
PROPERTIES = {
    "colour": np.array([list(Colour).index(tile.colour) for tile in TILES]),
    "number": np.array([tile.number for tile in TILES]),
    "action": np.array([list(Action).index(tile.action) for tile in TILES]),
}
_IN_THE_GAME = set(zip(*PROPERTIES.values(), strict=True))
# However sure the network is, artwork that it has never seen can fool it this often.
_LEAST = {"colour": 3e-4, "number": 3e-4, "action": 1e-3, "mark": 0.03}
# An icon that it has never seen is far more often taken for another icon than for none.
_OTHER_ICON = 0.02
# How far the tile network's word counts beside a close-up's. They see the same pixels, so share faults.
_FROM_AFAR = 0.3
# Faint icons are overlooked far more often than any is imagined, so the log-odds of none are lowered.
_FAINT_ICON = np.array([2, 0, 0, 0], np.float32)
# A colour and number that are surer than this need no close-up.
_CERTAIN = np.log(0.999)
# And a number, or the lack of an icon, that is surer than this in its close-up needs no second opinion.
_PLAIN_NUMBER, _PLAINLY_NO_ICON = np.log(0.9999), np.log(0.998)

# Each of several looks at a slot is a little to one side, in slots.
NUDGES = ((0, 0), (0.025, 0.025), (-0.025, 0.025), (0, -0.03))
# The tile network sees crops at half their size.
SIDE = CROP // 2
TILE_NETWORK = Network("tiles")


@dataclass(frozen=True)
class Sights:
    """One row a crop. The HEADS are log-probabilities; all but `state` suppose that a tile is there."""

    state: Floats
    colour: Floats
    number: Floats
    action: Floats
    mark: Floats
    upside_down: Floats
    mirrored: Floats
    # From the middle of the crop to the middle of the tile, in slots, right and up.
    offset: Floats
    # For teaching: what the tile network saw, and the icon network, if it was asked.
    features: Floats
    icon_features: Floats
    # For comparing icons: what the glyph reader saw. Zeros if there is plainly no icon.
    icon_shape: Floats

    def __getitem__(self, rows: Any) -> "Sights":
        return Sights(*(getattr(self, part.name)[rows] for part in fields(self)))

    def updated(self, chosen: NDArray[np.bool_], fresh: "Sights") -> "Sights":
        """With the chosen rows taken from a fresh look at just those."""
        order = np.where(chosen, len(chosen) + chosen.cumsum() - 1, np.arange(len(chosen)))
        return joined([self, fresh])[order]

    @property
    def tile(self) -> Floats:
        """The probability that a tile is there."""
        return np.exp(self.state[:, TILE])

    def evidence(self, head: str) -> Floats:
        """Log-likelihoods of a head's answers, with room for the network to be wrong."""
        chances = np.exp(getattr(self, head))
        if head == "action":
            chances[:, 1:] += _OTHER_ICON * (chances[:, 1:].sum(1, keepdims=True) - chances[:, 1:])
        return np.asarray(np.log(chances + np.float32(_LEAST[head])))

    def with_icons(self, scores: Floats) -> "Sights":
        """The chance of an icon, shared out anew by scores that already leave room for a mistake."""
        shares = np.maximum(np.exp(log_softmax(scores)) - np.float32(_OTHER_ICON), np.float32(1e-6))
        any_icon = np.logaddexp.reduce(self.action[:, 1:], 1, keepdims=True)
        return replace(self, action=np.hstack([self.action[:, :1], any_icon + log_softmax(np.log(shares))]))

    def names(self) -> Floats:
        """Log-probabilities of the 44 tiles. The mark backs up the colour."""
        scores = sum(self.evidence(head)[:, answers] for head, answers in PROPERTIES.items())
        return log_softmax(scores + self.evidence("mark")[:, PROPERTIES["colour"]])

    def names_by_any_icon(self) -> Floats:
        """The same, knowing only whether there is an icon."""
        no_icon = np.exp(self.action[:, :1])
        return replace(self, action=np.log(np.hstack([no_icon, *[1 - no_icon] * 3]) + 0.01)).names()


def see(crops: Image) -> Sights:
    return with_closeups(glimpse(crops), crops)


def glimpse(crops: Image) -> Sights:
    """The tile network alone: enough for everything but naming a tile."""
    halved = np.stack([cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for crop in crops])
    said = TILE_NETWORK(halved)
    *heads, offset, features = (said[:, start:end] for start, end in _PARTS)
    answers = dict(zip(HEADS, map(log_softmax, heads), strict=True))
    unseen = features[:, :0]
    return Sights(**answers, offset=offset, features=features, icon_features=unseen, icon_shape=unseen)


def with_closeups(glimpsed: Sights, crops: Image) -> Sights:
    scores, features = read_icons(crops)
    action = _together(glimpsed.action, scores - _FAINT_ICON)
    colour, number, mark = glimpsed.colour.copy(), glimpsed.number.copy(), glimpsed.mark.copy()
    shapes = np.zeros((len(crops), FEATURES), np.float32)
    for at in np.flatnonzero(glimpsed.tile > 0.02):
        crop = crops[at]
        if cast := blueness(crop):
            warmer = glimpse(less_blue(crop, cast)[None]).colour[0]
            colour[at] = log_softmax(np.logaddexp(colour[at], warmer)) if cast > MAY_BE_INK else warmer
        if action[at, 0] < _PLAINLY_NO_ICON:
            icon, shapes[at] = reread_icon(crop, scores[at])
            action[at] = _together(glimpsed.action[at], icon - _FAINT_ICON)
        # A tile that is not in the game has been misread, however sure each part of it seems.
        no_tile = (colour[at].argmax(), number[at].argmax(), action[at].argmax()) not in _IN_THE_GAME
        if no_tile or number[at].max() + colour[at].max() < _CERTAIN:
            (numeral,), (near_mark,) = read_numerals(crop[None])
            if no_tile or _together(number[at], numeral).max() < _PLAIN_NUMBER:
                numeral = reread_numeral(crop, numeral)
            number[at], mark[at] = _together(number[at], numeral), _together(mark[at], near_mark)
    return replace(
        glimpsed,
        colour=colour,
        number=number,
        action=action,
        mark=mark,
        icon_features=features,
        icon_shape=shapes,
    )


def _together(afar: Floats, near: Floats) -> Floats:
    return log_softmax(_FROM_AFAR * afar + near)


def averaged(looks: Sequence[Sights]) -> Sights:
    """Several looks at the same slots, as one. They share their faults, so they are not multiplied."""
    means = {part.name: np.mean([getattr(look, part.name) for look in looks], 0) for part in fields(Sights)}
    return Sights(**means | {head: log_softmax(means[head]) for head in HEADS})


def joined(parts: Sequence[Sights]) -> Sights:
    """Looks at different slots, one after the other."""
    return Sights(
        *(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(Sights))
    )
