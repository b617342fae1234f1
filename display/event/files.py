"""The event as files: exports, paper, backups, and beginning again."""

import tempfile
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from display.event import paper
from display.event.cards import cards_at
from display.event.passcodes import DIRECTOR, Passcodes
from display.event.venue import Director, TheVenue, Token, Venue
from display.refusing import Denied
from display.site import TheSite
from referee.errors import BadInput
from referee.wording import say
from tournament import exports
from tournament.book import Book
from tournament.settings import Settings

router = APIRouter(prefix="/api/event", tags=["running an event"])


class Replaced(BaseModel):
    """The server starts again, with the other event's codes."""

    token: str
    passcode: str
    kept: str | None = Field(description="The file that now holds the earlier event, if that had players.")


@router.get("/files/{kind}")
def get_file(venue: TheVenue, _: Director, kind: Literal["csv", "xlsx", "json", "db"]) -> Response:
    """An export, or as `db` a backup."""
    if kind != "db":
        return Response(exports.FORMATS[kind](venue.book), media_type="application/octet-stream")
    with tempfile.TemporaryDirectory() as folder:
        venue.book.back_up(Path(folder, "backup.db"))
        return Response(Path(folder, "backup.db").read_bytes(), media_type="application/octet-stream")


@router.get("/paper/{kind}", response_class=HTMLResponse)
def get_paper(venue: TheVenue, site: TheSite, token: Token, kind: paper.Kind) -> str:
    """A page to print. Only the director gets `codes`."""
    who = venue.passcodes.who(token, venue.judges())
    if kind is paper.Kind.CODES and not (who and who.role == "director"):
        raise Denied(401, "sign-in")
    with venue.book.reading() as state:
        return paper.document(kind, state, cards_at(site.links, state, venue.passcodes))


@router.put("/backup")
async def restore_backup(request: Request, venue: TheVenue, _: Director) -> Replaced:
    """The body is a backup, which takes this event's place."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "backup.db")
        with path.open("wb") as file:
            async for part in request.stream():
                file.write(part)
        return await run_in_threadpool(_replace, venue, path)


@router.post("/new")
def begin_another_event(venue: TheVenue, _: Director) -> Replaced:
    """An event with no players and the usual settings takes this one's place."""
    with tempfile.TemporaryDirectory() as folder:
        Book.create(Path(folder, "new.db"), Settings())
        return _replace(venue, Path(folder, "new.db"))


@router.delete("/people", status_code=204)
def erase_people(venue: TheVenue, who: Director) -> None:
    """Deletes all names and pictures for good. Each table deletes its games when it next hears."""
    venue.book.erase(who)
    venue.sweep()


def _replace(venue: Venue, path: Path) -> Replaced:
    try:
        with Book(path) as other:
            other.check()
    except BadInput:
        raise BadInput(say("tournament.desk.notBackup")) from None
    with Book(path) as other:
        passcodes, kept = Passcodes(other.secret, venue.book.clock), venue.book.replace_with(other)
    return Replaced(
        token=passcodes.token(DIRECTOR), passcode=passcodes.passcode(), kept=kept.name if kept else None
    )
