"""Small pictures of whole tables, with the corners of the stand, for the stand network."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from referee.board import TRAYS
from simulator.artwork import Artwork
from simulator.camera import Camera
from simulator.hands import draw_arm
from simulator.paint import Picture
from simulator.room import draw_lookalike, draw_room
from simulator.scene import framed, random_board, random_view
from simulator.stand import Stand, poses
from tools.training.typefaces import typefaces

SIDE = 256
_DRAWN = 384


def stand_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """One picture, and its labels: eight corner coordinates, the rows, and whether it is a stand at all."""
    rng = Random(f"stand {seed} {held_out}")
    rows = rng.choice((5, 6, 6, 6, 6, 7))
    stand = Stand(rng, Artwork(rng, typefaces(held_out), width=48), rows)
    view = framed(random_view(rng, stand, 1), stand, (_DRAWN, _DRAWN), rng.uniform(0.42, 0.56), rng)
    picture = draw_room(rng, view, stand)
    kind = rng.choices(("stand", "lookalike", "room"), (88, 9, 3))[0]
    if kind == "lookalike":
        draw_lookalike(rng, picture, view, stand.height)
    elif kind == "stand":
        # The emptier the stand, the harder it is to place, and every game starts empty.
        count = rng.choice(
            (0, 0, rng.randint(1, 4), rng.randint(1, 10), rng.randint(5, 25), rng.randint(15, 35))
        )
        trays = poses(random_board(rng, rows, min(44, TRAYS * rows) if rng.random() < 0.06 else count))
        if rng.random() < 0.06:
            lifted = rng.randrange(TRAYS)
            trays[lifted] = replace(trays[lifted], lift=rng.choice((rng.uniform(1, 8), 30)))
        stand.draw(picture, view, trays)
    if rng.random() < 0.12:
        draw_arm(
            picture, rng, view.project((rng.uniform(0, TRAYS), rng.uniform(1, stand.height), 1)), view.pitch
        )
    small = np.asarray(cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)
    # Shrinking a photo to this size averages most of its noise and blur away.
    camera = Camera.random(rng, view.pitch / 2)
    small = replace(camera, noise=camera.noise / 2, blur=camera.blur / 2, jpeg=None).develop(small, rng)
    corners = (stand.corners(view) + 0.5) * SIDE / _DRAWN - 0.5
    return small[None], np.array([[*corners.flat, rows, kind == "stand"]], np.float32)
