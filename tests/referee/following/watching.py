"""A referee fed with readings that are written out by hand."""

from dataclasses import replace

from referee.board import Slot
from referee.reading import BRIEF_REST_S, Reading
from referee.referee import Referee
from referee.rules import Rules
from referee.tiles import TILE
from simulator.script import brief


def odds(text):
    """`R2`, `.` for empty, or `R2:0.6,R2M:0.4`."""
    parts = (part.partition(":") for part in text.split(","))
    return {TILE.get(name): float(p or 1) for name, _, p in parts}


def reading(stand, t=0.0, still=BRIEF_REST_S, lifted=(), rows=6):
    """Trays as in a board's text form. `#` is a hidden slot, and `##` hides the rest of its tray."""
    slots = {}
    for tray, text in enumerate(stand.split("/"), 1):
        cells = text.split()
        cells += ["#" if "##" in cells else "."] * (rows - len(cells))
        slots |= {Slot(tray, row): odds(cell) for row, cell in enumerate(cells, 1) if "#" not in cell}
    return Reading(t, slots, still, frozenset(lifted), rows)


class Watching:
    """`see` and `obey` give what was said: verdicts in brief, and anything else by its kind."""

    def __init__(self, stand="//////", players=("Ann", "Bob"), rules=""):
        self.referee = Referee(players, Rules.parse(rules))
        self.t, self.events = 0.0, []
        self.see(stand)

    @property
    def status(self):
        return self.referee.status

    def see(self, stand, still=BRIEF_REST_S, lifted=(), moved=True, landings=()):
        self.t += still + 0.2 * moved
        seen = replace(reading(stand, self.t, still, lifted), landings=dict(landings))
        return self._said(self.referee.see(seen))

    def obey(self, command):
        return self._said(self.referee.obey(command, self.t))

    def _said(self, events):
        self.events = events
        return [brief(event) or str(event.kind) for event in events]
