import numpy as np

from referee.board import Board
from referee.tiles import TILES, Colour
from simulator.scene import Scene
from tests.vision.seeing import SIZE
from vision.closeups import by_hue
from vision.grid import Grid, centres
from vision.slots import see

BOARD = Board.parse("Y1M Y5S/Y2P Y5/Y4S Y3/Y3M Y2/G1S G1/G3P G4M/G2S G4")


def test_icons_as_light_as_their_ground_are_read():
    wrong = []
    for seed in range(8):
        scene = Scene.random(seed, SIZE)
        artwork = scene.stand.artwork
        artwork.body, artwork.oval, artwork.numeral = (150, 150, 150), "own", (255, 255, 255)
        artwork.icon_ink, artwork.icon_outline, artwork.corner_numerals = "own", None, False
        artwork.inks |= {Colour.YELLOW: (60, 165, 190), Colour.GREEN: (90, 190, 120)}
        slots, tiles = zip(*BOARD.placed(), strict=True)
        names = see(Grid(scene.corners).crops(scene.photo(BOARD), centres(slots))).names().argmax(1)
        wrong += [(seed, tile) for tile, name in zip(tiles, names, strict=True) if TILES[name] != tile]
    # Of 112. By lightness alone, a fifth are wrong.
    assert len(wrong) <= 2, wrong


def test_a_picture_without_hues_shows_nothing_by_hue():
    plain = np.full((48, 96, 3), 200, np.uint8)
    plain[10:30, 10:30] = 37
    assert np.ptp(by_hue(plain), axis=(1, 2, 3)).tolist() == [0, 0]
