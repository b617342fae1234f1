"""Closer looks at the parts of a tile that are too fine for the tile network: its icon, numeral and mark."""

import numpy as np

from vision.grid import CROP, Image
from vision.network import Floats, Network

# Pixels of a crop: the side of a corner, where the top left one begins, and the middle's height and width.
CORNER = 48
_LEFT, _TOP = 8, 4
MIDDLE = (80, 72)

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
