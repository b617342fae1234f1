"""A tile that is gone may be in a tray in the air, and one that appears late may have come first."""

import pytest

from referee.board import Slot
from referee.commands import Accept, Answer, SetTurn
from referee.following.pieces import Arrival
from referee.reading import Landing
from referee.tiles import TILE
from tests.referee.following.watching import Watching

STAND = "R2 R5/B5/G1 G3//Y3/B0 B1/Y5"
SWAP_OR_PUSH = "R1S:0.7,R1P:0.3"


def test_a_tile_of_doubtful_icon_is_carried_off_in_its_own_tray():
    table = Watching("G2//Y3////")
    assert table.see(f"G2//Y3//{SWAP_OR_PUSH}//", still=0) == []
    assert table.see("G2//Y3////") == []
    assert table.see(f"G2/{SWAP_OR_PUSH}/Y3////", still=0) == ["place Ann R1S 5", "swap 2 5"]


def test_a_swap_tile_that_was_only_held_before_an_empty_tray_is_no_foul():
    table = Watching("G2//Y3////")
    assert table.see("G2//Y3//R1S//", still=0) == ["place Ann R1S 5"]
    assert table.see("G2//Y3////", still=3) == []
    assert table.see("G2//Y3////", still=10) == ["undo"]


def test_a_lone_tile_is_not_taken_back_while_a_swap_tile_may_be_hidden():
    table = Watching("Y2//////G1")
    assert table.see("Y2///G2///G1", still=0) == ["place Ann G2 4"]
    assert table.see("##/##/////G1") == []
    assert table.see("Y2 Y4S//G2////G1") == ["place Bob Y4S 1", "swap 3 4"]


def test_a_push_of_doubtful_icon_pushes_itself_out():
    table = Watching(STAND)
    said = table.see("R2 R5/B5/G1 G3/G3P:0.85,G4:0.15/Y3/B0 B1/Y5")
    assert said + table.see(STAND) == ["place Ann G3P 4", "push 4 G3P"]


def test_a_swap_waits_for_the_tray_that_an_arm_hid_all_through_it():
    table = Watching("G0M//R0//Y3//B1")
    assert table.see("G0M//R0//Y3//B1 B2S") == ["place Ann B2S 7"]
    for _ in range(5):
        table.see("G0M//R0//##//B1 B2S")
    assert table.see("R0//G0M//##//B1 B2S") == []
    assert table.see("R0//G0M//Y3 Y4S//B1 B2S") == ["place Bob Y4S 5", "swap 1 3"]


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


def test_a_missing_tile_that_returns_is_known_even_if_its_icon_is_misread():
    table = Watching("R2 R5/B5/G1 G3//Y3 Y4P/B0 B1/Y5")
    assert table.see(STAND) == ["illegal tampered"]
    assert table.see("R2 R5/B5/G1 G3//Y3 Y4S/B0 B1/Y5") == ["restored"]


def test_a_foul_is_not_mended_by_lifting_its_tray_for_the_next_swap():
    table = Watching("R2/B5/G1 G3/B1/Y3//Y5")
    table.see("R2 R4S/B5/G1 G3/B1/Y3//Y5")
    assert table.see("R2 R4S/B5/G1 G3/B1/Y3/Y2/Y5") == ["illegal action-skipped"]
    assert table.see("##/##//B1/Y3/G1 G3/Y5", still=0) == []
    said = table.see("R2 R4S/B5 B4S/Y2/B1/Y3/G1 G3/Y5")
    assert said == ["allowed", "place Ann B4S 2", "swap 3 6"]


def test_a_push_tile_in_a_tray_that_was_long_hidden_is_no_foul():
    table = Watching(STAND)
    for _ in range(4):
        table.see("R2 R5/B5/G1 G3/##/Y3/B0 B1/Y5")
    said = table.see("R2 R5/B5/G1 G3/B4P/Y3/B0 B1/Y5") + table.see("R2 R5/B5/G1 G3/B4P/Y3/B0 B1/Y5")
    assert said == ["place Ann B4P 4", "unsure"]


