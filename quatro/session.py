"""One sitting at a table, for `watch` and `demo`: plugs in the screen, keys, rig and page, and runs it."""

import contextlib
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from quatro import settings
from quatro.no_camera import TAPS, NoCamera
from quatro.options.rig import RigOptions
from quatro.options.serving import Serving
from quatro.recorder import Recorder
from quatro.rig import open_rig
from quatro.stopping import Stop, Stopped
from quatro.terminal.keyboard import KEYS_S, open_keyboard
from quatro.terminal.keys import Keys
from quatro.terminal.screens import Screen
from referee.events import Event
from referee.status import Status
from table.entries import Setup
from table.shelf import Shelf
from table.sight import Sight
from table.table import Table
from vision.sources import Source

if TYPE_CHECKING:
    from quatro.page import Page


class Session:
    """A `showcase` opens its page in the browser, and stays when its film is over if anyone is there."""

    def __init__(
        self,
        screen: Screen,
        sight: Sight,
        rig: RigOptions,
        serving: Serving | None,
        record: Path | None = None,
        showcase: bool = False,
    ) -> None:
        self.table = Table(Shelf(settings.games_folder()), screen.warn, sight)
        self._screen, self._sight = screen, sight
        self._rig, self._serving, self._showcase = rig, serving, showcase
        self._recorder = record and Recorder(record, self.table)
        self._stop = Stop()
        self._last_played: int | None = None
        self._t = self._keys_due = 0.0

    def run(
        self,
        source: Source,
        setup: Setup,
        takes_commands: bool,
        resume: Callable[[Setup], bool] | None = None,
    ) -> bool:
        """True if the source came to its end, and False if someone stopped it first."""
        try:
            with self._stop.on_signals(), contextlib.ExitStack() as stack:
                self._play(stack, source, setup, takes_commands, resume)
        except Stopped:
            return False
        finally:
            self._sight.keep_what_was_learned(self._screen.warn)
            if number := self._last_played:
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
    ) -> None:
        table, screen = self.table, self._screen
        page = self._open_page(stack, source)
        panel = stack.enter_context(open_rig(*self._rig, table.command, screen.warn))
        if page:
            page.invite()
        screen.open(source.seconds)
        stack.callback(screen.close)
        keys = Keys(table.command if takes_commands else None, self._stop.ask, screen.warn)
        attend_to_keys = open_keyboard(
            stack, screen, keys, lambda: table.status, table.obey_waiting, takes_commands
        )
        table.listeners += [panel, self._show]
        if self._recorder:
            table.listeners.append(self._recorder)
        table.listeners.append(self._sight.learning_between_games(screen.warn))
        table.open(setup, resume)
        if self._recorder:
            stack.callback(self._recorder.finish)
        stack.callback(table.close)
        if page:
            stack.enter_context(page.hosting())
            if self._showcase and screen.takes_keys:
                page.open_in_browser()

        def between_frames() -> None:
            # The page's threads announce too, and the screen is for one at a time.
            with table.lock:
                trouble = page.trouble if page else source.trouble or self._sight.watcher.advice
                if time.monotonic() >= self._keys_due:
                    self._keys_due = time.monotonic() + KEYS_S
                    attend_to_keys()
                    panel.trouble(trouble)
                    if page:
                        page.attend(panel.rigs)
                table.obey_waiting()
                # The source warns of its own trouble.
                screen.update(self._t, None if source.trouble else trouble)
            self._stop.check()

        look = page.look if page else table.look
        for frame in source.frames(idle=between_frames):
            self._t = frame.t
            look(frame)
            between_frames()
        if page and self._showcase and (screen.takes_keys or page.has_viewers):
            page.camera_ended()
            screen.warn("The film is over. Tap in a game of your own on the page, or stop with Ctrl-C.")
            for _ in NoCamera(TAPS).frames(idle=between_frames):
                pass

    def _open_page(self, stack: contextlib.ExitStack, source: Source) -> "Page | None":
        if not self._serving:
            return None
        from quatro.hosting import host
        from quatro.page import Page

        hosted = host(1, self.table, self._sight, source, self._screen.warn, only=None)
        return Page(stack, self._serving, hosted, source, self._screen)

    def _show(self, events: Sequence[Event], status: Status) -> None:
        if status.moves:
            self._last_played = self.table.number
        try:
            self._screen.announce(events, status)
        except BrokenPipeError as error:
            self._stop.ask(error)
