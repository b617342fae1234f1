"""Readings as a journal keeps them: each one as its difference from the one before."""

from typing import Any

from referee.board import TRAYS, Slot, all_slots
from referee.reading import Landing, Odds, Reading
from referee.tiles import TILE

_EMPTY = "."


class Packer:
    """Turns a game's readings, in order, into differences."""

    def __init__(self) -> None:
        self._last: dict[Slot, Odds] = {}

    def pack(self, reading: Reading) -> dict[str, Any]:
        """A covered slot keeps its odds, so a hand that comes and goes costs only the `covered` bits."""
        changed = {}
        covered = 0
        for bit, slot in enumerate(all_slots(reading.rows)):
            odds = reading.slots.get(slot)
            if odds is None:
                covered |= 1 << bit
            elif odds != self._last.get(slot):
                self._last[slot] = dict(odds)
                changed[f"{slot.tray},{slot.row}"] = {
                    str(tile or _EMPTY): float(f"{chance:.4g}") for tile, chance in odds.items()
                }
        keys = {
            "slots": changed,
            "covered": covered,
            "still": reading.still,
            "lifted": sorted(reading.lifted),
            "landings": [[*slot, *landing] for slot, landing in reading.landings.items()],
        }
        return {key: value for key, value in keys.items() if value}


class Unpacker:
    """The reverse. The referee always judges unpacked readings, so a replay sees the very same numbers."""

    def __init__(self, rows: int) -> None:
        self._rows = rows
        self._slots = all_slots(rows)
        self._last: dict[Slot, Odds] = {}

    def unpack(self, t: float, packed: dict[str, Any]) -> Reading:
        for name, odds in packed.get("slots", {}).items():
            self._last[Slot(*map(int, name.split(",")))] = {
                None if tile == _EMPTY else TILE[tile]: float(chance) for tile, chance in odds.items()
            }
        covered = packed.get("covered", 0)
        slots = {slot: self._last[slot] for bit, slot in enumerate(self._slots) if not covered >> bit & 1}
        lifted = frozenset(tray for tray in packed.get("lifted", ()) if 1 <= tray <= TRAYS)
        landings = {
            Slot(tray, row): Landing(None if falling is None else float(falling), float(seated))
            for tray, row, falling, seated in packed.get("landings", ())
        }
        return Reading(t, slots, float(packed.get("still", 0)), lifted, self._rows, landings)
