from dataclasses import replace

import numpy as np
import pytest

from referee.board import Board, Slot
from simulator.scene import Scene
from tests.vision.seeing import SIZE
from vision.fit import _settle, fitted_to_all, look_through
from vision.grid import Grid, centres
from vision.locate import Located

TRUE = Grid(np.array([(254.0, 95), (935, 92), (959, 559), (260, 581)]))


def misses(grid, slots, pixels):
    return np.abs(grid.points(pixels) - centres(slots)).max(1)


def test_two_tiles_put_right_a_grid_whose_top_is_far_out():
    misled = Grid(np.array([(246.0, 217), (818, 201), (974, 554), (275, 576)]))
    slots = [Slot(6, 1), Slot(6, 2)]
    pixels = TRUE.pixels(centres(slots))
    assert misses(misled, slots, pixels).max() > 0.25
    assert misses(fitted_to_all(misled, slots, pixels), slots, pixels).max() < 0.07


def test_one_tile_held_askew_among_many_does_not_bend_the_grid():
    slots = [*(Slot(tray, row) for tray in (1, 3, 4, 7) for row in (1, 2)), Slot(4, 3)]
    pixels = TRUE.pixels(centres(slots))
    pixels[-1] += (25, 0)
    assert np.abs(fitted_to_all(TRUE, slots, pixels).corners - TRUE.corners).max() < 8


def test_a_glimpsed_tile_that_vanishes_on_a_second_look_leaves_the_grid_as_it_was(monkeypatch):
    image = np.zeros((720, 1280, 3), np.uint8)
    empty = replace(look_through(image, TRUE), state=np.tile(np.log([0.998, 0.001, 0.001]), (42, 1)))
    glimpsed = replace(empty, state=empty.state.copy(), offset=np.full((42, 2), 0.05))
    glimpsed.state[0] = np.log([0.1, 0.8, 0.1])
    monkeypatch.setattr("vision.fit.glimpse", lambda crops: empty[: len(crops)])
    grid, _ = _settle(image, TRUE, glimpsed)
    assert np.allclose(grid.corners, TRUE.corners)


@pytest.mark.parametrize("height", [0.55, 0.7, 1.4])
def test_other_heights_are_tried_when_the_top_of_the_stand_is_misjudged(height):
    board = Board.parse("Y1M Y5S B0/Y2P Y5 B1 R0/Y4S Y3/Y3M Y2 B3 R2 R4/G1S G1/G3P G4M B5/G2S G4")
    scene = Scene.random(0, SIZE)
    located = Located.at(scene.photo(board), Grid(scene.corners).stretched(height))
    assert located.seated.sum() == len([*board.placed()])


def test_one_row_of_tiles_reads_best_through_the_grid_of_the_right_height():
    scene = Scene.random(0, SIZE)
    image, grid = scene.photo(Board.parse("Y1M/Y2P/Y4S/Y3M/G1S/G3P/G2S")), Grid(scene.corners)
    assert max((0.7, 1, 1.3), key=lambda height: Located.through(image, grid.stretched(height)).merit) == 1
