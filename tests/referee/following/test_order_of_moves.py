"""Which of two moves came first: a tile that appears late may have been the earlier one."""

from referee.board import Slot
from referee.commands import Answer
from referee.following.pieces import Arrival
from referee.reading import Landing
from referee.tiles import TILE
from tests.referee.following.watching import Watching

STAND = "R2 R5/B5/G1 G3//Y3/B0 B1/Y5"


def test_a_tile_glimpsed_before_a_swap_went_in_before_it():
    table = Watching(STAND)
    assert table.see("R2 R5/B5/G1 G3//Y3 Y1/##/##", still=0) == []
    said = table.see("R2 R5/Y3 Y1/G1 G3//B5/B0 B1/Y5 Y4S")
    assert said == ["place Ann Y1 5", "place Bob Y4S 7", "swap 2 5"]


def test_no_win_is_called_when_a_hidden_tile_may_have_come_before_it():
    table = Watching("R0 R2 R5//////B1")
    assert table.see("R0 R2 R5 R4//////B1 ##", still=0) == []
    assert table.see("R0 R2 R5 R4//////B1 G1") == ["unsure"]
    assert table.obey(Answer(TILE["G1"])) == ["place Ann G1 7", "place Bob R4 1", "win Bob colour 1,1-1,4"]


def test_the_action_that_follows_tells_which_tile_came_last():
    table = Watching(STAND)
    assert table.see("R2 R5 R3P/B5/G1 G3//Y3/B0 B1/Y5 Y1") == []
    assert table.see("R5 R3P/B5/G1 G3//Y3/B0 B1/Y5 Y1") == ["place Ann Y1 7", "place Bob R3P 1", "push 1 R2"]


def test_with_no_action_to_tell_the_order_it_is_asked():
    table = Watching(STAND)
    table.see("R2 R5 R3P/B5/G1 G3//Y3/B0 B1/Y5 Y1")
    assert table.see("R2 R5 R3P/B5/G1 G3//Y3/B0 B1/Y5 Y1", still=3) == ["unsure"]


def test_a_slot_that_moves_alone_has_the_earlier_tile():
    table = Watching(STAND)
    table.see("R2 R5/B5/G1 G3//Y3 #/B0 B1/Y5", still=0)
    assert table.see("R2 R5 R0/B5/G1 G3/##/Y3 ##/B0 ##/Y5", still=0) == []
    assert table.see("R2 R5 R0/B5/G1 G3//Y3 Y1/B0 B1/Y5") == ["place Ann Y1 5", "place Bob R0 1"]


def test_of_two_hidden_tiles_the_one_with_the_push_came_last():
    table = Watching(STAND)
    table.see("##/##/##//Y3/B0 B1/Y5", still=0)
    said = table.see("R5 R3P/B5/G1 G3 G2//Y3/B0 B1/Y5")
    assert said == ["place Ann G2 3", "place Bob R3P 1", "push 1 R2"]


def test_a_slot_that_glare_hides_for_good_does_not_hold_up_its_neighbour():
    table = Watching(STAND)
    table.see("R2 R5/B5 . #/G1 G3//Y3/B0 B1/Y5")
    table.see("R2 R5/B5 . #/G1 G3//Y3/B0 B1/Y5", still=10)
    assert table.see("R2 R5 R0/B5 . #/G1 G3//Y3/B0 B1/Y5", still=0) == ["place Ann R0 1"]


def test_a_tile_that_was_in_while_the_trays_stood_unmoved_came_before_their_swap():
    table = Watching(STAND)
    table.see(STAND)
    table.see("##/# #/G1 G3//Y3/B0 B1/Y5", still=0)
    table.see("##/# Y3M/G1 G3//Y3/B0 B1/Y5", still=0)
    said = table.see("R2 R5 R4S/B5 Y3M/B0 B1//Y3/G1 G3/Y5")
    assert said == ["place Ann Y3M 2", "place Bob R4S 1", "swap 3 6"]


def test_a_top_slot_that_moves_alone_may_be_a_finger_so_the_order_is_asked():
    table = Watching("/G1 G3 Y3 Y1 B1///R0 R2 R5//")
    table.see("/G1 G3 Y3 Y1 B1 #///R0 R2 R5//", still=0)
    table.see("/G1 G3 Y3 Y1 B1 #///R0 R2 R5//", still=0)
    table.see("##/##/##/##/##//", still=0)
    assert table.see("/G1 G3 Y3 Y1 B1 B3///R0 R2 R5 R4//") == ["unsure"]


