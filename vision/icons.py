"""A closer look at the two corners of a tile that hold its icon, which is too small for the tile network."""

import numpy as np

from vision.grid import CROP, Image
from vision.network import Floats, Network

# Pixels of a crop: the side of a corner, and where the top left one begins.
CORNER = 48
_LEFT, _TOP = 8, 4

ICON_NETWORK = Network("icons")


def corner_pairs(crops: Image) -> Image:
    """Each crop's top left corner, and beside it the bottom right one turned round."""
    assert crops.shape[1] == CROP
    part = np.s_[:, _TOP : _TOP + CORNER, _LEFT : _LEFT + CORNER]
    return np.concatenate([crops[part], crops[:, ::-1, ::-1][part]], 2)


def read_icons(crops: Image) -> tuple[Floats, Floats]:
    """Scores for each `Action`, and features for teaching."""
    answers = ICON_NETWORK(corner_pairs(crops))
    return answers[:, :4], answers[:, 4:]
