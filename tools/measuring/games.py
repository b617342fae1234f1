"""The simulator's films, refereed from their pixels with no corners and no teaching."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from referee.events import Event
from referee.referee import Referee
from simulator.film import Film
from simulator.lettering import Family
from simulator.plays import random_game
from simulator.scene import Scene
from simulator.script import Score, Script, score
from tools.measuring.styles import held_out_stand
from vision.sources import Frame
from vision.watcher import Watcher

# An ordinary webcam. At 960 x 540, oblique views fall below the 40 pixels that a tile needs.
VIDEO_SIZE = (1280, 720)
HARSH = 0.3
# The games in docs/accuracy.md: the slow tests' 50, and a wider sample.
# For an unseen test, take seeds from 8,100 to 9,999.
FIFTY, SEEDS = range(7000, 7050), range(7700, 8100)


def refereed(film: Film, script: Script, watcher: Watcher | None = None) -> list[Event]:
    watcher = watcher or Watcher(rows=script.board.rows)
    referee = Referee(script.players, script.rules, script.board.rows)
    events = referee.begin()
    for shot in film.frames():
        if reading := watcher.look(Frame(shot.t, partial(film.picture, shot.t))):
            events += referee.see(reading)
    return events


def held_out_film(script: Script, style: int, families: Sequence[Family] = ()) -> Film:
    stand = held_out_stand(style, script.board.rows, families=families)
    scene = Scene.around(stand, Random(f"room {style}"), VIDEO_SIZE, HARSH)
    return Film(script.acts, script.board, style, scene=scene)


def measure_game(seed: int, families: Sequence[Family] = ()) -> Score:
    """A random game with fouls and disturbances, in a style of its own."""
    script = random_game(seed)
    return score(script, refereed(held_out_film(script, seed, families), script))


def summary(scores: list[Score]) -> str:
    totals: Counter[str] = Counter()
    for one in scores:
        totals.update(one._asdict())
    clean = len(scores) - totals.pop("needs_correction", 0)
    return f"games={len(scores)} clean={clean} " + " ".join(f"{name}={int(n)}" for name, n in totals.items())
