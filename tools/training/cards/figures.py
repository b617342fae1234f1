"""Cards alone and in plain view, with digits redrawn as other type designers might.

The installed typefaces are few, so without these a curled 2 passes for a 9, and a slashed 0 for an 8.
"""

from random import Random

import cv2
import numpy as np

from referee.classic.cards import Card
from simulator.camera import Camera
from simulator.cards.artwork import Deck
from simulator.lettering import installed_families
from simulator.paint import Picture, any_ink, fill, oval, paste, stroke, turned
from vision.cards.shapes import ASPECT, CARD_WINDOW, COLOURS, FACES, UNIT, VALUES, card_window, on_card
from vision.grid import cut_out, homography, transform

_TALL, _MARGIN = 72, 14


class _RedrawnDeck(Deck):
    def _mask(self, card: Card, rng: Random) -> tuple[Picture, float]:
        mask, tall = super()._mask(card, rng)
        return (_redrawn(mask, card.value, rng) if isinstance(card.value, int) else mask), tall


def _redrawn(mask: Picture, digit: int, rng: Random) -> Picture:
    size = max(1, round(mask.shape[1] * _TALL / len(mask))), _TALL
    sheet = np.pad(np.asarray(cv2.resize(mask, size, interpolation=cv2.INTER_AREA), np.uint8), _MARGIN)
    depth = cv2.distanceTransform((sheet > 127).astype(np.uint8), cv2.DIST_L2, 3)
    if rng.random() < 0.35:
        sheet = _with_a_broad_nib(sheet, float(depth.max()), rng)
    if digit in (2, 3, 5, 7) and rng.random() < 0.5:
        _add_ball_ends(sheet, depth, rng)
    if digit == 0 and rng.random() < 0.3:
        _mark_zero(sheet, size, rng)
    sheet = _bent(sheet, rng)
    left, top, width, height = cv2.boundingRect(sheet)
    return sheet[top : top + height, left : left + width]


def _with_a_broad_nib(sheet: Picture, half_stroke: float, rng: Random) -> Picture:
    """Thin one way and thick the other."""
    nib: Picture = np.zeros((15, 15), np.uint8)
    end = turned([(min(half_stroke * rng.uniform(0.6, 1.1), 6), 0)], rng.uniform(-50, 20))[0]
    cv2.line(nib, (7 - end).round().astype(int).tolist(), (7 + end).round().astype(int).tolist(), (1,))
    thinned = cv2.erode(sheet, np.ones((2, 2), np.uint8), iterations=int(half_stroke > 5) * 2)
    return np.asarray(cv2.dilate(thinned, nib), np.uint8)


def _add_ball_ends(sheet: Picture, depth: np.ndarray, rng: Random) -> None:
    """A stroke ends where the least ink is around it."""
    half_stroke = float(np.quantile(depth[depth > 0], 0.9))
    around = cv2.GaussianBlur(sheet, (0, 0), half_stroke * 2).astype(np.float32)
    around[depth < half_stroke * 0.6] = np.inf
    for _ in range(2):
        y, x = np.unravel_index(around.argmin(), around.shape)
        if not np.isfinite(around[y, x]):
            return
        cv2.circle(around, (int(x), int(y)), _TALL // 3, (np.inf,), -1)
        if rng.random() < 0.8:
            inwards = (np.array(sheet.shape[::-1]) / 2 - (x, y)) * rng.uniform(0, 0.25)
            ball = min(half_stroke * rng.uniform(2.2, 3.6), _TALL * 0.3)
            fill(sheet, oval(inwards + np.array((x, y)), ball, ball), 255)


def _mark_zero(sheet: Picture, size: tuple[int, int], rng: Random) -> None:
    middle = np.array(sheet.shape[::-1]) / 2
    if rng.random() < 0.5:
        fill(sheet, oval(middle, size[0] * rng.uniform(0.15, 0.3), _TALL * rng.uniform(0.12, 0.3)), 255)
    else:
        reach = np.array((size[0] * 0.33, -_TALL * rng.uniform(0.15, 0.35)))
        stroke(sheet, [middle - reach, middle + reach], 255, rng.uniform(4, 11))


def _bent(sheet: Picture, rng: Random) -> Picture:
    pulls = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(0, 3.5), (5, 4, 2))
    places = np.dstack(np.meshgrid(*map(np.arange, sheet.shape[::-1])))
    places = (places + cv2.resize(pulls, sheet.shape[::-1], interpolation=cv2.INTER_CUBIC)).astype(np.float32)
    return np.asarray(cv2.remap(sheet, places[..., 0], places[..., 1], cv2.INTER_LINEAR), np.uint8)


def figure_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """With the labels of `card_examples`."""
    rng = Random(f"card figures {seed} {held_out}")
    deck, crops, labels = _RedrawnDeck(rng, installed_families(held_out), 104), [], []
    for card in rng.sample([face for face in FACES if isinstance(face.value, int)], 6) + rng.sample(FACES, 1):
        width = rng.uniform(50, 90)
        side = round(width * 2.1)
        picture: Picture = np.full((side, side, 3), any_ink(rng), np.uint8)
        quad = turned(UNIT * (1, ASPECT) * width, rng.gauss(0, 8)) + side / 2
        paste(picture, deck.face(card), quad)
        picture = Camera.random(rng, width * 0.5, rng.choice((0.3, 0.7))).develop(picture, rng)
        guess = on_card(quad, UNIT + np.array([[rng.gauss(0, 0.015) for _ in "xy"] for _ in UNIT]))
        offsets = transform(quad, homography(guess, UNIT)) - UNIT
        crops.append(cut_out(picture, card_window(guess), CARD_WINDOW))
        labels.append([1, COLOURS.index(card.colour), VALUES.index(card.value), 0, 0, *offsets.ravel()])
    return np.stack(crops), np.array(labels, np.float32)