def test_a_legal_push_tile_is_asked_about_only_if_its_tray_was_long_hidden():
    for looks, doubt in ((1, []), (5, ["unsure"])):
        table = Watching(STAND)
        for _ in range(looks):
            table.see("R2 R5/B5/G1 G3/##/Y3/B0 B1/Y5")
        assert table.see("R2 R5/B5/G1 G3/G3P/Y3/B0 B1/Y5") == ["place Ann G3P 4", *doubt]
    assert table.events[-1].message.endswith("If so, tell me whose turn it is.")


def test_it_is_asked_about_after_a_swap_tile_that_may_have_swapped_two_empty_trays():
    table = Watching("R2//////")
    assert table.see("R2//Y4S////") == ["place Bob Y4S 3"]
    for _ in range(5):
        table.see("R2//Y4S//##//")
    assert table.see("R2//Y4S//R1P//") == ["place Ann R1P 5", "unsure"]


@pytest.mark.parametrize("answer, winner", [(None, None), (Accept(), "Bob"), (SetTurn(0), "Ann")])
def test_nobody_wins_while_a_whole_turn_may_have_gone_unseen(answer, winner):
    table = Watching("R0 R2 R5//////")
    for _ in range(5):
        table.see("R0 R2 R5///##///")
    assert table.see("R0 R2 R5///G3P///") == ["place Ann G3P 4", "unsure"]
    if answer:
        table.obey(answer)
    said = table.see("R0 R2 R5 R4///G3P///") + table.see("R0 R2 R5 R4///G3P///")
    assert said[1:] == ([f"win {winner} colour 1,1-1,4"] if winner else ["unsure"])


def test_a_swap_waits_a_moment_for_a_tray_that_the_same_arm_hid_as_long():
    table = Watching("Y2//Y1 B3S//G2 G3/R0/")
    for _ in range(6):
        table.see("Y2//Y1 B3S//##/##/")
    assert table.see("Y2//R0 R1S//G2 G3 ##/Y1 B3S/", still=0) == []
    said = table.see("Y2//R0 R1S//G2 G3 G4/Y1 B3S/", still=0)
    assert said == ["place Ann G4 5", "place Bob R1S 6", "swap 3 6"]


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


def test_a_legal_push_tile_after_a_still_spell_is_not_asked_about():
    table = Watching(STAND)
    table.t += 60
    assert table.see("R2 R5/B5/G1 G3/G3P/Y3/B0 B1/Y5") == ["place Ann G3P 4"]


def test_a_flat_hand_that_passes_for_a_lifted_tray_hides_it_too():
    table = Watching(STAND)
    for _ in range(5):
        table.see(STAND, lifted=[4])
    assert table.see("R2 R5/B5/G1 G3/G3P/Y3/B0 B1/Y5") == ["place Ann G3P 4", "unsure"]


def test_the_same_push_tile_seen_to_land_is_a_foul():
    table = Watching(STAND)
    said = table.see("R2 R5/B5/G1 G3/B4P/Y3/B0 B1/Y5") + table.see("R2 R5/B5/G1 G3/B4P/Y3/B0 B1/Y5")
    assert said == ["illegal no-match Ann B4P 4"]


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


def test_a_lone_tile_that_turns_into_its_push_twin_behind_a_hand_was_pushed_out():
    before, after = ("R2////Y4S:0.98,Y4P:0.02//", "R2////Y4P:0.98,Y4S:0.02//")
    assert Watching(before).see(after) == []
    table = Watching(before)
    table.see("R2////##//", still=0)
    assert table.see(after) == ["place Ann Y4P 5", "push 5 Y4S"]


def test_only_its_own_tray_can_hide_the_tile_that_asked_for_a_push():
    assert Watching(STAND).see("R5 #/B5/G1 G3//Y3/B0 B1/Y5") == []
    assert Watching(STAND).see("R5/B5/G1 G3//Y3 #/B0 B1/Y5") == ["illegal tampered"]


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


def test_a_tray_that_seems_lifted_all_through_a_move_was_not_hidden():
    table = Watching(STAND)
    played = STAND.replace("R5", "R5 R0")
    assert table.see(played, lifted=[4]) == ["place Ann R0 1"]
    for _ in range(5):
        table.see(played, lifted=[4])
    assert table.see(played.replace("//", "/G3P/")) == ["place Bob G3P 4"]


