"""Patterns in the room, behind clear trays, that pass for tiles."""

from referee.board import Slot
from referee.tiles import TILE
from vision.scenery import Scenery


def changed(slot):
    return False


def as_it_was(slot):
    return True


def test_a_lookalike_behind_a_clear_tray_is_scenery_and_a_lifted_tile_is_not():
    scenery, red, bare = Scenery(), {TILE["R2"]: 1.0}, {None: 1.0}
    floating = {Slot(1, 1): bare, Slot(1, 2): red, Slot(1, 3): bare}
    assert scenery.taken_out(0, floating, changed) == floating
    assert scenery.taken_out(3, floating, changed)[Slot(1, 2)] == bare
    stacked = floating | {Slot(1, 1): {TILE["R5"]: 1.0}}
    assert scenery.taken_out(4, stacked, changed) == stacked


def test_a_pattern_that_half_passes_for_a_bottom_tile_from_the_start_is_scenery():
    bare = {Slot(1, 1): {None: 1.0}, Slot(1, 2): {None: 1.0}}
    vague = bare | {Slot(1, 1): {None: 0.05, TILE["G4M"]: 0.5, TILE["G0M"]: 0.45}}
    plain = bare | {Slot(1, 1): {TILE["R2"]: 1.0}}
    scenery = Scenery()
    assert [scenery.taken_out(0, odds, changed) for odds in (vague, plain, vague)] == [bare, plain, bare]
    scenery = Scenery()
    assert [scenery.taken_out(0, odds, changed) for odds in (bare, vague)] == [bare, vague]


def test_a_lookalike_that_its_tray_fills_up_to_is_scenery_until_it_changes():
    bare, red, pattern = {None: 1.0}, {TILE["R2"]: 1.0}, {TILE["Y5"]: 0.8, TILE["Y2"]: 0.2}
    scenery, reached = Scenery(), {Slot(1, 1): red, Slot(1, 2): pattern}
    assert scenery.taken_out(0, reached, as_it_was) == reached
    scenery.taken_out(1, reached | {Slot(1, 1): bare}, as_it_was)
    assert scenery.taken_out(2, reached, as_it_was) == reached | {Slot(1, 2): bare}
    assert scenery.taken_out(3, reached, changed) == reached
    plain = reached | {Slot(1, 2): {TILE["Y5"]: 1.0}}
    assert scenery.taken_out(4, plain, as_it_was) == plain
