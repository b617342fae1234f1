"""Closer looks at the parts of a tile that are too fine for the tile network: its icon, numeral and mark."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.glyphs import icon_scores, numeral_scores
from vision.grid import CROP, Image
from vision.network import Floats, Network, log_softmax

# Pixels of a crop: the side of a corner, where the top left one begins, and the middle's height and width.
CORNER = 48
_LEFT, _TOP = 8, 4
MIDDLE = (80, 72)

ICON_NETWORK, NUMERAL_NETWORK = Network("icons"), Network("numerals")
_Reader = Callable[[Image], tuple[Floats, Floats]]
# How far their word counts beside the glyph reader's, and how sure the two must be to need no other views.
_BESIDE_A_GLYPH, _SETTLED = 0.5, np.log(0.99)


class _View(NamedTuple):
    zoom: float = 1.0
    # In pixels, down and right.
    shift: int = 0
    turned: bool = False
    negative: bool = False

    def of(self, crop: Image) -> Image:
        scale = -self.zoom if self.turned else self.zoom
        move = (1 - scale) * (CROP - 1) / 2 + self.shift
        matrix = np.array([(scale, 0, move), (0, scale, move)], np.float64)
        seen = cv2.warpAffine(crop, matrix, (CROP, CROP), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
        return np.asarray(255 - seen if self.negative else seen, np.uint8)


# A network errs otherwise in each view of a hard tile. Enlarging opens up a small or heavy numeral.
_NUMERAL_VIEWS = (
    _View(1.3),
    _View(1.12, turned=True),
    _View(1.22, turned=True, negative=True),
    _View(shift=-2),
)
_ICON_VIEWS = _View(1.12), _View(0.93, negative=True), _View(shift=2, negative=True), _View(shift=-2)


def corner_pairs(crops: Image) -> Image:
    """Each crop's top left corner, and beside it the bottom right one turned round."""
    part = np.s_[:, _TOP : _TOP + CORNER, _LEFT : _LEFT + CORNER]
    return np.concatenate([crops[part], crops[:, ::-1, ::-1][part]], 2)


def middles(crops: Image) -> Image:
    top, left = ((CROP - side) // 2 for side in MIDDLE)
    return crops[:, top:-top, left:-left]


def read_icons(crops: Image) -> tuple[Floats, Floats]:
    """Scores for each `Action`, and features for teaching."""
    answers = ICON_NETWORK(corner_pairs(crops))
    return answers[:, :4], answers[:, 4:]


def read_numerals(crops: Image) -> tuple[Floats, Floats]:
    """Scores for each number, and for each colour's mark and none."""
    answers = NUMERAL_NETWORK(middles(crops))
    return answers[:, :6], answers[:, 6:]


def reread_icon(crop: Image, first: Floats) -> tuple[Floats, Floats]:
    """Better scores, and the icon's shape."""
    glyph, shape = icon_scores(crop)
    return _second_opinion(crop, first, glyph, read_icons, _ICON_VIEWS), shape


def reread_numeral(crop: Image, first: Floats) -> Floats:
    return _second_opinion(crop, first, numeral_scores(crop), read_numerals, _NUMERAL_VIEWS)


def _second_opinion(
    crop: Image, first: Floats, glyph: Floats, read: _Reader, views: Sequence[_View]
) -> Floats:
    """The glyph reader's scores beside those of a first look, which gets other views if a doubt is left."""
    if log_softmax(scores := glyph + _BESIDE_A_GLYPH * first).max() > _SETTLED:
        return scores
    others, _ = read(np.stack([view.of(crop) for view in views]))
    return np.asarray(glyph + _BESIDE_A_GLYPH * np.mean([first, *others], 0))
