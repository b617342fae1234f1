"""Lists of players, as people paste and save them."""

from tournament.importing.roster import read_roster
from tournament.importing.sheets import MOST_BYTES

__all__ = ["MOST_BYTES", "read_roster"]
