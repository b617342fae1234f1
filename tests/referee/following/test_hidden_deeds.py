"""A move may have been made behind a hand, and a tile that is gone may be in a tray in the air."""

import pytest

from referee.commands import Accept, SetTurn
from tests.referee.following.watching import Watching

STAND = "R2 R5/B5/G1 G3//Y3/B0 B1/Y5"
SWAP_OR_PUSH = "R1S:0.7,R1P:0.3"


def test_a_tile_of_doubtful_icon_is_carried_off_in_its_own_tray():
    table = Watching("G2//Y3////")
    assert table.see(f"G2//Y3//{SWAP_OR_PUSH}//", still=0) == []
    assert table.see("G2//Y3////") == []
    assert table.see(f"G2/{SWAP_OR_PUSH}/Y3////", still=0) == ["place Ann R1S 5", "swap 2 5"]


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


def test_a_lone_tile_that_turns_into_its_push_twin_behind_a_hand_was_pushed_out():
    before, after = ("R2////Y4S:0.98,Y4P:0.02//", "R2////Y4P:0.98,Y4S:0.02//")
    assert Watching(before).see(after) == []
    table = Watching(before)
    table.see("R2////##//", still=0)
    assert table.see(after) == ["place Ann Y4P 5", "push 5 Y4S"]


def test_only_its_own_tray_can_hide_the_tile_that_asked_for_a_push():
    assert Watching(STAND).see("R5 #/B5/G1 G3//Y3/B0 B1/Y5") == []
    assert Watching(STAND).see("R5/B5/G1 G3//Y3 #/B0 B1/Y5") == ["illegal tampered"]


def test_a_tray_that_seems_lifted_all_through_a_move_was_not_hidden():
    table = Watching(STAND)
    played = STAND.replace("R5", "R5 R0")
    assert table.see(played, lifted=[4]) == ["place Ann R0 1"]
    for _ in range(5):
        table.see(played, lifted=[4])
    assert table.see(played.replace("//", "/G3P/")) == ["place Bob G3P 4"]


@pytest.mark.parametrize(
    ("looks", "said"), [(1, ["illegal no-match Bob R4S 7"]), (5, ["place Bob R4S 7"])], ids=["glance", "long"]
)
def test_a_swap_tile_may_have_gone_into_the_empty_tray_that_a_hand_hid(looks, said):
    table = Watching("/////G2/")
    for _ in range(looks):
        table.see("//##///G2/")
    assert table.see("/////G2/R4S") + table.see("/////G2/R4S") == said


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
