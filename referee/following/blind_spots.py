"""Slots that glare or a pattern in the room hides, where waiting for a hand to leave would never end."""

from referee.board import Slot, all_slots
from referee.following.view import amid_slots_in_view, emptiness, hidden_alone
from referee.reading import LASTING_REST_S, Reading


class BlindSpots:
    def __init__(self) -> None:
        # Those that are hidden just now.
        self.now: set[Slot] = set()
        self._hidden_since: dict[Slot, float] = {}
        # A tile that covers such a pattern is read well enough, so these are kept until seen empty.
        self._known: set[Slot] = set()

    def see(self, reading: Reading, calm: bool) -> None:
        """`calm`: nothing new shows, so no hand is there with a tile."""
        hidden = [slot for slot in all_slots(reading.rows) if slot not in reading.slots]
        self._hidden_since = {slot: self._hidden_since.get(slot, reading.t) for slot in hidden}
        self._known = {slot for slot in self._known if emptiness(reading.slots.get(slot, {})) < 0.5}
        if calm and reading.still:
            self._known.update(slot for slot in hidden if hidden_alone(reading, slot, self.now))
        self.now = self._known.intersection(hidden) | self.hidden_for(LASTING_REST_S, reading.t)

    def apart_from_hands(self, reading: Reading) -> set[Slot]:
        """Those with nothing else hidden around them. A hand can cover a blind spot too."""
        return {slot for slot in self.now if amid_slots_in_view(reading, slot, self.now)}

    def hidden_for(self, seconds: float, t: float) -> set[Slot]:
        return {slot for slot, since in self._hidden_since.items() if t - since > seconds}
