from dataclasses import replace

import numpy as np
import pytest

from referee.board import Board, Slot
from referee.events import Kind
from referee.tiles import TILE, Colour
from simulator import acts
from simulator.film import Film
from simulator.lettering import BUILT_IN
from simulator.plays import random_game
from simulator.scenarios import DEMO, SCENARIOS
from simulator.scene import Scene
from simulator.script import Script, verdicts
from tools.measuring.games import FIFTY, held_out_film, measure_game, refereed, summary
from vision.grid import Grid
from vision.sources import Frame
from vision.watcher import Watcher

STAND = Board.parse("R2 R5/B5/G1 G3//Y3/B0 B1/Y5")


def frames(film):
    return (Frame(shot.t, lambda shot=shot: shot.image) for shot in film.frames())


@pytest.mark.parametrize(("seed", "name"), list(enumerate(SCENARIOS)))
def test_each_scenario_from_pixels(seed, name):
    script = SCENARIOS[name]
    assert verdicts(refereed(Film(script.acts, script.board, seed), script)) == script.expected


@pytest.mark.parametrize("fps", [5, 60])
def test_slow_and_fast_cameras(fps):
    script = SCENARIOS["push-done-late"]
    assert verdicts(refereed(Film(script.acts, script.board, fps=fps), script)) == script.expected


@pytest.mark.parametrize("turn", [np.fliplr, np.rot90, np.flipud])
def test_a_mirrored_or_turned_video(turn):
    script = replace(DEMO, acts=DEMO.acts[:5], expected=DEMO.expected[:5])
    film = Film(script.acts)
    upright = film.picture
    film.picture = lambda t: np.ascontiguousarray(turn(upright(t)))
    assert verdicts(refereed(film, script)) == script.expected


def test_a_legal_move_is_confirmed_before_the_hand_has_gone():
    film = Film(DEMO.acts[:3])
    placed = [event.t for event in refereed(film, DEMO) if event.kind is Kind.PLACE]
    for t, times in zip(placed, film.times, strict=True):
        assert times.done - 0.2 < t < times.done + 0.4


@pytest.mark.parametrize("board", [Board(), STAND], ids=["empty", "half-played"])
@pytest.mark.parametrize("name", ["camera-knocked", "stand-knocked"])
def test_locks_on_again_within_two_seconds_of_a_knock(name, board):
    knock = next(act for act in SCENARIOS[name].acts if isinstance(act, acts.Knock))
    film, watcher = Film([knock], board), Watcher()
    deadline = film.times[0].start + 2
    for frame in frames(film):
        if frame.t <= deadline:
            watcher.look(frame)
    true = Grid(film.corners_at(deadline))
    floor = np.array([(0.0, 0), (7, 0)])
    assert np.abs(true.points(Grid(film.corners).pixels(floor)) - floor).max() > 0.3
    assert np.abs(true.points(watcher.grid.pixels(floor)) - floor).max() < 0.2


def test_a_pattern_behind_clear_trays_does_not_delay_locking_on_again():
    board = Board.parse("Y4P Y1 B1M R1S/R4S/R2 G4/G3P G5S/B2S/B3/R5M B5M")
    script = Script(
        "", (acts.Wait(10), acts.Knock(0.4, camera=True), acts.Drop(TILE["B0"], 6)), (), board=board
    )
    film = held_out_film(script, 600, BUILT_IN)
    (placed,) = [event for event in refereed(film, script) if event.kind is Kind.PLACE]
    assert placed.t < film.times[-1].clear + 1


@pytest.mark.parametrize("row", [1, 2, 5])
def test_an_arm_that_rests_on_the_stand_moves_neither_the_grid_nor_a_tile(row):
    script = replace(SCENARIOS["red-sleeve"], board=Board.parse("R2 R5/B5 B4S B3 G3P Y3M/G1 G3//Y3/B0 B1/Y5"))
    film, watcher = Film([acts.RestArm(row, 5, red_sleeve=True)], script.board, row), Watcher()
    assert verdicts(refereed(film, script, watcher)) == ()
    assert np.abs(Grid(film.corners).points(watcher.grid.corners[2:]) - [(7, 0), (0, 0)]).max() < 0.15


def test_an_arm_across_every_tile_is_not_the_base_of_an_emptied_stand():
    script = replace(
        SCENARIOS["red-sleeve"],
        acts=(acts.RestArm(1, 10, red_sleeve=True),),
        board=Board.parse("Y3//B0/B5//G3/"),
    )
    watcher, advice = Watcher(), set()
    look = watcher.look
    watcher.look = lambda frame: advice.add(watcher.advice) or look(frame)
    assert verdicts(refereed(held_out_film(script, 217, BUILT_IN), script, watcher)) == ()
    assert advice == {None}


