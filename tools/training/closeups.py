"""Labelled parts of tiles at twice the tile network's scale, for the icon and numeral networks."""

from random import Random

import numpy as np

from referee.board import TRAYS, all_slots
from referee.tiles import NUMBERS, Action, Colour, Tile
from simulator.artwork import Artwork
from simulator.camera import Camera
from simulator.lettering import glyphs, lettered
from simulator.paint import Picture
from simulator.scene import framed, random_view
from simulator.stand import Stand, TilePose, TrayPose
from tools.training.digits import condensed, redrawn
from tools.training.typefaces import typefaces
from vision.closeups import corner_pairs, middles
from vision.grid import CROP, CROP_SPAN, Grid, centres, cut_out, rectangle

_ROWS = 2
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


def icon_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """Pairs of corners, and the index of each one's `Action`."""
    crops, poses = _closeups(seed, held_out)
    return corner_pairs(crops), np.array([list(Action).index(pose.tile.action) for pose in poses], np.int64)


def numeral_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """Middles of tiles, and the number and the mark of each."""
    crops, poses = _closeups(seed, held_out)
    labels = [(pose.tile.number, [*Colour, None].index(pose.mark)) for pose in poses]
    return middles(crops), np.array(labels, np.int64)


def _closeups(seed: int, held_out: bool) -> tuple[Picture, list[TilePose]]:
    """Crops from one picture of a new style, and the tile in each."""
    rng = Random(f"closeups {seed} {held_out}")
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
    picture = Camera.random(rng, view.pitch, rng.choice((0.3, 0.6, 1))).develop(picture, rng)
    grid, half, crops = Grid(stand.corners(view), _ROWS), CROP_SPAN / 2, []
    chosen = rng.sample(slots, 10)
    for slot in chosen:
        skew = np.eye(2) * rng.gauss(1, 0.03) + [[rng.gauss(0, 0.025) for _ in range(2)] for _ in range(2)]
        miss = np.array([rng.gauss(0, 0.03), rng.gauss(0, 0.03)])
        window = grid.pixels(centres([slot]) + miss + rectangle(-half, half, half, -half) @ skew)
        crops.append(cut_out(picture, window, (CROP, CROP)))
    return np.stack(crops), [poses[slot] for slot in chosen]