def test_tiles_seen_on_their_way_down_are_in_that_order():
    for first, second, winner in ((Slot(1, 4), Slot(7, 1), "Ann"), (Slot(7, 1), Slot(1, 4), "Bob")):
        table = Watching("R0 R2 R5//////")
        table.see("##//////##", still=0)
        landings = {first: Landing(0.6, 0.5), second: Landing(0.3, 0.1)}
        said = table.see("R0 R2 R5 R4//////G1", landings=landings)
        said += table.see("R0 R2 R5 R4//////G1")
        assert said[-1] == f"win {winner} colour 1,1-1,4"


def test_two_turns_do_not_fit_between_one_look_and_the_next():
    table = Watching("R0 R2 R5//////")
    table.see("R0 R2 R5//////")
    landings = {Slot(7, 1): Landing(0.2, 0.07)}
    assert table.see("R0 R2 R5 ##//////G1", still=0, landings=landings) == ["place Ann G1 7"]
    assert table.see("R0 R2 R5 R4//////G1") == ["place Bob R4 1", "win Bob colour 1,1-1,4"]


def test_a_tile_waits_for_a_tray_that_was_covered_after_a_long_stillness():
    table = Watching(STAND)
    table.see(STAND, still=3, moved=False)
    table.t += 2
    table.see("R2 R5 ##/B5/G1 G3//Y3/B0 B1/Y5", still=0)
    assert table.see("R2 R5 ##/B5/G1 G3//Y3/B0 B1/Y5 Y1", still=0) == []


def test_a_tile_that_landed_once_the_trays_had_moved_came_after_their_swap():
    table = Watching(STAND)
    table.see(STAND)
    table.see("R2 R5/B5/G1 G3//Y3/B0 B1/##", still=3)
    table.see("R2 R5/B5/Y3//G1 G3/B0 B1/Y5 #")
    table.see("R2 R5 R0/B5/Y3//G1 G3/B0 B1/Y5 #", still=0)
    said = table.see("R2 R5 R0/B5/Y3//G1 G3/B0 B1/Y5 Y4S", landings={Slot(7, 2): Landing(None, 0.0)})
    assert said == ["place Ann Y4S 7", "swap 3 5", "place Bob R0 1"]


def test_no_foul_rests_on_a_glimpse_of_a_fall_long_after_the_slot_was_covered():
    table = Watching("R0/B1/////")
    table.see("R0/B1/////")
    table.see("##/##/////", still=0)
    table.see("##/##/////", still=3)
    landings = {Slot(1, 2): Landing(3.0, 2.9), Slot(2, 2): Landing(0.7, 0.5)}
    assert table.see("R0 G4/B1 G1/////", landings=landings) == ["unsure"]


def test_of_two_tiles_that_seem_to_land_at_once_the_one_hidden_first_came_first():
    early, late = Arrival(0.0, 1.0, hint=0.85), Arrival(0.6, 1.0, hint=0.8)
    assert early.probably_before(late)
    assert not late.probably_before(early)
    assert late._replace(hint=0.65).probably_before(early)


def test_a_slot_that_seems_empty_above_a_covered_tile_may_be_a_sleeve():
    table = Watching("R0/B1////Y5/G2")
    table.see("R0/B1////##/G2", still=0)
    table.see("R0/B1////##/##", still=3)
    table.see("R0/B1////# . #/##", still=0)
    assert table.see("R0/B1////Y5 Y1/G2 G1") == ["place Ann Y1 6", "place Bob G1 7"]


def test_slots_hidden_long_before_a_tile_fell_beside_them_do_not_hold_it_up():
    table = Watching("//G2////")
    table.see("/# # #/G2////")
    table.t += 4
    fell = {Slot(1, 1): Landing(0.3, 0.2)}
    assert table.see("R0/# # #/G2////", landings=fell) == ["place Bob R0 1"]


def test_of_two_tiles_that_seem_to_land_at_once_the_tray_that_was_reached_first_comes_first():
    late = Arrival(5.0, 5.1, hint=5.1, covered_for=0.1)
    early = late._replace(covered_for=0.5)
    assert early.probably_before(late) and not late.probably_before(early)


def test_a_glimpse_long_before_a_tile_was_read_does_not_put_it_before_one_that_was_seen_to_fall():
    table = Watching("/R2///Y3//")
    table.see("/R2///Y3//")
    for _ in range(4):
        table.see("/R2 ##///Y3 ##//", still=0)
    landings = {Slot(2, 2): Landing(None, 0.8), Slot(5, 2): Landing(0.6, 0.5)}
    said = table.see("/R2 R5///Y3 Y5//", still=0, landings=landings) + table.see("/R2 R5///Y3 Y5//")
    assert said == ["place Ann Y5 5", "place Bob R5 2"]
