"""One sitting of classic UNO, for `uno watch` and `uno demo`: plugs in the screen, keys, rig and page."""

import contextlib
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hardware.classic import ClassicPanel
from quatro import settings
from quatro.classic.keys import ClassicKeys
from quatro.classic.text import score_sheet
from quatro.no_camera import TAPS, NoCamera
from quatro.options.rig import RigOptions
from quatro.options.serving import Serving
from quatro.rig import open_back_ends
from quatro.stopping import Stop, Stopped
from quatro.terminal.keyboard import KEYS_S, open_keyboard
from quatro.terminal.screens import Screen
from referee.classic.events import Event
from referee.classic.following.commands import Command
from referee.classic.following.status import Status
from table.classic.entries import Setup
from table.classic.station import ClassicStation
from table.classic.table import ClassicTable
from table.hosting.intake import Input
from table.shelf import Shelf
from vision.sources import Source

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from quatro.page import Page


class ClassicSession:
    """A `showcase` opens its page in the browser, and stays when its film is over if anyone is there."""

    def __init__(
        self, screen: Screen, rig: RigOptions, serving: Serving | None, showcase: bool = False
    ) -> None:
        self.table = ClassicTable(Shelf(settings.games_folder()), screen.warn)
        self._screen, self._rig, self._serving, self._showcase = screen, rig, serving, showcase
        self._stop = Stop()
        self._last_played: int | None = None
        self._t = self._keys_due = 0.0

    def run(
        self,
        source: Source,
        setup: Setup,
        takes_commands: bool,
        resume: Callable[[Setup], bool] | None = None,
        taps: Sequence[tuple[float, Command]] = (),
    ) -> bool:
        """True if the source came to its end. `taps` are those that go with a film, by its time."""
        try:
            with self._stop.on_signals(), contextlib.ExitStack() as stack:
                self._play(stack, source, setup, takes_commands, resume, list(taps))
        except Stopped:
            return False
        finally:
            if number := self._last_played:
                for line in score_sheet(self.table.status.match):
                    self._screen.remark(line)
                more = (
                    "The same command carries on." if source.live else f"See it: quatro games show {number}"
                )
                self._screen.remark(f"Saved as game {number}. {more}")
        return True

    def _play(
        self,
        stack: contextlib.ExitStack,
        source: Source,
        setup: Setup,
        takes_commands: bool,
        resume: Callable[[Setup], bool] | None,
        taps: list[tuple[float, Command]],
    ) -> None:
        table, screen, rig = self.table, self._screen, self._rig
        way = Input(source.name) if isinstance(source, NoCamera) else Input.CAMERA
        station, panel = ClassicStation(table, way), ClassicPanel(table.command, rig.quiet)
        page = self._open_page(stack, station, source)
        panel.rigs = stack.enter_context(
            open_back_ends(rig.gpio, rig.serial, rig.wiring, panel.pressed, screen.warn)
        )
        if page:
            page.invite()
        screen.open(source.seconds)
        stack.callback(screen.close)
        keys = ClassicKeys(table.command if takes_commands else None, self._stop.ask, screen.warn)
        attend_to_keys = open_keyboard(
            stack, screen, keys, lambda: table.status, station.attend, takes_commands
        )
        table.listeners += [panel, self._show]
        table.open(setup, resume)
        stack.callback(table.close)
        if page:
            stack.enter_context(page.hosting())
            if self._showcase and screen.takes_keys:
                page.open_in_browser()

        def between_frames() -> None:
            with table.lock:
                trouble = page.trouble if page else source.trouble
                if time.monotonic() >= self._keys_due:
                    self._keys_due = time.monotonic() + KEYS_S
                    attend_to_keys()
                    panel.trouble(trouble)
                    if page:
                        page.attend(panel.rigs)
                station.attend()
                screen.update(self._t, None if source.trouble else trouble)
            self._stop.check()

        for frame in source.frames(idle=between_frames):
            self._t = frame.t
            while taps and taps[0][0] <= frame.t:
                table.command(taps.pop(0)[1])
            station.camera_frame(frame)
            between_frames()
        if page and self._showcase and (screen.takes_keys or page.has_viewers):
            page.camera_ended()
            screen.warn("The film is over. Tap in a round of your own on the page, or stop with Ctrl-C.")
            for _ in NoCamera(TAPS).frames(idle=between_frames):
                pass

    def _open_page(
        self, stack: contextlib.ExitStack, station: ClassicStation, source: Source
    ) -> "Page | None":
        if not self._serving:
            return None
        from display.classic.app import CLASSIC_API, add_page
        from display.classic.site import HostedMatch
        from quatro.page import Page

        hosted = HostedMatch.of(1, station)
        return Page(stack, self._serving, hosted, source, self._screen, add=add_page, api=CLASSIC_API)

    def _show(self, events: Sequence[Event], status: Status) -> None:
        def draw(console: "Console") -> "RenderableType":
            from quatro.classic.drawing import draw_match

            return draw_match(status, console)

        if status.moves or status.match.sheet:
            self._last_played = self.table.number
        try:
            self._screen.show(events, draw)
        except BrokenPipeError as error:
            self._stop.ask(error)
