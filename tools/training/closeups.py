"""Labelled tiles at twice the tile network's scale, for the networks that read icons and numerals."""

from random import Random

import numpy as np

from referee.board import TRAYS, all_slots
from referee.tiles import NUMBERS, Action, Colour, Tile
from simulator.artwork import Artwork
from simulator.camera import Camera
from simulator.lettering import glyphs, lettered
from simulator.paint import Picture, Points, hsv
from simulator.scene import framed, random_view
from simulator.stand import Stand, TilePose, TrayPose
from tools.training.digits import condensed, redrawn
from tools.training.typefaces import typefaces
from vision.grid import CROP, CROP_SPAN, Grid, centres, cut_out, homography, rectangle, transform

_ROWS = 2
# Labels are whole numbers, so boxes count in these parts of a pixel.
BOX_STEPS = 16
# Swap and Push are the hard pair, and the only one that colour and number never settle.
ACTIONS = (Action.NONE, Action.SWAP, Action.PUSH, Action.MINUS_2, Action.SWAP, Action.PUSH)


class _TryingArtwork(Artwork):
    """Leans to what is hard to read: faint print, and digits of unusual build."""

    def _choose_inks(self, rng: Random) -> None:
        super()._choose_inks(rng)
        if self.body == "own" and rng.random() < 0.25:
            self.oval, self.numeral, self.mark_ink, self.outline = self.black, "own", "own", None
        if self.body == "own" and rng.random() < 0.3:
            self.icon_ink, self.icon_outline = self.black, None
        if self.body != "own" and self.oval == "own" and rng.random() < 0.2:
            # Print as light as its ground shows by hue alone.
            self.body = hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.25, 0.85))
            self.icon_ink, self.icon_outline = "own", None

    def _choose_numeral(self, rng: Random, plain: bool) -> None:
        super()._choose_numeral(rng, plain)
        if rng.random() < 0.2:
            # As heavy as a black typeface, of which few are installed.
            self.weight = rng.uniform(0.1, 0.16)

    def _digit(self, number: int) -> Picture:
        mask = super()._digit(number)
        rng = Random(mask.tobytes())
        if rng.random() < 0.25:
            mask = lettered(self.font, str(number), 0, self.slant * rng.choice((0, 1)))
            mask = redrawn(mask, number, rng) if rng.random() < 0.3 else mask
            # Wide typefaces too end up between a quarter and a half as wide as they are tall.
            squeeze = min(rng.uniform(0.25, 0.5) * np.divide(*glyphs(self.font, "0").shape), 1)
            return condensed(mask, squeeze, self.weight * rng.uniform(0.3, 1))
        return redrawn(mask, number, rng) if rng.random() < 0.45 else mask

    def boxes(self, pose: TilePose, quad: Points) -> Points:
        """The middle and size of the numeral and of each corner's icon, on a face that is drawn at `quad`."""
        tall, wide = self._digits[pose.tile.number].shape
        numeral = np.array((wide / tall * self.numeral_stretch, 1)) * self.numeral_height
        icon = np.full(2, self.icon_size * self.icon_scales[pose.tile.action])
        corners = [self.icon_at, 2 * self.centre - self.icon_at][:: -1 if pose.upside_down else 1]
        face = rectangle(-0.5, -0.5, self.size[0] - 0.5, self.size[1] - 0.5)
        drawn = homography(face, np.roll(quad, 2 * pose.upside_down, axis=0))
        outlines = [
            transform(at + size * rectangle(-0.5, -0.5, 0.5, 0.5), drawn)
            for at, size in zip([self.numeral_at, *corners], (numeral, icon, icon), strict=True)
        ]
        return np.array([(*outline.mean(0), *np.ptp(outline, axis=0)) for outline in outlines])


def closeup_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """Crops from one picture of a new style, and the number, mark, action and three boxes of each."""
    return _examples(Random(f"closeups {seed} {held_out}"), held_out, (0.3, 0.6, 1))


def glyph_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """The same through better cameras, so that what is hard is mostly the print."""
    return _examples(Random(f"glyphs {seed} {held_out}"), held_out, (0.2, 0.3, 0.3, 0.4, 0.5, 0.8))


def _examples(rng: Random, held_out: bool, harshness: tuple[float, ...]) -> tuple[Picture, np.ndarray]:
    # Plain styles have the boldest numerals, whose openings all but close.
    artwork = _TryingArtwork(rng, typefaces(held_out), rng.choice((96, 128)), plain=rng.random() < 0.45)
    pitch, stand = 40 * 2 ** rng.uniform(0, 1.3), Stand(rng, artwork, _ROWS)
    size = round(pitch * (TRAYS + 0.6)), round(pitch * (stand.height + 1))
    view = framed(random_view(rng, stand, 1), stand, size, 0.93, rng)
    picture: Picture = np.full((size[1], size[0], 3), [rng.randint(20, 230) for _ in range(3)], np.uint8)
    slots, colours = all_slots(_ROWS), rng.sample(list(Colour), 2)
    faces = [
        (Tile(rng.choice(colours), number, action), rng.choice(list(Colour)) if artwork.marked else None)
        for number, action in zip(rng.sample(NUMBERS, len(NUMBERS)), ACTIONS, strict=True)
    ]
    poses = {}
    for slot in slots:
        tile, mark = rng.choice(faces)
        poses[slot] = TilePose(tile, slot.row, rng.random() < 0.3, mark)
    trays = [
        TrayPose(tray, tuple(pose for slot, pose in poses.items() if slot.tray == tray))
        for tray in range(1, TRAYS + 1)
    ]
    stand.draw(picture, view, trays)
    picture = Camera.random(rng, view.pitch, rng.choice(harshness)).develop(picture, rng)
    grid, half, crops, labels = Grid(stand.corners(view), _ROWS), CROP_SPAN / 2, [], []
    for slot in rng.sample(slots, 10):
        skew = np.eye(2) * rng.gauss(1, 0.03) + [[rng.gauss(0, 0.025) for _ in range(2)] for _ in range(2)]
        miss = np.array([rng.gauss(0, 0.025), rng.gauss(0, 0.025)])
        window = grid.pixels(centres([slot]) + miss + rectangle(-half, half, half, -half) @ skew)
        crops.append(cut_out(picture, window, (CROP, CROP)))
        to_crop = homography(window, rectangle(-0.5, -0.5, CROP - 0.5, CROP - 0.5))
        boxes = artwork.boxes(poses[slot], transform(stand.tile_quad(view, *slot), to_crop))
        labels.append([*_labels(poses[slot]), *(boxes.ravel() * BOX_STEPS).round()])
    return np.stack(crops), np.array(labels, np.int64)


def _labels(pose: TilePose) -> tuple[int, int, int]:
    return pose.tile.number, [*Colour, None].index(pose.mark), list(Action).index(pose.tile.action)


def jostled(crop: Picture, rng: np.random.Generator) -> Picture:
    """A little moved, so that a crop that comes up often is not learnt by heart."""
    return np.roll(crop, rng.integers(-2, 3, 2).tolist(), (0, 1))
