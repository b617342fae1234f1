"""Frames in, readings out: the same for a camera and a file."""

from typing import TYPE_CHECKING

import numpy as np

from referee.board import ROWS, TRAYS, Board, Slot
from referee.reading import BRIEF_REST_S, RESTS_S, Reading
from vision.corners import Corners
from vision.fit import mirror_evidence
from vision.grid import Grid, Image, centres
from vision.lifted import Lifted
from vision.locate import MIRRORED
from vision.lock import Lock
from vision.quality import advise
from vision.rest import Rest, difference, thumbnail
from vision.slot_watch import SlotWatch
from vision.sources import Frame

if TYPE_CHECKING:
    from vision.profile import Profile

# Seconds between the frames that are looked at. The others are not even converted to pixels.
_BUSY_STEP_S, _IDLE_STEP_S, _SEARCH_STEP_S = 0.06, 0.19, 0.19
# A stand that cannot be seen for this long is reported, and searched for all over the picture.
_LOST_S = 0.5
_COMPLAIN_S = 2.0
# Log-odds after which the question of a mirror is closed.
_MIRROR_SETTLED = 12.0


class _Hold:
    """All that is known through one position of the stand. A knock throws it away."""

    def __init__(self, t: float, image: Image, grid: Grid, profile: "Profile | None") -> None:
        self.rest = Rest(t, thumbnail(image, grid))
        self.slots = SlotWatch(t, grid.rows, profile)
        self.lifted = Lifted(self.rest.latest)
        # The thumbnail when the stand was last known to be in its place.
        self.in_place = self.rest.latest
        self.moved_at = t

    def seems_knocked(self) -> bool:
        """Hands change a few slots. A knock changes most of them, or at least the whole line of the base."""
        differs = (difference(self.rest.latest, self.in_place) > self.rest.threshold)[1:-1]
        return bool(differs[:, 1:-1].mean() > 0.6 or differs[:, :2].any(1).sum() >= TRAYS - 1)


