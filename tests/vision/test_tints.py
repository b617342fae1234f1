import numpy as np
import pytest

from referee.board import Slot
from tests.referee.following.watching import reading
from vision.thumbnails import CELL_PX
from vision.tints import Tints

GREEN_LIGHT, RED_TRAY = (0, 0.5, 0), (-1.9, -1.7, -0.4)


def grey_stand(tray_4_gains=(0, 0, 0)):
    picture = np.full((8 * CELL_PX, 9 * CELL_PX, 3), 5, np.float32)
    picture[:, 4 * CELL_PX : 5 * CELL_PX] += tray_4_gains
    return picture


def tint_on(row, now, stand, before=(0, 0, 0)):
    tints = Tints()
    tints.remember(0, grey_stand(before), reading("//////").slots)
    return tints.on_new_tile(Slot(4, row), grey_stand(now), reading(stand).slots)


def test_a_light_on_a_tray_is_measured_on_its_other_slots():
    assert tint_on(1, GREEN_LIGHT, "///#///") == pytest.approx(GREEN_LIGHT, abs=1e-4)


def test_a_tray_of_another_colour_is_no_light():
    assert tint_on(1, RED_TRAY, "///#///") is None
    assert tint_on(1, (0, 0, 0), "///#///", before=RED_TRAY) is None
    assert tint_on(3, GREEN_LIGHT, "///Y5 R5 #///") is None


def test_a_light_that_goes_out_is_no_light_of_the_opposite_colour():
    assert tint_on(1, (0, 0, 0), "///#///", before=GREEN_LIGHT) is None
