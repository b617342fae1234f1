import numpy as np
import pytest

from referee.board import Slot, all_slots
from vision.empty_looks import EmptyLooks
from vision.thumbnails import CELL_PX

BARE = {slot: {None: 1.0} for slot in all_slots(6)}


def thumbnail(dark=()):
    picture = np.full((8 * CELL_PX, 9 * CELL_PX, 3), 5, np.float32)
    for tray, row in dark:
        picture[(7 - row) * CELL_PX : (8 - row) * CELL_PX, tray * CELL_PX : (tray + 1) * CELL_PX] = 4
    return picture


@pytest.mark.parametrize(
    ("dark", "hand", "covered"),
    [((2, 3, 4), (), ()), ((2, 3, 4), (4,), (2, 3, 4)), ((0, 1, 2), (), (1, 2))],
    ids=["no hand", "ends in a hand", "from outside"],
)
def test_dark_empty_slots_are_a_sleeve_only_if_it_leads_somewhere(dark, hand, covered):
    looks = EmptyLooks(thumbnail())
    looks.review(0, thumbnail(), BARE, 0.04, still=True)
    read = {slot: odds for slot, odds in BARE.items() if slot.row > 1 or slot.tray not in hand}
    shown, _ = looks.review(1, thumbnail((tray, 1) for tray in dark), read, 0.04, still=False)
    assert BARE.keys() - shown.keys() == {Slot(tray, 1) for tray in covered}
