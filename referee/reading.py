"""What the camera tells the referee. Vision makes readings, the journal keeps them, the referee judges."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.board import ROWS, Slot
from referee.tiles import Tile

# What may be in one slot, with probabilities that add up to about 1. `None` stands for "empty".
Odds = Mapping[Tile | None, float]

# Odds below this are left out of a reading, so a missing entry means "at most this", never "impossible".
LEAST_ODDS = 1e-4

# A reading is repeated when the stand has been still for each of these spans, so the referee needs no clock.
BRIEF_REST_S = 0.4
LONG_REST_S = 3.0
LASTING_REST_S = 10.0
RESTS_S = (BRIEF_REST_S, LONG_REST_S, LASTING_REST_S)


class Landing(NamedTuple):
    """How many seconds ago a new tile last showed on its way down, if it did, and first in its slot."""

    falling: float | None
    seated: float


@dataclass(frozen=True, slots=True)
class Reading:
    """The whole stand at one moment. A slot's odds come from its own pixels, not from rules or history."""

    t: float
    # Only slots at rest and in plain view. One that is covered, or in which something moves, is left out.
    slots: Mapping[Slot, Odds]
    # Seconds since anything moved in front of the stand: 0, or the last of RESTS_S that has passed.
    still: float = 0.0
    # Trays that seem to be out of the base. A hint: a clear tray can leave unnoticed, and looks empty.
    lifted: frozenset[int] = frozenset()
    rows: int = ROWS
    # For tiles that this reading is the first to show. A hint: it goes by likeness in a tiny picture.
    landings: Mapping[Slot, Landing] = field(default_factory=dict)
