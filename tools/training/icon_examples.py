"""Labelled pairs of tile corners, for the icon network."""

from random import Random

import numpy as np

from referee.board import TRAYS, all_slots
from referee.tiles import NUMBERS, Action, Colour, Tile
from simulator.artwork import Artwork
from simulator.camera import Camera
from simulator.lettering import installed_families
from simulator.paint import Picture
from simulator.scene import framed, random_view
from simulator.stand import Stand, TilePose, TrayPose
from vision.grid import CROP, CROP_SPAN, Grid, centres, cut_out, rectangle
from vision.icons import corner_pairs

_ROWS = 2
# Swap and Push are the hard pair, and the only one that colour and number never settle.
ACTIONS = (Action.NONE, Action.SWAP, Action.PUSH, Action.MINUS_2, Action.SWAP, Action.PUSH)


def icon_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """The tiles of one picture of one new style, and the index of each one's `Action`."""
    rng = Random(f"icons {seed} {held_out}")
    pitch = 40 * 2 ** rng.uniform(0, 1.3)
    stand = Stand(rng, Artwork(rng, installed_families(held_out), width=rng.choice((104, 128))), _ROWS)
    size = round(pitch * (TRAYS + 0.6)), round(pitch * (stand.height + 1))
    view = framed(random_view(rng, stand, 1), stand, size, 0.93, rng)
    picture: Picture = np.full((size[1], size[0], 3), [rng.randint(20, 230) for _ in range(3)], np.uint8)
    slots, colours = all_slots(_ROWS), rng.sample(list(Colour), 2)
    faces = [Tile(rng.choice(colours), rng.choice(NUMBERS), action) for action in ACTIONS]
    poses = {slot: TilePose(rng.choice(faces), slot.row, rng.random() < 0.3) for slot in slots}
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
    labels = [list(Action).index(poses[slot].tile.action) for slot in chosen]
    return corner_pairs(np.stack(crops)), np.array(labels, np.int64)
