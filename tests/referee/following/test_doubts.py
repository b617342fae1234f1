"""Readings that do not settle a question."""

import pytest

from referee.board import Slot
from referee.commands import Accept, Answer, Correct
from referee.reading import Landing
from referee.status import Phase
from referee.tiles import TILE
from tests.referee.following.watching import Watching

STAND = "R2 R5/B5/G1 G3//Y3/B0 B1/Y5"
MAYBE_A_FOUL = "R2 R5 G4:0.7,R4:0.3/B5/G1 G3//Y3/B0 B1/Y5"


def test_doubt_that_changes_nothing_is_not_asked_about():
    table = Watching(STAND)
    assert table.see("R2 R5/B5/G1 G3/G4:0.6,G4M:0.4/Y3/B0 B1/Y5") == ["place Ann G4 4"]
    assert table.events[0].guess


def test_a_doubtful_foul_is_asked_about_once():
    table = Watching(STAND)
    assert table.see(MAYBE_A_FOUL) == ["unsure"]
    assert table.see(MAYBE_A_FOUL, still=3) == []
    assert (table.status.phase, table.status.marked) == (Phase.UNSURE, (Slot(1, 3),))
    assert table.status.choices == (TILE["G4"], TILE["R4"])


def asked():
    table = Watching(STAND)
    table.see(MAYBE_A_FOUL)
    return table


def test_a_person_can_answer():
    assert asked().obey(Answer(TILE["R4"])) == ["place Ann R4 1"]
    assert asked().obey(Accept()) == ["illegal no-match Ann G4 1"]
    assert asked().obey(Correct(Slot(1, 3), TILE["R0"])) == ["corrected", "place Ann R0 1"]
    assert asked().obey(Answer(TILE["B3"])) == ["note"]


def test_a_later_look_can_answer():
    assert asked().see("R2 R5 R4/B5/G1 G3//Y3/B0 B1/Y5") == ["place Ann R4 1"]


def test_the_question_lapses_when_the_tile_is_taken_out():
    table = asked()
    assert table.see(STAND) == []
    assert table.status.phase is Phase.PLAYING


def test_if_play_goes_on_it_guesses_and_calls_no_foul():
    table = asked()
    assert table.see(MAYBE_A_FOUL + " Y1") == ["place Ann G4 1", "place Bob Y1 7"]
    assert [event.guess for event in table.events] == [True, False]


def test_no_win_rests_on_a_guess_until_a_person_confirms_the_tile():
    table = Watching("R0 R2//////")
    table.see("R0 R2 R2M:0.7,G2:0.3//////")
    assert table.see("R0 R2 R2M:0.7,G2:0.3 R4//////") == ["unsure"]
    assert not any(said.startswith("win") for said in table.see("R0 R2 R2M:0.7,G2:0.3 R4//////G1"))
    assert table.obey(Correct(Slot(1, 3), TILE["R2M"])) == ["corrected", "win Bob colour 1,1-1,4"]


def test_legality_never_makes_a_reading_likelier():
    table = Watching(STAND)
    assert table.see("R2 R5 G4:0.99,R4:0.01/B5/G1 G3//Y3/B0 B1/Y5") == ["illegal no-match Ann G4 1"]


def test_no_tile_is_there_twice():
    table = Watching(STAND)
    assert table.see("R2 R5/B5/G1 G3//Y3/B0 B1/Y5 Y5:0.9,Y5S:0.1") == ["place Ann Y5S 7"]


def test_a_sure_tile_takes_its_name_back_from_a_doubtful_one():
    table = Watching()
    table.see("G4:0.6,G4M:0.4//////")
    assert table.see("G4:0.6,G4M:0.4//////G4") == ["corrected", "place Bob G4 7"]
    assert table.status.board.at(Slot(1, 1)) == TILE["G4M"]


def test_the_action_that_follows_settles_the_icon():
    table = Watching(STAND)
    assert table.see("R2 R5/B5 B4P:0.6,B4S:0.4/G1 G3//Y3/B0 B1/Y5") == []
    assert table.see("B5 B4P:0.6,B4S:0.4/R2 R5/G1 G3//Y3/B0 B1/Y5") == ["place Ann B4S 2", "swap 1 2"]


def test_an_icon_that_was_missed_is_corrected_by_its_action_with_no_foul():
    table = Watching(STAND)
    assert table.see("R2 R5 R4:0.97,R4S:0.03/B5/G1 G3//Y3/B0 B1/Y5") == ["place Ann R4 1"]
    assert table.see("R2 R5 R4:0.97,R4S:0.03/Y3/G1 G3//B5/B0 B1/Y5") == ["corrected", "swap 2 5"]


