"""A second opinion on an icon or a doubtful numeral, which is first found, cut out and given full contrast.

The close-up networks see a small glyph in a few cells and a faint one hardly at all. This reader sees
every glyph alike, so it errs on other tiles than they do.
"""

import cv2
import numpy as np

from vision.grid import CROP, Image, Points
from vision.network import Floats, Network

GLYPH, FEATURES = 40, 128
BOX_NETWORK, GLYPH_NETWORK = Network("glyph-boxes"), Network("glyphs")

# A box is a middle and a size, in pixels of a crop. These are typical of the numeral and the two corners.
_USUAL_BOXES = np.array([(55.5, 55.5, 28, 38), (30, 24, 20, 18), (81, 87, 20, 18)])
# The box network moves a middle in steps of this many pixels, and scales a size by this logarithm.
_MOVE, _GROWTH = 6, 0.3
# How much more than its box is cut out. A 1 is not stretched to fill the width.
_NUMERAL_ROOM, _ICON_ROOM, _NARROWEST = 1.35, 1.6, 0.55
_CLOSER = 0.87
# Contrast is judged in the middle. Grey levels of noise, and a share of the strongest contrast, stay faint.
_CORE = np.s_[:, 6:-6, 6:-6]
_NOISE, _FRINGE = 3, 0.01


def boxes_from(answers: Floats) -> Points:
    moves, growths = np.split(answers.reshape(-1, 3, 4), 2, axis=2)
    sizes = _USUAL_BOXES[:, 2:] * np.exp(np.clip(growths * _GROWTH, -2, 2))
    return np.concatenate([_USUAL_BOXES[:, :2] + moves * _MOVE, sizes], 2)


def answers_for(boxes: Points) -> Floats:
    """What the box network should say: the reverse of `boxes_from`."""
    moves = (boxes[..., :2] - _USUAL_BOXES[:, :2]) / _MOVE
    growths = np.log(boxes[..., 2:] / _USUAL_BOXES[:, 2:]) / _GROWTH
    return np.concatenate([moves, growths], 2).reshape(-1, 12).astype(np.float32)


def halved(crops: Image) -> Image:
    return np.stack([cv2.resize(crop, (CROP // 2,) * 2, interpolation=cv2.INTER_AREA) for crop in crops])


def find_boxes(crops: Image) -> Points:
    """For each crop, the boxes of its numeral, its top left icon and its bottom right one."""
    return boxes_from(BOX_NETWORK(halved(crops)))


def window(boxes: Points, part: int) -> Points:
    """From offsets of -0.5 to 0.5 in a glyph to pixels of the crop. The second corner is turned round."""
    x, y, width, height = boxes[part]
    room = (_NUMERAL_ROOM, _ICON_ROOM, -_ICON_ROOM)[part]
    return np.array([(room * max(width, height * _NARROWEST), 0, x), (0, room * height, y)])


def cut_glyph(crop: Image, through: Points) -> Image:
    edge = 0.5 / GLYPH - 0.5
    back = through @ np.array([(1 / GLYPH, 0, edge), (0, 1 / GLYPH, edge), (0, 0, 1)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(crop, back, (GLYPH, GLYPH), None, flags, cv2.BORDER_REPLICATE), np.uint8)


def whitened(glyphs: Image) -> Image:
    """Each with its colours spread evenly, so that a slight difference of hue shows like black on white."""
    core = glyphs[_CORE].reshape(len(glyphs), -1, 3).astype(np.float32)
    mean = core.mean(1, keepdims=True)
    core -= mean
    spreads, axes = np.linalg.eigh(core.transpose(0, 2, 1) @ core / core.shape[1])
    gains = 40 / np.sqrt(spreads + _FRINGE * spreads[:, -1:] + _NOISE**2)
    mixes = (axes * gains[:, None]) @ axes.transpose(0, 2, 1)
    affine = np.concatenate([mixes, 128 - mixes @ mean.transpose(0, 2, 1)], 2)
    return np.stack([cv2.transform(glyph, mix) for glyph, mix in zip(glyphs, affine, strict=True)])


def numeral_scores(crop: Image) -> Floats:
    """For each number. A closer view as well opens up a heavy numeral."""
    through = window(find_boxes(crop[None])[0], 0)
    return _read(crop, [through, through * (_CLOSER, _CLOSER, 1)])[:6]


def icon_scores(crop: Image) -> tuple[Floats, Floats]:
    """For each `Action`, from both corners, and features that tell its shape whatever its ink."""
    (boxes,) = find_boxes(crop[None])
    said = _read(crop, [window(boxes, 1), window(boxes, 2)])
    return said[6:10], said[10:]


def _read(crop: Image, windows: list[Points]) -> Floats:
    glyphs = np.stack([cut_glyph(crop, through) for through in windows])
    return np.asarray(GLYPH_NETWORK(whitened(glyphs)).mean(0))
