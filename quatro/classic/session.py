"""A sitting of classic UNO, for `uno watch` and `uno demo`."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

from hardware.classic import ClassicPanel
from quatro import folders
from quatro.classic.keys import ClassicKeys
from quatro.classic.text import score_sheet
from quatro.no_camera import NoCamera
from quatro.options.rig import RigOptions
from quatro.options.serving import Serving
from quatro.session import Session
from quatro.terminal.screens import Screen
from referee.classic.events import Event
from referee.classic.following.commands import Command
from referee.classic.following.status import Status
from table.classic.entries import Setup
from table.classic.station import ClassicStation
from table.classic.table import ClassicTable
from table.hosting.intake import Input
from table.shelf import Shelf
from vision.sources import Frame, Source

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from quatro.page import Page


class ClassicSession(Session[Setup, Status]):
    """`taps` are those that go with a film, by its time."""

    table: ClassicTable

    def __init__(
        self,
        screen: Screen,
        source: Source,
        rig: RigOptions,
        serving: Serving | None,
        showcase: bool = False,
        taps: Sequence[tuple[float, Command]] = (),
    ) -> None:
        self.table = ClassicTable(Shelf(folders.games()), screen.warn)
        panel = ClassicPanel(self.table.command, rig.quiet)
        super().__init__(screen, panel, rig, serving, showcase)
        self._station = ClassicStation(
            self.table, Input(source.name) if isinstance(source, NoCamera) else Input.CAMERA
        )
        self._taps = deque(taps)
        self.table.listeners += [panel, self._announce]

    def _new_page(self, stack: ExitStack, serving: Serving, source: Source) -> "Page":
        from display.classic.app import CLASSIC_API, add_page
        from display.classic.site import HostedMatch
        from quatro.page import Page

        hosted = HostedMatch.of(1, self._station)
        return Page(stack, serving, hosted, source, self._screen, add=add_page, api=CLASSIC_API)

    def _new_keys(self, takes_commands: bool) -> ClassicKeys:
        return ClassicKeys(self.table.command if takes_commands else None, self._stop.ask, self._screen.warn)

    def _open_table(self, stack: ExitStack, setup: Setup, resume: Callable[[Setup], bool] | None) -> None:
        self.table.open(setup, resume)
        stack.callback(self.table.close)

    def _look(self, frame: Frame, page: "Page | None") -> None:
        while self._taps and self._taps[0][0] <= frame.t:
            self.table.command(self._taps.popleft()[1])
        self._station.camera_frame(frame)

    def _obey_waiting(self) -> None:
        self._station.attend()

    def _advice(self) -> str | None:
        return self._station.advice

    def _wind_up(self) -> None:
        for line in score_sheet(self.table.status.match) if self._last_played else ():
            self._screen.remark(line)

    def _announce(self, events: Sequence[Event], status: Status) -> None:
        def draw(console: "Console") -> "RenderableType":
            from quatro.classic.drawing import draw_match

            return draw_match(status, console)

        with self._announcing(played=bool(status.moves or status.match.sheet)):
            self._screen.show(events, draw)
