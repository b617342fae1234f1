"""Adding an event to the tables' application."""

from collections.abc import Sequence
from typing import Literal

from fastapi import APIRouter, FastAPI
from starlette.responses import HTMLResponse

from display import shell
from display.event import at_table, deeds, desk, files, joining, paper
from display.event.venue import Venue
from tournament.link.reporter import Reporter

_pages = APIRouter(include_in_schema=False)


@_pages.get("/desk")
async def desk_page() -> HTMLResponse:
    styles = shell.styles("stand", "sheets", "set-up", "sheets-screens", "hall")
    return shell.page("desk-page", "event/desk.js", *styles, "event/parts.css", "event/desk.css")


@_pages.get("/")
async def spectators_page() -> HTMLResponse:
    return shell.page("show-page", "event/show.js", "css/sheets.css", "event/parts.css", "event/show.css")


@_pages.get("/show/{page}")
async def projector_page(page: Literal["seats", "clock", "standings"]) -> HTMLResponse:
    return await spectators_page()


@_pages.get("/print/{page}")
async def paper_page(page: paper.Kind) -> HTMLResponse:
    return shell.page("paper-page", "event/paper.js", *paper.STYLES)


def add_event(app: FastAPI, venue: Venue, reporters: Sequence[Reporter]) -> None:
    """On the director's computer."""
    app.state.venue, app.state.reporters = venue, reporters
    for router in (joining.router, desk.router, files.router, deeds.router, at_table.router, _pages):
        app.include_router(router)


def add_joined_table(app: FastAPI, reporter: Reporter) -> None:
    """On a table's own computer."""
    app.state.reporters = [reporter]
    app.include_router(at_table.router)
    app.add_api_route("/", at_table.table_page, include_in_schema=False)
