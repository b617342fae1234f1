"""Labelled crops of slots, for the tile network."""

from random import Random

import cv2
import numpy as np

from referee.board import TRAYS, Slot, all_slots
from referee.tiles import NUMBERS, Action, Colour, Tile
from simulator.artwork import Artwork
from simulator.camera import Camera
from simulator.hands import draw_arm
from simulator.paint import Picture, paste, turned
from simulator.room import draw_lookalike, draw_room
from simulator.scene import framed, random_view
from simulator.stand import Stand, TilePose, TrayPose
from simulator.view import View
from tools.training.typefaces import typefaces
from vision.grid import CROP_SPAN, Grid, centres, cut_out, homography, rectangle, transform
from vision.slots import COVERED, EMPTY, HEADS, SIDE, TILE

# Three rows are enough to learn from, and leave time for twice as many styles.
_ROWS = 3
IGNORE = -1
# A row of labels: the answer of each of the HEADS, the tile's offset, and where its two icons and its
# mark are.
OFFSET, SPOTS = slice(len(HEADS), len(HEADS) + 2), slice(len(HEADS) + 2, len(HEADS) + 8)


def slot_examples(seed: int, held_out: bool = False) -> tuple[Picture, np.ndarray]:
    """Crops from one picture of one new style, and a row of labels for each."""
    rng = Random(f"slots {seed} {held_out}")
    pitch = 34 * 2 ** rng.uniform(0, 1.15)
    artwork = Artwork(rng, typefaces(held_out), width=rng.choice((88, 104, 120)))
    stand = Stand(rng, artwork, _ROWS)
    size = round(pitch * (TRAYS + 1)), round(pitch * (stand.height + 1.6))
    view = framed(random_view(rng, stand, 1), stand, size, 0.9, rng)
    picture = draw_room(rng, view, stand)
    tiles: dict[Slot, TilePose] = {}
    kind = rng.random()
    if kind < 0.06:
        draw_lookalike(rng, picture, view, stand.height)
    elif kind > 0.1:
        tiles = _fill(rng, picture, view, stand)
    grid = Grid(stand.corners(view), _ROWS)
    hidden = (
        _cover(rng, picture, view, stand) if rng.random() < 0.35 else np.zeros(picture.shape[:2], np.uint8)
    )
    picture = Camera.random(rng, view.pitch, rng.choice((0.3, 0.6, 1))).develop(picture, rng)
    if rng.random() < 0.025:
        picture = np.asarray(
            cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR), np.uint8
        )
    covers = grid.face_on(hidden, (8, 8)).reshape(_ROWS, 8, TRAYS, 8).mean((1, 3))[::-1] / 255
    crops, labels = [], []
    for slot in all_slots(_ROWS):
        pose, cover = tiles.get(slot), covers[slot.row - 1, slot.tray - 1]
        if pose is None and cover < 0.1 and rng.random() < 0.45:
            continue
        miss, quad = _misplaced(rng)
        mirrored = rng.random() < 0.12
        window = grid.pixels(centres([slot]) + miss + quad)[[1, 0, 3, 2] if mirrored else slice(None)]
        crops.append(cut_out(picture, window, (SIDE, SIDE)))
        answers = _label(pose, cover, -miss * (-1 if mirrored else 1, 1), mirrored)
        labels.append([*answers, *_spots(pose, slot, stand, view, window).flat])
    return np.array(crops, np.uint8).reshape(-1, SIDE, SIDE, 3), np.array(labels, np.float32).reshape(
        -1, SPOTS.stop
    )


def _any_tile(rng: Random) -> Tile:
    """Also tiles that do not exist, so that each property must be read for itself."""
    return Tile(rng.choice(list(Colour)), rng.choice(NUMBERS), rng.choice(list(Action)))


def _any_mark(rng: Random, stand: Stand) -> Colour | None:
    return rng.choice(list(Colour)) if stand.artwork.marked else None


