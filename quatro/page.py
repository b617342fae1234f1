"""The page of the one table of `watch` or `demo`, in either game."""

import contextlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager

from fastapi import APIRouter, FastAPI

from display.app import QUATRO_API
from display.site import Served
from hardware.rig import Rig
from quatro import hosting
from quatro.options.serving import Serving
from quatro.terminal.screens import Screen
from vision.sources import Frame, Source


class Page:
    """Make it before the table is opened, and enter `hosting` after."""

    def __init__(
        self,
        stack: contextlib.ExitStack,
        serving: Serving,
        hosted: Served,
        source: Source,
        screen: Screen,
        add: Callable[[FastAPI], None] | None = None,
        api: Sequence[APIRouter] = QUATRO_API,
    ) -> None:
        self._source: Source | None = source
        self._server = stack.enter_context(hosting.open_server(serving, [source], screen.warn))
        self._hosted, self._add, self._api = hosted, add, api
        self._screen = screen

    @property
    def has_viewers(self) -> bool:
        return self._server.has_viewers

    def invite(self) -> None:
        hosting.invite(self._server.links, self._screen)

    def hosting(self) -> AbstractContextManager[None]:
        return self._server.hosting([self._hosted], add=self._add, api=self._api)

    def open_in_browser(self) -> None:
        hosting.open_in_browser(self._server.links.page(1))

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
        """Why the game cannot be followed. A camera that is not in use has no say."""
        return self._hosted.station.trouble
