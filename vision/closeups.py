"""Closer looks at the parts of a tile that are too fine for the tile network: its icon, numeral and mark."""

import cv2
import numpy as np

from vision.grid import CROP, Image
from vision.network import Floats, Network, log_softmax

# Pixels of a crop: the side of a corner, where the top left one begins, and the middle's height and width.
CORNER = 48
_LEFT, _TOP = 8, 4
MIDDLE = (80, 72)
_LESS_GREY = np.eye(3, dtype=np.float32) - np.float32(1 / 3)
_GREYS = (20, 235)
# Hues closer together than this are noise, and are not stretched over all the greys.
_FAINTEST_HUE = 24
_BLANK_LOOK = 1

ICON_NETWORK, NUMERAL_NETWORK = Network("icons"), Network("numerals")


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


def by_hue(part: Image) -> Image:
    """The part in grey, dark to light along the hues that it holds, and the negative of that.

    The networks go mostly by lightness, and so overlook print that is as light as its ground.
    """
    hues = part.reshape(-1, 3) @ _LESS_GREY
    hues -= hues.mean(0)
    along = (hues @ np.linalg.eigh(hues.T @ hues)[1][:, -1]).reshape(part.shape[:2])
    span = along.min(), max(along.max(), along.min() + _FAINTEST_HUE)
    grey = np.interp(along, span, _GREYS).round().astype(np.uint8)
    return np.stack([cv2.merge([side] * 3) for side in (grey, ~grey)])


def reread_icon(crop: Image, first: Floats) -> Floats:
    """Scores from the `first` look and two by hue. A look counts for less if it shows no icon."""
    looks = log_softmax(np.vstack([first, ICON_NETWORK(by_hue(corner_pairs(crop[None])[0]))[:, :4]]))
    return np.asarray(np.average(looks, 0, 1 + _BLANK_LOOK - np.exp(looks[:, 0])), np.float32)