def _fill(rng: Random, picture: Picture, view: View, stand: Stand) -> dict[Slot, TilePose]:
    tiles, trays = {}, []
    for tray in range(1, TRAYS + 1):
        poses = tuple(
            TilePose(_any_tile(rng), row, rng.random() < 0.22, _any_mark(rng, stand))
            for row in range(1, rng.choice((0, 1, 2, 3, 3, 3, 3, 3)) + 1)
        )
        tiles.update({Slot(tray, round(pose.row)): pose for pose in poses})
        if poses or rng.random() < 0.75:
            trays.append(TrayPose(tray, poses))
    stand.draw(picture, view, trays)
    return tiles


def _cover(rng: Random, picture: Picture, view: View, stand: Stand) -> Picture:
    tray, row = rng.uniform(1, TRAYS), rng.uniform(1, _ROWS)
    quad = stand.tile_quad(view, tray, row, z=1)
    held: Picture = np.zeros(picture.shape[:2], np.uint8)
    if rng.random() < 0.3:
        # A tile in the fingers is askew: one held squarely over a slot cannot be told from one inside it.
        quad = turned(quad - quad.mean(0), rng.choice((-1, 1)) * rng.uniform(18, 90)) + quad.mean(0)
        paste(picture, stand.artwork.face(_any_tile(rng)), quad)
        cv2.fillConvexPoly(held, quad.astype(np.int32), (255,))
    return np.maximum(held, draw_arm(picture, rng, quad[rng.randrange(4)], view.pitch))


def _misplaced(rng: Random) -> tuple[np.ndarray, np.ndarray]:
    """How far a crop misses its slot, and its shape: the grid is never exactly right."""
    far = rng.choices((0.05, 0.16, 0.46), (62, 24, 14))[0]
    miss = np.array([rng.uniform(-far, far), rng.uniform(-far, far)])
    half, spread = CROP_SPAN / 2, 0.03 + far / 8
    skew = np.eye(2) * rng.gauss(1, 0.03) + [[rng.gauss(0, spread) for _ in range(2)] for _ in range(2)]
    return miss, rectangle(-half, half, half, -half) @ skew


def _spots(pose: TilePose | None, slot: Slot, stand: Stand, view: View, window: np.ndarray) -> np.ndarray:
    """Both icons and the mark, from (0, 0) at the top left of the crop to (1, 1). NaN where there is none."""
    if pose is None:
        return np.full((3, 2), np.nan)
    art = stand.artwork
    face = rectangle(-0.5, -0.5, art.size[0] - 0.5, art.size[1] - 0.5)
    onto_picture = homography(face, np.roll(stand.tile_quad(view, *slot), 2 * pose.upside_down, axis=0))
    onto_crop = homography(window, rectangle(0, 0, 1, 1)) @ onto_picture
    spots = transform([art.icon_at, 2 * art.centre - art.icon_at, art.mark_at], onto_crop)
    spots[[not pose.tile.action, not pose.tile.action, pose.mark is None]] = np.nan
    return spots


def _label(pose: TilePose | None, cover: float, offset: np.ndarray, mirrored: bool) -> list[float]:
    off = float(np.abs(offset).max())
    state = COVERED if cover > 0.3 else IGNORE if cover > 0.08 else EMPTY if pose is None else TILE
    if off > 0.33 and state != TILE:
        state = IGNORE
    if pose is None or cover > 0.3:
        return [state, *[IGNORE] * 6, np.nan, np.nan]
    colours, (colour, number, action) = list(Colour), pose.tile
    # A mirrored crop is only recognised as such; the reader then turns the picture round.
    legible = not mirrored and off < 0.33
    return [
        state,
        colours.index(colour) if off < 0.33 else IGNORE,
        number if legible else IGNORE,
        list(Action).index(action) if legible and off < 0.2 else IGNORE,
        [*colours, None].index(pose.mark) if legible else IGNORE,
        pose.upside_down if legible else IGNORE,
        mirrored if off < 0.33 else IGNORE,
        *offset,
    ]