def test_the_grid_stays_while_the_tiles_do_whatever_an_arm_passes_for():
    script = random_game(4103)
    assert verdicts(refereed(held_out_film(script, 4103, BUILT_IN), script)) == script.expected


@pytest.mark.parametrize("tray", [1, 7])
@pytest.mark.parametrize("seed", range(2))
def test_an_illegal_tile_held_before_an_end_tray_is_no_foul(tray, seed):
    held = acts.Hover(TILE["G4"], Slot(tray, len(STAND.tray(tray)) + 1), 2)
    assert verdicts(refereed(Film([held], STAND, seed), SCENARIOS["red-sleeve"])) == ()


def placed_in(style, board, *deeds):
    """The last `place` event, and when the hands had left."""
    script = Script("", deeds, (), board=Board.parse(board))
    film = Film(deeds, script.board, scene=held_out_film(script, style, BUILT_IN).scene)
    return [event for event in refereed(film, script) if event.kind is Kind.PLACE][-1], film.times[-1].clear


@pytest.mark.parametrize("style", [1, 10])
def test_a_hand_that_rests_beside_the_stand_may_still_hold_a_tile(style):
    held = [acts.Hover(TILE["G4"], Slot(tray, len(STAND.tray(tray)) + 1)) for tray in (1, 7)]
    script = Script("", (acts.Wait(1), *held), (), board=STAND)
    assert verdicts(refereed(held_out_film(script, style, BUILT_IN), script)) == ()


def said_in(style, board, *deeds):
    script = Script("", deeds, (), board=Board.parse(board))
    return verdicts(refereed(held_out_film(script, style, BUILT_IN), script))


def test_a_sign_on_the_base_is_not_a_tile_under_the_first_one():
    deeds = acts.Wait(1), acts.Drop(TILE["R0"], 2), acts.Drop(TILE["R4"], 4)
    assert said_in(10000, "//////", *deeds) == ("place Ann R0 2", "place Bob R4 4")


def test_a_first_3_upside_down_is_not_a_mirror():
    deeds = acts.Flicker(), acts.Drop(TILE["Y3"], 1, upside_down=True)
    assert said_in(10213, "//////", *deeds) == ("place Ann Y3 1",)


def test_an_arm_across_every_tile_is_waited_for_while_the_light_flickers():
    deeds = acts.Wait(1), acts.Flicker(), acts.Wait(1), acts.RestArm(1, 3.3, red_sleeve=True), acts.Wait(1)
    assert said_in(10321, "R3P//Y4S//B3//G1S", *deeds) == ()


def test_a_yellow_tile_that_lands_under_a_green_led_is_yellow():
    event, _ = placed_in(19, "//////B4S", acts.ShineLed(4, (0, 1, 0)), acts.Drop(TILE["Y1M"], 4))
    assert (event.tile.colour, event.tray, event.guess) == (Colour.YELLOW, 4, False)


def test_a_room_that_passes_for_a_hand_does_not_hold_up_a_tile_at_the_edge():
    event, clear = placed_in(301, "B5M R4 B4P B2S G2/R4S Y5/B2P////", acts.Drop(TILE["R2"], 1))
    assert event.tray == 1
    assert event.t < clear + 0.5


@pytest.mark.parametrize(
    ("style", "tray", "light"),
    [(7115, 3, (acts.ShineLed(3, (0, 1, 0), 2), acts.Wait(1.5))), (301, 1, (acts.SwitchLamp(5000, 0.7),))],
    ids=["led", "lamp"],
)
def test_nor_does_a_change_of_light_above_it(style, tray, light):
    board = "/".join("B5M R4 B4P B2S G2" if at == tray else "" for at in range(1, 8))
    event, clear = placed_in(style, board, acts.Wait(1), *light, acts.Drop(TILE["R2"], tray))
    assert event.t < clear + 0.5


def test_an_arm_that_has_left_the_edge_does_not_hold_up_a_swap():
    deeds = acts.Wait(1), acts.Drop(TILE["B2S"], 2, hidden=True), acts.SwapTrays(7, 1)
    board = Board.parse("Y4S Y0S Y5 R4 R2 Y1/G0M B2P B5 B0 Y3/////G1 B1M R1S B5M B1 G1S")
    script = Script("", deeds, (), board=board)
    film = held_out_film(script, 301, BUILT_IN)
    events = refereed(film, script)
    assert verdicts(events) == ("place Ann B2S 2", "swap 1 7")
    assert events[-1].t < film.times[-1].clear + 0.5


