"""Real webcam videos of Connect Four, shown to the part that decides "something changed and is at rest"."""

import csv
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from referee.board import ROWS, TRAYS, Slot
from referee.reading import BRIEF_REST_S
from vision.grid import Grid, homography, rectangle, transform
from vision.rest import Rest
from vision.sources import open_source
from vision.thumbnails import thumbnail

SOURCE = "Navya025-ME369P-Final-Project"
_FPS = 20
# The middles of the four corner holes, model-labelled: our finder looks only for a Quatro stand.
_HOLES = {
    "missed_win.mp4": [(86, 51), (512, 66), (518, 391), (62, 392)],
    "red_cheats.mp4": [(120, 67), (527, 70), (538, 391), (101, 389)],
    "red_cheats_twice.mp4": [(89, 87), (490, 98), (500, 405), (68, 404)],
}


class Change(NamedTuple):
    video: str
    slots: list[Slot]
    t: float


def labelled(folder: Path) -> Iterator[Change]:
    rows = csv.DictReader((folder / "labels.csv").read_text().splitlines())
    for before, after in pairwise(rows):
        if before["file"] == after["file"]:
            old, new = (np.array([*map(list, row["board"].split("/"))]) for row in (before, after))
            slots = [Slot(tray + 1, ROWS - row) for row, tray in np.argwhere(old != new).tolist()]
            yield Change(after["file"], slots, int(after["frame"]) / _FPS)


def found(folder: Path) -> Iterator[Change]:
    for video, holes in _HOLES.items():
        onto_holes = homography(rectangle(0.5, ROWS - 0.5, TRAYS - 0.5, 0.5), holes)
        grid = Grid(transform(rectangle(0, ROWS, TRAYS, 0), onto_holes))
        rest, rests = None, 0
        moved_at: float | None = 0.0
        with open_source(str(folder / video)) as source:
            for frame in source.frames():
                latest = thumbnail(frame.image, grid)
                rest = rest or Rest(frame.t, latest)
                if rest.update(frame.t, latest)[1:-1, 1:-1].any():
                    moved_at = frame.t
                if moved_at is not None and frame.t - moved_at >= BRIEF_REST_S:
                    cells = (np.argwhere(rest.altered()[1:-1, 1:-1]) + 1).tolist()
                    # The first rest only shows how the game begins.
                    if cells and rests:
                        slots = [Slot(*cell) for cell in cells]
                        yield Change(video, slots, max(float(rest.changed_at[slot]) for slot in slots))
                    rest.remember()
                    moved_at, rests = None, rests + 1