def test_an_icon_that_was_imagined_brings_no_foul():
    table = Watching(STAND)
    said = table.see("R2 R5 R4S:0.85,R4:0.15/B5/G1 G3//Y3/B0 B1/Y5")
    said += table.see("R2 R5 R4S:0.85,R4:0.15/B5/G1 G3//Y3/B0 B1/Y5 Y1")
    said += table.see("R2 R5 R4S:0.85,R4:0.15/B5/G1 G3/G4/Y3/B0 B1/Y5 Y1")
    verdicts = [s for s in said if s not in ("unsure", "corrected")]
    assert verdicts == ["place Ann R4S 1", "place Bob Y1 7", "place Ann G4 4"]


def test_an_order_that_changes_nothing_is_not_asked_about():
    assert len(Watching(STAND).see("R2 R5 R0/B5/G1 G3//Y3/B0 B1/Y5 Y1")) == 2


def test_an_order_that_decides_the_winner_is_asked_about():
    for first, winner in (("R4", "Ann"), ("G1", "Bob")):
        table = Watching("R0 R2 R5//////")
        assert table.see("R0 R2 R5 R4//////G1") == ["unsure"]
        assert set(table.status.choices) == {TILE["R4"], TILE["G1"]}
        assert table.obey(Answer(TILE[first]))[-1] == f"win {winner} colour 1,1-1,4"


def test_an_order_that_decides_a_foul_is_guessed_in_the_players_favour():
    table = Watching("R0/B1/////")
    assert table.see("R0 G4/B1 B4P:0.01,G1:0.99/////") == ["unsure"]
    assert table.see("R0 G4/B1 G1/////Y3") == ["place Ann G1 2", "place Bob G4 1", "place Ann Y3 7"]


def test_a_tile_waits_a_moment_for_a_tray_that_was_covered_just_before_its_own():
    table = Watching("R0 R2 R5//////")
    table.see("R0 R2 R5 ##//////", still=0)
    assert table.see("R0 R2 R5 ##//////G1", still=0) == []
    assert table.see("R0 R2 R5 R4//////G1") == ["unsure"]
    assert table.obey(Answer(TILE["R4"])) == ["place Ann R4 1", "win Ann colour 1,1-1,4"]


def test_a_tile_that_was_behind_a_hand_may_have_come_first():
    table = Watching("R0 R2 R5//////")
    said = table.see("R0 R2 R5 ##//////G1", still=0) + table.see("R0 R2 R5 ##//////G1", still=1)
    assert said == ["place Ann G1 7"]
    assert table.see("R0 R2 R5 R4//////G1") == ["unsure"]
    assert table.obey(Answer(TILE["R4"])) == ["undo", "place Ann R4 1", "win Ann colour 1,1-1,4"]


def test_a_second_look_that_differs_turns_a_foul_into_a_question():
    table = Watching(STAND)
    assert table.see("R2 R5 G4/B5/G1 G3//Y3/B0 B1/Y5", still=0) == []
    assert table.see("R2 R5 R4/B5/G1 G3//Y3/B0 B1/Y5", moved=False) == ["unsure"]
    assert set(table.status.choices[:2]) == {TILE["G4"], TILE["R4"]}


def test_a_tile_that_reads_otherwise_while_nothing_moved_was_not_replaced():
    table = Watching("R0//////B5")
    assert table.see("R0///G3P///B5", still=0) == ["place Ann G3P 4"]
    said = table.see("R0///G5P///B5", moved=False) + table.see("R0///G5P///B5 B1")
    assert [verdict for verdict in said if verdict != "corrected"] == ["place Bob B1 7"]


def test_a_known_tile_that_read_otherwise_at_rest_is_followed_through_a_swap():
    table = Watching("R0//////B5")
    assert table.see("R0///G2S///B5") == ["place Ann G2S 4"]
    assert table.see("R0///G5P///B5", moved=False) == []
    assert table.see("R0//G5P////B5") == ["swap 3 4"]


def test_a_foul_among_quick_moves_waits_for_a_rest_too():
    table = Watching(STAND)
    assert table.see("R2 R5 G4/B5/G1 G3//Y3/B0 B1/Y5", still=0) == []
    assert table.see("R2 R5 G4/B5/G1 G3//Y3/B0 B1/Y5 Y1", still=0) == []
    assert table.see("R2 R5 G4/B5/G1 G3//Y3/B0 B1/Y5 Y1")[0] == "illegal no-match Ann G4 1"


