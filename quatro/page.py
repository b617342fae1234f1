"""The page of the one table of `watch` or `demo`."""

import contextlib
import os
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import AbstractContextManager

from hardware.rig import Rig
from quatro import hosting
from quatro.serving import Serving
from quatro.terminal.screens import Screen
from table.sight import Sight
from table.table import Table
from vision.sources import Frame, Source


class Page:
    """Make it before the table is opened, and enter `hosting` after."""

    def __init__(
        self,
        stack: contextlib.ExitStack,
        serving: Serving,
        table: Table,
        sight: Sight,
        source: Source,
        screen: Screen,
    ) -> None:
        self._source: Source | None = source
        self._server = stack.enter_context(hosting.open_server(serving, [source], screen.warn))
        self._hosted = hosting.host(1, table, sight, source, screen.warn, only=None)
        self._screen = screen

    @property
    def has_viewers(self) -> bool:
        return self._server.has_viewers

    def invite(self) -> None:
        hosting.invite(self._server.links, self._screen)

    def hosting(self) -> AbstractContextManager[None]:
        return self._server.hosting([self._hosted])

    def open_in_browser(self) -> None:
        """Only on a desktop: with none, Python would start a text browser on top of our own screen."""
        if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
            webbrowser.open(self._server.links.page(1))

    def look(self, frame: Frame) -> None:
        self._hosted.station.camera_frame(frame)

    def attend(self, rigs: Sequence[Rig]) -> None:
        if self._source:
            hosting.report(self._hosted.station, self._source, rigs)
        self._hosted.station.attend()

    def camera_ended(self) -> None:
        self._source = None
        self._hosted.station.camera_ended()

    @property
    def trouble(self) -> str | None:
        """Why the stand cannot be followed. A camera that is not in use has no say."""
        return self._hosted.station.trouble
