"""A table together with the way in which it learns of moves: its own camera, a phone's, or taps."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from referee.commands import Command, Correct, Pass, Undo
from referee.events import Event
from referee.rules import Rules
from referee.status import Status
from referee.tiles import Tile
from table.hosting import tapping
from table.hosting.habits import Habits
from table.hosting.hands import HandCheck, check_hand
from table.hosting.refusals import Refused, Why
from table.hosting.scene import Scene, Scenes
from table.hosting.viewfinder import Point, Viewfinder
from table.sight import Sight
from table.table import Table
from vision.photos import decode_photo
from vision.sources.source import MAX_FRAME_PIXELS, Frame, Image, ignore

# A second Undo or Pass this soon is the same wish, from another hand or a bouncing finger.
SAME_WISH_S = 1.0
PHONE_SILENCE_S = 3.0


class Input(StrEnum):
    CAMERA = "camera"
    PHONE = "phone"
    TAPS = "taps"


@dataclass(frozen=True, slots=True)
class Part:
    """A camera or a rig."""

    name: str
    trouble: str | None = None


class Station:
    """Make it before the table is opened. Any thread may call it, and reading an attribute never waits."""

    scene: Scene

    def __init__(
        self,
        table: Table,
        sight: Sight,
        way: Input,
        habits_path: Path,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.table, self.sight, self.input, self.clock = table, sight, way, clock
        # Called with the table's lock held, so it must only leave a note.
        self.on_change: Callable[[], object] = ignore
        # Whoever runs the camera and the rig keeps these up to date.
        self.camera: Part | None = None
        self.rig: Part | None = None
        self.habits = Habits.load(habits_path)
        self._habits_path = habits_path
        # During a lesson the stand is filled in any order, which is none of the referee's business.
        self.paused = False
        self.closed = False
        self._clock_set = clock()
        self._scenes = Scenes(table, clock)
        self._last_wish: tuple[Command, float] | None = None
        self._phone: tuple[str, float] | None = None
        self._t = 0.0
        self._caught_up: int | None = None
        # From the present input's time to the table's, which must never run backwards.
        self._offset: float | None = 0.0 if way is Input.CAMERA else -clock()
        table.listeners.append(self._follow)

    @property
    def phone_is_sending(self) -> bool:
        return self._phone is not None and self.clock() - self._phone[1] < PHONE_SILENCE_S

    @property
    def trouble(self) -> str | None:
        """Why the stand cannot be followed just now, in words."""
        if self.input is Input.CAMERA and self.camera and self.camera.trouble:
            return self.camera.trouble
        if self.input is Input.PHONE and not self.phone_is_sending:
            return "The phone sends no pictures. Its QR code is on the page, under Set up and Camera."
        return self.sight.watcher.advice

    @property
    def turn_used(self) -> float:
        """Seconds since the turn began, or since the turn clock was set."""
        return self.clock() - max(self.scene.turn_began, self._clock_set)

    def close(self) -> None:
        with self.table.lock:
            self.closed, self.on_change = True, ignore

    def attend(self) -> None:
        """Obey the keys and buttons."""
        with self.table.lock:
            self.table.obey_waiting()
            self._catch_up()

    def camera_ended(self) -> None:
        """A video is over, and the game goes on by taps."""
        with self.acting():
            self.camera = None
            if self.input is Input.CAMERA:
                self.use(Input.TAPS)

    def camera_frame(self, frame: Frame) -> None:
        with self.table.lock:
            if self.input is Input.CAMERA:
                if self.sight.image is None and self.sight.corners is None:
                    self._recall_corners(frame.image)
                self._look(frame)

    def phone_frame(self, phone: str, picture: bytes) -> None:
        """Two phones' views would look like a stand that keeps jumping, so the first keeps the job."""
        image = decode_photo(picture, MAX_FRAME_PIXELS)
        with self.acting():
            if self.input is not Input.PHONE:
                raise Refused(Why.NOT_THE_PHONE)
            if self._phone and self._phone[0] != phone and self.phone_is_sending:
                raise Refused(Why.OTHER_PHONE)
            if self.sight.image is not None and self.sight.image.shape != image.shape:
                # The phone was turned, and any dragged corners are now somewhere else.
                self._forget_corners()
            self._phone = phone, self.clock()
            self._look(Frame(self.clock(), image))

    def use(self, way: Input) -> None:
        with self.acting():
            if way is Input.CAMERA and not self.camera:
                raise Refused(Why.NO_CAMERA)
            if way is not self.input:
                self.input, self._offset, self._phone = way, None, None
                self._forget_corners()
                self.on_change()

    def aim(self, corners: Sequence[Point] | None) -> None:
        """Say where the stand is, or with None let it be found."""
        with self.acting():
            self.sight.corners = None if corners is None else self.viewfinder().in_pixels(corners)
            self.sight.restart()
            # A phone is never propped up in the same place twice.
            if self.input is Input.CAMERA and self.camera:
                kept = None if corners is None else tuple(corners)
                self._keep(replace(self.habits, corners=kept, camera=self.camera.name))

    def viewfinder(self) -> Viewfinder:
        image = self.sight.image
        if image is None:
            raise Refused(Why.NO_PICTURE)
        return Viewfinder(image, self.sight.watcher.grid)

    def obey(self, command: Command, revision: int | None = None) -> None:
        with self.acting(revision):
            now = self.clock()
            if isinstance(command, Correct) and self.input is Input.TAPS:
                # A camera would take another look at the tile that had this name. Here nothing can.
                tapping.check_unplayed(self.table.status.board, command.tile, command.slot)
            if isinstance(command, Undo | Pass):
                if self._last_wish and self._last_wish[0] == command and now < self._last_wish[1]:
                    raise Refused(Why.JUST_DONE)
                self._last_wish = command, now + SAME_WISH_S
            self.table.obey(command, self._time(now) if self.input is Input.TAPS else None)

    def tap(self, move: Callable[[Table, float], None], revision: int | None = None) -> None:
        """`move` is one of those in `tapping`."""
        with self.acting(revision):
            if self.input is not Input.TAPS:
                raise Refused(Why.NOT_TAPPING)
            self._last_wish = None
            move(self.table, self._time(self.clock()))

    def start(self, players: tuple[str, ...], first: int, rules: Rules) -> None:
        with self.acting():
            self.table.start(
                replace(self.table.setup, players=players, first=first, rules=rules, clearing=False)
            )

    def check_hand(self, tiles: Sequence[Tile]) -> HandCheck:
        with self.acting():
            history = self.table.history
        return check_hand(history, tiles)

    def time_turns(self, seconds: int | None) -> None:
        with self.acting():
            self._clock_set = self.clock()
            self._keep(replace(self.habits, turn_seconds=seconds))
            self.on_change()

    @contextlib.contextmanager
    def acting(self, revision: int | None = None) -> Iterator[None]:
        """`revision` is that of the scene that the person was looking at."""
        with self.table.lock:
            if self.closed:
                raise Refused(Why.CLOSED)
            if revision not in (None, self.scene.revision):
                raise Refused(Why.MOVED_ON)
            yield
            self._catch_up()

    def _keep(self, habits: Habits) -> None:
        self.habits = habits
        habits.save(self._habits_path)

    def _recall_corners(self, image: Image) -> None:
        if self.habits.corners and self.camera and self.camera.name == self.habits.camera:
            with contextlib.suppress(Refused):
                self.sight.corners = Viewfinder(image, None).in_pixels(self.habits.corners)
                self.sight.restart()

    def _forget_corners(self) -> None:
        self.sight.image = self.sight.corners = None
        self.sight.restart()

    def _look(self, frame: Frame) -> None:
        t = self._time(frame.t)
        if self.paused:
            self.sight.look(Frame(t, lambda: frame.image))
        else:
            self.table.look(Frame(t, lambda: frame.image))

    def _catch_up(self) -> None:
        if self.input is Input.TAPS and self._caught_up != self.scene.revision:
            tapping.catch_up(self.table, self._time(self.clock()))
            self._caught_up = self.scene.revision

    def _time(self, t: float) -> float:
        if self._offset is None:
            self._offset = self._t - t
        self._t = max(self._t, t + self._offset)
        return self._t

    def _follow(self, events: Sequence[Event], status: Status) -> None:
        self.scene = self._scenes.next(events, status)
        self.on_change()
