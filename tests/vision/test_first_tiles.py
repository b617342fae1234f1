"""The first tiles of a game tell whether the empty stand was rightly found."""

from dataclasses import replace

import pytest

from simulator.lettering import BUILT_IN
from simulator.plays import random_game
from simulator.script import verdicts
from tools.measuring.games import held_out_film, refereed


@pytest.mark.parametrize(
    ("style", "deeds", "tiles"),
    [
        pytest.param(6203, 2, 2, id="one tile fits a square stand on its side"),
        pytest.param(6274, 3, 2, id="the table's far edge passes for the base"),
        pytest.param(30227, 4, 3, id="an arm along the base passes for a stand upside down"),
        pytest.param(6673, 6, 4, id="an arm across the only tile passes for the base"),
        pytest.param(7536, 4, 3, id="a Swap with one tile left behind passes for a wider stand"),
        pytest.param(7570, 3, 2, id="a red sleeve along a red base passes for a row of tiles"),
    ],
)
def test_the_first_tiles_are_in_their_trays_and_in_order(style, deeds, tiles):
    game = random_game(style)
    script = replace(game, acts=game.acts[:deeds])
    assert verdicts(refereed(held_out_film(script, style, BUILT_IN), script)) == game.expected[:tiles]


@pytest.mark.slow
def test_a_falling_first_tile_does_not_draw_the_grid_away():
    """It takes this set's own typeface to mislead the finder, so the fonts for training must be installed."""
    game = random_game(7583)
    script = replace(game, acts=game.acts[:2])
    assert verdicts(refereed(held_out_film(script, 7583), script)) == game.expected[:1]