class Watcher:
    """`mirrored` says whether the picture is in a mirror; left out, the tiles tell."""

    def __init__(
        self,
        corners: Corners | None = None,
        rows: int = ROWS,
        profile: "Profile | None" = None,
        mirrored: bool | None = None,
    ) -> None:
        self.profile = profile
        # Why the stand cannot be followed just now.
        self.advice: str | None = None
        self._lock = Lock(corners, rows)
        if mirrored:
            self._lock.mirror()
        self._mirror_odds = 0.0 if mirrored is None else -np.inf
        self._mirror_asked: set[Slot] = set()
        # A mirror that is noticed late must not renumber the trays in the middle of a game.
        self._reversed = False
        self._hold: _Hold | None = None
        self._image: Image | None = None
        self._last: Reading | None = None
        self._next_look = 0.0
        self._lost_at: float | None = None

    @property
    def grid(self) -> Grid | None:
        return self._lock.grid

    def look(self, frame: Frame) -> Reading | None:
        """A reading, if the stand has changed or has been still for another of RESTS_S."""
        t = frame.t
        if self._next_look - 1 < t < self._next_look:
            return None
        if self._image is not None and frame.image.shape != self._image.shape:
            self._hold = None
        self._image = frame.image
        if self._hold is None:
            self._next_look = t + _SEARCH_STEP_S
            if not self._lock.find(frame.image):
                self._lose(t, frame.image)
                return None
            self._take_hold(t, frame.image)
        return self._follow(t, frame.image)

    def picture(self) -> Image | None:
        """The stand alone, so that no face is ever stored."""
        if self._image is None or self.grid is None:
            return None
        return self.grid.face_on(self._image, (56, 68), smooth=False)

    def learn(self, board: Board, corrected: Slot | None = None) -> None:
        """Improve the profile from tiles that the game has confirmed, or one that a person has named."""
        if not (self.profile and self._hold and self.grid) or self._image is None:
            return
        middles = self._hold.slots.middles()
        for slot, tile in board.placed():
            if (middle := middles.get(self._renumbered(slot))) is not None and corrected in (None, slot):
                self.profile.learn(
                    tile, self._image, self.grid, self.grid.points(middle), corrected is not None
                )

    def _take_hold(self, t: float, image: Image) -> None:
        assert self.grid
        self._hold = _Hold(t, image, self.grid, self.profile)
        self._lost_at = self.advice = None

    def _lose(self, t: float, image: Image) -> None:
        self._lost_at = t if self._lost_at is None else self._lost_at
        if self.advice is None and t - self._lost_at >= _COMPLAIN_S:
            self.advice = " ".join(
                ["No stand in view.", *(advise(image) or ["Point the camera at the whole stand."])]
            )

    def _follow(self, t: float, image: Image) -> Reading | None:
        hold, grid = self._hold, self.grid
        assert hold and grid
        if hold.slots.disturb(t, hold.rest.update(t, thumbnail(image, grid))):
            hold.moved_at = t
        settled = hold.rest.settled(t)
        due = hold.slots.due(t, settled)
        busy = bool(due) or t - hold.moved_at < BRIEF_REST_S
        self._next_look = t + (_BUSY_STEP_S if busy else _IDLE_STEP_S)
        if due:
            if not self._in_place(t, image, hold):
                self._next_look = t + _SEARCH_STEP_S
                return self._news(Reading(t, {}, rows=grid.rows))
            hold.slots.read(t, image, grid, due, settled)
            if self._mirror_found(image, hold, grid):
                self._take_hold(t, image)
                return None
        still = max((span for span in RESTS_S if t - hold.moved_at >= span - 1e-6), default=0.0)
        if self._last and still == self._last.still and not busy:
            return None
        if still == BRIEF_REST_S and self._last and not self._last.still:
            hold.slots.read_newcomers(t, image, grid, settled)
            self._come_to_rest(image, hold)
        odds = hold.slots.odds()
        lifted = hold.lifted.trays(t, hold.rest.latest, odds, hold.rest.threshold, still > 0)
        slots = {self._renumbered(slot): chances for slot, chances in odds.items()}
        trays = frozenset(self._renumbered(Slot(tray, 1)).tray for tray in lifted)
        if still == RESTS_S[-1] and not hold.slots.middles():
            self._reversed = False
        return self._news(Reading(t, slots, still, trays, grid.rows))

    def _news(self, reading: Reading) -> Reading | None:
        last = self._last
        if last and (last.slots, last.still, last.lifted) == (reading.slots, reading.still, reading.lifted):
            return None
        self._last = reading
        return reading

    def _in_place(self, t: float, image: Image, hold: _Hold) -> bool:
        """Whether slots can be read through the grid as it is. If the stand has moved, it is locked on again."""
        if hold.seems_knocked():
            before = self.grid
            if not self._lock.check(image):
                self._lose(t, image)
                assert self._lost_at is not None
                if t - self._lost_at < _LOST_S or not self._lock.find(image):
                    return False
            if self.grid is not before:
                self._take_hold(t, image)
                return False
            hold.in_place = hold.rest.latest
        self._lost_at = self.advice = None
        return True

    def _come_to_rest(self, image: Image, hold: _Hold) -> None:
        if self._lock.tighten(hold.slots.middles()):
            assert self.grid
            hold.rest.reframe(thumbnail(image, self.grid))
            hold.lifted = Lifted(hold.rest.latest)
        hold.in_place = hold.rest.latest

    def _mirror_found(self, image: Image, hold: _Hold, grid: Grid) -> bool:
        if self._mirror_odds < -_MIRROR_SETTLED:
            return False
        odds = hold.slots.odds()
        fresh = [slot for slot in hold.slots.middles() if slot in odds and slot not in self._mirror_asked]
        self._mirror_asked.update(fresh)
        self._mirror_odds += mirror_evidence(image, grid, centres(fresh))
        if self._mirror_odds <= MIRRORED:
            return False
        self._reversed ^= len(self._mirror_asked) > len(fresh)
        self._mirror_odds, self._mirror_asked = -self._mirror_odds, set()
        self._lock.mirror()
        return True

    def _renumbered(self, slot: Slot) -> Slot:
        return Slot(TRAYS + 1 - slot.tray, slot.row) if self._reversed else slot
