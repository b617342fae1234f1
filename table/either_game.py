"""Reading back a journal without knowing which game it holds."""

from pathlib import Path

from table.classic.saved import SavedMatch
from table.journal import Entry
from table.saved import SavedGame

AnySaved = SavedGame | SavedMatch


def read_back(path: Path, entries: list[Entry]) -> AnySaved:
    return SavedMatch(path, entries) if SavedMatch.is_kind_of(entries) else SavedGame(path, entries)