@pytest.mark.parametrize(("style", "tray"), [(3008, 2), (3049, 5)])
def test_a_sleeve_that_passed_for_empty_slots_is_forgotten_when_it_leaves(style, tray):
    deeds = acts.Wait(1), acts.Drop(TILE["G1S"], tray, hidden=True), acts.SwapTrays(7, 6), acts.Wait(1)
    said = said_in(style, "Y2 R4/B0 G2/Y5 B3/R0 Y3/B5 G3P/B4S R3P/R5", *deeds)
    assert said == (f"place Ann G1S {tray}", "swap 6 7")


def test_a_tile_pushed_down_from_the_top_row_is_not_taken_for_one_in_a_hand(monkeypatch):
    deeds = acts.Drop(TILE["Y2P"], 3), acts.Wait(1), acts.PushOut(3)
    # Whatever is above the stand passes for a hand.
    monkeypatch.setattr("vision.slot_watch.is_covered", lambda *_: True)
    film, watcher = Film(deeds, Board.parse("//G4 G1 B1 B5 B0 B2P////")), Watcher()
    readings = filter(None, map(watcher.look, frames(film)))
    shown = next(seen.t for seen in readings if seen.slots.get(Slot(3, 6), {}).get(TILE["Y2P"], 0) > 0.5)
    assert shown < film.times[-1].clear + 0.5


def test_a_lone_slot_that_read_as_covered_is_read_again_at_the_next_rest():
    film, watcher, last = Film([acts.Drop(TILE["R0"], 1)], STAND), Watcher(), None
    for frame in frames(film):
        last = watcher.look(frame) or last
        if 0.8 < frame.t < 0.9:
            # As if a hand had left it without a visible change.
            watcher._hold.slots._slots[Slot(7, 1)].odds = None
    assert last.slots[Slot(7, 1)][TILE["Y5"]] > 0.5


def test_a_stand_whose_trays_are_all_out_to_be_emptied_is_not_reported_lost():
    film, watcher = Film([acts.Wait(1), acts.EmptyStand()], Board.parse("R2/B5/G1 G3/R0/Y3/B0/Y5")), Watcher()
    for frame in frames(film):
        watcher.look(frame)
        assert watcher.advice is None


def test_a_look_back_tells_when_each_of_two_quick_tiles_landed():
    quick = [acts.Drop(TILE["R0"], 1, hurried=True), acts.Drop(TILE["Y1"], 7)]
    film, watcher, falls = Film(quick, STAND), Watcher(), {}
    for reading in filter(None, map(watcher.look, frames(film))):
        for slot, landing in reading.landings.items():
            falls[slot.tray] = reading.t - landing.falling, reading.t - landing.seated
    assert sorted(falls) == [1, 7]
    for times in film.times:
        falling, seated = falls[times.act.tray]
        assert times.done - 0.35 < falling < times.done < seated + 0.1 < times.done + 0.35


def test_it_says_when_there_is_no_stand_and_carries_on_once_there_is():
    film, watcher = Film([acts.Wait(1)], STAND), Watcher()
    dark = np.full_like(film.picture(0), 8)
    for tick in range(30):
        assert watcher.look(Frame(tick / 10, lambda: dark)) is None
    assert watcher.advice == "No stand in view. The picture is too dark: add a lamp."
    readings = [watcher.look(Frame(3 + shot.t, lambda shot=shot: shot.image)) for shot in film.frames()]
    last = [reading for reading in readings if reading][-1]
    assert watcher.advice is None
    assert all(last.slots[slot][tile] > 0.5 for slot, tile in STAND.placed())


def test_an_empty_stand_is_left_for_one_that_holds_tiles():
    table = Scene.random(0, (640, 540))
    bare, filled = table.photo(Board()), table.photo(STAND)
    before, after, watcher = np.hstack([bare, table.room]), np.hstack([bare, filled]), Watcher()
    for tick in range(150):
        picture = before if tick < 20 else after
        watcher.look(Frame(tick / 10, lambda picture=picture: picture))
        assert tick != 19 or watcher.grid.corners[0, 0] < 640
    assert watcher.grid.corners[0, 0] > 640


def test_the_camera_may_change_its_size_in_mid_game():
    script = SCENARIOS["pointing-finger"]
    film = Film(script.acts, script.board)
    large, change = film.picture, film.times[0].clear + 0.5
    film.picture = lambda t: large(t) if t < change else np.pad(large(t), ((60, 0), (100, 0), (0, 0)), "edge")
    assert verdicts(refereed(film, script)) == script.expected


@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_in_a_style_kept_out_of_training(seed):
    assert measure_game(seed, BUILT_IN)[:3] == (False, False, False)


@pytest.mark.slow
def test_fifty_games_in_typefaces_kept_out_of_training():
    scores = [measure_game(seed) for seed in FIFTY]
    assert not any(score.false_foul or score.wrong_winner for score in scores), summary(scores)
    assert sum(score.needs_correction for score in scores) <= 1, summary(scores)
