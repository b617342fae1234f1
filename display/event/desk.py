"""Reading the event, signing in, and entering players."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse

from display.access import HOST
from display.api.pictures import Jpeg
from display.api.values import Body
from display.event import views
from display.event.cards import Cards, cards_at
from display.event.venue import Director, Staff, TheVenue, Venue
from display.refusing import Denied
from display.site import TheSite
from tournament import players
from tournament.importing import ENCODINGS, possible_readings, read_roster
from tournament.settings import MOST_PLAYERS

router = APIRouter(prefix="/api/event", tags=["running an event"])

LOG_LINES_A_PAGE = 200


class SignIn(Body):
    passcode: str


class Entrant(Body):
    name: str
    group: str = ""
    apart: str = ""
    someone_else: bool = Field(default=False, description="It is meant, though the name is taken.")


class Entries(Body):
    entrants: list[Entrant] = Field(max_length=MOST_PLAYERS)


@router.get("/live")
def get_live(venue: TheVenue) -> JSONResponse:
    """The clock and each table's stand. When `revision` changes, ask for the event again."""
    with venue.book.reading() as state:
        return JSONResponse(views.live(state, venue.exchange, venue.book.clock()))


@router.get("")
def get_event(venue: TheVenue) -> JSONResponse:
    """The published rounds, the standings and the rules."""
    with venue.book.reading() as state:
        return JSONResponse(views.public(state))


@router.post("/sign-in")
def sign_in(request: Request, venue: TheVenue, given: SignIn) -> dict[str, str]:
    """The passcode says who it is."""
    return {"token": venue.passcodes.sign_in(request.scope["client"][0], given.passcode, venue.judges())}


@router.get("/desk")
def get_desk(venue: TheVenue, site: TheSite, who: Staff) -> JSONResponse:
    """The event, with the players, the preview and the calls."""
    key = site.links.access.key(HOST)
    with venue.book.reading() as state:
        return JSONResponse(views.for_staff(state) | who._asdict() | {"key": key, "hosted": len(site.tables)})


@router.get("/codes")
def get_codes(venue: TheVenue, site: TheSite, _: Director) -> Cards:
    with venue.book.reading() as state:
        return cards_at(site.links, state, venue.passcodes)


@router.post("/lists")
async def read_list(
    request: Request,
    venue: TheVenue,
    _: Director,
    encoding: Annotated[str | None, Query(pattern=f"^({'|'.join(ENCODINGS)})$")] = None,
) -> dict[str, Any]:
    """The body is a CSV or xlsx file, or text. Nobody is entered yet.

    Unless the file is in Unicode, `encodings` lists the ways to read it, the likeliest first.
    """
    return await run_in_threadpool(_read_list, venue, await request.body(), encoding)


def _read_list(venue: Venue, data: bytes, encoding: str | None) -> dict[str, Any]:
    entrants = read_roster(data, encoding)
    with venue.book.reading() as state:
        same = players.duplicates(state, entrants)
    return {
        "entrants": [entrant._asdict() | {"same_as": same.get(at)} for at, entrant in enumerate(entrants)],
        "encodings": [{"encoding": one.encoding, "sample": one.sample} for one in possible_readings(data)],
    }


@router.post("/entries", status_code=204)
def enter_players(venue: TheVenue, who: Director, given: Entries) -> None:
    entrants = [players.Entrant(one.name, one.group, one.apart) for one in given.entrants]
    with venue.book.changing(who) as change:
        players.enter(change, entrants, {at for at, one in enumerate(given.entrants) if one.someone_else})


@router.get("/log")
def get_log(venue: TheVenue, _: Staff, before: int | None = None) -> list[dict[str, Any]]:
    """Newest first. For older ones, ask again with `before` set to the last `entry`."""
    lines = [line for line in reversed(venue.book.log()) if before is None or line.entry < before]
    return [line._asdict() for line in lines[:LOG_LINES_A_PAGE]]


@router.get("/pictures/{entry}", response_class=Jpeg)
def get_call_picture(venue: TheVenue, _: Staff, entry: int) -> Jpeg:
    if not (0 < entry < 2**62 and (picture := venue.book.picture(entry))):
        raise Denied(404, "no-picture")
    return Jpeg(picture)
