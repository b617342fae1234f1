"""A tile that is only held before a slot has not been played."""

import pytest

from referee.board import Slot
from referee.reading import Landing
from tests.referee.following.watching import Watching

STAND = "R2 R5/B5/G1 G3//Y3/B0 B1/Y5"


def test_a_swap_tile_that_was_only_held_before_an_empty_tray_is_no_foul():
    table = Watching("G2//Y3////")
    assert table.see("G2//Y3//R1S//", still=0) == ["place Ann R1S 5"]
    assert table.see("G2//Y3////", still=3) == []
    assert table.see("G2//Y3////", still=10) == ["undo"]


def test_a_tile_with_a_hand_at_its_upper_corner_may_be_held_in_fingers_too_thin_to_show():
    table = Watching(STAND)
    assert table.see("R2 R5 R0/B5 . . #/G1 G3//Y3/B0 B1/Y5", still=0) == []
    assert table.see(STAND) == []


@pytest.mark.parametrize(("above", "said"), [(".", []), ("#", ["place Ann R0 1"])])
def test_a_tile_that_was_slow_to_show_is_held_unless_something_passed_above_it(above, said):
    table = Watching(STAND)
    for _ in range(5):
        table.see(f"R2 R5 # {above}/B5/G1 G3//Y3/B0 B1/Y5", still=0)
    shown, unseen_fall = "R2 R5 R0/B5/G1 G3//Y3/B0 B1/Y5", {Slot(1, 3): Landing(None, 0.1)}
    assert table.see(shown, still=0, landings=unseen_fall) + table.see(shown) == said


@pytest.mark.parametrize(
    ("falling", "stays", "said"),
    [(None, 1, "undo"), (None, 6, "illegal tampered"), (0.2, 1, "illegal tampered")],
)
def test_a_tile_that_never_fell_and_soon_leaves_was_held_however_steadily(falling, stays, said):
    table, shown = Watching(STAND), "R2 R5 R0/B5/G1 G3//Y3/B0 B1/Y5"
    table.see(STAND.replace("R5", "R5 ##"), still=0)
    landed = table.see(shown, still=0, landings={Slot(1, 3): Landing(falling, 0.1)})
    assert landed + table.see(shown) == ["place Ann R0 1"]
    table.t += stays
    assert table.see(STAND) == [said]


@pytest.mark.parametrize(
    ("tray", "hidden", "rest"), [(4, "##", 0), (4, "#", 0.4), (1, "##", 0.4), (1, "#", 3)]
)
def test_a_tile_that_never_fell_waits_longer_at_the_edge_and_if_nothing_passed_above(tray, hidden, rest):
    def stand(cell):
        return "/".join(cell if at == tray else "" for at in range(1, 8))

    table = Watching()
    table.see(stand(hidden), still=0)
    said = {0: table.see(stand("R0"), still=0, landings={Slot(tray, 1): Landing(None, 0.1)})}
    said |= {still: table.see(stand("R0"), still) for still in (0.4, 3)}
    assert {still: lines for still, lines in said.items() if lines} == {rest: [f"place Ann R0 {tray}"]}


def test_no_foul_is_called_on_a_tile_that_never_fell_while_a_hand_rests_at_its_corner():
    table, held = Watching(STAND), "R2 R5/B5 G4/G1 G3 #//Y3/B0 B1/Y5"
    table.see("R2 R5/B5 ##/G1 ##//Y3/B0 B1/Y5", still=0)
    said = table.see(held, still=0, landings={Slot(2, 2): Landing(None, 0.1)})
    assert said + table.see(held) + table.see(held) + table.see(STAND) == []


@pytest.mark.parametrize(("beside", "said"), [(".", ["illegal no-match Ann G4 4"]), ("#", [])])
def test_nor_for_a_while_after_a_hand_beside_it_has_come_to_pass_for_an_empty_slot(beside, said):
    table, held = Watching("R2//B5/Y3///"), "R2//B5/Y3 G4/{}//".format
    table.see("R2//B5/Y3 #///", still=0)
    first = table.see(held(f". {beside}"), still=0, landings={Slot(4, 2): Landing(None, 0.0)})
    assert first + table.see(held(f". {beside}")) + table.see(held("")) == said


@pytest.mark.parametrize(("hidden", "said"), [("#", []), ("##", ["place Ann Y4P 7", "push 7 Y5"])])
def test_a_tile_before_a_lone_tile_pushed_it_out_only_if_something_passed_above(hidden, said):
    table = Watching(STAND)
    table.see(STAND.replace("Y5", hidden), still=0)
    assert table.see(STAND.replace("Y5", "Y4P")) == said


@pytest.mark.parametrize(("beside", "said"), [("#/B0", ["place Ann Y4S 4"]), ("#/#", [])])
def test_a_hand_may_hold_a_tile_from_a_slot_that_glare_once_hid(beside, said):
    table = Watching("///Y3/G3 G4/G1 B0/")
    table.see("///Y3/G3 #/G1 B0/")
    table.see("///Y3/G3 G4/G1 B0/")
    table.see("///Y3 ##/G3 G4/G1 B0/", still=0)
    held = "///Y3 Y4S/G3 {}/G1 {}/".format(*beside.split("/"))
    first = table.see(held, still=0, landings={Slot(4, 2): Landing(None, 0.1)})
    assert first + table.see(held) == said