def test_the_order_of_a_minus_2_is_asked_about_once_the_bag_cannot_refill_hands():
    stand = (
        "B0 Y3 R5 G2 R1P B3/Y1 G4 Y2 B5 Y4P G1/R2 B1 G3 R4 G5S R3P/"
        "G3P Y5 R0 Y1M B2S Y0S/B4P R1S B4S G5P R3S G2S/Y2P G1S Y5S/R4S B3S G4M"
    )
    table = Watching(stand)
    assert table.status.bag < 3
    assert table.see(stand.replace("Y5S/", "Y5S B5M/") + " Y4S", still=3) == ["unsure"]


def test_tiles_that_seem_gone_beside_a_hand_are_behind_its_sleeve():
    table = Watching("R2 R5/B5 B4S B3/G1 G3 G0////")
    assert table.see("R2 #/B5 # #/G1////") == []
    assert table.see("R2 R5/B5 B4S B3/G1////") == ["illegal tampered"]


def test_a_likely_swap_tile_waits_for_its_action_and_is_not_asked_about():
    stand = "R2 R5/B5/G1 G3//{}/B0 B1/Y5".format
    doubtful = stand("Y3 Y1 Y4S:0.9,Y4P:0.1")
    table = Watching(stand("Y3 Y1"))
    assert table.see(doubtful) == []
    assert table.see(stand("Y1 Y4S:0.7,Y4P:0.3")) == ["place Ann Y4P 5", "push 5 Y3"]
    table = Watching(stand("Y3 Y1"))
    assert table.see(doubtful) + table.see(doubtful, still=3) == ["place Ann Y4S 5"]


def test_two_looks_with_the_same_doubt_about_an_icon_do_not_make_it_sure():
    table = Watching("R2//Y3 Y1////")
    assert table.see("R2//Y3 Y1 Y4P:0.93,Y4S:0.07////", still=0) == []
    assert table.see("R2//Y3 Y1 Y4P:0.87,Y4S:0.13////") == []
    assert table.see("Y3 Y1 Y4P:0.87,Y4S:0.13//R2////") == ["place Ann Y4S 3", "swap 1 3"]


def test_a_swap_after_a_tile_that_twice_read_as_surely_plain_is_a_foul():
    table = Watching("R2//B1 B3////")
    assert table.see("R2 R4:0.999,R4S:0.001//B1 B3////", still=0) == ["place Ann R4 1"]
    table.see("R2 R4:0.999,R4S:0.001//B1 B3////")
    assert table.see("B1 B3//R2 R4:0.999,R4S:0.001////") == ["illegal tampered"]


def test_later_looks_that_agree_clear_a_small_doubt_before_a_win_rests_on_it():
    table = Watching("Y1/Y3/////")
    table.see("Y1/Y3/Y2:0.7,G2:0.3////", still=0)
    assert table.see("Y1/Y3/Y2:0.97,G2:0.03////") == ["place Ann Y2 3"]
    table.see("Y1/Y3/Y2:0.99,G2:0.01////")
    assert table.see("Y1/Y3/Y2:0.99,G2:0.01/Y5///") == ["place Bob Y5 4", "win Bob colour 1,1-4,1"]


def test_a_tile_taken_out_is_a_foul_though_one_that_stayed_is_hard_to_read():
    table = Watching("G4 Y5 Y1/B1/////")
    table.see("G4 Y5 Y1/B1/////")
    assert table.see("G4 Y5:0.65,Y3:0.35/B1/////") == ["illegal tampered"]


def test_a_tile_seen_to_fall_into_a_slot_that_a_pattern_hid_is_no_guess():
    table = Watching("R2//B1 B3 #/G1 G4///")
    table.see("R2//B1 B3 #/G1 G4///", still=10)
    table.see("R2//B1 B3 #/G1 G4///", still=10)
    table.see("R2 R4S//B1 B3 #/G1 G4///")
    assert table.see("//B1 B3 #/G1 G4///R2 R4S") == ["swap 1 7"]
    said = table.see("//B1 B3 R0/G1 G4///R2 R4S", landings={Slot(3, 3): Landing(0.3, 0.2)})
    assert said == ["illegal no-match Bob R0 3"]


def test_a_lone_tile_that_may_be_a_push_has_left_for_good_once_play_goes_on():
    table = Watching("R2//////")
    assert table.see("R2///B4S:0.5,B4P:0.5///") + table.see("R2//////") == []
    assert table.see("R2/////G1/") == ["place Bob B4P 4", "push 4 B4P", "place Ann G1 6"]


@pytest.mark.parametrize(("now", "said"), [("R2", "illegal no-match Bob Y3 2"), ("R3S", "unsure")])
def test_no_foul_rests_on_a_known_tile_that_now_reads_as_another_number(now, said):
    table = Watching("R2//////")
    table.see("R2//////")
    table.see(f"{now}//////")
    assert table.see(f"{now}/Y3/////") + table.see(f"{now}/Y3/////") == [said]
