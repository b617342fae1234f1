"""Lists of players, as people paste and save them."""

from tournament.importing.code_pages import ENCODINGS
from tournament.importing.roster import read_roster
from tournament.importing.sheets import MOST_BYTES, possible_readings

__all__ = ["ENCODINGS", "MOST_BYTES", "possible_readings", "read_roster"]
