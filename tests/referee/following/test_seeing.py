"""When a change on the stand is announced, and what is not a change at all."""

from referee.board import Board, Slot
from referee.reading import Landing
from referee.status import Phase
from tests.referee.following.watching import Watching

STAND = "R2 R5/B5/G1 G3//Y3/B0 B1/Y5"


def test_a_legal_tile_is_announced_as_it_lands_with_the_hand_still_there():
    table = Watching(STAND)
    stand, fell = "R2 R5 R0 . ##/B5 . . ##/##/##/Y3/B0 B1/Y5", {Slot(1, 3): Landing(0.2, 0.1)}
    assert table.see(stand, still=0, landings=fell) == ["place Ann R0 1"]
    assert table.events[0].t == table.t


def test_a_foul_waits_for_a_rest_and_says_how_to_mend_it():
    table = Watching("///R3P/B3 B5//")
    assert table.see("///R3P G0M/B3 B5//", still=0) == []
    assert table.see("///R3P G0M/B3 B5//") == ["illegal no-match Ann G0M 4"]
    assert "Take green 0 out of tray 4." in table.events[0].message
    assert (table.status.phase, table.status.marked) == (Phase.FOUL, (Slot(4, 2),))
    assert table.see("////B3 B5//", still=3) == []
    assert table.see("///R3P/B3 B5//", still=0) == []
    assert table.see("///R3P/B3 B5//") == ["restored"]
    assert (table.status.phase, table.status.turn) == (Phase.PLAYING, 0)


def test_with_lose_turn_the_next_player_moves_after_the_repair():
    table = Watching("///R3P/B3 B5//", rules="foul=lose-turn")
    table.see("///R3P G0M/B3 B5//")
    assert table.status.turn == 0
    assert table.see("///R3P/B3 B5//G1") == ["restored", "place Bob G1 7"]


def test_an_illegal_tile_moved_straight_to_a_legal_place():
    table = Watching("///R3P/B3 B5//")
    table.see("///R3P G0M/B3 B5//")
    assert table.see("G0M///R3P/B3 B5//") == ["restored", "place Ann G0M 1"]


def test_an_owed_swap_is_announced_as_soon_as_both_trays_are_seen():
    table = Watching(STAND)
    table.see("R2 R5 R4S/B5/G1 G3//Y3/B0 B1/Y5", still=0)
    assert table.status.phase is Phase.SWAP_OWED
    assert table.see("R2 R5 R4S//G1 G3//Y3//Y5", still=3) == []
    assert table.see("R2 R5 R4S//G1 G3//Y3/. . B5/Y5", still=3) == []
    assert table.see("R2 R5 R4S//G1 G3//Y3/B5/Y5", still=3) == []
    assert table.see("R2 R5 R4S/# B0 B1/G1 G3//Y3/B5/Y5", still=3) == []
    assert table.see("##/B0 B1/##/##/##/B5/##", still=0) == ["swap 2 6"]


def test_a_swap_that_moves_three_trays_is_a_foul_until_it_is_a_real_swap():
    table = Watching(STAND)
    table.see("R2 R5 R4S/B5/G1 G3//Y3/B0 B1/Y5")
    assert table.see("R2 R5 R4S/Y3/B5//G1 G3/B0 B1/Y5") == ["illegal tampered"]
    assert table.see("R2 R5 R4S/G1 G3/B5//Y3/B0 B1/Y5") == ["restored", "swap 2 3"]


def test_a_line_that_waits_for_its_action_says_so():
    table = Watching("R0 R2 R5//////")
    table.see("R0 R2 R5 R3P//////")
    assert (table.status.phase, table.status.prompt) == (Phase.PUSH_OWED, "Ann, push red 3 down to finish!")


def test_a_tray_that_looks_empty_is_no_foul_until_a_lasting_rest():
    table = Watching(STAND)
    gap = "R2 R5/B5///Y3/B0 B1/Y5"
    assert table.see(gap, still=3) == table.see(gap, still=10, lifted=[3]) == []
    assert table.see(gap, still=10) == ["illegal tampered"]
    assert table.status.prompt == "Put green 1, then green 3 back in tray 3."


