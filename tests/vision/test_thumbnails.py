import numpy as np

from vision.thumbnails import CELL_PX, difference


def test_a_cell_noted_in_another_light_does_not_disturb_its_neighbours():
    before = np.zeros((3 * CELL_PX, 3 * CELL_PX, 3), np.float32)
    now = before.copy()
    now[CELL_PX : 2 * CELL_PX, CELL_PX : 2 * CELL_PX] = 1
    cells = difference(now, before)
    assert 0 < cells[1, 1] < 0.15
    cells[1, 1] = 0
    assert cells.max() < 0.001


def test_a_new_pattern_counts_for_more_than_a_change_of_light():
    before = np.zeros((CELL_PX, CELL_PX, 3), np.float32)
    halved = before.copy()
    halved[: CELL_PX // 2] = 1
    assert difference(halved, before) > 4 * difference(before + 1, before)
