"""Whatever people and cameras do, the referee goes on, and its history replays to its game."""

import gc
from random import Random

import pytest

from referee import commands
from referee.board import Board, Slot, all_slots
from referee.events import Kind
from referee.following.pieces import Piece
from referee.reading import RESTS_S, Reading
from referee.referee import Referee
from referee.status import Phase
from referee.tiles import TILE, TILES
from simulator.misreading import Eyesight
from simulator.noisy import readings
from simulator.plays import NAMES, random_game
from tests.referee.following.watching import Watching, reading

BLEARY = Eyesight(colour=3.0, number=3.5, icon=2.5, boldness=1.5)


def any_command(rng, status):
    slot, tile = Slot(rng.randint(1, 7), rng.randint(1, 3)), rng.choice(TILES)
    return rng.choice(
        [
            commands.Pass(),
            commands.Undo(),
            commands.Accept(),
            commands.Accept(),
            commands.Correct(slot, tile),
            commands.Answer(rng.choice(status.choices or TILES)),
            commands.SetTurn(rng.randrange(4)),
            commands.SetPlayers(NAMES[: rng.randint(2, 4)]),
        ]
    )


def garbage(rng, t):
    height = rng.randint(0, 6)
    slots = {
        slot: {rng.choice(TILES) if slot.row <= height else None: 1.0}
        for slot in all_slots()
        if rng.random() < 0.97
    }
    return Reading(t, slots, rng.choice((0, *RESTS_S)))


def mayhem(seed):
    """A bleary camera that misses stretches of a game, and a child at the buttons."""
    rng, script = Random(seed), random_game(seed)
    referee, events, blind_until = Referee(script.players), [], 0.0
    for seen in readings(script.acts, script.board, seed, BLEARY):
        if rng.random() < 0.01:
            blind_until = seen.t + rng.uniform(2, 30)
        if seen.t >= blind_until:
            events += referee.see(garbage(rng, seen.t) if rng.random() < 0.005 else seen)
        if rng.random() < 0.04:
            events += referee.obey(any_command(rng, referee.status), seen.t)
            replayed, game = referee.history.replay()[0], referee.game
            assert (replayed.board, replayed.winner, replayed.drawn) == (game.board, game.winner, game.drawn)
            assert game.over or replayed.without_action().turn == game.without_action().turn
        assert referee.status.prompt
    return referee, events


@pytest.mark.parametrize("seed", range(12))
def test_after_mayhem_an_emptied_stand_gives_a_game_that_is_followed(seed):
    referee, _ = mayhem(seed)
    for t in (1e4, 2e4):
        referee.see(reading("//////", t, still=10))
    referee.obey(commands.Accept(), 2e4)
    assert (referee.status.phase, referee.status.board) == (Phase.PLAYING, Board())
    assert [event.kind for event in referee.see(reading("///G3///", 3e4))] == [Kind.PLACE]


def test_a_stand_that_cannot_be_is_read_afresh_and_the_game_goes_on(monkeypatch):
    table = Watching("R2 R5/B5/G1 G3//Y3/B0 B1/Y5")
    table.see("R2 R5 R3P/B5/G1 G3//Y3/B0 B1/Y5")
    table.see("R5 R3P/B5/G1 G3//Y3/B0 B1/Y5")
    with monkeypatch.context() as patched:
        misnamed = {TILE["Y1"]: TILE["B0"]}
        patched.setattr(Piece, "_best_free", lambda piece, **_: misnamed.get(piece.face, piece.face))
        patched.setattr(Piece, "rename", lambda *_, **__: None)
        assert table.see("R5 R3P/B5/G1 G3//Y3/B0 B1/Y5 Y1", still=3) == ["note"]
    assert table.see("R5 R3P/B5/G1 G3//Y3/B0 B1/Y5 Y1") == ["place Bob Y1 7"]
    assert table.obey(commands.Undo()) == table.obey(commands.Undo()) == ["undo"]
    table.see("R2 R5/B5/G1 G3//Y3/B0 B1/Y5")
    assert (table.status.phase, table.status.turn) == (Phase.PLAYING, 0)


def test_the_same_input_gives_the_same_events():
    assert mayhem(100)[1] == mayhem(100)[1]


def test_finished_games_are_forgotten():
    def pieces():
        gc.collect()
        return sum(isinstance(thing, Piece) for thing in gc.get_objects())

    referee, before = Referee(NAMES[:2]), pieces()
    for _ in range(20):
        for stand in ("R0//////", "R0//G1////", "R0//G1//B5//", "//////"):
            referee.see(reading(stand))
    assert referee.previous.moves
    assert pieces() <= before
