"""One sitting at a table, for `watch` and `demo`: plugs in the screen, keyboard and rig, and runs it."""

import contextlib
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from vision.watcher import Watcher

from quatro import settings
from quatro.recorder import Recorder
from quatro.rig import open_rig
from quatro.stopping import Stop, Stopped
from quatro.terminal import keyboard
from quatro.terminal.keys import Keys
from quatro.terminal.screens import Screen
from referee.events import Event
from referee.status import Status
from table.entries import Setup
from table.shelf import Shelf
from table.table import Table
from vision.sources import Source

# How often the keyboard is asked. A video that runs flat out has many frames in this time.
_KEYS_S = 0.03


class RigOptions(NamedTuple):
    gpio: bool
    serial: str | None
    wiring: Path | None
    quiet: bool


class Session:
    def __init__(self, screen: Screen, watcher: Watcher, rig: RigOptions, record: Path | None = None) -> None:
        self.table = Table(Shelf(settings.games_folder()), screen.warn, watcher)
        self._screen = screen
        self._watcher = watcher
        self._rig = rig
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
        panel = stack.enter_context(open_rig(*self._rig, table.command, screen.warn))
        screen.open(source.seconds)
        stack.callback(screen.close)
        attend_to_keys = self._open_keyboard(stack, takes_commands)
        table.listeners += [panel, self._show]
        if self._recorder:
            table.listeners.append(self._recorder)
        table.open(setup, resume)
        if self._recorder:
            stack.callback(self._recorder.finish)
        stack.callback(table.close)

        def between_frames() -> None:
            if time.monotonic() >= self._keys_due:
                self._keys_due = time.monotonic() + _KEYS_S
                attend_to_keys()
                panel.trouble(source.trouble or self._watcher.advice)
            table.obey_waiting()
            # The source warns of its own trouble, and while that lasts any advice would be stale.
            screen.update(self._t, None if source.trouble else self._watcher.advice)
            self._stop.check()

        for frame in source.frames(idle=between_frames):
            self._t = frame.t
            table.look(frame)
            between_frames()

    def _show(self, events: Sequence[Event], status: Status) -> None:
        if status.moves:
            self._last_played = self.table.number
        try:
            self._screen.announce(events, status)
        except BrokenPipeError as error:
            self._stop.ask(error)

    def _open_keyboard(self, stack: contextlib.ExitStack, takes_commands: bool) -> Callable[[], None]:
        keys = Keys(self.table.command if takes_commands else None, self._stop.ask, self._screen.warn)
        single = self._screen.takes_keys and keyboard.has_terminal()
        handle: Callable[[str, Status], None]
        if single:
            poll, handle = stack.enter_context(keyboard.single_keys()), keys.press
        elif takes_commands:
            poll, handle = keyboard.whole_lines(), keys.line
        else:
            # Standard input is left alone, for it may be the list of videos that a shell loop is reading.
            return lambda: None

        def attend() -> None:
            for typed in poll():
                handle(typed, self.table.status)
                self.table.obey_waiting()
            if single:
                self._screen.show_keys(keys.hint(self.table.status))

        return attend
