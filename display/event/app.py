"""Adding an event to the tables' application."""

from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter, FastAPI
from starlette.responses import FileResponse

from display.event import at_table, deeds, desk, joining
from display.event.venue import Venue
from display.words import STATIC
from tournament.link.envoy import Envoy

_pages = APIRouter(include_in_schema=False)


@_pages.get("/desk")
async def desk_page() -> FileResponse:
    return FileResponse(STATIC / "event" / "desk.html")


@_pages.get("/")
async def spectators_page() -> FileResponse:
    return FileResponse(STATIC / "event" / "show.html")


@_pages.get("/show/{page}")
async def projector_page(page: Literal["seats", "clock", "standings"]) -> FileResponse:
    return FileResponse(STATIC / "event" / "show.html")


@_pages.get("/print/{page}")
async def paper_page(page: Literal["seats", "slips", "rules", "standings", "codes"]) -> FileResponse:
    return FileResponse(STATIC / "event" / "paper.html")


def add_event(app: FastAPI, venue: Venue, envoys: Sequence[Envoy]) -> None:
    """On the director's computer."""
    app.state.venue, app.state.envoys = venue, envoys
    for router in (joining.router, desk.router, deeds.router, at_table.router, _pages):
        app.include_router(router)


def add_joined_table(app: FastAPI, envoy: Envoy) -> None:
    """On a table's own computer."""
    app.state.envoys = [envoy]
    app.include_router(at_table.router)
    app.add_api_route("/", at_table.table_page, include_in_schema=False)
