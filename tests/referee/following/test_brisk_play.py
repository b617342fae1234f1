"""Players who never leave the stand alone for more than a moment, and slots that never show."""

from referee.board import Board, Slot
from referee.reading import Landing
from tests.referee.following.watching import Watching


def test_a_half_played_stand_with_a_blind_spot_is_taken_at_once():
    assert Watching("R2 R5 #/B5/G1//Y3//").status.board == Board.parse("R2 R5/B5/G1//Y3//")


def test_a_tile_beside_a_blind_spot_is_announced_as_it_lands():
    table = Watching("R2/////. #/")
    table.see("R2/////. #/")
    assert table.see("R2/////G4 #/", still=0) == ["place Bob G4 6"]


def test_a_tile_under_hidden_slots_is_played_only_if_it_was_seen_to_fall():
    for falling, said in ((None, []), (0.3, ["place Bob R5 1"])):
        table = Watching("R2//////")
        assert table.see("R2 R5 # #//////", landings={Slot(1, 2): Landing(falling, 0.2)}) == said


def test_a_swap_that_uncovers_a_blind_spot_is_followed():
    table = Watching("R2 R5/B5/G1 G3//Y3/B0 B1/Y5")
    table.see("R2 R5 R4S/B5/G1 G3//Y3/B0 B1/Y5")
    assert table.see("B5 . #/R2 R5 R4S/G1 G3//Y3/B0 B1/Y5") == ["swap 1 2"]


def test_a_push_that_uncovers_a_blind_spot_beside_others_is_followed():
    table = Watching("R2 R5/G1 # #/////")
    for _ in range(20):
        table.see("R2 R5/G1 # #/////")
    assert table.see("R2 R5 R3P/G1 # #/////") == ["place Ann R3P 1"]
    assert table.see("R5 R3P #/G1 # #/////") == ["push 1 R2"]


def test_a_swap_does_not_wait_for_a_blind_spot_in_another_tray():
    table = Watching("R2//G1///. . #/")
    for _ in range(4):
        table.see("R2//G1///#/")
    table.see("R2 R4S//G1///#/")
    assert table.see("G1//R2 R4S///#/") == ["swap 1 3"]


def test_a_tile_is_no_double_of_one_that_only_sometimes_reads_like_it():
    table = Watching("R2//////")
    table.see("R2///G2:0.6,G3:0.4///")
    table.see("R2///G2:0.3,G3:0.7///")
    assert table.see("R2///G2:0.6,G3:0.4///G3") == ["place Ann G3 7"]


def test_an_unclear_stand_that_nothing_explains_is_reported_without_a_long_rest():
    table = Watching("R2 R5/B5/G1 G3//Y3/B0 B1/Y5")
    muddle = "R2:0.7,R3:0.3/B5/G1//Y3/B0/Y5"
    said = [table.see(muddle) for _ in range(20)]
    assert not any(said[:10])
    assert [verdict for verdicts in said for verdict in verdicts] == ["unsure"]


def test_a_tile_lowered_by_a_slanting_hand_is_not_played():
    table = Watching("R2//////")
    assert table.see("R2 R5 # # #//////", landings={Slot(1, 2): Landing(0.3, 0.2)}) == []


def test_four_tiles_with_no_pause_are_followed_if_they_were_seen_to_fall():
    table = Watching("R2 R0//////")
    for _ in range(3):
        table.see("##/##/##/##/##/##/##", still=0)
    falls = {Slot(tray, 1): Landing(ago, ago - 0.1) for tray, ago in ((3, 0.5), (5, 0.3), (7, 0.1))}
    said = table.see("R2 R0 R5//G1//B3//Y5", landings={Slot(1, 3): Landing(0.7, 0.6), **falls})
    assert said == ["place Ann R5 1", "place Bob G1 3", "place Ann B3 5", "place Bob Y5 7"]


def test_a_tile_waits_one_look_for_a_tray_that_the_same_slow_arm_hides():
    table = Watching("R2//////G1")
    table.see("R2//////G1")
    table.see("R2//////G1 ##", still=0)
    for _ in range(3):
        table.see("R2 ##//////G1 ##", still=0)
    assert table.see("R2 ##//////G1 G3", still=0, landings={Slot(7, 2): Landing(0.2, 0.1)}) == []
    said = table.see("R2 R5//////G1 G3", still=0, landings={Slot(1, 2): Landing(0.8, 0.7)})
    assert said == ["place Ann R5 1", "place Bob G3 7"]


def test_a_hidden_swap_waits_for_a_tray_that_the_same_arm_hid():
    table = Watching("//B1/Y1//G1 G3/")
    table.see("//B1/Y1//G1 G3/")
    for _ in range(3):
        table.see("//##/##/##/G1 G3/", still=0)
    for _ in range(8):
        assert table.see("//##/##/##/Y1 Y4S/", still=0) == []
    assert table.see("//B1 ##/G1 G3//Y1 Y4S/", still=0) == []
    assert table.see("//B1 B3/G1 G3//Y1 Y4S/", still=0) == ["place Ann B3 3", "place Bob Y4S 4", "swap 4 6"]


def test_a_stir_on_top_of_a_tray_times_only_the_first_of_two_tiles_in_it():
    table = Watching("R4/////Y3 Y2/", players=("Ann", "Bob", "Cy"))
    table.see("R4/////Y3 Y2 #/", still=0)
    table.see("R4 ##/##///##/##/##", still=0)
    table.see("R4 R0////##/##/##", still=0, landings={Slot(1, 2): Landing(0.2, 0.1)})
    for _ in range(8):
        table.see("R4 R0////##/##/##", still=0)
    said = table.see("R4 R0/////Y2 R2 R3P/", still=0)
    assert said == ["place Ann R2 6", "place Bob R0 1", "place Cy R3P 6", "push 6 Y3"]


def test_a_tile_seen_to_land_as_another_tray_is_covered_came_before_the_push_there():
    table = Watching("B0/B5/R4 B1 B5M/B3/R2//")
    table.see("B0/B5/R4 B1 B5M/B3/R2//")
    table.see("B0/B5/R4 B1 B5M . . #/B3/R2 . . . . #//", still=0)
    table.see("##/##/##/##/##/##/", still=0)
    for landings in [{Slot(5, 2): Landing(0.2, 0.1)}, *[{}] * 8]:
        table.see("B0/##/# . ##/##/R2 R0//", still=0, landings=landings)
    said = table.see("B0/B5/B1 B5M B2P ##/B3/R2 R0//", still=0) + table.see("B0/B5/B1 B5M B2P/B3/R2 R0//")
    assert said == ["place Ann R0 5", "place Bob B2P 3", "push 3 R4", "win Bob colour 1,1-4,1"]


def test_a_hidden_push_waits_for_a_tray_that_the_same_arm_hid():
    table = Watching("/Y3 G4/////")
    table.see("/Y3 G4/////")
    for _ in range(8):
        table.see("##/##/##////", still=0)
    assert table.see("# #/G4 B4P/////", still=0) == []
    assert table.see("G1/G4 B4P/////", still=0) == ["place Ann G1 1", "place Bob B4P 2", "push 2 Y3"]
