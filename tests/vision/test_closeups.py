from dataclasses import replace

import numpy as np

from referee.board import Board, Slot
from referee.tiles import TILE, TILES, Colour
from simulator.scene import Scene
from tests.vision.seeing import SIZE
from vision.grid import Grid, centres
from vision.icon_key import IconKey
from vision.photo_reader import look_closely
from vision.slots import glimpse, with_closeups

BOARD = Board.parse("Y1M Y5S/Y2P Y5/Y4S Y3/Y3M Y2/G1S G1/G3P G4M/G2S G4")


def named(scene, board):
    slots, tiles = zip(*board.placed(), strict=True)
    names = look_closely(scene.photo(board), Grid(scene.corners), centres(slots)).names().argmax(1)
    return {tile: TILES[name] for tile, name in zip(tiles, names, strict=True)}


def test_icons_as_light_as_their_ground_are_read():
    wrong = []
    for seed in range(8):
        scene = Scene.random(seed, SIZE)
        artwork = scene.stand.artwork
        artwork.body, artwork.oval, artwork.numeral = (150, 150, 150), "own", (255, 255, 255)
        artwork.icon_ink, artwork.icon_outline, artwork.corner_numerals = "own", None, False
        artwork.inks |= {Colour.YELLOW: (60, 165, 190), Colour.GREEN: (90, 190, 120)}
        wrong += [(seed, tile) for tile, name in named(scene, BOARD).items() if name != tile]
    # Of 112.
    assert len(wrong) <= 2, wrong


def test_a_blue_tile_with_no_white_on_it_is_not_taken_for_a_red_one_in_blue_light():
    board = Board.parse("B0/B1/B2P/B3/B4S/B5/B1M")
    for seed in range(4):
        scene = Scene.random(seed, SIZE)
        artwork = scene.stand.artwork
        artwork.body, artwork.oval, artwork.border, artwork.ring = (85, 25, 70), "own", None, None
        artwork.numeral = artwork.mark_ink = (45, 45, 45)
        artwork.icon_ink, artwork.outline, artwork.marked, artwork.gloss = "own", None, True, 0
        artwork.inks[Colour.BLUE] = (135, 80, 68)
        assert {tile.colour for tile in named(scene, board).values()} == {Colour.BLUE}


def test_small_heavy_numerals_are_read():
    board = Board.parse("Y3 Y5/Y2 G5S/G3 G2/R3S R5/B3 B5/R2 Y3M/R0 B0")
    for seed in range(8):
        scene = Scene.random(seed, SIZE)
        artwork = scene.stand.artwork
        artwork.weight, artwork.corner_numerals = 0.16, False
        artwork.numeral_height *= 0.6
        assert [tile for tile, name in named(scene, board).items() if name.number != tile.number] == []


def test_knowing_one_icon_does_not_put_the_others_in_doubt():
    scene, key = Scene.random(0, SIZE), IconKey()
    slots = centres([Slot(1, 1), Slot(2, 1)])
    sights = look_closely(scene.photo(BOARD), Grid(scene.corners), slots)
    key.note(sights[:1])
    assert np.exp(key.apply(sights[1:]).names()[0, TILES.index(TILE["Y2P"])]) > 0.97


def test_a_sure_number_is_read_again_if_it_makes_no_tile_of_the_game():
    scene = Scene.random(0, SIZE)
    crop = Grid(scene.corners).crops(scene.photo(Board.parse("B2P//////")), centres([Slot(1, 1)]))
    glimpsed = glimpse(crop)
    surely_blue, surely_3 = (np.full((1, n), -12, np.float32) for n in (4, 6))
    surely_blue[0, list(Colour).index(Colour.BLUE)] = surely_3[0, 3] = 0
    sights = with_closeups(replace(glimpsed, colour=surely_blue, number=surely_3), crop)
    assert TILES[sights.names().argmax()] == TILE["B2P"]
