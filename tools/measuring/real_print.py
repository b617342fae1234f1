"""Real photos of classic UNO cards, cut out and shown to the tile reader as if they were tiles."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from referee.tiles import NUMBERS, Colour
from vision.grid import CROP, CROP_SPAN, Image, Points, cut_out, homography, rectangle, transform
from vision.photos import load_photo
from vision.slots import averaged, see

# The sources whose cards lie on a plain background.
PLAIN = ("AiswaryaShajan", "CiprianFlorin", "Natnael-k", "mabrao")


def card_outline(image: Image) -> Points:
    """The largest thing that stands out from a dark background, as a rectangle with its short side on top."""
    bright = cv2.GaussianBlur(image.max(2), (0, 0), 2)
    mask = cv2.threshold(bright, 0, 255, cv2.THRESH_OTSU)[1]
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    box = cv2.boxPoints(cv2.minAreaRect(max(contours, key=cv2.contourArea))).astype(np.float64)
    sides = np.hypot(*(box[1:3] - box[:2]).T)
    box = box if sides[0] < sides[1] else np.roll(box, 1, axis=0)
    return box if box[:2, 1].sum() < box[2:, 1].sum() else np.roll(box, 2, axis=0)


def cards(folder: Path) -> Iterator[tuple[str, Image, Colour, int]]:
    # A tile fills its slot from top to bottom, and most of it from side to side.
    across, down = CROP_SPAN / 0.86 / 2, CROP_SPAN / 2
    for labels in sorted(folder.glob("*/labels.csv")):
        if not labels.parent.name.startswith(PLAIN):
            continue
        for row in csv.DictReader(labels.read_text().splitlines()):
            if row["value"] in map(str, NUMBERS):
                image = load_photo(labels.parent / row["file"])
                onto_photo = homography(rectangle(-0.5, -0.5, 0.5, 0.5), card_outline(image))
                crop = cut_out(
                    image, transform(rectangle(-across, -down, across, down), onto_photo), (CROP, CROP)
                )
                yield f"{labels.parent.name}/{row['file']}", crop, Colour(row["colour"]), int(row["value"])


def measure(folder: Path) -> Counter[str]:
    tally: Counter[str] = Counter()
    for _, crop, colour, number in cards(folder):
        sight = averaged([see(crop[None]), see(crop[None, ::-1, ::-1])])
        right = list(Colour)[sight.colour.argmax()] == colour, sight.number.argmax() == number
        tally.update(
            cards=1,
            colour=int(right[0]),
            number=int(right[1]),
            both=int(all(right)),
            tile=int(sight.tile[0] > 0.5),
        )
    return tally