def test_of_two_tiles_that_seem_to_land_at_once_the_one_hidden_first_came_first():
    early, late = Arrival(0.0, 1.0, hint=0.85), Arrival(0.6, 1.0, hint=0.8)
    assert early.probably_before(late)
    assert not late.probably_before(early)
    assert late._replace(hint=0.65).probably_before(early)


@pytest.mark.parametrize(
    ("looks", "said"), [(1, ["illegal no-match Bob R4S 7"]), (5, ["place Bob R4S 7"])], ids=["glance", "long"]
)
def test_a_swap_tile_may_have_gone_into_the_empty_tray_that_a_hand_hid(looks, said):
    table = Watching("/////G2/")
    for _ in range(looks):
        table.see("//##///G2/")
    assert table.see("/////G2/R4S") + table.see("/////G2/R4S") == said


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


def test_a_swap_is_told_though_a_pattern_shows_where_the_taller_tray_was():
    table = Watching("R0 R2 R5//////")
    assert table.see("R0 R2 R5//////B4S") == ["place Ann B4S 7"]
    assert table.see("B4S # #//////R0 R2 R5") == []
    assert table.see("B4S # #//////R0 R2 R5", still=3, moved=False) == ["swap 1 7"]


def test_a_swap_tile_that_fits_is_no_guess_for_a_hand_before_another_tray():
    table = Watching("/////R2/")
    for _ in range(5):
        table.see("//##///R2/")
    assert table.see("/////R2/R4S") == ["place Bob R4S 7"]
    assert not table.events[-1].guess


@pytest.mark.parametrize(("arm", "said"), [("# . . #", []), ("#", ["illegal tampered"])])
def test_a_swap_tile_may_be_behind_a_sleeve_that_passes_for_empty_slots(arm, said):
    table = Watching("Y3/B5/G1 G3//R2//")
    assert table.see(f"{arm}/B5///R2//G1 G3") == said


def test_of_two_tiles_that_seem_to_land_at_once_the_tray_that_was_reached_first_comes_first():
    late = Arrival(5.0, 5.1, hint=5.1, covered_for=0.1)
    early = late._replace(covered_for=0.5)
    assert early.probably_before(late) and not late.probably_before(early)


@pytest.mark.parametrize(("arm", "said"), [("#", []), (".", ["illegal tampered"])])
def test_a_tile_is_not_missed_while_an_arm_lies_along_its_row(arm, said):
    table = Watching("R2 R5/B5/G1/Y3/B0/Y5/")
    assert table.see(f"R2/B5/G1/Y3 {arm}/B0 {arm}/Y5 {arm}/") == said


def test_a_push_tile_is_not_asked_about_because_glare_hid_its_slot():
    table = Watching(STAND)
    for _ in range(6):
        table.see("R2 R5/B5/G1 G3/#/Y3/B0 B1/Y5")
    table.see("R2 R5/B5/G1 G3/##/Y3/B0 B1/Y5", still=0)
    assert table.see("R2 R5/B5/G1 G3/G3P/Y3/B0 B1/Y5") == ["place Ann G3P 4"]


@pytest.mark.parametrize(("beside", "said"), [("#/B0", ["place Ann Y4S 4"]), ("#/#", [])])
def test_a_hand_may_hold_a_tile_from_a_slot_that_glare_once_hid(beside, said):
    table = Watching("///Y3/G3 G4/G1 B0/")
    table.see("///Y3/G3 #/G1 B0/")
    table.see("///Y3/G3 G4/G1 B0/")
    table.see("///Y3 ##/G3 G4/G1 B0/", still=0)
    held = "///Y3 Y4S/G3 {}/G1 {}/".format(*beside.split("/"))
    first = table.see(held, still=0, landings={Slot(4, 2): Landing(None, 0.1)})
    assert first + table.see(held) == said


def test_a_glimpse_long_before_a_tile_was_read_does_not_put_it_before_one_that_was_seen_to_fall():
    table = Watching("/R2///Y3//")
    table.see("/R2///Y3//")
    for _ in range(4):
        table.see("/R2 ##///Y3 ##//", still=0)
    landings = {Slot(2, 2): Landing(None, 0.8), Slot(5, 2): Landing(0.6, 0.5)}
    said = table.see("/R2 R5///Y3 Y5//", still=0, landings=landings) + table.see("/R2 R5///Y3 Y5//")
    assert said == ["place Ann Y5 5", "place Bob R5 2"]
