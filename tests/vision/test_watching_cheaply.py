"""How much the networks are asked. Time itself is for the benchmark."""

from collections import Counter

import numpy as np
import pytest

from referee.board import Board, Slot
from referee.tiles import TILE
from simulator import acts
from simulator.film import Film
from vision.lock import Lock
from vision.network import Network
from vision.slot_reader import SlotReader
from vision.watcher import Watcher

STAND = Board.parse("R2 R5/B5/G1 G3//Y3/B0 B1/Y5")


@pytest.fixture
def looks(monkeypatch):
    """The pictures that each network has been shown."""
    shown, ask = Counter(), Network.__call__

    def counted(network, pictures):
        shown[network.path.stem] += len(pictures)
        return ask(network, pictures)

    monkeypatch.setattr(Network, "__call__", counted)
    return shown


def test_still_frames_cost_no_network_and_a_move_reads_few_slots(looks):
    film, watcher = Film([acts.Wait(14), acts.Drop(TILE["R0"], 1)], STAND), Watcher()
    by_second = {}
    for frame in film.frames():
        watcher.look(frame)
        by_second[int(frame.t)] = looks.total()
    assert by_second[13] == by_second[1]
    assert 0 < looks.total() - by_second[13] < 42


def test_a_plain_icon_needs_no_more_looks_than_a_plain_number(monkeypatch):
    sights, look = Counter(), SlotReader.sight

    def counted(reader, image, grid, slot, *rest):
        sights[slot] += 1
        return look(reader, image, grid, slot, *rest)

    monkeypatch.setattr(SlotReader, "sight", counted)
    watcher = Watcher()
    readings = map(watcher.look, Film([acts.Wait(3)], Board.parse("R3P/B5/G5S////")).frames())
    *_, last = filter(None, readings)
    assert last.slots[Slot(1, 1)][TILE["R3P"]] > 0.97
    assert sights[Slot(1, 1)] == sights[Slot(2, 1)] == sights[Slot(3, 1)]


def test_one_glance_shows_that_a_stand_is_unmoved_but_not_where_it_has_gone(looks):
    image, lock = Film([acts.Wait(1)], STAND).picture(0), Lock(None, 6)
    assert lock.find(image)
    grid = lock.grid
    looks.clear()
    assert lock.check(image, wary=True)
    assert (lock.grid, looks) == (grid, {"stand": 1})

    nudge = round(0.3 * grid.pitch)
    assert lock.check(np.roll(image, nudge, axis=1), wary=True)
    assert lock.grid.corners[2:] == pytest.approx(np.add(grid.corners[2:], (nudge, 0)), abs=nudge / 4)
