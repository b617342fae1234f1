"""Frames in, readings out: the same for a camera and a file."""

from typing import TYPE_CHECKING

from referee.board import ROWS, Board, Slot
from referee.reading import BRIEF_REST_S, RESTS_S, Reading
from referee.wording import say
from vision.corners import Corners
from vision.grid import Grid, Image
from vision.hold import Hold
from vision.lock import Lock, stacked
from vision.mirror import MirrorWatch
from vision.quality import advise
from vision.slot_reader import SlotReader
from vision.sources import Frame
from vision.thumbnails import thumbnail

if TYPE_CHECKING:
    from vision.profile import Profile

# Seconds between the frames that are looked at. The others are not even converted to pixels.
_BUSY_STEP_S, _IDLE_STEP_S, _SEARCH_STEP_S = 0.125, 0.24, 0.19
# After a stir at the top of a tray, frames in between are noted, so that a falling tile shows in some.
_NOTING_STEP_S = 0.06
# Searching is dear, and a camera may look at a bare table for hours.
_SLOW_SEARCH_STEP_S = 0.9
# A stand that cannot be seen for this long is searched for all over the picture, then reported.
_LOST_S, _COMPLAIN_S = 0.5, 2.0
# An arm can make the stand seem to be elsewhere, so for this long a new place is believed only in plain view.
_WARY_S = 8.0
# And for this long only with its tiles. After that, it may have been emptied elsewhere.
_SAME_TILES_S = 1.5
# An arm across all the tiles passes for the base of an empty stand. It is waited for this long,
# and so are trays that are all out to be emptied.
_ARM_S = 30.0
# A knocked stand is given this long to stop shaking.
_SHAKE_S = 1.0
_ASIDE_STEP_S = 1.0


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
        self._mirror = MirrorWatch(mirrored is not None or bool(profile and not profile.tells_mirrors))
        self._reader = SlotReader(profile)
        self._hold: Hold | None = None
        self._image: Image | None = None
        self._last: Reading | None = None
        self._next_look = self._looked_aside = 0.0
        self._lost_at: float | None = None

    @property
    def grid(self) -> Grid | None:
        return self._lock.grid

    def look(self, frame: Frame) -> Reading | None:
        """A reading, if the stand has changed or has been still for another of RESTS_S."""
        t = frame.t
        if self._next_look - 1 < t < self._next_look:
            self._note_in_passing(frame)
            return None
        if self._image is not None and frame.image.shape != self._image.shape:
            self._hold = None
        self._image = frame.image
        if self._hold is None:
            self._next_look = t + self._search_step
            if not self._lock.find(frame.image):
                self._lose(t, frame.image)
                return None
            self._take_hold(t, frame.image)
        elif self._on_a_lookalike(t, frame.image, self._hold):
            self._take_hold(t, frame.image)
        return self._follow(t, frame.image)

    def picture(self) -> Image | None:
        """The stand alone, so that no face is ever stored."""
        if self._image is None or self.grid is None:
            return None
        return self.grid.face_on(self._image, (56, 68), smooth=False)

    def renumbered(self, slot: Slot) -> Slot:
        """From a slot of the game to its place in `grid`, or back.

        They differ if a mirror was noticed late.
        """
        return self._mirror.as_played(slot)

    def learn(self, board: Board, corrected: Slot | None = None) -> None:
        """Improve the profile from tiles that the game has confirmed, or one that a person has named."""
        if not (self.profile and self._hold and self.grid) or self._image is None:
            return
        middles = self._hold.slots.middles()
        for slot, tile in board.placed():
            middle = middles.get(self._mirror.as_played(slot))
            if middle is not None and corrected in (None, slot):
                self.profile.learn(tile, self._image, self.grid, self.grid.points(middle), bool(corrected))

    @property
    def _search_step(self) -> float:
        return _SLOW_SEARCH_STEP_S if self.advice else _SEARCH_STEP_S

    def _note_in_passing(self, frame: Frame) -> None:
        hold, grid = self._hold, self.grid
        if not (hold and grid and self._lost_at is None) or frame.t - hold.landings.noted_at < _NOTING_STEP_S:
            return
        if hold.stirs_above(frame.t):
            hold.landings.note(frame.t, thumbnail(frame.image, grid))

    def _take_hold(self, t: float, image: Image) -> None:
        assert self.grid
        self._hold = Hold(t, image, self.grid, self._reader)
        self._lost_at = self.advice = None

    def _lose(self, t: float, image: Image, quietly: bool = False) -> None:
        self._lost_at = t if self._lost_at is None else self._lost_at
        if self.advice is None and not quietly and t - self._lost_at >= _COMPLAIN_S:
            advice = advise(image) or [say("seeing.advice.point")]
            self.advice = " ".join([say("seeing.advice.noStand"), *advice])

    def _on_a_lookalike(self, t: float, image: Image, hold: Hold) -> bool:
        if self._lock.borne_out or abs(t - self._looked_aside) < _ASIDE_STEP_S:
            return False
        # A falling tile fits a grid of the wrong height, and a sleeve can pass for a row of tiles.
        if self._lost_at is not None or t - hold.moved_at < BRIEF_REST_S:
            return False
        self._looked_aside = t
        return not hold.slots.middles() and self._lock.look_elsewhere(image)

    def _follow(self, t: float, image: Image) -> Reading | None:
        hold, grid = self._hold, self.grid
        assert hold and grid
        if hold.slots.disturb(t, hold.rest.update(t, thumbnail(image, grid))):
            hold.moved_at = t
        hold.landings.note(t, hold.rest.latest)
        due = hold.slots.due(t, hold.rest.settled(t))
        busy = bool(due) or t - hold.moved_at < BRIEF_REST_S
        self._next_look = t + (_BUSY_STEP_S if busy else _IDLE_STEP_S)
        if due:
            if not self._in_place(t, image, hold):
                self._next_look = t + self._search_step
                return self._news(Reading(t, {}, rows=grid.rows))
            hold.slots.read(t, image, grid, due, hold.rest)
            if self._mirror_noticed(image, hold, grid):
                self._lock.mirror()
                self._take_hold(t, image)
                return None
        still = max((span for span in RESTS_S if t - hold.moved_at >= span - 1e-6), default=0.0)
        if self._last and still == self._last.still and not busy:
            return None
        if self._last and still > self._last.still:
            if self._grid_was_wrong(image, hold, still):
                self._take_hold(t, image)
                return self._news(Reading(t, {}, rows=grid.rows))
            if not self._last.still:
                hold.slots.read_newcomers(t, image, grid, hold.rest)
                self._come_to_rest(t, image, hold)
        return self._news(self._reading(t, hold, still, grid.rows))

    def _reading(self, t: float, hold: Hold, still: float, rows: int) -> Reading:
        if still == RESTS_S[-1] and not hold.slots.middles():
            self._mirror.stand_emptied()
        latest, least, looks = hold.rest.latest, hold.rest.threshold, hold.empty_looks
        odds = hold.scenery.taken_out(t, hold.slots.odds(), lambda slot: looks.shows(slot, latest, least))
        odds, lifted = looks.review(t, latest, odds, least, still > 0)
        slots = {self._mirror.as_played(slot): chances for slot, chances in odds.items()}
        trays = frozenset(self._mirror.as_played(Slot(tray, 1)).tray for tray in lifted)
        landed = hold.landings.of_new_tiles(t, odds, hold.rest.at_last_rest)
        landings = {self._mirror.as_played(slot): landing for slot, landing in landed.items()}
        return Reading(t, slots, still, trays, rows, landings)

    def _news(self, reading: Reading) -> Reading | None:
        last = self._last
        if last and (last.slots, last.still, last.lifted) == (reading.slots, reading.still, reading.lifted):
            return None
        self._last = reading
        return reading

    def _in_place(self, t: float, image: Image, hold: Hold) -> bool:
        """Whether slots can be read through the grid as it is.

        If the stand has moved, it is locked on again.
        """
        if hold.seems_knocked():
            before, lost_for = self.grid, 0 if self._lost_at is None else t - self._lost_at
            behind_an_arm = lost_for < _ARM_S and hold.top_is_in_place()
            wary = behind_an_arm or lost_for < _WARY_S
            tiles = hold.tiles if behind_an_arm or lost_for < _SAME_TILES_S else []
            emptying = lost_for < _ARM_S and hold.being_emptied()
            # While its trays are out, loose tiles on the table look more like a stand than it does.
            # And with no tiles to go by, so may the arm itself.
            search = lost_for >= (_WARY_S if emptying or (behind_an_arm and not tiles) else _LOST_S)
            if (lost_for < _SHAKE_S and hold.is_shaking(t)) or not (
                self._lock.check(image, wary, tiles) or (search and self._lock.find(image, wary, tiles))
            ):
                self._lose(t, image, quietly=behind_an_arm or emptying)
                return False
            if self.grid is not before:
                self._take_hold(t, image)
                return False
            hold.note_place()
        self._lost_at = self.advice = None
        return True

    def _grid_was_wrong(self, image: Image, hold: Hold, still: float) -> bool:
        """A grid is checked at each rest until tiles bear it out, and whenever they speak against it."""
        before = self.grid
        doubt = hold.seems_askew() if still > BRIEF_REST_S else hold.base_altered()
        if doubt or self._lock.strained(hold.slots.middles()):
            self._lock.check(image, wary=True, thorough=True)
        elif not self._lock.borne_out and still == BRIEF_REST_S:
            seated = len(hold.slots.middles())
            # Tiles that drew it aside and have gone may have been in the air, in a Swap.
            thorough = seated > 2 or (not seated and self._lock.drawn_aside)
            self._lock.check(image, wary=True, thorough=thorough, fits=seated > 0)
        return self.grid is not before

    def _come_to_rest(self, t: float, image: Image, hold: Hold) -> None:
        if self._lock.tighten(hold.slots.middles(), plain=not hold.seems_askew()):
            assert self.grid
            hold.reframe(image, self.grid)
        hold.note_rest(t)

    def _mirror_noticed(self, image: Image, hold: Hold, grid: Grid) -> bool:
        if self._mirror.settled:
            return False
        # What floats above an empty slot is the room, which may well look mirrored.
        tiles = stacked(hold.slots.middles())
        return self._mirror.notices(image, grid, hold.slots.odds().keys() & tiles)