def test_players_who_empty_a_tray_and_never_rest_are_still_followed():
    table = Watching(STAND)
    said = table.see("R2 R5/B5///Y3/B0 B1/Y5")
    for _ in range(30):
        said += table.see("R2 R5 R0/B5///Y3/B0 B1/Y5")
    assert said == ["illegal tampered", "allowed", "place Ann R0 1"]


def test_two_trays_in_the_air_are_not_an_emptied_stand():
    table = Watching()
    table.see("R2//////")
    table.see("R2//////G1S")
    assert table.see("//////", still=3) == []
    assert table.see("G1S//////R2") == ["swap 1 7"]
    assert table.see("//////", still=10) == ["start"]


def test_a_stand_is_emptied_though_the_room_passes_for_a_hand_in_one_tray():
    table = Watching("R2 R5 B5/B2/G1 G3//Y3/B0 B1/Y5")
    assert table.see("////#//") == []
    assert table.see("////#//", still=3) == ["start"]


def test_a_sleeve_that_passes_for_the_two_lowest_rows_is_not_an_emptied_stand():
    assert Watching(STAND).see("////#//", still=3) == []


def test_a_tile_in_a_hand_is_no_move():
    table = Watching(STAND)
    assert table.see("R2 R5/B5/G1 G3/. . R0/Y3/B0 B1/Y5", still=3) == []
    assert table.see("R2 R5/B5/G1 G3//Y3 Y1/B0 # #/Y5 # #", still=3) == []
    assert table.see(STAND) == []


def test_a_held_tile_that_fooled_the_referee_is_taken_back_with_no_foul():
    table = Watching(STAND)
    assert table.see("R2 R5/B5/G1 G3/G4/Y3/B0 B1/Y5", still=0) == ["place Ann G4 4"]
    assert table.see(STAND) == ["undo"]
    assert (table.status.turn, table.status.board) == (0, Board.parse(STAND))


def test_a_known_tile_keeps_its_name_through_bad_light():
    table = Watching(STAND)
    reddened = "R2 R5/B5/G1 G3//R3S/B0 B1/R5M"
    assert table.see(reddened) == table.see(reddened, still=10) == []
    assert table.see("R2 R5/B5/G1 G3//R3S/B0 B1/R5M Y2") == ["place Ann Y2 7"]
    assert table.status.board == Board.parse("R2 R5/B5/G1 G3//Y3/B0 B1/Y5 Y2")


def test_one_slot_misread_is_not_tampering():
    table = Watching(STAND)
    assert table.see("G4 R5/B5/G1 G3//Y3/B0 B1/Y5", still=10) == []
    assert table.see(". R5/B5/G1 G3//Y3/B0 B1/Y5", still=10) == []
    assert table.see(". R5 R0/B5/G1 G3//Y3/B0 B1/Y5", still=0) == ["place Ann R0 1"]


def test_a_grid_that_slips_by_a_tray_is_no_foul():
    table = Watching("R2 R5/B5/G1 G3/Y1/Y3/B0 B1/")
    assert table.see("/R2 R5/B5/G1 G3/Y1/Y3/B0 B1", still=10) == ["unsure"]
    assert table.see("R2 R5/B5/G1 G3/Y1/Y3/B0 B1/") == ["note"]


def test_two_swaps_in_one_reading():
    table = Watching(STAND)
    table.see("R2 R5 R4S/B5/G1 G3//Y3/B0 B1/Y5")
    said = table.see("B5/R2 R5 R4S/G1 G3//Y5 Y0S/B0 B1/Y3")
    assert [verdict.split()[0] for verdict in said] in (["swap", "place", "swap"], ["unsure"])
    assert table.status.board == Board.parse("B5/R2 R5 R4S/G1 G3//Y5 Y0S/B0 B1/Y3")


def test_the_next_game_may_begin_before_the_stand_is_ever_seen_empty():
    table = Watching("R0 R2 R5/B1/////")
    table.see("R0 R2 R5 R4/B1/////")
    said = [verdict for _ in range(30) for verdict in table.see("////G3//")]
    assert said == ["start", "place Bob G3 5"]
    assert table.referee.previous.replay()[0].winner == 0


def test_only_a_calm_stand_of_sure_tiles_is_confirmed():
    table = Watching(STAND)
    assert table.referee.confirmed == Board.parse(STAND)
    table.see("R2 R5/B5/G1 G3/G4:0.7,G4M:0.3/Y3/B0 B1/Y5")
    assert table.referee.confirmed is None
