"""A sitting of UNO Quatro, for `watch` and `demo`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.panel import Panel
from quatro import folders
from quatro.options.rig import RigOptions
from quatro.options.serving import Serving
from quatro.records.recorder import Recorder
from quatro.session import Session
from quatro.terminal.keys import Keys
from quatro.terminal.screens import Screen
from referee.events import Event
from referee.status import Status
from table.entries import Setup
from table.shelf import Shelf
from table.sight import Sight
from table.table import Listener, Table
from vision.sources import Frame, Source

if TYPE_CHECKING:
    from quatro.page import Page


class StandSession(Session[Setup, Status]):
    table: Table

    def __init__(
        self,
        screen: Screen,
        sight: Sight,
        rig: RigOptions,
        serving: Serving | None,
        record: Path | None = None,
        showcase: bool = False,
    ) -> None:
        self.table = Table(Shelf(folders.games()), screen.warn, sight)
        panel = Panel(self.table.command, rig.quiet)
        super().__init__(screen, panel, rig, serving, showcase)
        self._sight = sight
        self._recorder = record and Recorder(record, self.table)
        self._listeners: list[Listener] = [panel, self._announce]
        if self._recorder:
            self._listeners.append(self._recorder)

    def _new_page(self, stack: ExitStack, serving: Serving, source: Source) -> "Page":
        from quatro.hosting import host
        from quatro.page import Page

        hosted = host(1, self.table, self._sight, source, self._screen.warn, only=None)
        return Page(stack, serving, hosted, source, self._screen)

    def _new_keys(self, takes_commands: bool) -> Keys:
        return Keys(self.table.command if takes_commands else None, self._stop.ask, self._screen.warn)

    def _open_table(self, stack: ExitStack, setup: Setup, resume: Callable[[Setup], bool] | None) -> None:
        self.table.listeners += [*self._listeners, self._sight.learning_between_games(self._screen.warn)]
        self.table.open(setup, resume)
        if self._recorder:
            stack.callback(self._recorder.finish)
        stack.callback(self.table.close)

    def _look(self, frame: Frame, page: "Page | None") -> None:
        (page or self.table).look(frame)

    def _obey_waiting(self) -> None:
        self.table.obey_waiting()

    def _advice(self) -> str | None:
        return self._sight.watcher.advice

    def _wind_up(self) -> None:
        self._sight.keep_what_was_learned(self._screen.warn)

    def _announce(self, events: Sequence[Event], status: Status) -> None:
        with self._announcing(played=bool(status.moves)):
            self._screen.announce(events, status)
